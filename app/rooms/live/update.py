"""The `update` frame, as each viewer gets it."""

from app.engine.audience import EVERYONE, WATCHER, only
from app.protocol.frames import Allowed, Ref, Text, UpdateFrame, encode
from app.rooms.live.frames import Frames
from app.rooms.model.step import Step


class Update:
    """One step of the room. What several viewers are sent alike is rendered once."""

    __slots__ = ("_apart", "_events", "_for_watchers", "_frames", "_seats", "_step")

    def __init__(self, frames: Frames, step: Step) -> None:
        self._frames = frames
        self._step = step
        self._for_watchers: bytes | None = None
        match, state = frames.model.match, frames.model.state
        self._events = match and match.game.event_views(step.events)
        self._seats = {seat.user: number for number, seat in enumerate(state.seats) if seat.user}
        self._apart = EVERYONE  # the viewers that are sent something other than what a watcher is
        if match and self._events:
            if not step.room_changed and not state.slow:
                self._apart = (self._events.insiders | only(*match.turns)) & ~only(WATCHER)
            if step.rows:
                rows = [event for event in self._events.to(WATCHER) if event["event"] == "row"]
                for index, event in enumerate(rows, len(match.game.sheet) - len(rows)):
                    event["row"] = frames.sheet.row(index)

    def text(
        self, user: str | None, allowed: Allowed | None, ref: Ref | None, rows: int | None = None
    ) -> Text:
        """`allowed` is given only if it has changed."""
        seat = self._seats.get(user or "")
        if allowed is None and ref is None and not self._apart >> (WATCHER if seat is None else seat) & 1:
            self._for_watchers = self._for_watchers or encode(self._frame(None))
            return self._for_watchers
        frame = self._frame(seat)
        if allowed is not None:
            frame.allowed = allowed
        if ref is not None:
            frame.ref = ref
        if not self._step.room_changed:
            return encode(frame)
        self._add_room(frame, user, seat, rows)
        return self._frames.text(frame, rows)

    def _frame(self, seat: int | None) -> UpdateFrame:
        frames, step = self._frames, self._step
        events = self._events.to(WATCHER if seat is None else seat) if self._events else []
        frame = UpdateFrame(seq=frames.model.seq, change=step.entry.type, events=events, **frames.turn(seat))
        if step.rows or step.room_changed:
            frame.totals = frames.model.totals
        return frame

    def _add_room(self, frame: UpdateFrame, user: str | None, seat: int | None, rows: int | None) -> None:
        frames, step, model = self._frames, self._step, self._frames.model
        frame.seat, frame.status, frame.match = seat, model.state.status, model.state.match_id
        frame.room = frames.room
        if model.match and step.table == "new":
            frame.table = model.match.game.empty_view(model.match.setup.totals)
        elif step.table == "replaced" or user in step.reseated:
            frame.table, frame.events = frames.table(model.viewpoint(user), rows), []
