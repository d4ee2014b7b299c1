"""A room as its entries add up. Pure: it reads no clock and stores nothing.

An entry has a `type`, and in `set` the fields of the room's state that it changes. A `start` sets them all,
so a room is loaded from its last `start` on.
"""

import logging
from typing import Any, NamedTuple

from app.engine.cards.events import Event
from app.protocol.state import RoomState
from app.rooms.model.match import Match
from app.store.journal import Entry

log = logging.getLogger(__name__)


class Change(NamedTuple):
    """What a command comes to: the room as it will be, and what else its entry must say."""

    type: str
    state: RoomState
    details: dict[str, Any] | None = None


class Before(NamedTuple):
    """What stood before an entry, to tell what the entry changed."""

    state: RoomState
    match: Match | None
    wreck: dict[str, Any] | None
    holders: list[int]  # how many each seat had had
    totals: list[int]


class Ledger:
    def __init__(self, seq: int, checkpoint: Entry) -> None:
        self.seq = seq - 1
        self.state = RoomState.model_validate(checkpoint["set"])
        self.match: Match | None = None
        # Set when today's rules refuse the journal's match: its record as far as the journal has it.
        self.wreck: dict[str, Any] | None = None
        self.follow(checkpoint)

    @property
    def totals(self) -> list[int]:
        return (
            self.match.game.totals if self.match else list(self.state.totals or [0] * len(self.state.seats))
        )

    def note(self) -> Before:
        holders = [len(holders) for holders in self.match.holders] if self.match else []
        return Before(self.state, self.match, self.wreck, holders, self.totals)

    def evidence(self) -> dict[str, Any]:
        """A record that leads the rules to where they failed. It is for a match that is given up."""
        state, setup = self.state, self.state.match
        if self.match:
            return self.match.record()
        table = {"game": state.game, "players": len(state.seats), "options": state.options}
        return table | (setup.model_dump(include={"dealer", "totals", "seed", "entropy"}) if setup else {})

    def enter(self, change: Change) -> tuple[Entry, list[Event]]:
        """Make a new change, and return its entry with what happened at the table."""
        before = self.state
        entry = {"type": change.type, **(change.details or {})}
        self.seq, self.state = self.seq + 1, change.state
        events = self._play(entry, before)
        if self.match and self.match.game.over and self.state.status == "playing":
            self.state = _after_match(self.state, self.match.game.winners)
        if change.type == "start":
            entry["set"] = self.state.model_dump(mode="json")
        elif self.state is not before:
            changed = {name for name, value in self.state if value != getattr(before, name)}
            entry["set"] = self.state.model_dump(mode="json", include=changed)
        return entry, events

    def follow(self, entry: Entry) -> list[Event]:
        """Catch up with an entry that is already stored."""
        before = self.state
        self.seq += 1
        if "set" in entry:
            self.state = RoomState.model_validate(dict(before) | entry["set"])
        if self.wreck is not None and entry["type"] == "move":
            self.wreck["moves"].append([entry["seat"], entry["move"]])
        try:
            events = self._play(entry, before)
            if self.match and self.match.game.over != (self.state.status == "over" and not self.state.ended):
                raise ValueError("the match no longer ends where it did")
        except Exception as error:
            cause = {"game": self.state.game, "seq": self.seq, "cause": type(error).__name__}
            log.warning("A stored match does not play under these rules", extra=cause)
            self.wreck = self.match.record() if self.match else {"game": self.state.game, "moves": []}
            self.match = None
            return []
        return events

    def _play(self, entry: Entry, before: RoomState) -> list[Event]:
        state = self.state
        if state.match is None or entry["type"] == "start":
            self.match = self.wreck = None
        if state.match and entry["type"] == "start":
            self.match = Match(state, state.match, self.seq)
            return self.match.game.opening
        if self.match is None:
            return []
        if state.seats is not before.seats and before.status == "playing":
            self.match.seat(state.seats)
        if entry["type"] == "move":
            return self.match.play(entry["seat"], entry["move"], self.seq)
        if entry["type"] == "takeback":
            self.match.take_back(entry["keep"], self.seq)
        return []


def _after_match(state: RoomState, winners: list[int]) -> RoomState:
    wins = {
        seat.user: state.wins.get(seat.user, 0) + (number in winners)
        for number, seat in enumerate(state.seats)
        if seat.user
    }
    return state.but(status="over", proposal=None, matches=state.matches + 1, wins=state.wins | wins)
