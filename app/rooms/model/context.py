"""Who is asking for a change, and the checks that commands share."""

from collections.abc import Collection
from typing import NamedTuple

from app.core.errors import Forbidden
from app.core.messages import Msg, Refused
from app.protocol.state import RoomState
from app.rooms.model.match import Match
from app.rooms.model.model import Ledger


class Asking(NamedTuple):
    ledger: Ledger
    user: str
    present: Collection[str]

    @property
    def state(self) -> RoomState:
        return self.ledger.state

    def own_seat(self) -> int:
        seat = self.state.seat_of(self.user)
        if seat is None:
            raise Forbidden(Msg("room.not-seated"))
        return seat

    def must_be_host(self) -> None:
        if self.user != self.state.host:
            raise Forbidden(Msg("room.host-only"))

    def existing(self, seat: int | None) -> int:
        if seat is None or not 0 <= seat < len(self.state.seats):
            raise Refused(Msg("room.no-such-seat", last=len(self.state.seats) - 1))
        return seat

    def between_matches(self) -> RoomState:
        """The room with its last match cleared away, ready to be changed."""
        if self.state.status == "playing":
            raise Refused(Msg("room.in-play"))
        return self.state.but(status="waiting", match=None, proposal=None)

    def match_in_play(self) -> Match:
        if self.state.status != "playing" or self.ledger.match is None:
            raise Refused(Msg("room.no-match"))
        return self.ledger.match
