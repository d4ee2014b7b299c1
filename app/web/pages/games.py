"""How each game is played, and how one table plays it."""

import orjson
from fastapi import APIRouter, Request

from app.engine import Msg, Refused
from app.games import all_games
from app.games.listing import Listing
from app.rooms.errors import NotFound
from app.texts.house_rules import summarise
from app.web.context import Language

router = APIRouter()


def game_of(request: Request, id: str) -> Listing:
    if id not in all_games():
        raise NotFound(Msg("options.unknown-game", name=id))
    request.state.game = id
    return all_games()[id]


@router.get("/games/{id}/summary")
async def rules_of_a_table(
    id: str, request: Request, language: Language, players: int, options: str = "{}"
) -> dict[str, str | list[str]]:
    settled = game_of(request, id).settle(players, _json_object(options))
    return summarise(language, id, players, settled.listed())._asdict()


def _json_object(text: str) -> dict[str, object]:
    try:
        value = orjson.loads(text)
    except orjson.JSONDecodeError:
        value = None
    if not isinstance(value, dict):
        raise Refused(Msg("record.field.options"))
    return value
