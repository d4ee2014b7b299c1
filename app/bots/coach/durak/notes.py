"""What a seat can prove about a bout from the cards that it has seen."""

from app.bots.coach.teacher import Teacher
from app.engine import Card, Sight, deck, suit
from app.engine.cards.sight import seat_of
from app.games.durak.durak.facts import BoutState
from app.games.durak.durak.options import DurakOptions
from app.games.durak.trump_game import CardShown
from app.games.parts.beating import beats, cost, height
from app.games.parts.trumps import trump_of

HIGH = height("JC")  # from here up a plain card is worth keeping for the defence


class BoutTeacher(Teacher):
    def __init__(self, sight: Sight[DurakOptions]) -> None:
        super().__init__(sight)
        self.options, self.trump, self.bout = sight.options, trump_of(sight), sight.require(BoutState)
        self.stock, self.table = sight.count("stock"), sight.cards("table")
        slots = sight.zone("table").get("slots", [])
        self.attacks = len(set(slots))
        self.unbeaten = [card for card, slot in zip(self.table, slots, strict=True) if slots.count(slot) == 1]
        self._out = self._cards_out()

    def still_out(self) -> dict[Card, int | None]:
        return {card: self._out[card] for card in sorted(self._out, key=self.cost, reverse=True)}

    def cost(self, card: Card) -> tuple[bool, int]:
        return cost(card, self.trump)

    def is_trump(self, card: Card) -> bool:
        return suit(card) == self.trump

    def is_dear(self, card: Card) -> bool:
        return self.is_trump(card) or height(card) >= HIGH

    def beating(self, attack: Card, cards: list[Card]) -> list[Card]:
        """The cheapest first."""
        return sorted((card for card in cards if beats(card, attack, self.trump)), key=self.cost)

    def holds(self, seat: int) -> list[Card]:
        """The cards that another seat is known to hold."""
        return [card for card, holder in self._out.items() if holder == seat]

    def may_hold(self, seat: int) -> list[Card]:
        known = self.holds(seat)
        has_others = self.sight.count("hand", seat) > len(known)
        return known + [card for card, holder in self._out.items() if holder is None and has_others]

    def _cards_out(self) -> dict[Card, int | None]:
        sight = self.sight
        out: dict[Card, int | None] = dict.fromkeys(deck(self.options.deck))
        out |= {shown.card: shown.seat for shown in sight.facts_of(CardShown)}
        for event in (event for event in sight.events if event["event"] == "move"):
            seen, holder = filter(None, event["cards"]), seat_of(event["to"])
            if holder is not None:
                out |= dict.fromkeys(seen, holder)
            else:
                out = {card: seat for card, seat in out.items() if card not in event["cards"]}
        out = {card: seat for card, seat in out.items() if card not in self.hand}
        # Once the stock has gone, a card whose place is unknown may have only one place left.
        hidden = [
            seat
            for seat in range(sight.players)
            if seat != self.seat and sight.count("hand", seat) > list(out.values()).count(seat)
        ]
        if self.stock <= 1 and len(hidden) == 1:
            return {card: hidden[0] if seat is None else seat for card, seat in out.items()}
        return out
