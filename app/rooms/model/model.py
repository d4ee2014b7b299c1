"""A room as its entries add up, and the questions about people and time that every rule asks of it."""

from typing import Any

from msgspec import Struct

from app.protocol.state import RoomState
from app.rooms.model.match import Match
from app.rooms.model.presence import Presence, Site


class Change(Struct, frozen=True):
    """What a command comes to: the room as it will be, and what else its entry must say."""

    type: str
    state: RoomState
    seat: int | None = None
    move: str | None = None
    by_bot: bool = False
    keep: int | None = None
    automatic: bool = False


class RoomModel:
    """`step` alone changes it, and does so in place: copying a game for each move would cost too much."""

    __slots__ = ("checked_at", "match", "presence", "seq", "site", "state", "unplayable_record")

    def __init__(self, seq: int, state: RoomState, presence: Presence, site: Site) -> None:
        self.seq = seq
        self.state = state
        self.presence = presence
        self.site = site
        self.match: Match | None = None
        # Set when today's rules refuse the journal's match: its record as far as the journal has it.
        self.unplayable_record: dict[str, Any] | None = None
        self.checked_at = 0.0  # when a `Tick` last found nothing to do

    @property
    def totals(self) -> list[int]:
        if self.match:
            return self.match.game.totals
        return list(self.state.totals or [0] * len(self.state.seats))

    def viewpoint(self, user: str | None) -> int | None:
        """The seat from which somebody sees the table. After a match, it is the one that they had in it."""
        state = self.state
        if state.status != "over" or not self.match:
            return state.seat_of(user)
        held = (seat.user and state.person(seat.user) for seat in self.match.holders.seats)
        return next((number for number, holder in enumerate(held) if holder and holder == user), None)

    def last_seen(self, user: str) -> float:
        """For somebody who is not connected."""
        return self.state.away.get(user) or self.presence.last_seen(user)

    def absent_since(self, user: str) -> float | None:
        """None for somebody who is connected, or may be, and for everybody in a slow room.

        Time in which they could not be seen is left out.
        """
        known_since = self.site.presence_known_since
        if known_since is None or user in self.presence.connected or self.state.slow:
            return None
        return max(self.last_seen(user), known_since)

    def is_away(self, user: str, now: float) -> bool:
        since = self.absent_since(user)
        return since is not None and now >= since + self.site.timings.away

    def idle_from(self) -> dict[int, float]:
        """For each seat that the table waits for, when it will have kept the others waiting too long."""
        if not self.match or not self.state.is_running or self.state.slow:
            return {}
        watched_since, idle = self.presence.watched_since or 0, self.site.timings.idle
        return {
            seat: max(start, watched_since) + idle for seat, start in self.match.clocks.turn_starts.items()
        }

    def is_idle(self, seat: int, now: float) -> bool:
        return now >= self.idle_from().get(seat, float("inf"))

    def evidence(self) -> dict[str, Any]:
        """A record that leads the rules to where they failed, for the operator's log."""
        state, setup = self.state, self.state.match
        if self.match:
            return self.match.record()
        table = {"game": state.game, "players": len(state.seats), "options": state.options}
        names = ("dealer", "totals", "seed", "entropy")
        return table | ({name: getattr(setup, name) for name in names} if setup else {})
