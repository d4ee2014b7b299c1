import secrets
from typing import Annotated, Any

from fastapi import APIRouter, Request, Response
from pydantic import BaseModel, ConfigDict, Field

from app.pads import keeping, opening
from app.protocol.commands import Totals
from app.rooms.rate_limits import Rate
from app.store.matches.pads import Player
from app.web.api.rooms import Invitation
from app.web.http.context import (
    Caller,
    Language,
    Registry,
    TheDatabase,
    Visitor,
    base_url,
    database_of,
    language_of,
)
from app.web.http.limits import throttle
from app.web.http.pad_access import OwnPad, ThePad, pad_by_code, venue_by_code
from app.web.views.pad_state import PadState, pad_state

router = APIRouter(prefix="/api/pads", tags=["Score pads"])

Key = Annotated[
    str | None,
    Field(
        pattern=r"^[0-9A-Za-z_-]{1,64}$", description="Your own id for it. Sent twice, it is written once."
    ),
]


class Member(BaseModel):
    user: str


class PadPlayers(BaseModel):
    model_config = ConfigDict(strict=True)

    players: list[str | Member] = Field(
        description="Clockwise from the first dealer: plain names, or members.", fail_fast=True
    )

    def listed(self) -> list[Player]:
        return [Player(None, one) if isinstance(one, str) else Player(one.user, None) for one in self.players]


class NewPad(PadPlayers):
    game: str = Field(max_length=100, description="A game's id, or `other`.")
    options: dict[str, Any] = {}
    totals: Totals | None = Field(None, description="By seat, if the match has begun elsewhere.")
    lowest_wins: bool | None = Field(None, description="For a pad that takes plain numbers.")
    title: str | None = Field(None, description="Shown in place of the game's name.")
    room: str | None = Field(None, description="A room's code.")
    club: str | None = Field(None, description="A club's code.")
    key: Key = None


class Facts(BaseModel):
    facts: dict[str, Any] = Field(
        description="A value for each field of one of the pad's `forms`, and its `kind`."
    )


class NewEntry(Facts):
    key: Key = None


@router.post("", status_code=201, responses={404: {"description": "There is no such room or club."}})
async def start_a_pad(body: NewPad, request: Request, caller: Caller, database: TheDatabase) -> PadState:
    """The caller keeps the score. Anybody can watch at `/p/{code}`."""
    request.state.game = body.game
    await throttle(request, Rate.PADS, caller.id)
    venue = await venue_by_code(request, caller.id, body.room, body.club)
    asked = opening.NewPad(body.game, body.listed(), body.options, body.totals, body.lowest_wins, body.title)
    return await _now(request, await opening.start(database, caller.id, venue, asked, body.key), caller.id)


@router.get("/{code}", response_model=PadState, responses={204: {"description": "It is still at `version`."}})
async def read_a_pad(
    pad: ThePad, visitor: Visitor, database: TheDatabase, language: Language, version: int | None = None
) -> PadState | Response:
    """To follow it, ask again with the `version` that you have."""
    if version == pad.version:
        return Response(status_code=204)
    return await pad_state(database, pad, visitor.id if visitor else None, language)


@router.post("/{code}/entries", status_code=201)
async def write_an_entry(body: NewEntry, request: Request, own: OwnPad, caller: Caller) -> PadState:
    await keeping.add(database_of(request), own.pad, body.key or secrets.token_hex(8), body.facts)
    return await _now(request, own.pad.code, caller.id)


@router.put("/{code}/entries/{key}")
async def change_an_entry(key: str, body: Facts, request: Request, own: OwnPad, caller: Caller) -> PadState:
    """Later rows follow. An entry that was removed counts again."""
    await keeping.change(database_of(request), own.pad, key, body.facts)
    return await _now(request, own.pad.code, caller.id)


@router.delete("/{code}/entries/{key}")
async def remove_an_entry(key: str, request: Request, own: OwnPad, caller: Caller) -> PadState:
    await keeping.remove(database_of(request), own.pad, key)
    return await _now(request, own.pad.code, caller.id)


@router.put("/{code}/players")
async def rename_the_players(body: PadPlayers, request: Request, own: OwnPad, caller: Caller) -> PadState:
    await keeping.set_players(database_of(request), own.pad, own.venue, body.listed())
    return await _now(request, own.pad.code, caller.id)


@router.post("/{code}/online")
async def carry_on_online(request: Request, own: OwnPad, caller: Caller, registry: Registry) -> Invitation:
    """Opens a room with the pad's rules and totals, and closes the pad. A repeat gets the same room."""
    code = await keeping.carry_on_online(registry, own.pad, caller.id)
    return Invitation(code=code, url=f"{base_url(request)}/r/{code}")


async def _now(request: Request, code: str, user: str) -> PadState:
    return await pad_state(database_of(request), await pad_by_code(code, request), user, language_of(request))
