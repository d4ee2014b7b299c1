"""The bot's calls: bids, the offer of fifty, the exchange, melds, daves and claims."""

from collections.abc import Sequence
from random import Random

from app.engine import Card, Level, Sight, of_suit, rank, suit
from app.engine.cards.sight import seat_of
from app.games.parts.trumps import trump_of
from app.games.tricks.deberts.bot_play import choose_card
from app.games.tricks.deberts.cards import points
from app.games.tricks.deberts.facts import BellaDeclared, Bidden, RunsShown, Stake
from app.games.tricks.deberts.melds import BELLA, bella_cards, runs_in
from app.games.tricks.deberts.options import DebertsOptions

# Roughly the points that a card brings in, with what it captures.
TRUMP_WORTH = {"J": 40, "9": 26, "A": 18, "T": 15, "K": 11, "Q": 10, "8": 8, "7": 8}
ACE_WORTH = 16
TEN_WORTH = 10  # under its own ace; half that with another guard
# The worth of six cards with which a bid is likely to be made, by the number of seats.
ENOUGH = {2: 60, 3: 65, 4: 76}
HOPELESS = -55  # so far behind, fifty is the cheaper loss
WINNING = 45  # a lead in expected points that is worth a dave, or a resignation


def choose(sight: Sight[DebertsOptions], level: Level, random: Random) -> str:
    legal, trump = sight.legal, trump_of(sight)
    misjudged = random.uniform(-18, 12) if level == "easy" else 0
    if trump is None:
        return _bid(sight, misjudged)
    if "offer" in legal:
        return "offer" if _prospects(sight, trump) + misjudged < HOPELESS else "pass"
    if "refuse" in legal:
        return "refuse" if _prospects(sight, trump) + misjudged > -HOPELESS else "accept"
    if "resign" in legal:
        stake = sight.require(Stake)
        losing = -WINNING * 2 * stake.points / stake.asked  # the smaller the rise, the less resigning saves
        return "resign" if _lead(sight, trump) + misjudged < losing and _can_afford(sight) else "accept"
    if (
        "claim" in legal
        and sight.table["totals"][sight.seat] + _made(sight, trump)[0] >= sight.options.target
    ):
        return "claim"
    if "exchange" in legal and _gains_by_exchange(sight, trump):
        return "exchange"
    if "declare" in legal:
        return "declare"
    if level != "easy" and (dave := _dave(sight)) and _lead(sight, trump) > WINNING:
        return dave
    card = choose_card(sight, level, random)
    return f"bella {card}" if f"bella {card}" in legal else f"play {card}"


def _dave(sight: Sight[DebertsOptions]) -> str | None:
    """Where a dave names the stake: as much as is allowed, but no more than wins the match."""
    if amounts := [int(amount) for amount in sight.args("dave") if amount]:
        needed = sight.options.target - sight.table["totals"][sight.seat]
        return f"dave {min(amounts, key=lambda amount: abs(amount - needed))}"
    return "dave" if "dave" in sight.legal else None


def _trick_worth(hand: Sequence[Card], trump: str) -> int:
    worth = sum(TRUMP_WORTH[rank(card)] for card in of_suit(hand, trump))
    for card in hand:
        if suit(card) != trump and rank(card) == "A":
            worth += ACE_WORTH
        elif suit(card) != trump and rank(card) == "T" and len(of_suit(hand, suit(card))) > 1:
            worth += TEN_WORTH if f"A{suit(card)}" in hand else TEN_WORTH // 2
    return worth


def _worth(hand: Sequence[Card], trump: str, options: DebertsOptions) -> float:
    runs = sum(run.points for run in runs_in(hand, options.fifty_length, whole=options.long_runs == "whole"))
    # A run may yet be beaten.
    return _trick_worth(hand, trump) + 0.75 * runs + BELLA * bella_cards(trump).issubset(hand)


def _upcard(sight: Sight[DebertsOptions]) -> Card:
    return sight.require(Bidden).upcard


def _exchanged(sight: Sight[DebertsOptions], trump: str) -> list[Card]:
    return [_upcard(sight) if card == f"7{trump}" else card for card in sight.hand]


def _gains_by_exchange(sight: Sight[DebertsOptions], trump: str) -> bool:
    """The seven is kept only for the sake of a run."""
    return _worth(_exchanged(sight, trump), trump, sight.options) >= _worth(sight.hand, trump, sight.options)


def _bid(sight: Sight[DebertsOptions], misjudged: float) -> str:
    bids = {f"trump {sign}": sign for sign in sight.args("trump")} or {"take": suit(_upcard(sight))}
    best = max(bids, key=lambda bid: _bidding_worth(sight, bids[bid]))
    is_last_call = sight.require(Bidden).passes == 2 * sight.players - 1
    if sight.options.forced_suit and is_last_call:  # a pass is then a bid in the upcard's suit
        return (
            best
            if _bidding_worth(sight, bids[best]) > _bidding_worth(sight, suit(_upcard(sight)))
            else "pass"
        )
    enough = _bidding_worth(sight, bids[best]) + misjudged >= ENOUGH[sight.players]
    return best if enough or "pass" not in sight.legal else "pass"


def _bidding_worth(sight: Sight[DebertsOptions], trump: str) -> float:
    """Six cards, and the upcard as far as it is known where that will go."""
    hand, upcard, dealer = sight.hand, _upcard(sight), sight.table["dealer"]
    if sight.players == 4 and sight.seat == dealer:
        return _worth([*hand, upcard], trump, sight.options)
    if suit(upcard) == trump and f"7{trump}" in hand and _may_exchange(sight):
        return _worth(_exchanged(sight, trump), trump, sight.options)
    worth = _worth(hand, trump, sight.options)
    if sight.players == 4 and suit(upcard) == trump:
        return worth + TRUMP_WORTH[rank(upcard)] * (0.7 if dealer in _side(sight) else -0.5)
    return worth


def _may_exchange(sight: Sight[DebertsOptions]) -> bool:
    """A seat that is still bidding weighs its hand as the maker's."""
    options, maker = sight.options, sight.require(Bidden).maker
    return options.exchange and (options.exchange_by == "anyone" or maker in (None, *_side(sight)))


def _side(sight: Sight[DebertsOptions]) -> list[int]:
    return next(side for side in sight.options.sides(sight.players) if sight.seat in side)


def _prospects(sight: Sight[DebertsOptions], trump: str) -> float:
    """How far ahead of the opponent these six cards should end. A maker is taken to have a real hand."""
    theirs = 35 if sight.require(Bidden).maker == sight.seat else ENOUGH[2] + 15
    return _bidding_worth(sight, trump) - theirs


def _made(sight: Sight[DebertsOptions], trump: str) -> tuple[int, int]:
    """The points so far of the seat's side and of its best rival, counted from what it has seen."""
    made = [0] * sight.players
    for trick in sight.moved("last-trick"):
        made[seat_of(trick["to"]) or 0] += sum(points(card, trump) for card in trick["cards"])
    for shown in sight.facts_of(RunsShown):
        made[shown.seat] += shown.points
    for bella in sight.facts_of(BellaDeclared):
        made[bella.seat] += BELLA
    rivals = [side for side in sight.options.sides(sight.players) if sight.seat not in side]
    own, *others = (sum(made[seat] for seat in side) for side in (_side(sight), *rivals))
    return own, max(others)


def _lead(sight: Sight[DebertsOptions], trump: str) -> float:
    """By how many points the seat's side should win the deal."""
    own, rival = _made(sight, trump)
    usual = 7.5 * len(sight.hand)
    return own - rival + 1.5 * (_trick_worth(sight.hand, trump) - usual)


def _can_afford(sight: Sight[DebertsOptions]) -> bool:
    """Whether the match would go on after a resignation."""
    rivals = [total for seat, total in enumerate(sight.table["totals"]) if seat not in _side(sight)]
    return bool(max(rivals) + sight.require(Stake).points < sight.options.target)
