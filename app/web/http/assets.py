"""Scripts, styles and message catalogues, which a browser may keep for as long as they do not change."""

import hashlib
import mimetypes
import os
import re
from collections.abc import Mapping
from functools import cache
from pathlib import Path

import orjson
from fastapi import APIRouter, Request, Response
from fastapi.responses import FileResponse
from fastapi.staticfiles import StaticFiles
from starlette.concurrency import run_in_threadpool
from starlette.types import Scope

from app import DATA
from app.core.errors import NotFound
from app.core.messages import Msg
from app.games import all_games
from app.texts import LANGUAGES
from app.texts.catalogue import script_catalogue

router = APIRouter(include_in_schema=False)

# Windows takes these from its registry, where a script is often text/plain, and browsers then refuse it.
MEDIA_TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml", ".png": "image/png"}

# Only a comment that has its lines to itself, so that nothing within a string or an expression is touched.
_BLOCK_COMMENT = re.compile(r"^[ \t]*/\*(?:(?!\*/).)*\*/$", re.MULTILINE | re.DOTALL)


@cache
def static_prefix() -> str:
    """The version is in the path, so that a script's relative imports inherit it."""
    digest = hashlib.sha256()
    for file in sorted([*(DATA / "static").rglob("*.*"), *_games_art().values()]):
        digest.update(file.read_bytes())
    return f"/static/{digest.hexdigest()[:10]}"


@cache
def _games_art() -> Mapping[str, Path]:
    """A game's own drawings are kept in its folder, and served as if from `static/games/<id>/`."""
    games = all_games().values()
    return {f"games/{game.id}/{file.name}": file for game in games for file in game.folder.glob("art/*.svg")}


@cache
def without_comments(file: Path) -> bytes:
    """Types and comments are no use to a phone, and weigh tens of kilobytes. Lines keep their numbers."""
    return _BLOCK_COMMENT.sub(lambda found: "\n" * found[0].count("\n"), file.read_text("utf-8")).encode()


class Assets(StaticFiles):
    def __init__(self) -> None:
        super().__init__(directory=DATA / "static")
        for suffix, media_type in MEDIA_TYPES.items():
            mimetypes.add_type(media_type, suffix)

    def lookup_path(self, path: str) -> tuple[str, os.stat_result | None]:
        file = _games_art().get(Path(path).as_posix())
        return (str(file), file.stat()) if file else super().lookup_path(path)

    async def get_response(self, path: str, scope: Scope) -> Response:
        response = await super().get_response(path, scope)
        # Only this version's files are cached: during an upgrade, an old process may be asked for new ones.
        if scope["path"].startswith(f"{static_prefix()}/"):
            if isinstance(response, FileResponse) and path.endswith((".js", ".css")):
                body = await run_in_threadpool(without_comments, Path(response.path))
                response = Response(body, media_type=response.media_type)
            response.headers["Cache-Control"] = "public, max-age=31536000, immutable"
            # It is never asked for again, and a table has a hundred files whose headers add up.
            for name in ("ETag", "Last-Modified", "Accept-Ranges"):
                del response.headers[name]
        return response


@router.get("/texts/{language}.json")
async def texts(request: Request, language: str, game: str | None = None) -> Response:
    if language not in LANGUAGES or game not in (None, *all_games()):
        raise NotFound(Msg("input.no-such-page"))
    body = orjson.dumps(script_catalogue(language, game))
    headers = {"ETag": f'"{hashlib.sha256(body).hexdigest()[:16]}"', "Cache-Control": "no-cache"}
    if request.headers.get("if-none-match") == headers["ETag"]:
        return Response(status_code=304, headers=headers)
    return Response(body, media_type="application/json", headers=headers)
