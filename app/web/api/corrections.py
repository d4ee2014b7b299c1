from typing import Any, Literal

from fastapi import APIRouter, Request
from pydantic import BaseModel, ConfigDict, Field
from sqlalchemy import Row

from app.accounts.people import Person
from app.pads import corrections
from app.protocol.commands import Totals
from app.rooms.rate_limits import Rate
from app.store.matches.corrections import latest
from app.web.http.context import Caller, TheDatabase, Visitor, database_of
from app.web.http.limits import throttle
from app.web.http.match_access import visible_match

router = APIRouter(prefix="/api/matches/{id}/correction", tags=["Corrections"])


class NewCorrection(BaseModel):
    model_config = ConfigDict(strict=True)

    number: int = Field(description="One more than the last correction's, or 1.")
    label: str
    scores: Totals = Field(description="By side, what to add to its total.")


class CorrectionAnswer(BaseModel):
    model_config = ConfigDict(strict=True)

    number: int
    agree: bool


class Correction(BaseModel):
    number: int
    seat: int
    label: str
    scores: list[int] = Field(description="By seat.")
    agreed: list[int]
    status: Literal["open", "agreed", "declined"]


@router.get("")
async def last_correction(id: str, visitor: Visitor, database: TheDatabase) -> Correction | None:
    async with database.read() as connection:
        await visible_match(connection, id, visitor)
        last = await latest(connection, id)
    return Correction.model_validate(last, from_attributes=True) if last else None


@router.post("", status_code=201)
async def propose_a_correction(
    id: str, body: NewCorrection, request: Request, caller: Caller, database: TheDatabase
) -> Correction | None:
    """To an ended match of a private room, by one of its players. It is written once all have agreed."""
    await before_correcting(request, id, caller)
    await corrections.propose(database, id, caller.id, body.number, body.label, body.scores)
    return await last_correction(id, caller, database)


@router.put("")
async def answer_a_correction(
    id: str, body: CorrectionAnswer, request: Request, caller: Caller, database: TheDatabase
) -> Correction | None:
    await before_correcting(request, id, caller)
    await corrections.answer(database, id, caller.id, body.number, agrees=body.agree)
    return await last_correction(id, caller, database)


async def before_correcting(request: Request, id: str, caller: Person) -> Row[Any]:
    await throttle(request, Rate.PAD_CHANGES, caller.id)
    async with database_of(request).read() as connection:
        return (await visible_match(connection, id, caller)).match
