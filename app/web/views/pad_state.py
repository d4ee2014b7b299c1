"""A score pad as its page and the API are given it."""

from contextlib import suppress
from dataclasses import asdict
from typing import Any, Literal

from pydantic import BaseModel, Field
from sqlalchemy import Row

from app.core.errors import Forbidden, NotFound
from app.pads import keeping
from app.pads.scoring import Line
from app.pads.venues import venue_of
from app.store.database import Database
from app.store.matches import access, history
from app.texts import Reader
from app.web.views.sheets import seat_names


class PadField(BaseModel):
    name: str
    type: Literal["seat", "side", "suit", "number", "numbers", "counts"]
    low: int
    high: int
    total: int | None
    default: int | None
    optional: bool
    rare: bool


class PadForm(BaseModel):
    kind: str
    fields: list[PadField]
    note: dict[str, Any] | None


class PadEntry(BaseModel):
    key: str
    facts: dict[str, Any]
    deal: int
    scored: bool = Field(description="Whether it has a row on the sheet.")
    removed: bool
    was: list[int] | None = Field(description="By side, what it scored before it was changed or removed.")
    refusal: str | None = Field(description="Why it does not count, after a change to an earlier entry.")


class PadPlayer(BaseModel):
    user: str | None
    name: str


class PadState(BaseModel):
    code: str
    version: int
    match: str | None = Field(description="The match's id, for those who may open it.")
    game: str
    options: dict[str, Any]
    players: list[PadPlayer]
    layout: dict[str, Any]
    status: Literal["playing", "over", "abandoned"]
    start: list[int]
    totals: list[int]
    winners: list[int]
    verdict: dict[str, Any] | None
    deal: int
    dealer: int
    goal: dict[str, Any] | None
    reminders: list[dict[str, Any]]
    sheet: list[dict[str, Any]]
    entries: list[PadEntry]
    forms: list[PadForm] = Field(description="The kinds of entry, the usual one first.")
    may_keep: bool
    members: dict[str, str] = Field(description="By id, the users whom the caller may name as players.")
    room: str | None = Field(description="The code of the room where it was carried on.")


async def pad_state(database: Database, pad: Row[Any], user: str | None, language: str) -> PadState:
    venue = None
    async with database.read() as connection:
        seats = (await history.holders(connection, [pad.id]))[pad.id]
        rights = await access.to_match(connection, pad, user)
        with suppress(Forbidden, NotFound):
            venue = await venue_of(connection, pad, user)
    scored, names = await keeping.scored(pad), seat_names(language, pad, seats)
    game, t = scored.pad.game, Reader(language, pad.game, names)
    return PadState(
        **{name: getattr(pad, name) for name in ("code", "version", "game", "options")},
        **{name: getattr(game, name) for name in ("totals", "winners", "verdict", "dealer")},
        match=pad.id if rights.may_open(pad) else None,
        players=[
            PadPlayer(user=one["user"], name=name) for (one, *_), name in zip(seats, names, strict=True)
        ],
        layout=pad.opening["layout"],
        status=scored.status,
        start=pad.opening["totals"],
        deal=game.deals,
        goal=scored.pad.goal(),
        reminders=list(scored.pad.reminders()),
        sheet=scored.sheet(),
        entries=[_entry(line, t) for line in scored.lines],
        forms=[
            PadForm(
                kind=form.kind, note=form.note, fields=[PadField(**asdict(field)) for field in form.fields]
            )
            for form in scored.pad.forms()
        ],
        may_keep=venue is not None,
        members=venue.people if venue else {},
        room=scored.room,
    )


def _entry(line: Line, t: Reader) -> PadEntry:
    return PadEntry(
        **{name: getattr(line.entry, name) for name in ("key", "facts", "removed", "was")},
        deal=line.deal,
        scored=line.row is not None,
        refusal=t.read(line.refusal) if line.refusal else None,
    )
