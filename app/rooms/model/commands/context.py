"""Who gives a command and when, with the checks that commands share."""

from msgspec import Struct

from app.core.errors import Forbidden
from app.core.messages import Msg, Refused
from app.protocol.state import RoomState
from app.rooms.model.match import Match
from app.rooms.model.model import RoomModel


class CommandContext(Struct, frozen=True):
    model: RoomModel
    user: str
    now: float
    # Set while working out what to offer a viewer, which leaves out what is accepted only for old programs.
    # Only a refusal counts then, so a command may skip its work.
    offering: bool = False

    @property
    def state(self) -> RoomState:
        return self.model.state

    @property
    def is_host(self) -> bool:
        """The owner always is, even before the room has noticed their return."""
        return self.user in (self.state.host, self.state.owner)

    def must_be_host(self) -> None:
        if not self.is_host:
            raise Forbidden(Msg("room.host-only"))

    def must_be_owner(self) -> None:
        self.must_be_host()
        if self.user != self.state.owner:
            raise Forbidden(Msg("room.owner-only"))

    def own_seat(self) -> int:
        seat = self.state.seat_of(self.user)
        if seat is None:
            raise Forbidden(Msg("room.not-seated"))
        return seat

    def playing_seat(self) -> int:
        """The sender's seat in a match that they are still playing."""
        seat = self.own_seat()
        self.match_in_play()
        if self.state.has_forfeited(seat):
            raise Refused(Msg("room.forfeited"))
        return seat

    def existing(self, seat: int | None) -> int:
        if seat is None or not 0 <= seat < len(self.state.seats):
            raise Refused(Msg("room.no-such-seat", last=len(self.state.seats) - 1))
        return seat

    def must_not_be_daily(self) -> None:
        if self.state.daily:
            raise Refused(Msg("room.daily-table"))

    def between_matches(self) -> RoomState:
        self.must_not_be_daily()
        if self.state.status == "playing":
            raise Refused(Msg("room.in-play"))
        if self.state.event:
            raise Refused(Msg("room.event-table"))
        return self.state

    def match_in_play(self) -> Match:
        if self.state.status != "playing" or self.model.match is None:
            raise Refused(Msg("room.no-match"))
        return self.model.match
