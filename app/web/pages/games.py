"""How each game is played, and how one table plays it."""

import asyncio

import orjson
from fastapi import APIRouter, Request, Response
from fastapi.responses import RedirectResponse

from app.core.errors import NotFound
from app.core.messages import Msg, Refused
from app.engine.options import describe
from app.games import all_games
from app.games.listing import Listing
from app.texts import Reader
from app.texts.house_rules import summarise
from app.texts.search import Found, aliases
from app.web.http.context import Language
from app.web.http.rendering import render
from app.web.views.game_list import Filters, Tile
from app.web.views.how_to_play import guide

router = APIRouter()


def game_of(request: Request, id: str) -> Listing:
    if id not in all_games():
        raise NotFound(Msg("options.unknown-game", name=id))
    request.state.game = id
    return all_games()[id]


@router.get("/games/{id}")
async def how_to_play(id: str, request: Request, language: Language, preset: str = "") -> Response:
    """With `preset`, the page is headed by that one, and its buttons play it."""
    listing = game_of(request, id)
    presets, players = listing.options.presets, Filters.read(request.query_params).players
    values = {
        "tile": Tile.of(Found(id, preset if preset in presets else None), language, players),
        "guide": await asyncio.to_thread(guide, id, language),  # a long one takes 50 ms, once
        "aliases": aliases(Reader(language, id)),
        "presets": [Tile.of(Found(id, each), language, players) for each in presets],
        "rules": [
            rule for rule in describe(listing.options).values() if rule.name != "preset" and not rule.is_text
        ],
        "usual": listing.options.resolve({}).listed(),
    }
    return render(request, "games/guide.html", values, game=id)


@router.get("/games")
async def every_game() -> Response:
    return RedirectResponse("/#games")


@router.get("/games/{id}/summary")
async def rules_of_a_table(
    id: str, request: Request, language: Language, players: int, options: str = "{}"
) -> dict[str, str | list[str]]:
    resolved = game_of(request, id).resolve(players, _json_object(options))
    return summarise(language, id, players, resolved.listed())._asdict()


def _json_object(text: str) -> dict[str, object]:
    try:
        value = orjson.loads(text)
    except orjson.JSONDecodeError:
        value = None
    if not isinstance(value, dict):
        raise Refused(Msg("record.field.options"))
    return value
