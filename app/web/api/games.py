from functools import cache
from typing import Any

from fastapi import APIRouter
from pydantic import BaseModel

from app.core.slices import in_slices
from app.engine.options import json_schema
from app.games import all_games
from app.texts import Reader
from app.web.http.context import Language

router = APIRouter(tags=["Games"])


class Preset(BaseModel):
    id: str
    name: str
    about: str
    players: list[int]
    options: dict[str, Any]


class GameInfo(BaseModel):
    id: str
    name: str
    about: str
    family: str
    players: list[int]
    presets: list[Preset]
    options: dict[str, Any]


@router.get("/api/games")
async def list_games(language: Language) -> list[GameInfo]:
    """Every game, with its presets and its house rules as a JSON Schema."""
    return [_info(id, language) async for id in in_slices(all_games())]


@cache
def _info(game: str, language: str) -> GameInfo:
    listing, t = all_games()[game], Reader(language, game)
    presets = [
        Preset(
            id=id,
            name=t(f"preset.{id}.name"),
            about=t(f"preset.{id}.about"),
            players=listing.options.resolve({"preset": id}).seat_counts(),
            options=dict(options),
        )
        for id, options in listing.options.presets.items()
    ]
    return GameInfo(
        id=listing.id,
        name=t("name"),
        about=t("about"),
        family=listing.family,
        players=list(listing.options.seats),
        presets=presets,
        options=json_schema(listing.options),
    )
