"""The `state` and `update` frames, as each viewer gets them."""

from collections.abc import Mapping
from typing import Any

from app.bots import levels
from app.engine import Refused
from app.engine.audience import WATCHER
from app.engine.events import Event
from app.engine.shuffles import commitment
from app.engine.views import Json, empty_view, events_view, table_view, turn_view
from app.games import find_game
from app.rooms.ledger import Before, Ledger
from app.rooms.match import Match
from app.rooms.state import RoomState

_NO_TURN: Json = {"legal": [], "prompt": None, "captions": {}, "waiting": [], "moment": None}


class Frames:
    """Renders a room as it stands. Use it at once: it does not follow later changes."""

    def __init__(self, ledger: Ledger, names: Mapping[str, str], timing: Json) -> None:
        self._ledger = ledger
        self._names = names
        self._timing = timing

    def state(self, user: str | None) -> Json:
        seat = self._ledger.state.seat_of(user)
        frame = {"type": "state", "seq": self._ledger.seq, "you": user} | self._turn(seat)
        return frame | self._standing(seat) | {"totals": self._ledger.totals, "table": self._table(seat)}

    def update(self, user: str | None, before: Before, change: str, events: list[Event]) -> Json:
        ledger = self._ledger
        state, match = ledger.state, ledger.match
        seat = state.seat_of(user)
        frame = {"type": "update", "seq": ledger.seq, "change": change} | self._turn(seat)
        frame["events"] = seen = events_view(events, WATCHER if seat is None else seat)
        if state is not before.state:
            frame |= self._standing(seat)
        if state is not before.state or ledger.totals != before.totals:
            frame["totals"] = ledger.totals
        if match and change == "start":
            frame["table"] = empty_view(match.game, match.setup.totals)
        elif match is not before.match or change == "takeback" or seat != before.state.seat_of(user):
            frame["table"] = self._table(seat)
        if match and ledger.totals is not before.totals:
            rows = [event for event in seen if event["event"] == "row"]
            for number, event in enumerate(rows, len(match.game.sheet) - len(rows)):
                event["row"] = self._row(match, number)
        return frame

    def _turn(self, seat: int | None) -> Json:
        state, match = self._ledger.state, self._ledger.match
        if match is None or state.status != "playing" or state.adjourned:
            return _NO_TURN
        turn = turn_view(match.game, WATCHER if seat is None else seat)
        return turn | self._timing if self._timing else turn

    def _standing(self, seat: int | None) -> Json:
        state = self._ledger.state
        match = state.match and state.match.id
        return {"seat": seat, "status": state.status, "match": match, "room": room_view(state, self._names)}

    def _table(self, seat: int | None) -> Json | None:
        match = self._ledger.match
        if match is None:
            return None
        sheet = [self._row(match, number) for number in range(len(match.game.sheet))]
        return table_view(match.game, WATCHER if seat is None else seat) | {"sheet": sheet}

    def _row(self, match: Match, number: int) -> Json:
        holders = [
            [_holder(*match.holders[seat][turn], self._names) for turn in turns]
            for seat, turns in enumerate(match.row_holders[number])
        ]
        return match.game.sheet[number] | {"holders": holders}


def room_view(state: RoomState, names: Mapping[str, str]) -> Json:
    """What everyone with the link may know. It is built field by field, since the state holds seeds."""
    shown = {"code", "host", "game", "options", "public", "quick", "clock", "pace", "hints", "totals"}
    return state.model_dump(mode="json", include={*shown, "adjourned", "ended", "proposal"}) | {
        "seats": [_holder(seat.user, seat.bot, names) for seat in state.seats],
        "members": [{"id": user, "name": names.get(user)} for user in state.members],
        "names": {user: names.get(user) for user in users_in(state)},
        "allows_hints": state.allows_hints,
        "evening": {"matches": state.matches, "wins": state.wins},
        "fairness": {
            "match": state.match and commitment(bytes.fromhex(state.match.seed)),
            "next": commitment(bytes.fromhex(state.seed)),
            "added": list(state.entropy),
        },
        **_from_the_rules(state),
    }


def users_in(state: RoomState) -> set[str]:
    return {state.host, *state.members, *state.wins, *([state.proposal.by] if state.proposal else [])}


def _holder(user: str | None, bot: str | None, names: Mapping[str, str]) -> Json:
    return {"user": user, "name": user and names.get(user), "bot": bot}


def _from_the_rules(state: RoomState) -> dict[str, Any]:
    players = len(state.seats)
    try:
        options = find_game(state.game).settle(players, state.options)
    except Refused:  # house rules that a correction no longer allows; the host can still choose others
        return {"sides": [[seat] for seat in range(players)], "levels": ["easy", "normal"]}
    return {"sides": options.sides(players), "levels": levels(state.game, options)}
