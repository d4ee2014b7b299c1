from typing import Any

from fastapi import APIRouter, Request
from pydantic import BaseModel, Field
from sqlalchemy import Row

from app.engine import Level
from app.protocol.commands import HouseRules
from app.protocol.state import Status
from app.rooms.model.commands.rules import preview
from app.store import rooms, turns
from app.web.http.context import Caller, Registry, TheDatabase, Visitor, base_url

router = APIRouter(tags=["Rooms"])


class NewRoom(HouseRules):
    game: str = Field(max_length=100)
    bots: Level | None = Field(None, description="Seat bots of this level, and start at once.")


class QuickPlay(BaseModel):
    game: str = Field(max_length=100)


class Invitation(BaseModel):
    code: str
    url: str


class Settled(BaseModel):
    players: int
    options: dict[str, Any]


class ListedRoom(Invitation):
    name: str | None
    game: str
    preset: str | None
    host: str | None
    players: int
    free_seats: int
    status: Status
    slow: bool


class OwnRoom(ListedRoom):
    seat: int | None
    my_turn: bool


@router.post("/api/rooms", status_code=201)
async def open_a_room(body: NewRoom, request: Request, caller: Caller, registry: Registry) -> Invitation:
    """The caller owns the room, and sits in seat 0."""
    request.state.game = body.game
    return _invitation(request, await registry.create(caller.id, body, bots=body.bots))


@router.post("/api/rooms/check")
async def check_house_rules(body: NewRoom, request: Request) -> Settled:
    """The rules that such a room would have, or the reason why it would be refused. Nothing is made."""
    request.state.game = body.game
    state = preview(body)
    return Settled(players=len(state.seats), options=state.options)


@router.post("/api/rooms/quick")
async def quick_play(body: QuickPlay, request: Request, caller: Caller, registry: Registry) -> Invitation:
    """A seat at a public table that starts by itself, with bots where nobody has come."""
    return _invitation(request, await registry.quick_play(caller.id, body.game))


@router.get("/api/rooms")
async def my_rooms(request: Request, caller: Caller, database: TheDatabase) -> list[OwnRoom]:
    """The rooms in which the caller has had a seat, the most recently used first.

    They are the latest twenty, and after those any older ones at which the caller is to move.
    """
    async with database.read() as connection:
        rows = list(await rooms.of_user(connection, caller.id))
        older = {turn.room.id for turn in await turns.of_user(connection, caller.id)} - {
            row.id for row in rows
        }
        rows += await rooms.of_user(connection, caller.id, len(older), among=older) if older else []
    return [OwnRoom(**_listed(request, row), seat=row.seat, my_turn=turns.is_awaited(row)) for row in rows]


@router.get("/api/lobby")
async def lobby(request: Request, visitor: Visitor, registry: Registry) -> list[ListedRoom]:
    """Public rooms in which somebody is waiting for players, but for those that removed the caller."""
    return [
        ListedRoom(**_listed(request, row)) for row in await registry.lobby(visitor.id if visitor else None)
    ]


def _invitation(request: Request, code: str) -> Invitation:
    return Invitation(code=code, url=f"{base_url(request)}/r/{code}")


def _listed(request: Request, row: Row[Any]) -> dict[str, Any]:
    columns = ("name", "game", "preset", "players", "free_seats", "status", "slow")
    fields = {column: getattr(row, column) for column in columns}
    return dict(_invitation(request, row.code), host=row.host_name, **fields)
