"""What belongs to the site as a whole: its language switch, and what phones and search engines ask for."""

from contextlib import suppress

from fastapi import APIRouter, Request, Response
from fastapi.responses import FileResponse, JSONResponse, PlainTextResponse, RedirectResponse
from starlette.concurrency import run_in_threadpool

from app import DATA
from app.core.errors import NotFound
from app.core.messages import Msg
from app.notifications import devices
from app.store.database import Unavailable
from app.texts import LANGUAGES, Reader
from app.web.http.assets import static_prefix, without_comments
from app.web.http.context import Language, TheDatabase, set_language_cookie, token_of
from app.web.http.rendering import local_path, render

router = APIRouter()

BAR_COLOUR = "#0b2c1f"
ICON_BACKGROUND = "#17603f"
ICON_SIZES = (192, 512)
# Rooms are not listed, or messengers would show no preview of a link. Their pages say `noindex` instead.
ROBOTS_DISALLOWED = ("/api/", "/language/", "/parts/")


@router.get("/language/{language}")
async def choose_language(
    request: Request, database: TheDatabase, language: str, back: str = "/"
) -> Response:
    if language not in LANGUAGES:
        raise NotFound(Msg("input.no-such-page"))
    with suppress(Unavailable):  # the pages still change their language
        await devices.set_language(database, token_of(request), language)
    response = RedirectResponse(local_path(back), 303)
    set_language_cookie(response, language)
    return response


@router.get("/manifest.webmanifest")
async def manifest(language: Language) -> Response:
    """Browsers install a site from this."""
    icons = [
        {
            "src": f"{static_prefix()}/icons/icon-{size}.png",
            "sizes": f"{size}x{size}",
            "type": "image/png",
            "purpose": purpose,
        }
        for size in ICON_SIZES
        for purpose in ("any", "maskable")
    ]
    described = {
        "id": "/",
        "name": "Kozyr",
        "description": Reader(language)("site.about"),
        "lang": language,
        "start_url": "/",
        "display": "standalone",
        "theme_color": BAR_COLOUR,
        "background_color": ICON_BACKGROUND,
        "icons": icons,
    }
    return JSONResponse(described, media_type="application/manifest+json")


@router.get("/sw.js")
async def service_worker() -> Response:
    """It is at the root so as to serve every page. Each version of the site changes it, which renews it."""
    script = await run_in_threadpool(without_comments, DATA / "static/js/service-worker.js")
    return Response(
        script.replace(b"/static/VERSION", static_prefix().encode()), media_type="text/javascript"
    )


@router.get("/offline")
async def offline(request: Request) -> Response:
    return render(request, "offline.html", {})


@router.get("/favicon.ico")
async def favicon() -> Response:
    return FileResponse(DATA / "static/icons/icon-32.png", headers={"Cache-Control": "max-age=86400"})


@router.get("/robots.txt")
async def robots() -> Response:
    rules = "".join(f"Disallow: {path}\n" for path in ROBOTS_DISALLOWED)
    return PlainTextResponse(f"User-agent: *\n{rules}")
