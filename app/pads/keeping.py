"""Writing on a score pad. Every change scores all its entries again, and is safe to make twice."""

import asyncio
from collections.abc import Callable, Mapping, Sequence
from typing import Any, TypeAlias

import msgspec
from msgspec.structs import replace
from sqlalchemy import Row

from app.accounts import counting
from app.core.errors import NotFound
from app.core.messages import Msg, Refused
from app.pads.scoring import Entry, Scored, entries_of, score
from app.pads.venues import Venue
from app.protocol.commands import HouseRules
from app.rooms.live.registry import RoomRegistry
from app.store.database import Database
from app.store.matches import history, pads, results, writing
from app.store.matches.pads import Player
from app.store.tables import now

MOST_ENTRIES = 300

# Gives the entry to put in the place of the one with its key, or else at the end; None changes nothing.
Edit: TypeAlias = Callable[[Scored], Entry | None]


async def scored(pad: Row[Any], entries: Sequence[Entry] | None = None) -> Scored:
    return await asyncio.to_thread(score, pad, entries_of(pad) if entries is None else entries)


async def add(
    database: Database, pad: Row[Any], key: str, facts: Mapping[str, Any], room: str | None = None
) -> None:
    def edit(before: Scored) -> Entry | None:
        if before.line(key):
            return None
        if len(before.lines) >= MOST_ENTRIES and facts.get("kind") not in ("finish", "stop", "online"):
            raise Refused(Msg("pad.full", most=MOST_ENTRIES))
        return Entry(key, before.pad.read(facts), room=room)

    await _change(database, pad, edit)


async def change(database: Database, pad: Row[Any], key: str, facts: Mapping[str, Any]) -> None:
    """It also brings back an entry that was removed."""
    await _change(
        database, pad, lambda before: _amended(before, key, facts=before.pad.read(facts), removed=False)
    )


async def remove(database: Database, pad: Row[Any], key: str) -> None:
    await _change(database, pad, lambda before: _amended(before, key, removed=True))


async def set_players(database: Database, pad: Row[Any], venue: Venue, players: Sequence[Player]) -> None:
    if len(players) != pad.players:
        raise Refused(Msg("pad.same-number", count=pad.players))
    async with database.read() as connection:
        seats = (await history.holders(connection, [pad.id]))[pad.id]
    await _change(database, pad, lambda _: None, venue.checked(players, [one["user"] for one, *_ in seats]))


async def carry_on_online(registry: RoomRegistry, pad: Row[Any], user: str) -> str:
    """Open a room that starts from the pad's totals, and close the pad. Returns the room's code."""
    database, now_scored = registry.services.database, await scored(pad)
    if now_scored.room:
        return now_scored.room
    if now_scored.status != "playing":
        raise Refused(Msg("pad.over"))
    async with database.read() as connection:
        users = [one["user"] for one, *_ in (await history.holders(connection, [pad.id]))[pad.id]]
    rules = HouseRules(game=pad.game, players=pad.players, options=pad.options, totals=pad.totals)
    code = await registry.create(
        user, rules, seat=users.index(user) if user in users else 0, club=pad.club_id
    )
    key = f"online-{len(now_scored.lines)}"  # of two at once, one is written and both go to its room
    await add(database, pad, key, {"kind": "online"}, code)
    return (await scored(await _reread(database, pad))).room or code


def _amended(before: Scored, key: str, **values: Any) -> Entry | None:
    if (line := before.line(key)) is None:
        raise NotFound(Msg("pad.no-such-entry"))
    entry = replace(line.entry, **values)
    if entry == line.entry:
        return None
    return replace(entry, was=before.by_side(line.row)) if line.row and entry.was is None else entry


async def _change(database: Database, pad: Row[Any], edit: Edit, players: Sequence[Player] = ()) -> None:
    while True:
        before = after = await scored(pad)
        entries = {line.entry.key: line.entry for line in before.lines}
        if entry := edit(before):
            after = await scored(pad, list((entries | {entry.key: entry}).values()))
            if (line := after.line(entry.key)) and line.refusal:
                raise Refused(line.refusal)
        if not (entry or players) or await _store(database, pad, after, players):
            return
        pad = await _reread(database, pad)


async def _store(database: Database, pad: Row[Any], after: Scored, players: Sequence[Player]) -> bool:
    """False, with nothing stored, if the pad has changed since it was read."""
    game, outcome = after.pad.game, after.outcome
    async with database.write() as connection:
        if players or "over" in (pad.status, after.status):
            await results.lock(connection)
        if not await pads.advance(connection, pad, msgspec.to_builtins([line.entry for line in after.lines])):
            return False
        if pad.status == "over":
            await counting.uncount(connection, pad.id)
        if players:
            await pads.set_players(connection, pad, players)
        await pads.set_sheet(connection, pad, after.sheet())
        await writing.amend(
            connection,
            pad.id,
            status=after.status,
            totals=game.totals,
            winners=game.winners,
            verdict=game.verdict,
            ranks=outcome and outcome.ranks,
            reason=outcome and outcome.reason,
            ended_at=outcome and (pad.ended_at or now()),
        )
        if after.status == "over":
            await counting.count_again(connection, pad.id)
    return True


async def _reread(database: Database, pad: Row[Any]) -> Row[Any]:
    async with database.read() as connection:
        return await pads.by_code(connection, pad.code) or pad
