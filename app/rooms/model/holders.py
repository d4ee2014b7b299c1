"""Who has played each seat of a match, in all and deal by deal."""

from collections.abc import Iterator
from typing import NamedTuple

from app.engine import Level
from app.protocol.state import Seat


class Holder(NamedTuple):
    """A person, or else a bot."""

    user: str | None
    bot: Level | None


class Holders:
    """A holder's `turn` is its place in its seat's list, by which the stored sheet refers to it."""

    def __init__(self, seats: tuple[Seat, ...], *, legacy: bool) -> None:
        self.seats = seats
        self.by_seat: list[list[Holder]] = [[] for _ in seats]
        self.by_row: list[list[list[int]]] = []  # for each row of the sheet and each seat, the turns
        self._in_deal: list[list[int]] = [[] for _ in seats]
        self._hands_seen: set[tuple[str, int]] = set()  # in this deal, as user and seat
        self._added: list[tuple[int, int]] = []
        for number, seat in enumerate(seats):
            is_a_bots = seat.bot and (legacy or not seat.user)  # a no-show's seat is still their own
            self._turn(number, Holder(None, seat.bot) if is_a_bots else Holder(seat.user, None))
        self.reseat(seats, legacy=legacy)

    @property
    def starters(self) -> list[str]:
        return [holders[0].user for holders in self.by_seat if holders[0].user]

    def reseat(self, seats: tuple[Seat, ...], *, legacy: bool) -> None:
        """A bot counts once it moves. Legacy entries counted it at once, and their stored turns must hold."""
        self.seats = seats
        for number, seat in enumerate(seats):
            if seat.user:
                self._hands_seen.add((seat.user, number))
            if not seat.bot:
                self.note(number, Holder(seat.user, None))
            elif legacy:
                self.note(number, Holder(None, seat.bot))

    def note(self, seat: int, holder: Holder) -> None:
        """The holder has played in this deal."""
        if (turn := self._turn(seat, holder)) not in self._in_deal[seat]:
            self._in_deal[seat].append(turn)

    def add_rows(self, count: int, *, inherited: bool = False) -> None:
        """Rows `inherited` from an earlier match are nobody's, or their figures would count twice."""
        played = [list(turns) or [self._nominal_turn(seat)] for seat, turns in enumerate(self._in_deal)]
        self.by_row += [[[] for _ in played] if inherited else played] * count

    def begin_deal(self, *, legacy: bool) -> None:
        self._in_deal, self._hands_seen = [[] for _ in self.seats], set()
        self.reseat(self.seats, legacy=legacy)

    def saw_other_hands(self, seat: int) -> Iterator[str]:
        """Those who have held another seat than this one in this deal."""
        return (user for user, held in self._hands_seen if held != seat)

    def take_added(self) -> list[tuple[int, int]]:
        """The seat and turn of each holder that is new since the last call."""
        added, self._added = self._added, []
        return added

    def _turn(self, seat: int, holder: Holder) -> int:
        holders = self.by_seat[seat]
        if holder not in holders:
            self._added.append((seat, len(holders)))
            holders.append(holder)
        return holders.index(holder)

    def _nominal_turn(self, seat: int) -> int:
        """For a deal in which a bot had the seat and never moved: whose seat it is."""
        holders, own = self.by_seat[seat], Holder(self.seats[seat].user, None)
        return holders.index(own) if own in holders else len(holders) - 1
