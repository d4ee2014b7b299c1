"""Somebody sits down to today's deals, or comes back to them."""

from datetime import date
from random import SystemRandom
from typing import Any

from sqlalchemy import Row
from sqlalchemy.ext.asyncio import AsyncConnection

from app.core.codes import new_code
from app.core.messages import Msg, Refused
from app.daily import days
from app.daily.expert import BOTS
from app.daily.plan import Plan
from app.protocol.state import RoomState, Seat
from app.protocol.tables import DailyTable
from app.rooms.live.opening import store_room
from app.rooms.model.commands.daily_table import SEAT
from app.store import users
from app.store.daily import deals, tries
from app.store.database import Database


async def enter(database: Database, user: str, game: str) -> str:
    """The code of the person's one room for this game today, however often and wherever they ask."""
    async with database.write() as connection:
        # The lock makes two taps take turns, and keeps a merge or a deletion from missing this try.
        person = await users.find(connection, user, lock=True)
        if not person or person.merged_into or not person.name:
            raise Refused(Msg("account.signed-out"))
        daily = await _deals_of(connection, days.today(), game)
        if code := await tries.room_code(connection, daily.id, user):
            return code
        room = _room(daily, user)
        await tries.add(connection, daily.id, user, await store_room(connection, room))
    return room.code


async def _deals_of(connection: AsyncConnection, day: date, game: str) -> Row[Any]:
    if daily := await deals.find(connection, day.isoformat(), game):
        return daily
    plan = Plan.draw(game)
    dealt = plan.start()
    scoring = {"unit": dealt.unit, "lowest_wins": dealt.lowest_wins}
    when = {"day": day.isoformat(), "closes_at": days.closes_at(day)}
    return await deals.add(connection, plan._asdict() | scoring | when)


def _room(daily: Row[Any], user: str) -> RoomState:
    return RoomState(
        code=new_code(SystemRandom()),
        host=user,
        owner=user,
        seats=tuple(Seat(user=user) if seat == SEAT else Seat(bot=BOTS) for seat in range(daily.players)),
        members=(user,),
        game=daily.game,
        options=daily.options,
        hints=False,
        seed=daily.seed,
        daily=DailyTable(
            day=daily.day, deals=daily.deals, dealer=daily.dealer, closes_at=daily.closes_at.timestamp()
        ),
    )
