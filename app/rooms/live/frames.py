"""The `state` frame, and the parts that an update shares with it, as each viewer gets them."""

from collections.abc import Mapping
from functools import cached_property
from typing import Any

from app.engine.audience import WATCHER
from app.engine.game import Json
from app.protocol.frames import (
    Allowed,
    BankView,
    Frame,
    Missed,
    Person,
    RoomView,
    StateFrame,
    SummaryView,
    Text,
    encode,
)
from app.rooms.live.room_view import room_view
from app.rooms.live.sheet_view import SheetView
from app.rooms.model import deadlines, delays
from app.rooms.model.commands import event_table, pacing
from app.rooms.model.model import RoomModel

MOST_MISSED = 60  # moves
_NO_TURN: Json = {"legal": [], "prompt": None, "captions": {}, "waiting": [], "moment": None}


class Frames:
    """Renders a room as it stands. Use it at once: it does not follow later changes."""

    def __init__(
        self, model: RoomModel, names: Mapping[str, str], now: float, faces: Mapping[str, str]
    ) -> None:
        self.model = model
        self._faces = faces
        self._names = names
        self._now = now
        self._timing = self._time_left()

    def state(self, user: str | None, allowed: Allowed, people: list[Person], rows: int | None) -> StateFrame:
        """It is for `text`. `rows` is how much of the sheet the viewer wants."""
        model, state = self.model, self.model.state
        seat = state.seat_of(user)
        return StateFrame(
            seq=model.seq,
            you=user,
            seat=seat,
            status=state.status,
            match=state.match_id,
            totals=model.totals,
            room=self.room,
            table=self.table(model.viewpoint(user), rows),
            allowed=allowed,
            people=people,
            **self.turn(seat),
        )

    def missed(self, user: str | None, rows: int | None = None) -> Missed | None:
        match, seat = self.model.match, self.model.viewpoint(user)
        if not match or not match.own_moves or seat is None or match.withheld:
            return None
        seen = max(match.own_moves.seen.get(seat, 0), len(match.moves) - MOST_MISSED)
        if seen == len(match.moves):
            return None
        game = match.game_after(seen)
        length = len(game.sheet)
        table = game.view(seat) | self.sheet.as_it_was(length, rows)
        moves = [game.event_views(game.apply(*move)).to(seat) for move in match.moves[seen:]]
        scored = (event for events in moves for event in events if event["event"] == "row")
        for index, event in enumerate(scored, length):
            event["row"] = self.sheet.row(index)
        return Missed(table, moves)

    def turn(self, seat: int | None) -> Json:
        state, match = self.model.state, self.model.match
        if match is None or not state.is_running or state.summary:
            turn = _NO_TURN
        elif seat is None or (state.forfeits and state.has_forfeited(seat)):
            turn = match.turns[WATCHER]
        else:
            turn = match.turns.get(seat) or match.turns[WATCHER]
        if state.slow and seat is not None:
            turn = turn | {"automatic": state.automatic.get(state.seats[seat].user or "", "off")}
        return turn | self._timing if self._timing else turn

    def table(self, seat: int | None, rows: int | None) -> Json | None:
        match = self.model.match
        if match is None:
            return None
        if match.withheld:
            return match.game.empty_view(match.game.totals) | self.sheet.gap(rows)
        return match.game.view(WATCHER if seat is None else seat) | self.sheet.gap(rows)

    def text(self, frame: Frame, rows: int | None) -> Text:
        """Of a frame that may hold a `table`."""
        return self.sheet.fill(frame, rows) if self.model.match else encode(frame)

    @cached_property
    def sheet(self) -> SheetView:
        assert self.model.match
        return SheetView(self.model.state, self.model.match, self._names)

    @cached_property
    def room(self) -> RoomView:
        return room_view(self.model, self._names, self._now, self._faces)

    def _millis(self, at: float) -> int:
        return max(round((at - self._now) * 1000), 0)

    def _time_left(self) -> dict[str, Any]:
        model, state, match = self.model, self.model.state, self.model.match
        left: dict[str, Any] = {}
        if state.quick:
            left["starts_in"] = self._millis(deadlines.quick_start_at(model) or 0)
        if (
            state.event
            and state.status == "waiting"
            and not state.event_is_done
            and (at := event_table.starts_by(model, state.event))
        ):
            left["no_shows_in"] = self._millis(at)
        if proposal := state.proposal:
            if not state.slow:
                left["lapses_in"] = self._millis(proposal.asked_at + model.site.timings.vote)
            if proposal.refusable_until:
                left["refusable_in"] = self._millis(proposal.refusable_until)
        if match is None or state.status != "playing":
            return left
        if state.bank:
            reserves = match.clocks.reserves(self._now)
            left["banks"] = [BankView(round(seconds * 1000), periods) for seconds, periods in reserves]
        if state.adjourned:
            return left
        if state.clock:
            left["clock"] = state.clock
        if state.clock or state.bank:
            running = deadlines.clock_deadlines(model, match)
            left["deadlines"] = {str(seat): self._millis(at) for seat, at in running.items()}
        if state.is_strict and state.away:
            left["forfeits_in"] = {
                str(seat): self._millis(at)
                for seat, at in deadlines.forfeit_deadlines(model, match).items()
                if state.seats[seat].user in state.away
            }
        if summary := state.summary:
            ends_at = pacing.ends_at(model, summary)
            left["summary"] = SummaryView(
                summary.row, summary.seats, self._millis(ends_at) if ends_at else None
            )
        elif moment := match.game.moment:
            millis = round(delays.moment_length(moment, state.pace_now) * 1000)
            left["moment"] = moment._replace(millis=millis)._asdict()
        return left
