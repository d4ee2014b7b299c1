"""What a seat remembers of a deal, and the hands that agree with it."""

import math
from collections.abc import Sequence
from functools import partial
from random import Random
from typing import NamedTuple

from app.bots.budget import Budget
from app.bots.deberts.auction import Auction, Bid
from app.bots.deberts.cards import Runs, runs_of
from app.bots.deberts.policy import play_likelihood
from app.bots.deberts.suits import Holder, SuitDealer
from app.bots.deberts.world import Contract, DebertsWorld
from app.bots.masks import BIT, SUIT, Mask, mask_of
from app.bots.tricks import ruled_out
from app.engine import Sight, deck
from app.engine.cards.sight import seat_of
from app.games.parts.trumps import trump_of
from app.games.tricks.deberts.facts import BellaDeclared, Bidden, Exchanged, RunAnnounced, RunsShown
from app.games.tricks.deberts.melds import BELLA, FIFTY, TERZ
from app.games.tricks.deberts.options import DebertsOptions

SIGN = {suit: sign for sign, suit in SUIT.items()}
KEPT_SEVEN = 0.1  # the chance that a seat does not take the upcard for its seven
STEPS_PER_TRY = 3
MOST_TRIES = 300


class Bids:
    """The auction as this seat has heard it."""

    def __init__(self, sight: Sight[DebertsOptions]) -> None:
        self.seat = sight.seat
        self.dealer: int = sight.table["dealer"]
        self.order = [(self.dealer + 1 + step) % sight.players for step in range(sight.players)]
        bidden, trump = sight.require(Bidden), trump_of(sight)
        self.upcard = BIT[bidden.upcard]
        self.pack = mask_of(deck(sight.options.deck))
        self.auction = Auction(sight.options, sight.players, self.dealer, self.upcard)
        self.bid = Bid(bidden.maker, trump) if trump and bidden.maker is not None else None
        self.passes = bidden.passes
        self.calls: list[tuple[int, str | None]] = [(call, None) for call in range(self.passes)]
        if self.bid and self.passes < 2 * sight.players:  # a forced suit is nobody's call
            self.calls.insert(0, (self.passes, self.bid.trump))

    def suit(self, seat: int, hand: Mask, random: Random) -> bool:
        """Whether the seat would have called as it did with these six cards: a matter of chance."""
        return all(
            random.random() < self.auction.likelihood(call, hand, trump)
            for call, trump in self.calls
            if self.auction.caller(call) == seat
        )


class Play(NamedTuple):
    world: DebertsWorld  # the table before it
    card: Mask
    held: Mask  # the cards that the seat has played since, with this one


class Memory:
    """A deal whose cards are being played."""

    def __init__(self, sight: Sight[DebertsOptions]) -> None:
        self.bids = bids = Bids(sight)
        assert bids.bid
        self.seat, self.options, self.seats = sight.seat, sight.options, range(sight.players)
        self.contract = Contract(sight.options, sight.table["totals"], bids.bid.trump, bids.bid.maker)
        self.hand = mask_of(sight.hand)
        self.played = [0 for _ in self.seats]
        self.exchanger = next((exchange.seat for exchange in sight.facts_of(Exchanged)), None)
        announced = sorted(sight.facts_of(RunAnnounced), key=lambda run: run.points)
        self.announced = {run.seat: run.points for run in announced}
        self.shown = {runs.seat: mask_of(runs.cards) for runs in sight.facts_of(RunsShown)}
        self.barred = [0 for _ in self.seats]
        self._others = [seat for seat in self.seats if seat != self.seat]
        self._plays: list[list[Play]] = [[] for _ in self.seats]
        self.table = self._replay(sight)
        self.known = self._known_cards(sight)
        self._unseen = self.table.live & ~sum(self.known)
        self._suits = self._dealer(
            [sight.count("hand", seat) - self.known[seat].bit_count() for seat in self.seats]
        )

    def imagine(self, random: Random, budget: Budget) -> list[Mask]:
        """Whose run is the highest depends on several suits, so that is left to trial."""
        for _ in range(MOST_TRIES):
            budget.steps += STEPS_PER_TRY
            hands = self.known[:]
            for seat, cards in zip(self._others, self._suits.deal(random), strict=False):
                hands[seat] |= cards
            if self.melds_agree(hands):
                break
        return hands

    def declared(self, hands: Sequence[Mask]) -> dict[int, Runs]:
        """The runs that have been declared, or will be, in the order of the deal."""
        length, automatic = self.options.fifty_length, self.options.declare == "auto"
        return {
            seat: runs
            for seat in self.bids.order
            if (automatic or seat in self.announced or not self.played[seat])
            and (runs := runs_of(hands[seat] | self.played[seat], length))
        }

    def melds_agree(self, hands: Sequence[Mask]) -> bool:
        declared, sides = self.declared(hands), self.contract.sides
        fifty_by: set[int] = set()
        for seat in self.bids.order:
            best = declared[seat].best if seat in declared else None
            kept_quiet = best == TERZ and self.options.declare == "auto" and fifty_by - {seat % sides}
            has_spoken = self.played[seat] or seat in self.announced
            if has_spoken and self.announced.get(seat) != (None if kept_quiet else best):
                return False
            if best == FIFTY:
                fifty_by.add(seat % sides)
        counting = {seat: runs.cards for seat, runs in self.contract.counting(declared).items()}
        return not self.table.takers or counting == self.shown

    def _replay(self, sight: Sight[DebertsOptions]) -> DebertsWorld:
        """The deal so far, with this seat's hand alone."""
        contract, aside = self.contract, mask_of([*sight.cards("stock"), *sight.cards("bottom")])
        world = DebertsWorld(contract, [0 for _ in self.seats], self.bids.order[0], self.bids.pack & ~aside)
        for event in sight.moved("trick"):
            seat, card = seat_of(event["from"]) or 0, BIT[event["cards"][0]]
            self.barred[seat] |= ruled_out(world, card, world.live)
            self.played[seat] |= card
            # A stand-in keeps the hand from running out, which would end the deal.
            world.hands[seat], world.turn = card | BIT["2C"], seat
            self._plays[seat] = [play._replace(held=play.held | card) for play in self._plays[seat]]
            self._plays[seat].append(Play(world.copy(), card, held=card))
            world.play(card)
            if world.claimed:  # a playout would end here, but the real player may pass the claim over
                world.claimed, world.turn = False, world.taker
        for runs in sight.facts_of(RunsShown):
            world.points[runs.seat % contract.sides] += runs.points
        for bella in sight.facts_of(BellaDeclared):
            world.points[bella.seat % contract.sides] += BELLA
        world.hands = [self.hand if seat == self.seat else 0 for seat in self.seats]
        return world

    def _known_cards(self, sight: Sight[DebertsOptions]) -> list[Mask]:
        trumps, upcard = self.contract.trumps, self.bids.upcard
        known = [self.shown.get(seat, 0) for seat in self.seats]
        if self.exchanger is not None:
            known[self.exchanger] |= upcard
        if len(self.seats) == 4:
            known[self.bids.dealer] |= upcard if self.exchanger is None else trumps.seven
        for bella in sight.facts_of(BellaDeclared):
            known[bella.seat] |= trumps.bella
        for seat in self.seats:
            if self.options.declare == "auto" and self.played[seat] & trumps.bella:
                self.barred[seat] |= trumps.bella & ~known[seat]  # bella would have declared itself
        known[self.seat] = self.hand
        return [cards & self.table.live for cards in known]

    def _dealer(self, sizes: Sequence[int]) -> SuitDealer:
        """For the other seats, and then for the stock if it has cards."""
        holders = [
            Holder(
                sizes[seat],
                partial(self._weight, seat),
                partial(self._has_run, seat) if seat in self.announced.keys() - self.shown.keys() else None,
            )
            for seat in self._others
        ]
        stock = self._unseen.bit_count() - sum(holder.size for holder in holders)
        return SuitDealer(self._unseen, [*holders, Holder(stock)] if stock else holders)

    def _dealt(self, seat: int, suit: Mask, cards: Mask) -> Mask:
        return cards | (self.known[seat] | self.played[seat]) & suit

    def _has_run(self, seat: int, suit: Mask, cards: Mask) -> bool:
        runs = runs_of(self._dealt(seat, suit, cards), self.options.fifty_length)
        return bool(runs and runs.best == self.announced[seat])

    def _weight(self, seat: int, suit: Mask, cards: Mask) -> float:
        """How well all that a seat has said and played fits its having these unseen cards of the suit."""
        dealt = self._dealt(seat, suit, cards)
        if cards & self.barred[seat] or self._would_have_declared(seat, dealt):
            return 0
        weight = self._calls_likelihood(seat, suit, dealt)
        if cards & self.contract.trumps.seven and self._could_have_exchanged(seat):
            weight *= KEPT_SEVEN
        for world, card, held in self._plays[seat]:
            # A seat that followed suit has told nothing of its other suits.
            if card & suit or not card & world.led:
                world.hands[seat] = held | cards | self.known[seat]
                weight *= play_likelihood(world, card)
        return weight

    def _would_have_declared(self, seat: int, dealt: Mask) -> bool:
        runs = runs_of(dealt, self.options.fifty_length)
        if not runs:
            return False
        if seat in self.announced:
            return runs.best > self.announced[seat]
        could_keep_quiet = runs.best == TERZ and FIFTY in self.announced.values()
        return bool(self.played[seat]) and self.options.declare == "auto" and not could_keep_quiet

    def _could_have_exchanged(self, seat: int) -> bool:
        has_upcard = len(self.seats) == 4 and seat == self.bids.dealer
        may = self.contract.may_exchange(seat) and self.bids.upcard & self.contract.trumps.suit
        return bool(may and self.played[seat] and not has_upcard)

    def _calls_likelihood(self, seat: int, suit: Mask, dealt: Mask) -> float:
        bids, seven = self.bids, self.contract.trumps.seven
        if self.exchanger is not None:
            dealt = dealt | seven & suit if seat == self.exchanger else dealt & ~seven
        return math.prod(
            bids.auction.suit_likelihood(call, SIGN[suit], dealt & ~bids.upcard, trump)
            for call, trump in bids.calls
            if bids.auction.caller(call) == seat
        )
