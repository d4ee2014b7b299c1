"""Chips are only a score: a pot, and what each seat has won and paid since the last row."""

from collections.abc import Iterable, Mapping, Sequence

from app.engine import Cell, Item, Mark, Msg, Occasion, Row


class Chips:
    """The chips of a whole match. Every payment gives its reason, which becomes a line of the row."""

    def __init__(self, players: int) -> None:
        self.pot = 0
        self._pot_taken: Occasion | None = None
        self._items: list[list[Item]] = [[] for _ in range(players)]

    def moved(self, seat: int) -> int:
        """Chips won less chips paid in this deal."""
        return sum(item.points or 0 for item in self._items[seat])

    def stake(self, seats: Iterable[int], count: int = 1) -> None:
        for seat in seats:
            self.pay(seat, count, Msg("chips.stake"))

    def pay(
        self, seat: int, count: int, why: Msg, *, to: int | None = None, as_won: Msg | None = None
    ) -> None:
        """Pay another seat, or else the pot. `as_won` is the payee's line, where `why` would not suit it."""
        self._enter(seat, -count, why)
        if to is None:
            self.pot += count
        else:
            self._enter(to, count, as_won or why)

    def take(self, seat: int, count: int, why: Msg) -> None:
        """Take chips from the pot."""
        self.pay(seat, -count, why)

    def take_pot(self, seat: int) -> Msg:
        """Give the seat the whole pot, and return the message that says so."""
        count = self.pot
        self.take(seat, count, Msg("chips.pot-won"))
        news = Msg("chips.takes-pot", seat=seat, count=count)
        self._pot_taken = Occasion("pot", [seat], news)
        return news

    def pot_marks(self, set_aside: int = 0) -> list[Mark]:
        """The pot, less any chips that the game shows elsewhere."""
        count = self.pot - set_aside
        return [Mark(Msg("chips.pot", count=count), style="chips")] if count else []

    def seat_marks(self) -> list[Mark]:
        return [
            Mark(Msg("chips.up" if moved > 0 else "chips.down", count=abs(moved)), seat, style="chips")
            for seat in range(len(self._items))
            if (moved := self.moved(seat))
        ]

    def marks(self) -> list[Mark]:
        return [*self.pot_marks(), *self.seat_marks()]

    def close_row(self, *notes: Msg, figures: Sequence[Mapping[str, int]] = ()) -> Row:
        """The deal's row, with `figures` by seat. The seats start the next at 0; the pot stays."""
        cells = [
            Cell(self.moved(seat), items, figures=figures[seat] if figures else {})
            for seat, items in enumerate(self._items)
        ]
        self._items = [[] for _ in self._items]
        occasion, self._pot_taken = self._pot_taken, None
        return Row(cells, [*notes, Msg("chips.pot-left", count=self.pot)] if self.pot else notes, occasion)

    def _enter(self, seat: int, count: int, why: Msg) -> None:
        """Payments for one reason share a line."""
        items = self._items[seat]
        for line, item in enumerate(items):
            if item.text == why:
                items[line] = Item(why, (item.points or 0) + count)
                return
        if count:
            items.append(Item(why, count))
