"""The `state` and `update` frames, as each viewer gets them."""

import time
from collections.abc import Mapping
from functools import cached_property
from typing import Any

import orjson

from app.bots import levels
from app.core.messages import Refused
from app.engine.audience import EVERYONE, WATCHER, eyes, only
from app.engine.cards.events import Event
from app.engine.cards.views import CardEventViews
from app.engine.game import Json
from app.engine.shuffles import commitment
from app.games import find_game
from app.protocol.commands import Ref
from app.protocol.state import RoomState
from app.rooms.model.match import Match
from app.rooms.model.model import Before, Ledger
from app.rooms.model.playing import EVENING

_NO_TURN: Json = {"legal": [], "prompt": None, "captions": {}, "waiting": [], "moment": None}


class Frames:
    """Renders a room as it stands. Use it at once: it does not follow later changes."""

    def __init__(self, ledger: Ledger, names: Mapping[str, str], timing: Json) -> None:
        self.ledger = ledger
        self._names = names
        self._timing = timing

    def state(self, user: str | None) -> Json:
        seat = self.ledger.state.seat_of(user)
        frame = {"type": "state", "seq": self.ledger.seq, "you": user} | self.turn(seat)
        return frame | self.standing(seat) | {"totals": self.ledger.totals, "table": self.table(seat)}

    def turn(self, seat: int | None) -> Json:
        state, match = self.ledger.state, self.ledger.match
        if match is None or state.status != "playing" or state.adjourned:
            return _NO_TURN | self._timing if state.quick else _NO_TURN
        turn = match.turns.get(_viewer(seat)) or match.turns[WATCHER]
        return turn | self._timing if self._timing else turn

    def standing(self, seat: int | None) -> Json:
        state = self.ledger.state
        return {
            "seat": seat,
            "status": state.status,
            "match": state.match and state.match.id,
            "room": self._room,
        }

    def table(self, seat: int | None) -> Json | None:
        match = self.ledger.match
        if match is None:
            return None
        sheet = [self.row(match, number) for number in range(len(match.game.sheet))]
        return match.game.view(_viewer(seat)) | {"sheet": sheet}

    def row(self, match: Match, number: int) -> Json:
        holders = [
            [_holder(*match.holders[seat][turn], self._names) for turn in turns]
            for seat, turns in enumerate(match.row_holders[number])
        ]
        return match.game.sheet[number] | {"holders": holders}

    @cached_property
    def _room(self) -> Json:
        return room_view(self.ledger.state, self._names)


class Update:
    """One change of the room. What several viewers are sent alike is rendered once."""

    def __init__(self, frames: Frames, before: Before, change: str, events: list[Event]) -> None:
        self._frames = frames
        self._before = before
        self._change = change
        self._telling = CardEventViews(events)
        self._for_watchers: bytes | None = None
        ledger = frames.ledger
        match = ledger.match
        self._seats = {seat.user: number for number, seat in enumerate(ledger.state.seats) if seat.user}
        is_plain = match and match is before.match and ledger.state is before.state and change == "move"
        self._apart = self._telling.insiders | only(*match.turns) if match and is_plain else EVERYONE
        if match and ledger.totals is not before.totals:
            rows = [event for event in self._telling.to(WATCHER) if event["event"] == "row"]
            for number, event in enumerate(rows, len(match.game.sheet) - len(rows)):
                event["row"] = frames.row(match, number)

    def text(self, user: str | None, ref: Ref) -> bytes:
        seat = self._seats.get(user or "")
        if ref is not None:
            return orjson.dumps(self._frame(user, seat) | {"ref": ref})
        if self._apart == EVERYONE or (seat is not None and self._apart & eyes(seat)):
            return orjson.dumps(self._frame(user, seat))
        self._for_watchers = self._for_watchers or orjson.dumps(self._frame(None, None))
        return self._for_watchers

    def _frame(self, user: str | None, seat: int | None) -> Json:
        frames, before, change = self._frames, self._before, self._change
        ledger = frames.ledger
        state, match = ledger.state, ledger.match
        events = self._telling.to(_viewer(seat))
        frame = {"type": "update", "seq": ledger.seq, "change": change, **frames.turn(seat), "events": events}
        is_new = state is not before.state
        if is_new:
            frame |= frames.standing(seat)
        if is_new or ledger.totals != before.totals:
            frame["totals"] = ledger.totals
        if match and change == "start":
            frame["table"] = match.game.empty_view(match.setup.totals)
        elif (
            match is not before.match
            or change == "takeback"
            or (is_new and seat != before.state.seat_of(user))
        ):
            frame["table"] = frames.table(seat)
        return frame


def _viewer(seat: int | None) -> int:
    return WATCHER if seat is None else seat


def room_view(state: RoomState, names: Mapping[str, str]) -> Json:
    """What everyone with the link may know. It is built field by field, since the state holds seeds."""
    shown = {"code", "host", "game", "options", "public", "quick", "clock", "pace", "hints", "totals"}
    return state.model_dump(mode="json", include={*shown, "adjourned", "ended", "proposal"}) | {
        "seats": [_holder(seat.user, seat.bot, names) for seat in state.seats],
        "members": [{"id": user, "name": names.get(user)} for user in state.members],
        "names": {user: names.get(user) for user in users_in(state)},
        "allows_hints": state.allows_hints,
        "evening": _evening(state),
        "fairness": {
            "match": state.match and commitment(bytes.fromhex(state.match.seed)),
            "next": commitment(bytes.fromhex(state.seed)),
            "added": list(state.entropy),
        },
        **_from_the_rules(state),
    }


def _evening(state: RoomState) -> Json:
    """Those who come back next week are not shown last week's tally as tonight's."""
    if state.status != "playing" and time.time() - state.last_start > EVENING:
        return {"matches": 0, "wins": {}}
    return {"matches": state.matches, "wins": state.wins}


def users_in(state: RoomState) -> set[str]:
    return {state.host, *state.members, *state.wins, *([state.proposal.by] if state.proposal else [])}


def _holder(user: str | None, bot: str | None, names: Mapping[str, str]) -> Json:
    return {"user": user, "name": user and names.get(user), "bot": bot}


def _from_the_rules(state: RoomState) -> dict[str, Any]:
    players = len(state.seats)
    try:
        options = find_game(state.game).resolve(players, state.options)
    except Refused:  # house rules that a correction no longer allows; the host can still choose others
        return {"sides": [[seat] for seat in range(players)], "levels": ["easy", "normal"]}
    return {"sides": options.sides(players), "levels": levels(state.game, options)}
