"""The `state` and `update` frames, as each viewer gets them."""

from collections.abc import Mapping
from functools import cached_property
from typing import Any

from app.engine.audience import EVERYONE, WATCHER, eyes, only
from app.engine.game import Json
from app.protocol.frames import (
    Allowed,
    BankView,
    Holder,
    Missed,
    Person,
    Ref,
    RoomView,
    StateFrame,
    SummaryView,
    UpdateFrame,
    encode,
)
from app.rooms.live.room_view import holder_view, room_view
from app.rooms.model import deadlines, delays
from app.rooms.model.commands import event_table, pacing
from app.rooms.model.match import Match
from app.rooms.model.model import RoomModel
from app.rooms.model.step import Step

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
        self._last_holders: tuple[list[list[int]], list[list[Holder]]] = [], []
        self._timing = self._time_left()

    def state(self, user: str | None, allowed: Allowed, people: list[Person]) -> StateFrame:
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
            table=self.table(model.viewpoint(user)),
            allowed=allowed,
            people=people,
            **self.turn(seat),
        )

    def missed(self, user: str | None) -> Missed | None:
        match, seat = self.model.match, self.model.viewpoint(user)
        if not match or not match.own_moves or seat is None or match.withheld:
            return None
        seen = max(match.own_moves.seen.get(seat, 0), len(match.moves) - MOST_MISSED)
        if seen == len(match.moves):
            return None
        game = match.game_after(seen)
        rows = len(game.sheet)
        table = game.view(seat) | {"sheet": [self.row(match, index) for index in range(rows)]}
        moves = [game.event_views(game.apply(*move)).to(seat) for move in match.moves[seen:]]
        scored = (event for events in moves for event in events if event["event"] == "row")
        for index, event in enumerate(scored, rows):
            event["row"] = self.row(match, index)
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

    def table(self, seat: int | None) -> Json | None:
        match = self.model.match
        if match is None:
            return None
        sheet = [self.row(match, index) for index in range(len(match.game.sheet))]
        if match.withheld:
            return match.game.empty_view(match.game.totals) | {"sheet": sheet}
        return match.game.view(WATCHER if seat is None else seat) | {"sheet": sheet}

    def row(self, match: Match, index: int) -> Json:
        by_seat = match.holders.by_row[index]
        if by_seat != self._last_holders[0]:  # most rows were played by the same people as the one before
            played = [
                self._each_once([holder_view(self.model.state, *held[turn], self._names) for turn in turns])
                for held, turns in zip(match.holders.by_seat, by_seat, strict=True)
            ]
            self._last_holders = by_seat, played
        return match.game.sheet[index] | {"holders": self._last_holders[1]}

    @cached_property
    def room(self) -> RoomView:
        return room_view(self.model, self._names, self._now, self._faces)

    @staticmethod
    def _each_once(holders: list[Holder]) -> list[Holder]:
        """A person may have held a seat under two ids."""
        return list({(holder.user, holder.bot): holder for holder in holders}.values())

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


class Update:
    """One step of the room. What several viewers are sent alike is rendered once."""

    def __init__(self, frames: Frames, step: Step) -> None:
        self._frames = frames
        self._step = step
        self._for_watchers: bytes | None = None
        match = frames.model.match
        self._events = match and match.game.event_views(step.events)
        self._seats = {seat.user: number for number, seat in enumerate(frames.model.state.seats) if seat.user}
        self._apart = EVERYONE  # the seats that are sent something other than what a watcher is
        if match and self._events:
            if not step.room_changed and not frames.model.state.slow:
                self._apart = self._events.insiders | only(*match.turns)
            if step.rows:
                rows = [event for event in self._events.to(WATCHER) if event["event"] == "row"]
                for index, event in enumerate(rows, len(match.game.sheet) - len(rows)):
                    event["row"] = frames.row(match, index)

    def text(self, user: str | None, allowed: Allowed | None, ref: Ref | None) -> bytes:
        """`allowed` is given only if it has changed."""
        seat = self._seats.get(user or "")
        is_apart = self._apart == EVERYONE or (seat is not None and self._apart & eyes(seat))
        if not is_apart and allowed is None and ref is None:
            self._for_watchers = self._for_watchers or encode(self._frame(None, None))
            return self._for_watchers
        frame = self._frame(user, seat)
        if allowed is not None:
            frame.allowed = allowed
        if ref is not None:
            frame.ref = ref
        return encode(frame)

    def _frame(self, user: str | None, seat: int | None) -> UpdateFrame:
        frames, step = self._frames, self._step
        model = frames.model
        events = self._events.to(WATCHER if seat is None else seat) if self._events else []
        frame = UpdateFrame(seq=model.seq, change=step.entry.type, events=events, **frames.turn(seat))
        if step.rows or step.room_changed:
            frame.totals = model.totals
        if step.room_changed:
            state = model.state
            frame.seat, frame.status, frame.match = seat, state.status, state.match_id
            frame.room = frames.room
            if model.match and step.table == "new":
                frame.table = model.match.game.empty_view(model.match.setup.totals)
            elif step.table == "replaced" or user in step.reseated:
                frame.table, frame.events = frames.table(model.viewpoint(user)), []
        return frame
