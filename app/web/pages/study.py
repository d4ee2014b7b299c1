"""Trying one's own line in a replay, and playing on from it against a bot."""

from typing import Annotated

from fastapi import APIRouter, Form, Request, Response
from fastapi.responses import JSONResponse
from pydantic import Field, ValidationError

from app.bots import levels
from app.core.errors import NotFound
from app.core.messages import Msg, Refused
from app.engine import Level
from app.games import find_game
from app.rooms.rate_limits import Rate
from app.rooms.study import Line, play_on, position_after
from app.web.http.context import Language, Registry
from app.web.http.ensure_user import ensure_user
from app.web.http.errors import STATUSES, in_words
from app.web.http.limits import throttle

router = APIRouter(prefix="/replay")


class Asked(Line):
    tried: str | None = Field(None, max_length=8)


@router.post("/line")
async def try_a_line(request: Request, asked: Asked, registry: Registry, language: Language) -> Response:
    try:
        await throttle(request, Rate.STUDY)
        position = await registry.services.referee.run(position_after, asked, asked.tried)
    except Refused as refused:
        detail = in_words(refused.reason, language, asked.game)
        return JSONResponse({"detail": detail}, STATUSES.get(type(refused), 422))
    return JSONResponse(position.model_dump())


@router.post("/play")
async def play_on_against_a_bot(
    request: Request,
    registry: Registry,
    line: Annotated[str, Form()],
    seat: Annotated[int, Form()],
    level: Annotated[Level, Form()] = "normal",
) -> Response:
    await throttle(request, Rate.UPLOADS)
    try:
        asked = Line.model_validate_json(line)
    except ValidationError:
        raise Refused(Msg("study.bad-line")) from None
    listing = find_game(asked.game)
    request.state.game = listing.id
    if not 0 <= seat < listing.usual_players:
        raise NotFound(Msg("coach.no-such-seat"))
    rules, stacked = await registry.services.referee.run(play_on, asked)
    level = level if level in levels(listing.id, listing.options.resolve(rules.options)) else "normal"
    arrival = await ensure_user(request)
    code = await registry.create(arrival.person.id, rules, bots=level, stacked=stacked, seat=seat)
    return arrival.redirect(f"/r/{code}")
