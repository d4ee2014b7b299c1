"""Stores what a room's step has written, inside the journal's group commit.

A write changes only rows that belong to its room, or inserts new ones. Processes commit their rooms in id
order, so they cannot deadlock. Whatever belongs to a person, such as a rating, goes through the outbox.
"""

from collections.abc import Iterable
from typing import assert_never

from msgspec.structs import asdict
from sqlalchemy.ext.asyncio import AsyncConnection

from app.protocol import writes
from app.store import last_rules, members, outbox, pack_queue, rooms, subscriptions, users
from app.store.daily import tries
from app.store.matches import deals, writing

AT_ONCE = 50  # rows of one statement, whose values are prepared without a break


async def apply(connection: AsyncConnection, room: int, write: writes.Write) -> None:
    await apply_all(connection, [(room, write)])


async def apply_all(connection: AsyncConnection, by_room: Iterable[tuple[int, writes.Write]]) -> None:
    """The end of a deal is by far the commonest, so those go last, and together. Nothing else reads them."""
    rows: list[writes.RowScored] = []
    finished: list[writes.DealFinished] = []
    for room, write in by_room:
        match write:
            case writes.RoomListed():
                await rooms.change(connection, room, **asdict(write))
            case writes.MemberChanged():
                await rooms.lock(connection, [room])
                await members.change(connection, room, write)
            case writes.SamePerson():
                await _reclaim(connection, room, write)
            case writes.RulesChosen():
                await last_rules.add(connection, write)
            case writes.MatchBegun():
                await rooms.change(connection, room, checkpoint=write.seq)
                await writing.begin(connection, room, write)
            case writes.HolderAdded():
                await writing.add_holder(connection, write)
            case writes.RowScored():
                rows.append(write)
            case writes.DealFinished():
                finished.append(write)
            case writes.MatchEnded():
                await writing.end(connection, write)
                await pack_queue.add(connection, room, write.match)
                if write.status == "over":
                    await outbox.add(connection, outbox.MatchOver(write.match))
            case writes.TableDone():
                await outbox.add(connection, outbox.TableEnded(write.event, write.code, write.result))
            case writes.TryDone():
                await tries.end(connection, room, write)
            case writes.Notify():
                await subscriptions.notify(connection, write.users, write.notice, room=room)
            case _:
                assert_never(write)
    for first in range(0, len(rows), AT_ONCE):
        await writing.add_rows(connection, rows[first : first + AT_ONCE])
    for first in range(0, len(finished), AT_ONCE):
        await deals.add(connection, finished[first : first + AT_ONCE])


async def _reclaim(connection: AsyncConnection, room: int, same: writes.SamePerson) -> None:
    await rooms.lock(connection, [room])
    present = await users.present_ids(connection, [same.old, same.new])
    old, new = present.get(same.old), present.get(same.new)
    if old and new and old != new:  # if they are equal, a merge has moved everything already
        await members.replace(connection, room, old, new)
        await writing.reassign_seats(connection, room, old, new)
