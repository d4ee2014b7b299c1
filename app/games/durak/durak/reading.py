"""A bout as one seat sees it, for the bots."""

from collections import Counter
from functools import cached_property

from app.engine import Card, Sight, deck, rank, suit
from app.engine.cards.pack import ranks_of
from app.games.durak.durak.bout import is_guarded
from app.games.durak.durak.facts import BoutState
from app.games.durak.durak.options import DurakOptions
from app.games.parts.beating import beats, height
from app.games.parts.trumps import trump_of

TRUMP_WORTH = 13  # lifts the lowest trump above the highest plain card


class Reading:
    def __init__(self, sight: Sight[DurakOptions]) -> None:
        self.sight, self.options, self.hand = sight, sight.options, sight.hand
        self.stock = sight.count("stock")
        self.table = sight.cards("table")
        self.trump = trump_of(sight)
        state = sight.require(BoutState)
        self.defender, self.leading, self.taking = state.defender, state.leading, state.taking
        self._defenders_trump = trump_of(sight, self.defender)

    def worth(self, card: Card) -> int:
        """What it costs to part with a card."""
        royal = self.options.twist == "royal" and rank(card) == ranks_of(self.options.deck)[0]
        return height("TC") if royal else height(card) + TRUMP_WORTH * (suit(card) == self.trump)

    def beats(self, card: Card, attack: Card) -> bool:
        """Whether the defender could beat the attack with this card."""
        return beats(card, attack, self._defenders_trump) and not is_guarded(attack, card, self.options)

    def answers(self, verb: str = "beat") -> dict[Card, list[str]]:
        """For each unbeaten card, what the verb may lay on it."""
        answers: dict[Card, list[str]] = {attack: [] for attack in self.unbeaten}
        for attack, card in map(str.split, self.sight.args(verb)):
            answers[attack].append(card)
        return answers

    @cached_property
    def unbeaten(self) -> list[Card]:
        zone = self.sight.zone("table")
        slots = zone.get("slots", [])
        return [card for card, slot in zip(zone["cards"], slots, strict=True) if slots.count(slot) == 1]

    @cached_property
    def unseen(self) -> list[Card]:
        """The cards that are neither in sight nor known to be discarded."""
        cards = Counter(deck(self.options.deck, copies=self.options.packs))
        cards -= Counter(card for zone in self.sight.table["zones"].values() for card in zone["cards"])
        cards -= Counter(card for event in self.sight.moved("discard") for card in event["cards"])
        return list(cards.elements())

    def share_beating(self, attack: Card) -> float:
        """The chance that one unseen card beats this one."""
        return sum(self.beats(card, attack) for card in self.unseen) / max(len(self.unseen), 1)
