"""What a seat remembers of a deal, and the hands that agree with it."""

from collections.abc import Sequence
from functools import cache
from random import Random

from app.bots.budget import Budget
from app.bots.deberts.auction import Auction, Bid
from app.bots.deberts.cards import Runs, runs_of
from app.bots.deberts.policy import usual_card
from app.bots.deberts.world import Contract, DebertsWorld
from app.bots.masks import BIT, Mask, each, mask_of
from app.bots.sampling import Dealer, HiddenCards, NoDeal, shuffled
from app.bots.search import STEPS_PER_DEAL
from app.bots.tricks import ruled_out
from app.engine import Sight, deck
from app.engine.cards.sight import seat_of
from app.games.parts.trumps import trump_of
from app.games.tricks.deberts.facts import BellaDeclared, Bidden, Exchanged, RunAnnounced, RunsShown
from app.games.tricks.deberts.melds import BELLA, FIFTY, TERZ
from app.games.tricks.deberts.options import DebertsOptions

BIDDING_CARDS = 6
BIDDING_TRIES = 12  # imagined deals that may be rejected for contradicting the bids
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

    def suit(self, hands: Sequence[Mask], random: Random) -> bool:
        """Whether the others would have called as they did with these six cards each: a matter of chance."""
        named = self.bid if self.passes < 2 * len(hands) else None  # a forced suit is nobody's call
        calls: list[tuple[int, str | None]] = [(self.passes, named.trump)] if named else []
        calls += [(call, None) for call in range(self.passes)]
        return all(
            random.random() < self.auction.likelihood(call, hands[seat], trump)
            for call, trump in calls
            if (seat := self.auction.caller(call)) != self.seat
        )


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
        self._plays: list[tuple[DebertsWorld, Mask]] = []  # the others', each with the table before it
        self.table = self._replay(sight)
        self.known = self._known_cards(sight)
        self._unseen = self.table.live & ~sum(self.known)
        self._sizes = [sight.count("hand", seat) - self.known[seat].bit_count() for seat in self.seats]
        self._unshown = {
            seat: self._possible_runs(seat, best)
            for seat, best in self.announced.items()
            if seat not in self.shown and seat != self.seat
        }
        self.doubted = self._passed_over()
        self._dealer_with = cache(self._dealer)

    def imagine(self, random: Random, budget: Budget) -> list[Mask]:
        hands: list[Mask] = []
        for tries in range(MOST_TRIES):
            hands = self._deal(random, budget) or hands
            if not hands or not self.melds_agree(hands):
                continue
            if tries >= BIDDING_TRIES or self.bids.suit(self._when_bidding(hands, random), random):
                break
        return hands or self._deal_with(tuple(self.known), random)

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
            if seat != self.seat:
                self._plays.append((world.copy(), card))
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

    def _passed_over(self) -> list[Mask]:
        """By seat, the unseen cards that most players would have used instead of one that it played."""
        doubted, points = [0 for _ in self.seats], self.contract.trumps.points
        for world, card in self._plays:
            seat = world.turn
            held = (self.played[seat] | self.known[seat]) & world.live | card
            for other in each(self._unseen & ~doubted[seat]):
                world.hands[seat] = held | other
                # Which of two worthless cards goes first depends on the rest of the hand.
                if (points[card] or points[other]) and usual_card(world) == other:
                    doubted[seat] |= other
        return doubted

    def _possible_runs(self, seat: int, best: int) -> dict[Mask, float]:
        """The unseen cards that would complete the run which a seat announced, with the odds on each."""
        had = self.known[seat] | self.played[seat]
        could_have = had | (self._unseen & ~self.barred[seat])
        stretch = (1 << (3 if best == TERZ else self.options.fifty_length)) - 1
        missing = [stretch * card & ~had for card in each(could_have) if not stretch * card & ~could_have]
        share = max(1, self._sizes[seat]) / max(1, self._unseen.bit_count())
        return {
            cards: share ** cards.bit_count() for cards in missing if cards.bit_count() <= self._sizes[seat]
        }

    def _deal(self, random: Random, budget: Budget) -> list[Mask] | None:
        """A run is too rare to wait for, so an announced one is dealt first."""
        budget.steps += STEPS_PER_DEAL
        known = self.known[:]
        for seat, runs in self._unshown.items():
            run = random.choices(list(runs), list(runs.values()))[0]
            if any(run & cards for cards in known):
                return None
            known[seat] |= run
        try:
            return self._deal_with(tuple(known), random)
        except NoDeal:
            return None

    def _deal_with(self, known: tuple[Mask, ...], random: Random) -> list[Mask]:
        return [
            sure | dealt for sure, dealt in zip(known, self._dealer_with(known).deal(random), strict=False)
        ]

    def _dealer(self, known: tuple[Mask, ...]) -> Dealer:
        unseen, trumps = self.table.live & ~sum(known), self.contract.trumps
        seven = trumps.seven if self.bids.upcard & trumps.suit else 0
        holdings = []
        for seat in self.seats:
            size = self._sizes[seat] - (known[seat] ^ self.known[seat]).bit_count()
            could_exchange = self.played[seat] and (len(self.seats) < 4 or seat != self.bids.dealer)
            could_exchange = could_exchange and self.contract.may_exchange(seat)
            holdings.append(
                HiddenCards(size, self.barred[seat], self.doubted[seat] | (seven if could_exchange else 0))
            )
        return Dealer(
            unseen, [*holdings, HiddenCards(unseen.bit_count() - sum(held.size for held in holdings))]
        )

    def _when_bidding(self, hands: Sequence[Mask], random: Random) -> list[Mask]:
        """Any six of the cards that each seat was dealt."""
        dealt = [hand | played for hand, played in zip(hands, self.played, strict=True)]
        if self.exchanger is not None:
            seven = self.contract.trumps.seven
            dealt = [
                hand | seven if seat == self.exchanger else hand & ~seven for seat, hand in enumerate(dealt)
            ]
        return [
            0 if seat == self.seat else sum(shuffled(each(hand & ~self.bids.upcard), random)[:BIDDING_CARDS])
            for seat, hand in enumerate(dealt)
        ]
