"""The replay, of a stored match or of a record that somebody brings."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import chain
from typing import Any

import orjson
from fastapi import APIRouter, Request, Response
from markupsafe import Markup

from app.bots import levels
from app.core.messages import Msg, Refused
from app.games import all_games
from app.rooms.rate_limits import Rate
from app.store import users
from app.store.matches import history
from app.texts import Reader
from app.texts.house_rules import title
from app.web.http.context import Language, Registry, TheDatabase, Visitor
from app.web.http.errors import STATUSES, TooSoon, in_words
from app.web.http.limits import throttle
from app.web.http.match_access import visible_match
from app.web.http.rendering import LongPage, render, render_long
from app.web.http.upload_form import uploaded
from app.web.views.sheets import face_by_name, seat_faces, seat_names, seat_of
from app.web.views.uploads import Unplayable, open_record

router = APIRouter()

PIECE = 4096  # characters. What is pasted, or a record's comments, may have a megabyte


@router.get("/matches/{id}/replay", dependencies=[LongPage])
async def stored_replay(
    request: Request, id: str, visitor: Visitor, database: TheDatabase, language: Language
) -> Response:
    async with database.read() as connection:
        match, _ = await visible_match(connection, id, visitor)
        seats = (await history.holders(connection, [id]))[id]
        events = await history.events(connection, id)
        faces = await users.faces(connection, [one["user"] for seat in seats for one in seat if one["user"]])
    if not events:
        raise TooSoon(Msg("pad.no-record" if match.keeper_id else "replay.nothing-yet"))
    names = seat_names(language, match, seats)
    people = [
        {"name": name, "face": face, "bot": all(holder["bot"] for holder in holders)}
        for name, face, holders in zip(names, seat_faces(match, seats, faces), seats, strict=True)
    ]
    values = {
        "match": match,
        "title": title(language, match.game, match.options.get("preset")),
        "game": match.game if match.game in all_games() else None,
        "people": people,
        "seat": seat_of(visitor.id if visitor else None, seats) or 0,
        "note": "replay.unfinished" if match.status == "playing" else None,
        "t": Reader(language, match.game, names),
    }
    return await _page(request, values, match.options, match.opening, events, comments={})


@router.get("/replay")
async def upload_form(request: Request) -> Response:
    return render(request, "history/upload.html", {"text": (), "error": None})


@router.post("/replay")
async def uploaded_replay(request: Request, registry: Registry, language: Language) -> Response:
    file, text = await uploaded(request)
    data = file if file is not None else text or None
    try:
        await throttle(request, Rate.UPLOADS)
        if data is None:
            raise Refused(Msg("upload.nothing"))
        opened = await registry.services.referee.run(open_record, data)
    except Refused as refused:
        error = in_words(refused.reason, language, refused.game if isinstance(refused, Unplayable) else None)
        kept = {"text": _in_pieces(text), "error": error}
        return await render_long(
            request, "history/upload.html", kept, status=STATUSES.get(type(refused), 422)
        )
    t = Reader(language)
    people = [
        {"name": name or t("seat.number", number=seat), "face": face_by_name(name or str(seat))}
        for seat, name in enumerate(opened.names)
    ]
    values = {
        "match": None,
        "title": title(language, opened.game, opened.options.get("preset")),
        "game": opened.game,
        "people": people,
        "seat": 0,
        "note": "upload.several" if opened.is_one_of_several else None,
        "reason": opened.reason,
        "t": Reader(language, opened.game),
    }
    return await _page(request, values, opened.options, opened.opening, opened.events, opened.comments)


async def _page(
    request: Request,
    values: dict[str, Any],
    options: Mapping[str, Any],
    opening: Mapping[str, Any],
    events: Sequence[bytes],
    comments: Mapping[str, str],
) -> Response:
    """A game on a board gets a page on which lines can be tried."""
    head = {"opening": opening, "people": values["people"], "options": options, "comments": comments}
    listing, board = all_games().get(values["game"]), opening["layout"].get("board")
    values |= {
        "recording": _recording(head, events),
        "surface": listing.rules.surface if listing else "cards",
    }
    if not (listing and board):
        return await render_long(request, "history/replay.html", values)
    offered = levels(listing.id, listing.options.model_construct(**options))
    values |= {"levels": offered, "has_stones": not board["squares"]}
    return await render_long(request, "history/study.html", values)


def _recording(fields: Mapping[str, Any], events: Sequence[bytes]) -> Iterator[Markup]:
    """JSON for a script element, in pieces. The events are JSON already, so they are not parsed again."""
    head = orjson.dumps({**fields, "events": []}).removesuffix(b"]}")
    listed = (b"," + one if number else one for number, one in enumerate(events))
    for whole in chain([head], listed, [b"]}"]):
        yield from (Markup(piece.replace("<", r"\u003c")) for piece in _in_pieces(whole))


def _in_pieces(encoded: bytes) -> Iterator[str]:
    text = encoded.decode()
    return (text[start : start + PIECE] for start in range(0, len(text), PIECE))
