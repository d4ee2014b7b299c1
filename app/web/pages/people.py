"""A person's profile, and the leaderboard."""

import re
from typing import Any, NamedTuple

from fastapi import APIRouter, Request, Response
from fastapi.responses import RedirectResponse
from sqlalchemy import Row
from sqlalchemy.ext.asyncio import AsyncConnection

from app.accounts.counting import count_finished
from app.accounts.ratings import FIRST_POINTS
from app.bots.experts import EXPERTS
from app.core.errors import NotFound
from app.core.faces import face_of
from app.core.messages import Msg
from app.games import all_games, find_game
from app.store import users
from app.store.matches import reviews, standings
from app.store.moderation import blocks
from app.texts import Reader
from app.texts.house_rules import title
from app.web.http.context import Language, TheDatabase, Visitor
from app.web.http.rendering import render
from app.web.views.charts import Chart, line_chart
from app.web.views.review import repeated

router = APIRouter()

CHARTED = 60  # the latest rated matches
REVIEWED = 30  # the latest reviews, in which repeated mistakes are looked for
LEADERS = 50


class Played(NamedTuple):
    """One game on a profile."""

    id: str
    name: str
    matches: int
    wins: int
    figures: list[tuple[str, int]]
    rating: Row[Any] | None


@router.get("/people/{id}")
async def profile(
    request: Request, id: str, database: TheDatabase, visitor: Visitor, language: Language, game: str = ""
) -> Response:
    """Others see only what was played in public rooms. `game` chooses the rating that is charted."""
    await count_finished(database)
    async with database.read() as connection:
        user = await users.find(connection, id) if re.fullmatch(r"[0-9a-z]+", id) else None
        if user and user.merged_into:
            return RedirectResponse(f"/people/{user.merged_into}", 303)
        if user is None or user.banned_at or not user.name:
            raise NotFound(Msg("profile.not-found"))
        is_own = visitor is not None and visitor.id == id
        is_blocked = visitor is not None and id in await blocks.made_by(connection, visitor.id)
        figures = await standings.figures(connection, id, private_too=is_own)
        ratings = await standings.ratings_of(connection, id)
        games = [_played(language, each, sums, ratings.get(each)) for each, sums in figures.items()]
        games.sort(key=lambda played: (-played.matches, played.id))
        rated = [played for played in games if played.rating]
        charted = next((played for played in rated if played.id == game), rated[0] if rated else None)
        chart = await _rating_chart(connection, id, charted) if charted else None
        reviewed = await reviews.latest_of(connection, id, REVIEWED) if is_own else ()
    values = {
        "user": user,
        "face": face_of(user.id, user.face),
        "is_own": is_own,
        "is_blocked": is_blocked,
        "visitor": visitor,
        "games": games,
        "habits": repeated(reviewed),
        "coached": EXPERTS.keys() if is_own else (),
    }
    return render(request, "standing/profile.html", values | {"charted": charted, "drawn": chart})


def _played(language: str, game: str, sums: dict[str, int], rating: Row[Any] | None) -> Played:
    t, listing = Reader(language, game), all_games().get(game)
    named = [(t(f"figure.{figure}"), sums.get(figure, 0)) for figure in (listing.figures if listing else ())]
    return Played(game, title(language, game, None), sums["matches"], sums.get("wins", 0), named, rating)


async def _rating_chart(connection: AsyncConnection, user: str, game: Played) -> Chart:
    steps = await standings.last_steps(connection, user, game.id, CHARTED)
    if 1 in steps or not steps:
        steps = {0: FIRST_POINTS} | steps
    return line_chart([(game.name, list(steps.values()))], [str(number) for number in steps], most_labels=6)


@router.get("/leaderboard")
async def leaderboard(
    request: Request, database: TheDatabase, visitor: Visitor, language: Language, game: str = ""
) -> Response:
    await count_finished(database)
    async with database.read() as connection:
        rated = await standings.rated_games(connection)
        game = find_game(game).id if game else min(all_games(), key=lambda id: id not in rated)
        leaders = await standings.leaders(connection, game, LEADERS)
        own = (await standings.ratings_of(connection, visitor.id)).get(game) if visitor else None
    listed = [id for id, listing in all_games().items() if id in rated or id == game or listing.flagship]
    points = [leader.points for leader in leaders]
    values = {
        "game": game,
        "names": {id: title(language, id, None) for id in listed},
        "leaders": [(points.index(leader.points) + 1, leader) for leader in leaders],
        "visitor": visitor,
        "own": own if own and all(leader.user_id != own.user_id for leader in leaders) else None,
    }
    return render(request, "standing/leaderboard.html", values)
