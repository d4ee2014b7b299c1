"""Why to name trumps, or to pass."""

from collections.abc import Iterator

from app.bots.coach.teacher import Reason, Remark, Teacher, remark
from app.bots.search import Choice
from app.engine import Card, Sight, deck, of_rank, of_suit, suit
from app.games.tricks.deberts.cards import points, ranking_with
from app.games.tricks.deberts.facts import Bidden
from app.games.tricks.deberts.melds import bella_cards, runs_in
from app.games.tricks.deberts.options import DebertsOptions

RICH = 10  # points: a ten, an ace or a top trump
LONG = 3  # trumps among the first six cards
HABITS = {
    "poorer-suit": "wrong-trumps",
    "upcard-to-rival": "rash-bid",
    "no-trumps": "rash-bid",
    "no-top-trumps": "rash-bid",
    "no-jack": "rash-bid",
    "few-trumps": "rash-bid",
    "no-side-aces": "rash-bid",
    "jack": "timid-pass",
    "swap": "timid-pass",
    "dealer": "timid-pass",
    "bella": "timid-pass",
    "upcard-to-partner": "timid-pass",
    "nine": "timid-pass",
    "long": "timid-pass",
    "run": "timid-pass",
    "high-cards": "timid-pass",
    "obliged": "wrong-trumps",
    "no-jacks": "rash-bid",
    "first-say": "timid-pass",
}


class BiddingTeacher(Teacher):
    topic = "bid"
    habits = HABITS

    def __init__(self, sight: Sight[DebertsOptions]) -> None:
        super().__init__(sight)
        self.options, self.upcard = sight.options, sight.require(Bidden).upcard
        self.dealer: int = sight.table["dealer"]
        self.side = next(side for side in sight.options.sides(sight.players) if sight.seat in side)
        self.suits = [sign for move in sight.legal if (sign := self._named(move))]

    def still_out(self) -> dict[Card, int | None]:
        unseen = set(deck(self.options.deck)) - {*self.hand, self.upcard}
        return dict.fromkeys(sorted(unseen, key=ranking_with(None).strength, reverse=True))

    def merits(self, choice: Choice) -> Iterator[Remark]:
        if trump := self._named(choice.move):
            yield from self._strengths(trump)
        elif len(self.suits) > 1 and not any(f"J{sign}" in self.hand for sign in self.suits):
            yield remark("no-jacks")
        else:
            yield from self._weaknesses(max(self.suits, key=self._worth))

    def why_not(self, move: str, better: Choice) -> Reason | None:
        trump = self._named(move)
        reason = super().why_not(move, better)
        return (
            reason._replace(habit="wrong-trumps") if reason and trump and self._named(better.move) else reason
        )

    def advantages(self, choice: Choice, other: str) -> list[Remark]:
        """A pass is explained by the suit that it turns down, which need not be the hand's best."""
        if (trump := self._named(other)) and not self._named(choice.move):
            return list(self._weaknesses(trump))
        return super().advantages(choice, other)

    def faults(self, move: str, better: Choice) -> Iterator[Remark]:
        named, other = self._named(move), self._named(better.move)
        if named and other and (more := self._worth(other) - self._worth(named)) > 0:
            yield remark("poorer-suit", suit=named, better=other, count=more)

    def _strengths(self, trump: str) -> Iterator[Remark]:
        held, upcard = self._held(trump), self.upcard
        if f"J{trump}" in held:
            yield remark("jack", suit=trump, cards=held, count=self._worth(trump))
        if f"9{trump}" in held and len(held) > 1:
            yield remark("nine", suit=trump, cards=held, count=self._worth(trump))
        if (way := self._way_to_upcard(trump)) and points(upcard, trump) >= RICH:
            yield remark(way, card=upcard, count=points(upcard, trump))
        elif self._rich_upcard_to_dealer(trump) and self.dealer in self.side:
            yield remark("upcard-to-partner", card=upcard, count=points(upcard, trump))
        if bella_cards(trump) <= set(held):
            yield remark("bella", suit=trump)
        if len(held) >= LONG:
            yield remark("long", suit=trump, cards=held, count=len(held))
        for run in runs_in(self.hand, self.options.fifty_length)[:1]:
            yield remark("run", cards=list(run.cards), count=run.points)
        if len(high := [card for card in self.hand if points(card, trump) >= RICH]) > 1:
            yield remark("high-cards", suit=trump, cards=high)
        if "pass" not in self.sight.legal:
            if self._worth(trump) == max(map(self._worth, self.suits)):
                yield remark("obliged", suit=trump)
        elif self.seat != self.dealer and held:
            yield remark("first-say", suit=trump, cards=held)

    def _weaknesses(self, trump: str) -> Iterator[Remark]:
        held = self._held(trump)
        coming = [*held, self.upcard] if self._way_to_upcard(trump) else held
        if self._rich_upcard_to_dealer(trump) and self.dealer not in self.side and self.upcard not in coming:
            yield remark("upcard-to-rival", card=self.upcard, seat=self.dealer)
        if not coming:
            yield remark("no-trumps", suit=trump)
        elif f"J{trump}" not in coming:
            yield remark("no-jack" if f"9{trump}" in coming else "no-top-trumps", suit=trump)
        elif held and len(held) < LONG:
            yield remark("few-trumps", suit=trump, cards=held)
        elif not set(of_rank(self.hand, "A")) - set(held):
            yield remark("no-side-aces", suit=trump)

    def _named(self, move: str) -> str | None:
        verb, _, sign = move.partition(" ")
        return suit(self.upcard) if verb == "take" else sign or None

    def _held(self, trump: str) -> list[Card]:
        return sorted(of_suit(self.hand, trump), key=ranking_with(trump).strength, reverse=True)

    def _worth(self, trump: str) -> int:
        return sum(points(card, trump) for card in self._held(trump))

    def _way_to_upcard(self, trump: str) -> str | None:
        """How the seat would come by the upcard as a trump."""
        if trump != suit(self.upcard):
            return None
        if self.sight.players == 4 and self.seat == self.dealer:
            return "dealer"
        return "swap" if self.options.exchange and f"7{trump}" in self.hand else None

    def _rich_upcard_to_dealer(self, trump: str) -> bool:
        return self.sight.players == 4 and trump == suit(self.upcard) and points(self.upcard, trump) >= RICH
