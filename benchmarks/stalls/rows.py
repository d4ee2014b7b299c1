"""Rows that would take too long to make by playing. They are written before the server starts."""

from collections.abc import Iterable, Sequence
from datetime import timedelta
from random import Random
from typing import Any

from sqlalchemy import Table, insert, literal, select
from sqlalchemy.ext.asyncio import AsyncConnection

from app.accounts.people import token_hash
from app.core.codes import new_code
from app.protocol.commands import HouseRules
from app.protocol.state import RoomState, Seat
from app.rooms.live.opening import store_room
from app.rooms.model.commands.rules import new_seed, preview
from app.store import tables
from app.store.tables import now
from benchmarks.stalls.played import Played

LONG_AGO = now() - timedelta(days=400)
CLUB = "2222222222"  # the code of the club that `club` makes


def longest(length: int, number: int = 0) -> str:
    """A text of this length, not in Latin letters."""
    return f"{number} {'Щедрик й ґазда ' * length}"[: length - 1] + "я"


class Rows:
    def __init__(self, connection: AsyncConnection, played: Played, share: float) -> None:
        self.connection, self.played, self._share = connection, played, share
        self.host = played.host[0]
        self.random = Random(1)

    def many(self, most: int) -> int:
        return max(round(most * self._share), 8)

    async def add(self, table: Table, rows: Iterable[dict[str, Any]]) -> None:
        await self.connection.execute(insert(table), list(rows))

    async def crowd(self, size: int) -> list[str]:
        """Guests u0, u1 and so on, whose tokens are their ids. Each has a namesake."""
        ids = [f"u{number}" for number in range(size)]
        people = ({"id": id, "name": longest(40, at // 2)} for at, id in enumerate(ids))
        await self.add(tables.users, (row | {"created_at": LONG_AGO} for row in people))
        await self.add(
            tables.tokens, ({"hash": token_hash(id), "user_id": id, "created_at": LONG_AGO} for id in ids)
        )
        return ids

    async def room(self, people: Sequence[str], **changes: Any) -> int:
        """Black Donka, which waits for its start."""
        state: RoomState = preview(HouseRules(game="black-donka")).but(
            code=new_code(self.random),
            name=longest(60),
            host=people[0],
            owner=people[0],
            members=tuple(people),
            seats=tuple(Seat(user=user) for user in (*people, None, None, None)[:4]),
            seed=new_seed(self.random),
        )
        return await store_room(self.connection, state.but(**changes))

    async def club(self, members: Sequence[str], code: str = CLUB, **others: Sequence[str]) -> int:
        """The first member is its organiser. `others` are by role."""
        about = {"code": code, "name": longest(60), "notice": longest(1000), "joining": "open"}
        made = insert(tables.clubs).values(**about, created_at=LONG_AGO).returning(tables.clubs.c.id)
        club: int = (await self.connection.execute(made)).scalar_one()
        roles = {"organiser": members[:1], "member": members[1:], **others}
        common = {"club_id": club, "joined_at": LONG_AGO, "seen_at": now()}
        await self.add(
            tables.club_members,
            (common | {"user_id": user, "role": role} for role, users in roles.items() for user in users),
        )
        await self.add(tables.seasons, [{"club_id": club, "number": 1, "started_at": LONG_AGO}])
        return club

    async def copies(self, match: str, lineups: Sequence[Sequence[str]], **changes: Any) -> list[str]:
        """Of a played match, with its record, sheet and replay: one for each lineup, counted already."""
        [source] = await self.connection.execute(select(tables.matches).filter_by(id=match))
        ids = [self.random.randbytes(10).hex() for _ in lineups]
        starts = [LONG_AGO + timedelta(minutes=minute + 1) for minute in range(len(ids))]
        copied = source._asdict() | changes
        await self.add(
            tables.matches,
            (copied | {"id": id, "started_at": at} for id, at in zip(ids, starts, strict=True)),
        )
        await self.add(
            tables.match_seats,
            (
                {"match_id": id, "seat": seat, "turn": 0, "user_id": user, "game": source.game}
                | {"started_at": at, "side": seat, "won": seat in source.winners}
                for id, at, lineup in zip(ids, starts, lineups, strict=True)
                for seat, user in enumerate(lineup)
            ),
        )
        for table in (tables.sheet_rows, tables.deal_events):
            columns = [tables.matches.c.id if each.name == "match_id" else each for each in table.c]
            query = select(*columns).join_from(table, tables.matches, literal(True))
            query = query.where(table.c.match_id == match, tables.matches.c.id.in_(ids))
            await self.connection.execute(insert(table).from_select(list(table.c), query))
        return ids
