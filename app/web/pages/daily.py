"""The daily deal: the way in, and how each day went."""

from contextlib import suppress
from datetime import date
from typing import Annotated

from fastapi import APIRouter, Form, Request, Response

from app.accounts.people import Person
from app.core.errors import NotFound
from app.core.messages import Msg
from app.daily import days, results
from app.daily.entering import enter
from app.daily.plan import offered
from app.web.http.context import TheDatabase, Visitor, database_of, language_of
from app.web.http.ensure_user import ensure_user
from app.web.http.local_time import time_element
from app.web.http.rendering import render
from app.web.views import daily_page

router = APIRouter(prefix="/daily")


@router.get("")
async def todays_page(request: Request, visitor: Visitor) -> Response:
    return await _page(request, visitor, days.today())


@router.get("/{day}")
async def days_page(request: Request, day: str, visitor: Visitor) -> Response:
    return await _page(request, visitor, _past_or_present(day))


@router.post("")
async def play(request: Request, database: TheDatabase, game: Annotated[str, Form()]) -> Response:
    if game not in offered():
        raise NotFound(Msg("daily.no-such-game"))
    user = await ensure_user(request)
    return user.redirect(f"/r/{await enter(database, user.person.id, game)}")


def _past_or_present(text: str) -> date:
    with suppress(ValueError):
        if (day := date.fromisoformat(text)) <= days.today():
            return day
    raise NotFound(Msg("daily.no-such-day"))


async def _page(request: Request, visitor: Person | None, day: date) -> Response:
    user, language, today = visitor.id if visitor else None, language_of(request), days.today()
    async with database_of(request).read() as connection:
        games = await daily_page.games_of(connection, day, user, language)
        values = {
            "games": [await game.with_results(connection) for game in games if game.daily or day == today],
            "earlier": await daily_page.days_before(connection, day, user, language),
            "streak": await results.streak(connection, user, today) if user else 0,
        }
    about_the_day = {
        "user": user,
        "is_today": day == today,
        "date": daily_page.in_words(day, language, "long"),
        "next_at": time_element(request, days.ends_at(today)),
    }
    return render(request, "daily/page.html", values | about_the_day)
