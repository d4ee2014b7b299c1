"""The page on which a device asks for notifications, and chooses which."""

from typing import get_args

from fastapi import APIRouter, Request, Response

from app.protocol.notices import Kind
from app.web.http.context import Visitor
from app.web.http.rendering import local_path, render

router = APIRouter()


@router.get("/notifications")
async def notifications(request: Request, visitor: Visitor, back: str = "") -> Response:
    values = {"visitor": visitor, "kinds": get_args(Kind), "back": back and local_path(back)}
    return render(request, "account/notifications.html", values)
