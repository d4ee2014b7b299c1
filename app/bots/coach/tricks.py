"""What a seat can prove about a trick from the cards played so far."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

from app.engine import Card, Sight, of_suit, suit
from app.games.tricks.following import MustBeat, following
from app.games.tricks.ranking import Ranking
from app.games.tricks.reading import Reading


class TrickNotes(Reading):
    """Where a bot's reading goes by what is likely, this says only what is certain."""

    def __init__(
        self,
        sight: Sight[Any],
        ranking: Ranking,
        pack: Sequence[Card],
        known: Mapping[Card, int],
        *,
        must_trump: bool = False,
        must_beat: MustBeat = "none",
    ) -> None:
        """`known` has the cards that were seen to go to a seat."""
        super().__init__(sight, "normal", ranking, pack)
        self.known = {card: seat for card, seat in known.items() if card in self.unseen}
        played = sight.zone("trick").get("slots", [])
        self.best = ranking.best_of(self.trick) if self.trick else None
        self.taker: int | None = played[self.trick.index(self.best)] if self.best else None
        after = [(sight.seat + step) % sight.players for step in range(1, sight.players)]
        self.to_come = [seat for seat in after if seat not in played]
        self._must_trump, self._must_beat = must_trump, must_beat
        self._may_hold = {
            seat: [card for card in self.unseen if self.known.get(card, seat) == seat] for seat in after
        }
        for seat, before, card in self._turns():
            if before and seat != sight.seat:
                self._may_hold[seat] = [
                    other for other in self._may_hold[seat] if self._allows(before, card, [other])
                ]

    def tricks(self) -> Iterator[tuple[int, int, list[Card]]]:
        """The leader, the taker and the cards of each finished trick."""
        for play in self.sight.moved("trick"):
            cards, seats = (play["zones"]["trick"][part] for part in ("cards", "slots"))
            if len(cards) == self.sight.players:
                yield seats[0], seats[cards.index(self.ranking.best_of(cards))], cards

    def still_out(self) -> dict[Card, int | None]:
        strongest_first = sorted(self.unseen, key=self.ranking.strength, reverse=True)
        return {card: self.known.get(card) for card in strongest_first}

    def heads(self, card: Card) -> bool:
        return self.best is None or self.ranking.beats(card, self.best)

    def lacks(self, seat: int, sign: str | None) -> bool:
        return not of_suit(self._may_hold[seat], sign)

    def might_hold(self, seat: int, card: Card) -> bool:
        return card in self._may_hold[seat]

    def threats(self, card: Card, seats: Iterable[int]) -> list[Card]:
        """The cards, strongest first, with which these seats might yet beat one that heads the trick."""
        trick = [*self.trick, card]
        found = {
            other
            for seat in seats
            for other in self._may_hold[seat]
            if self.ranking.beats(other, card) and self._allows(trick, other, self._known_to(seat))
        }
        return sorted(found, key=self.ranking.strength, reverse=True)

    def lower(self, card: Card) -> list[Card]:
        """The cards of its suit still out that this one beats."""
        return [other for other in of_suit(self.unseen, suit(card)) if self.ranking.beats(card, other)]

    def _known_to(self, seat: int) -> list[Card]:
        return [card for card, holder in self.known.items() if holder == seat]

    def _turns(self) -> Iterator[tuple[int, list[Card], Card]]:
        for play in self.sight.moved("trick"):
            *before, card = play["zones"]["trick"]["cards"]
            yield play["zones"]["trick"]["slots"][-1], before, card

    def _allows(self, trick: Sequence[Card], card: Card, beside: Sequence[Card]) -> bool:
        """Whether the card may be played to the trick from a hand that also holds these."""
        limits = following(
            [card, *beside], trick, self.ranking, must_trump=self._must_trump, must_beat=self._must_beat
        )
        return all(card in limit.cards for limit in limits if limit.cards)
