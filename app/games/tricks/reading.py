"""What a bot makes of a trick from its seat."""

from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import Any

from app.engine import Card, Level, Sight
from app.games.tricks.ranking import Ranking


class Reading:
    """A seat's turn to play a card. The easy bot counts no cards, but notices who has run out of a suit."""

    def __init__(self, sight: Sight[Any], level: Level, ranking: Ranking, pack: Sequence[Card]) -> None:
        self.sight, self.ranking = sight, ranking
        self.cards = sorted(sight.args("play"), key=ranking.strength)  # cheapest first
        self.trick = sight.cards("trick")
        self.taking = ranking.heading(self.cards, self.trick) if self.trick else []
        self.losing = [card for card in self.cards if card not in self.taking]
        self.side = next(side for side in sight.options.sides(sight.players) if sight.seat in side)
        self._pack = pack
        self._plays = sight.moved("trick")
        self._counted = [] if level == "easy" else self._plays

    @cached_property
    def unseen(self) -> list[Card]:
        """The cards that another seat might hold."""
        shared = [zone for id, zone in self.sight.table["zones"].items() if ":" not in id]
        gone = {*self.sight.hand, *(card for seen in (*self._counted, *shared) for card in seen["cards"])}
        return [card for card in self._pack if card not in gone]

    @cached_property
    def voids(self) -> set[tuple[int, str | None]]:
        """Each seat that has failed to follow, with the suit."""
        voids = set()
        for play in self._plays:
            trick = play["zones"]["trick"]
            led, played = (self.ranking.suit_of(trick["cards"][at]) for at in (0, -1))
            if played != led:
                voids.add((trick["slots"][-1], led))
        return voids

    @cached_property
    def rivals_to_come(self) -> list[int]:
        """The seats of other sides that have still to play to this trick."""
        done = [*self.side, *self.sight.zone("trick").get("slots", ())]
        return [s for s in range(self.sight.players) if s not in done and self.sight.count("hand", s)]

    def partner_heads(self) -> bool:
        best = self.trick.index(self.ranking.best_of(self.trick))
        return self.sight.zone("trick")["slots"][best] in self.side

    def higher(self, card: Card) -> list[Card]:
        """The unseen cards of its suit that beat this one."""
        rivals = self.ranking.in_suit(self.unseen, self.ranking.suit_of(card))
        return self.ranking.heading(rivals, [card])

    def holds(self, card: Card) -> bool:
        """Whether this card, once it heads the trick, is likely to take it."""
        return not any(self._threatens(rival, card) for rival in self.rivals_to_come)

    def _threatens(self, rival: int, card: Card) -> bool:
        led = self.ranking.suit_of(self.trick[0] if self.trick else card)
        if self.may_hold(rival, led):
            return self.ranking.suit_of(card) == led and bool(self.higher(card))
        if self.may_hold(rival, self.ranking.trump):
            return not self.ranking.is_trump(card) or bool(self.higher(card))
        return False

    def may_hold(self, seat: int, suit: str | None) -> bool:
        return (seat, suit) not in self.voids and bool(self.ranking.in_suit(self.unseen, suit))

    def is_followed(self, card: Card) -> bool:
        """Whether any rival who has yet to play may hold its suit."""
        led = self.ranking.suit_of(card)
        gone = {*self.sight.hand, *(card for play in self._plays for card in play["cards"])}
        is_out = not gone.issuperset(self.ranking.in_suit(self._pack, led))
        return is_out and any(self.may_hold(rival, led) for rival in self.rivals_to_come)

    def sure(self, cards: Iterable[Card]) -> list[Card]:
        return [card for card in cards if self.holds(card)]
