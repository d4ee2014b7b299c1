"""What to give away and what to play, from what one seat has seen."""

from functools import cache
from random import Random
from typing import TypeAlias

from app.bots.black_donka.policy import (
    CATCHERS,
    GUARDS,
    SMALL,
    is_reckless,
    least_useful,
    losers,
    most_dangerous,
    usual_card,
)
from app.bots.black_donka.world import DONKA, NOBODY, PENALTIES, DonkaWorld, Rules
from app.bots.budget import Budget
from app.bots.masks import BIT, NAME, PACK, SUIT_OF, Mask, each, lowest, mask_of
from app.bots.odds import chances
from app.bots.sampling import Dealer, HiddenCards
from app.bots.search import Choice, DealT, Decision
from app.bots.tricks import ruled_out
from app.bots.worlds import Payoffs, Solver, play_out
from app.engine import Sight
from app.engine.cards.sight import seat_of
from app.games.tricks.black_donka.options import DonkaOptions
from app.games.tricks.black_donka.rules import GIVEN, Passing
from app.games.tricks.black_donka.score import ALL_POINTS

SEATS = range(4)
SOLVED_TRICKS = 3
MATCH_POINTS = 60  # what winning the match is worth, when its end is near
LATE = 76  # how far from the target the match begins to matter
POINTS_A_DEAL = 6.5
SWING = 10
SUSPICIOUS = 3  # penalty cards with one seat alone that suggest an injection
STREAK = 3  # tricks in a row, with every penalty so far, that make the table look for one
STREAK_TRIES = 10  # deals to imagine in search of a hand that would explain it
RECKLESS = 0.7  # the points that a reckless card must gain
BOLD_LOSERS = 4  # with more tricks to lose, an injection is not worth a thought

DonkaSight: TypeAlias = Sight[DonkaOptions]


def decision(sight: DonkaSight) -> "Giving | Playing":
    return Giving(sight) if sight.args("give") else Playing(sight)


class DonkaDecision(Decision[DealT]):
    """A bold choice plays for an injection: taking every penalty card."""

    def __init__(self, sight: DonkaSight) -> None:
        self.sight = sight
        self.seat = sight.seat
        self.rules = Rules(sight.options)
        self.hand = mask_of(sight.hand)
        self.may_inject = sight.options.injection != "off"
        self.solver: Solver[DonkaWorld] | None = None
        past = max(sight.table["totals"]) - sight.options.target + LATE
        urgency = min(1, max(0, past / (LATE - ALL_POINTS)))
        self.unit = "match" if urgency == 1 else "points"
        self._weights: tuple[float, float] = 1, urgency * MATCH_POINTS  # of a point, and of the match
        self._valued = cache(self._value)

    def keep_to_unit(self) -> None:
        self._weights = (0, 100) if self.unit == "match" else (1, 0)
        self._valued.cache_clear()
        self.solver = self.solver and Solver(self.payoffs)

    def plans(self, move: str) -> list[Choice]:
        return [Choice(move), Choice(move, bold=True)] if self.may_inject else [Choice(move)]

    def payoffs(self, world: DonkaWorld) -> Payoffs:
        return self._valued(world.scores())

    def _value(self, scores: tuple[int, ...]) -> Payoffs:
        """Points against the table's average, and more and more the chance to win as the match goes on."""
        before, target = self.sight.table["totals"], self.sight.options.target
        totals = [total + score for total, score in zip(before, scores, strict=True)]
        deals_left = max(0, target - max(totals)) / POINTS_A_DEAL
        winning = chances([-total for total in totals], swing=SWING, deals_left=deals_left)
        point, match = self._weights
        return [point * (sum(scores) / 4 - scores[seat]) + match * winning[seat] for seat in SEATS]


class Giving(DonkaDecision[list[Mask]]):
    """A deal is imagined as the hands after everybody else has given, this seat's being what it gets."""

    def __init__(self, sight: DonkaSight) -> None:
        super().__init__(sight)
        self.given = mask_of(sight.cards("given", self.seat))
        self.unseen = PACK ^ self.hand ^ self.given
        self.steps = sight.require(Passing).steps
        self.dealer = Dealer(self.unseen, [HiddenCards(0 if seat == self.seat else 13) for seat in SEATS])
        self.moves_in_one = GIVEN - self.given.bit_count()
        self.may_inject &= losers(self.hand, self.unseen) <= BOLD_LOSERS + self.moves_in_one

    def choices(self) -> list[Choice]:
        usual = most_dangerous(self.hand, self.unseen)
        cards = dict.fromkeys([usual, *each(self.hand)])
        return [choice for card in cards for choice in self.plans(f"give {NAME[card]}")]

    def is_dubious(self, choice: Choice) -> bool:
        return bool(_card(choice) & (GUARDS | SMALL))

    def imagine(self, random: Random, budget: Budget) -> list[Mask]:
        dealt = self.dealer.deal(random)
        hands = dealt[:]
        for seat, hand in enumerate(dealt):
            if hand:
                self._give(hands, seat, _fill_gift(0, hand, bold=False))
        return hands

    def worth(self, deal: list[Mask], choice: Choice, budget: Budget) -> float:
        hands, held = deal[:], self.hand | self.given
        hands[self.seat] |= held
        self._give(hands, self.seat, _fill_gift(self.given | _card(choice), held, bold=choice.bold))
        leader = (self.sight.table["dealer"] + 1) % 4
        if self.sight.options.opening == "two-of-clubs":
            leader = next(seat for seat in SEATS if hands[seat] & self.rules.opening)
        world = DonkaWorld(self.rules, hands, leader)
        world.injector = self.seat if choice.bold else NOBODY
        return self.payoffs(play_out(world, usual_card, budget))[self.seat]

    def _give(self, hands: list[Mask], giver: int, gift: Mask) -> None:
        hands[giver] ^= gift
        hands[(giver + self.steps) % 4] |= gift


def _fill_gift(gift: Mask, hand: Mask, *, bold: bool) -> Mask:
    while gift.bit_count() < GIVEN:
        gift |= (least_useful if bold else most_dangerous)(hand & ~gift, PACK ^ hand)
    return gift


class Playing(DonkaDecision[DonkaWorld]):
    def __init__(self, sight: DonkaSight) -> None:
        super().__init__(sight)
        self.barred, self.doubted = [0] * 4, [0] * 4
        self.streak = 0  # of the seat that took the last trick
        self.table = self._recall()
        self.unseen = PACK ^ self.table.gone ^ self.table.trick ^ self.hand
        self._recall_gift()
        sizes = [0 if seat == self.seat else sight.count("hand", seat) for seat in SEATS]
        self.dealer = Dealer(self.unseen, list(map(HiddenCards, sizes, self.barred, self.doubted)))
        self.solver = Solver(self.payoffs) if len(sight.hand) <= SOLVED_TRICKS else None
        takers = [seat for seat in SEATS if self.table.taken[seat] & PENALTIES]
        alone = self.may_inject and len(takers) == 1 and takers != [self.seat]
        leader = (self.seat + self.table.to_come) % 4
        self.table.suspected = alone and takers == [leader] and self.streak >= STREAK
        is_suspect = self.table.suspected or (self.table.gone & PENALTIES).bit_count() >= SUSPICIOUS
        self.suspect = takers[0] if alone and is_suspect else None
        self.may_inject &= set(takers) <= {self.seat} and losers(self.hand, self.unseen) <= BOLD_LOSERS
        self.may_inject &= not self.solver
        wary = self.table.copy()
        if self.suspect is not None and wary.suspected:
            wary.injector = self.suspect
        self.usual = usual_card(wary)

    def choices(self) -> list[Choice]:
        cards = dict.fromkeys([self.usual, *self._distinct(self.table.legal())])
        return [choice for card in cards for choice in self.plans(f"play {NAME[card]}")]

    def is_dubious(self, choice: Choice) -> bool:
        card = _card(choice)
        return card != self.usual and not (choice.bold or self.solver) and is_reckless(self.table, card)

    def handicap(self, choice: Choice) -> float:
        return RECKLESS * self.is_dubious(choice)

    def imagine(self, random: Random, budget: Budget) -> DonkaWorld:
        world = self.table.copy()
        for _ in range(STREAK_TRIES if world.suspected else 1):
            world.hands = self.dealer.deal(random)
            if self.suspect is not None:
                hand = world.hands[self.suspect]
                if losers(hand, (self.unseen | self.hand) ^ hand) <= 1:
                    world.injector = self.suspect
                    break
        world.hands[self.seat] = self.hand
        world.suspected &= world.injector != NOBODY
        return world

    def worth(self, deal: DonkaWorld, choice: Choice, budget: Budget) -> float:
        world = deal.copy()
        if choice.bold:
            world.injector = self.seat
        world.play(_card(choice))
        if self.solver:
            return self.solver.solve(world, budget)[self.seat]
        return self.payoffs(play_out(world, usual_card, budget))[self.seat]

    def _distinct(self, cards: Mask) -> list[Mask]:
        """One card from each sequence that no other seat's card interrupts, since they play alike."""
        special = DONKA | self.rules.jack
        live = self.unseen | self.table.best | cards
        return [
            card
            for card in each(cards)
            if card & special or not lowest(live & SUIT_OF[card] & -2 * card) & cards & ~special
        ]

    def _recall(self) -> DonkaWorld:
        """The deal so far, with this seat's hand alone."""
        plays = [(seat_of(event["from"]) or 0, BIT[event["cards"][0]]) for event in self.sight.moved("trick")]
        world = DonkaWorld(self.rules, [0] * 4, plays[0][0] if plays else self.seat)
        for seat, card in plays:
            self._learn(world, seat, card)
            world.hands[seat] = card
            world.play(card)
            if not world.led:  # the seat that led is the one after the last to play
                self.streak = self.streak + 1 if world.taker == (seat + 1) % 4 else 1
        world.hands = [self.hand if seat == self.seat else 0 for seat in SEATS]
        return world

    def _learn(self, world: DonkaWorld, seat: int, card: Mask) -> None:
        self.barred[seat] |= ruled_out(world, card, PACK ^ world.gone ^ world.trick)
        if not world.led and card & GUARDS:
            self.doubted[seat] |= DONKA | CATCHERS if DONKA & ~world.gone else 0  # it is flushing her out
        if world.led and card != DONKA:
            world.hands[seat] = card | DONKA
            if world.legal() & DONKA and (not card & world.led or world.best > DONKA):
                self.doubted[seat] |= DONKA
            if card & world.led and card < world.best:
                self.doubted[seat] |= (world.best - 2 * card) & world.led  # it would duck with its highest

    def _recall_gift(self) -> None:
        for event in self.sight.moved("hand"):
            if event["from"] == f"given:{self.seat}":
                for seat in set(SEATS) - {seat_of(event["to"])}:
                    self.barred[seat] |= mask_of(event["cards"])


def _card(choice: Choice) -> Mask:
    return BIT[choice.move[-2:]]
