"""What can be learnt from an ended match: the coach's review, and a deal played again."""

from typing import Annotated, Any, NamedTuple

from fastapi import APIRouter, Depends, Form, Request, Response
from fastapi.responses import RedirectResponse
from sqlalchemy import Row

from app.bots import levels
from app.bots.review import Skipped, can_review
from app.core.errors import NotFound
from app.core.messages import Msg, Refused
from app.engine import Level
from app.games import find_game
from app.jobs.reviews import Coach, has_failed, is_older
from app.rooms.rate_limits import Rate
from app.rooms.redeal import redeal, resume
from app.store.matches import history
from app.store.matches.access import is_withheld
from app.store.matches.reviews import Key
from app.texts import Reader
from app.texts.house_rules import title
from app.web.http.context import Language, Registry, TheDatabase, Visitor
from app.web.http.ensure_user import ensure_user
from app.web.http.errors import TooSoon
from app.web.http.limits import throttle
from app.web.http.match_access import visible_match
from app.web.http.rendering import render
from app.web.views.review import cost_in_words, pieces, player_of, skipped_at
from app.web.views.sheets import seat_names, seat_of

router = APIRouter()


class Ended(NamedTuple):
    match: Row[Any]
    holders: list[list[dict[str, Any]]]  # by seat
    rows: list[dict[str, Any]]

    def existing(self, seat: int) -> int:
        if not 0 <= seat < self.match.players:
            raise NotFound(Msg("coach.no-such-seat"))
        return seat

    def skipped(self, seat: int) -> Skipped:
        return skipped_at(seat, self.match, self.holders[seat], self.rows)


async def _ended(id: str, visitor: Visitor, database: TheDatabase) -> Ended:
    """A review and a replayed deal both need the record, which exists only once the match has ended."""
    async with database.read() as connection:
        match, _ = await visible_match(connection, id, visitor)
        if match.keeper_id:
            raise NotFound(Msg("pad.no-record"))
        if match.record is None:
            raise TooSoon(Msg("coach.not-ended"))
        return Ended(match, *await history.seats_and_rows(connection, id))


EndedMatch = Annotated[Ended, Depends(_ended)]


@router.get("/matches/{id}/review")
async def review_page(
    request: Request,
    ended: EndedMatch,
    registry: Registry,
    visitor: Visitor,
    language: Language,
    seat: int | None = None,
) -> Response:
    match = ended.match
    own_seat = seat_of(visitor.id if visitor else None, ended.holders) or 0
    seat = own_seat if seat is None else ended.existing(seat)
    names = seat_names(language, match, ended.holders)
    skipped = ended.skipped(seat)
    progress = await Coach(registry.services, Key(match.id, seat), match.record, skipped).progress()
    values = {
        "match": match,
        "seat": seat,
        "names": names,
        "title": title(language, match.game, match.options.get("preset")),
        "offered": can_review(match.game, match.options),
        "progress": None if has_failed(progress) else progress,
        "failed": has_failed(progress),
        "older": is_older(progress),
        "players": seat_names(language, match, [[player_of(holders)] for holders in ended.holders]),
        "skips": any(skipped),
        "cost_in_words": cost_in_words,
        "pieces": pieces,
        "t": Reader(language, match.game, names),
    }
    return render(request, "review.html", values)


@router.post("/matches/{id}/review")
async def ask_for_a_review(
    request: Request, ended: EndedMatch, registry: Registry, visitor: Visitor, seat: int
) -> Response:
    match = ended.match
    coach = Coach(registry.services, Key(match.id, ended.existing(seat)), match.record, ended.skipped(seat))
    if not can_review(match.game, match.options):
        raise Refused(Msg("coach.no-expert"))
    progress = await coach.progress()
    if progress is None or has_failed(progress) or (is_older(progress) and progress.finished):
        await throttle(request, Rate.REVIEWS, visitor.id if visitor else None)
        await coach.begin()
    return RedirectResponse(f"/matches/{match.id}/review?seat={seat}", 303)


@router.post("/matches/{id}/again")
async def play_a_deal_again(
    request: Request,
    ended: EndedMatch,
    registry: Registry,
    seat: Annotated[int, Form()],
    deal: Annotated[int, Form()] = 0,
    move: Annotated[int | None, Form()] = None,
) -> Response:
    """From the start of a deal, or from the position before a move."""
    ended.existing(seat)
    if is_withheld(ended.match):
        raise TooSoon(Msg("match.withheld"))
    await throttle(request, Rate.UPLOADS)  # it costs as much as reading an uploaded record
    start, at = (redeal, deal) if move is None else (resume, move)
    rules, stacked = await registry.services.referee.run(start, ended.match.record, at)
    arrival = await ensure_user(request)
    code = await registry.create(arrival.person.id, rules, bots=_level(ended), stacked=stacked, seat=seat)
    return arrival.redirect(f"/r/{code}")


def _level(ended: Ended) -> Level:
    """The level of the match's own bots, or else the strongest."""
    game = ended.match.game
    offered = levels(game, find_game(game).options.resolve(ended.match.options))
    met = {first["bot"] for first, *_ in ended.holders}
    return ([level for level in offered if level in met] or offered)[-1]
