"""The play of a Black Donka deal on bit masks."""

from collections.abc import Hashable

from app.bots.masks import BIT, PACK, SUIT, SUIT_OF, Mask, each
from app.bots.worlds import OVER
from app.games.tricks.black_donka import score
from app.games.tricks.black_donka.options import DonkaOptions

HEARTS, SPADES = SUIT["H"], SUIT["S"]
DONKA = BIT[score.DONKA]
PENALTIES = HEARTS | DONKA
OPENINGS = {"no-spades-hearts": SUIT["C"] | SUIT["D"], "two-of-clubs": BIT["2C"], "any": 0}
NOBODY = -1


class Rules:
    """The house rules, as masks."""

    def __init__(self, options: DonkaOptions) -> None:
        self.injection = options.injection
        self.opening = OPENINGS[options.opening]
        self.unbroken_leads = PACK & ~HEARTS if options.break_hearts else PACK
        self.first_discards = PACK & ~PENALTIES if options.clean_first_trick else PACK
        self.jack = BIT[score.LUCKY_JACK] if options.jack_of_diamonds else 0
        self.counting = PENALTIES | self.jack


class DonkaWorld:
    __slots__ = (
        "best", "gone", "hands", "injector", "led", "rules", "shunned", "suspected", "taken", "taker",
        "to_come", "trick", "turn",
    )  # fmt: skip

    def __init__(self, rules: Rules, hands: list[Mask], leader: int) -> None:
        self.rules = rules
        self.hands = hands
        self.turn = self.taker = leader
        self.taken = [0, 0, 0, 0]  # only the cards that count
        self.gone = 0  # in finished tricks
        self.trick = self.led = self.best = 0
        self.to_come = 4
        self.shunned = 0  # suits that somebody has failed to follow
        self.injector = NOBODY  # who is playing to take every penalty
        self.suspected = False  # whether the others have seen through it

    def legal(self) -> Mask:
        hand = self.hands[self.turn]
        if self.led:
            return hand & self.led or (0 if self.gone else hand & self.rules.first_discards) or hand
        if self.gone & PENALTIES:
            return hand
        return (0 if self.gone else hand & self.rules.opening) or hand & self.rules.unbroken_leads or hand

    def moves(self) -> list[Mask]:
        return each(self.legal())

    def play(self, card: Mask) -> None:
        seat = self.turn
        self.hands[seat] ^= card
        self.trick |= card
        if not self.led:
            self.led, self.best = SUIT_OF[card], card
        elif not card & self.led:
            self.shunned |= self.led
        elif card > self.best:
            self.best, self.taker = card, seat
        self.to_come -= 1
        if self.to_come:
            self.turn = (seat + 1) & 3
            return
        trick, taker = self.trick, self.taker
        self.taken[taker] |= trick & self.rules.counting
        if trick & PENALTIES and taker != self.injector:
            self.injector = NOBODY
        self.gone |= trick
        self.trick = self.led = self.best = 0
        self.to_come = 4
        self.turn = OVER if self.gone == PACK else taker

    def scores(self) -> tuple[int, ...]:
        rules = self.rules
        scores = [
            (cards & HEARTS).bit_count() + score.DONKA_POINTS * bool(cards & DONKA) for cards in self.taken
        ]
        if score.ALL_POINTS in scores and rules.injection != "off":
            base = score.ALL_POINTS if rules.injection == "others" else 0
            scores = [base - points for points in scores]
        if rules.jack:
            scores = [
                points + score.JACK_POINTS * bool(cards & rules.jack)
                for points, cards in zip(scores, self.taken, strict=True)
            ]
        return tuple(scores)

    def copy(self) -> "DonkaWorld":
        twin = DonkaWorld(self.rules, self.hands[:], self.turn)
        twin.taken, twin.gone, twin.shunned, twin.injector = (
            self.taken[:],
            self.gone,
            self.shunned,
            self.injector,
        )
        twin.trick, twin.led, twin.best = self.trick, self.led, self.best
        twin.taker, twin.to_come, twin.suspected = self.taker, self.to_come, self.suspected
        return twin

    def key(self) -> Hashable:
        return *self.hands, *self.taken, self.turn, self.taker, self.best, self.trick
