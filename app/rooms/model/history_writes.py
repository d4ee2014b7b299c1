"""What is stored in the same transaction as an entry: the ordinary tables that outlive the journal."""

from collections.abc import Iterator
from datetime import UTC, datetime
from functools import partial
from typing import Any

from sqlalchemy.ext.asyncio import AsyncConnection

from app.engine.audience import REPLAY
from app.engine.cards.events import Event, Scored
from app.engine.cards.views import events_view
from app.engine.shuffles import commitment
from app.protocol.state import RoomState
from app.rooms.model.match import Match
from app.rooms.model.model import Before, Ledger
from app.store import matches, rooms
from app.store.journal import Effect


def summary(state: RoomState) -> dict[str, Any]:
    return {
        "code": state.code,
        "host_id": state.host,
        "game": state.game,
        "preset": state.options.get("preset"),
        "players": len(state.seats),
        "free_seats": sum(seat.is_free for seat in state.seats),
        "status": state.status,
        "public": state.public,
        "quick": state.quick,
    }


def effects(room: int, before: Before, ledger: Ledger, events: list[Event]) -> Iterator[Effect]:
    was, state, match = before.state, ledger.state, ledger.match
    started = match is not None and match is not before.match
    if match and not started and state is was and not match.finished and match.game.totals is before.totals:
        return  # a move in mid-deal
    if state is not was:
        if started or summary(state) != summary(was):
            checkpoint = {"checkpoint": ledger.seq} if started else {}
            yield partial(rooms.summarise, room=room, summary=summary(state) | checkpoint)
        yield from _membership(room, was, state)
    if match and started:
        yield partial(matches.begin, match=_match_row(room, state, match))
    if match and (started or was.status == "playing"):
        if state is not was:
            yield from _new_holders(match, [0] * len(state.seats) if started else before.holders)
        yield from _progress(match, events)
        if state.status == "over":
            yield from _ending(match, state)
    elif was.match and was.status == "playing":
        record = before.match.record() if before.match else before.wreck or {}
        yield partial(matches.end, match=was.match.id, status="broken", winners=[], record=record)


def _membership(room: int, was: RoomState, state: RoomState) -> Iterator[Effect]:
    for user in sorted({*was.members, *state.members}):
        seat, removed = state.seat_of(user), user not in state.members
        if (seat, removed) != (was.seat_of(user), user not in was.members):
            yield partial(rooms.set_member, room=room, user=user, seat=seat, removed=removed)


def _started_at(match: Match) -> datetime:
    return datetime.fromtimestamp(match.setup.started_at, UTC)


def _match_row(room: int, state: RoomState, match: Match) -> dict[str, Any]:
    opening = match.game.empty_view(match.setup.totals)
    return {
        "id": match.setup.id,
        "room_id": room,
        "game": state.game,
        "players": len(state.seats),
        "options": state.options,
        "public": state.public,
        "started_at": _started_at(match),
        "commitment": commitment(bytes.fromhex(match.setup.seed)),
        "opening": opening,
        "totals": opening["totals"],
    }


def _new_holders(match: Match, known: list[int]) -> Iterator[Effect]:
    common = {"match_id": match.setup.id, "game": match.game.id, "started_at": _started_at(match)}
    new = [
        common | {"seat": seat, "turn": turn, "user": holder.user, "bot": holder.bot}
        for seat, holders in enumerate(match.holders)
        for turn, holder in enumerate(holders)
        if turn >= known[seat]
    ]
    if new:
        yield partial(matches.add_holders, holders=new)


def _progress(match: Match, events: list[Event]) -> Iterator[Effect]:
    sheet = match.game.sheet
    for number in range(len(sheet) - sum(type(event) is Scored for event in events), len(sheet)):
        row = sheet[number] | {"holders": match.row_holders[number]}
        yield partial(matches.add_row, match=match.setup.id, number=number + 1, row=row)
    if events and match.finished:
        yield _keeping(match, match.finished)


def _ending(match: Match, state: RoomState) -> Iterator[Effect]:
    yield _keeping(match, match.game.history)
    status = state.ended or "over"
    yield partial(
        matches.end, match=match.setup.id, status=status, winners=match.game.winners, record=match.record()
    )


def _keeping(match: Match, events: list[Event]) -> Effect:
    seen = events_view(events, REPLAY)

    async def keep(connection: AsyncConnection) -> None:
        await matches.add_events(connection, match.setup.id, seen[0]["deal"], seen)

    return keep
