"""Whether to bid, what to play, and when to raise the stake or give up."""

from functools import cache
from random import Random
from typing import NamedTuple, TypeAlias

from app.bots.budget import Budget
from app.bots.deberts.auction import BIDDING_CARDS, Bid
from app.bots.deberts.cards import runs_of
from app.bots.deberts.memory import Bids, Memory
from app.bots.deberts.partnership import expected_cards
from app.bots.deberts.policy import usual_card
from app.bots.deberts.stakes import Stakes
from app.bots.deberts.world import Contract, DebertsWorld, let_exchange
from app.bots.masks import BIT, NAME, SUIT_OF, Mask, each, mask_of
from app.bots.sampling import shuffled
from app.bots.search import STEPS_PER_DEAL, Choice, Decision, Unit
from app.bots.worlds import Solver, play_out
from app.engine import Sight
from app.games.tricks.deberts.fifty import PRICE
from app.games.tricks.deberts.options import DebertsOptions

SOLVED_TRICKS = {2: 4, 3: 3, 4: 3}  # by the number of seats
BIDDING_TRIES = 12  # imagined deals that may be rejected for contradicting the bids
DOUBT_PER_CARD = 3  # in hand: the points by which a playout may be wrong
STEPS_PER_HAND = 4  # what imagining one costs
RESIGNS = 0.6  # how often a side that is going to lose sees it coming
BLUFFS = 0.3  # how likely a dave is from a side that is going to lose, relative to a winning side

DebertsSight: TypeAlias = Sight[DebertsOptions]


def decision(sight: DebertsSight) -> "Calling | Playing | None":
    if not sight.args("play") and "resign" not in sight.legal:
        return Calling(sight)
    playing = Playing(sight)
    return None if "declare" in sight.legal or playing.may_claim() else playing


class Cards(NamedTuple):
    first: list[Mask]  # the six that each seat bids on
    hands: list[Mask]
    live: Mask


class Calling(Decision[Cards]):
    """A bid, or the offer of fifty and the answer to it: all are made on six cards."""

    unit: Unit = "match"

    def __init__(self, sight: DebertsSight) -> None:
        self.sight, self.seat = sight, sight.seat
        self.bids, self.stakes = Bids(sight), Stakes(sight)
        self.hand = mask_of(sight.hand)
        self.unseen = each(self.bids.pack ^ self.hand ^ self.bids.upcard)
        self.contract = cache(self._contract)

    def keep_to_unit(self) -> None:
        self.stakes.in_points = self.unit == "points"

    def choices(self) -> list[Choice]:
        legal, trump = self.sight.legal, self.bids.auction.usual_bid(self.bids.passes, self.hand)
        usual = ("take", f"trump {trump}") if trump else ("pass",)
        return [Choice(move) for move in sorted(legal, key=lambda move: move not in usual)]

    def narrow(self, choices: list[Choice], budget: Budget) -> list[Choice]:
        fair = [f"trump {trump}" for trump in self.bids.auction.fair_suits(self.bids.passes, self.hand)]
        kept = [choice for choice in choices if choice.move in fair or not choice.move.startswith("trump")]
        return kept or choices

    def imagine(self, random: Random, budget: Budget) -> Cards:
        stock, first = shuffled(self.unseen, random), [self.hand for _ in self._seats]
        # Seat by seat is far quicker than whole deals, and nearly as true if no seat is always the last.
        for seat in shuffled([seat for seat in self._seats if seat != self.seat], random):
            for _ in range(BIDDING_TRIES):
                budget.steps += STEPS_PER_HAND
                if self.bids.suit(seat, sum(stock[-BIDDING_CARDS:]), random):
                    break
                stock = shuffled(stock, random)
            first[seat] = _draw(stock, BIDDING_CARDS)
        if len(first) < 4:
            hands = [hand | _draw(stock, 3) for hand in first]
            return Cards(first, hands, self.bids.pack ^ self.bids.upcard ^ stock[0])
        hands = [hand | _draw(stock, 1 + (seat != self.bids.dealer)) for seat, hand in enumerate(first)]
        hands[self.bids.dealer] |= self.bids.upcard
        return Cards(first, hands, self.bids.pack)

    def worth(self, deal: Cards, choice: Choice, budget: Budget) -> float:
        bids = self.bids
        match choice.move.split():
            case ["offer"]:
                return self.stakes.awarded(self.seat + 1, PRICE)[self.seat]
            case ["accept"]:
                return self.stakes.awarded(self.seat, PRICE)[self.seat]
            case ["take"]:
                bid: Bid | None = Bid(self.seat, NAME[bids.upcard][1])
            case ["trump", trump]:
                bid = Bid(self.seat, trump)
            case _:
                bid = bids.bid or bids.auction.finish(bids.passes + 1, deal.first)
        budget.steps += STEPS_PER_DEAL
        if not bid:
            return self.stakes.awarded(self.seat, 0)[self.seat]
        world = play_out(self._start(deal, bid), usual_card, budget)
        return self.stakes.blurred(world, DOUBT_PER_CARD * BIDDING_CARDS)[self.seat]

    @property
    def _seats(self) -> range:
        return range(self.sight.players)

    def _contract(self, bid: Bid) -> Contract:
        contract = Contract(self.sight.options, self.sight.table["totals"], bid.trump, bid.maker)
        if self.stakes.in_points:
            contract.forgo_claims()
        return contract

    def _start(self, deal: Cards, bid: Bid) -> DebertsWorld:
        bids, length = self.bids, self.sight.options.fifty_length
        world = DebertsWorld(self.contract(bid), deal.hands[:], bids.order[0], deal.live)
        let_exchange(world, bids.order, bids.upcard, bids.dealer)
        world.count_runs({seat: runs for seat in bids.order if (runs := runs_of(world.hands[seat], length))})
        return world


def _card(choice: Choice) -> Mask:
    return BIT.get(choice.move.partition(" ")[2], 0)


def _draw(stock: list[Mask], count: int) -> Mask:
    cards = sum(stock[-count:])
    del stock[-count:]
    return cards


class Playing(Decision[list[Mask]]):
    """A card, the exchange, a dave, or the answer to one."""

    unit: Unit = "match"
    dubious_lead = 1.5  # the leads that a partner expects are often not the best

    def __init__(self, sight: DebertsSight) -> None:
        self.legal, self.seat = sight.legal, sight.seat
        self.memory, self.stakes = Memory(sight), Stakes(sight)
        self.table = self.memory.table
        self.expected = expected_cards(self.table) if sight.args("play") else []
        self.solved = len(sight.hand) <= SOLVED_TRICKS[sight.players]
        self.doubt = DOUBT_PER_CARD * (len(sight.hand) - 1)
        self.solver = Solver(self.stakes.payoffs)
        self.raised_solver = Solver[DebertsWorld](
            lambda world: self.stakes.payoffs(world, self.stakes.raised)
        )

    def may_claim(self) -> bool:
        contract = self.table.contract
        side = self.seat % contract.sides
        return "claim" in self.legal and self.table.points[side] >= contract.to_claim[side]

    def keep_to_unit(self) -> None:
        self.stakes.in_points = self.unit == "points"
        if self.stakes.in_points:
            self.table.contract.forgo_claims()

    def choices(self) -> list[Choice]:
        if "resign" in self.legal:
            return [Choice("accept"), Choice("resign")]
        cards = dict.fromkeys([*self.expected[:1], *self.table.moves()])
        plays = [
            f"{'bella' if f'bella {NAME[card]}' in self.legal else 'play'} {NAME[card]}" for card in cards
        ]
        return [Choice(move) for move in ("exchange", *plays, "dave") if move in self.legal]

    def is_dubious(self, choice: Choice) -> bool:
        return (card := _card(choice)) != 0 and card not in self.expected

    def narrow(self, choices: list[Choice], budget: Budget) -> list[Choice]:
        """Worthless cards of one suit play alike if no other seat's card lies between them."""
        trumps = self.table.contract.trumps
        others = self.table.live ^ self.memory.hand | self.table.best
        kinds: dict[object, Choice] = {}
        for choice in choices:
            card = _card(choice)
            is_worthless = card and not trumps.points[card]
            kinds.setdefault((SUIT_OF[card], others & trumps.above[card]) if is_worthless else choice, choice)
        return list(kinds.values())

    def imagine(self, random: Random, budget: Budget) -> list[Mask]:
        hands = self.memory.imagine(random, budget)
        if "resign" in self.legal:
            asker = self.table.turn
            for _ in range(BIDDING_TRIES):
                payoffs = self.stakes.payoffs(play_out(self._start(hands), usual_card, budget))
                if payoffs[asker] >= self.stakes.awarded(asker, 0)[asker] or random.random() < BLUFFS:
                    break
                hands = self.memory.imagine(random, budget)
        return hands

    def worth(self, deal: list[Mask], choice: Choice, budget: Budget) -> float:
        verb, _, card = choice.move.partition(" ")
        conceded = self.stakes.awarded(self.table.turn, self.stakes.stake)[self.seat]
        if verb == "resign":
            return conceded
        if verb == "claim":
            return 0  # this claim is false: with a true one there is nothing to search
        world = self._start(deal, exchanging=verb == "exchange")
        if card:
            world.play(BIT[card])
        raised = verb in ("dave", "accept")
        if self.solved:
            worth = (self.raised_solver if raised else self.solver).solve(world, budget)[self.seat]
        else:
            play_out(world, usual_card, budget)
            worth = self.stakes.blurred(world, self.doubt, self.stakes.raised if raised else None)[self.seat]
        return worth - RESIGNS * max(0, worth - conceded) if verb == "dave" else worth

    def _start(self, hands: list[Mask], *, exchanging: bool = False) -> DebertsWorld:
        """The deal as it stands, but with whatever the first trick has yet to bring."""
        world, memory, bids = self.table.copy(), self.memory, self.memory.bids
        world.hands = hands[:]
        if not world.takers:
            if memory.exchanger is None:
                to_play = [seat for seat in bids.order if not memory.played[seat] and seat != self.seat]
                let_exchange(world, [self.seat] if exchanging else to_play, bids.upcard, bids.dealer)
            world.count_runs(memory.declared(world.hands))
        return world
