from fastapi import APIRouter, Request
from pydantic import BaseModel, Field

from app.moderation import complaints
from app.rooms.rate_limits import Rate
from app.web.http.context import Caller, Registry, TheDatabase
from app.web.http.limits import room_by_code, throttle

router = APIRouter(tags=["People"])


class Blocked(BaseModel):
    id: str
    name: str


class Report(BaseModel):
    user: str
    text: str = ""
    room: str | None = Field(None, description="The code of a room, whose chat and last match are attached.")


@router.get("/api/blocks")
async def my_blocks(caller: Caller, database: TheDatabase) -> list[Blocked]:
    return [
        Blocked(id=id, name=name) for id, name in (await complaints.blocked_by(database, caller.id)).items()
    ]


@router.put("/api/blocks/{user}", status_code=204)
async def block(user: str, request: Request, caller: Caller, database: TheDatabase) -> None:
    """The caller gets no chat or nudge from them, is not paired with them, and has no seat for them."""
    await throttle(request, Rate.CHAT, caller.id)
    await complaints.block(database, caller.id, user)


@router.delete("/api/blocks/{user}", status_code=204)
async def unblock(user: str, caller: Caller, database: TheDatabase) -> None:
    await complaints.unblock(database, caller.id, user)


@router.post("/api/reports", status_code=204)
async def report(body: Report, request: Request, caller: Caller, registry: Registry) -> None:
    """Tell the site's operators about somebody."""
    await throttle(request, Rate.REPORTS, caller.id)
    scene = None
    if body.room is not None:
        room = await room_by_code(request, body.room)
        state = await registry.state_of(room.id)
        # Whoever merely has the link cannot show an operator the members' private match.
        match = state.match_id if state.public or state.person(caller.id) in state.members else None
        scene = complaints.Scene(room.id, match, state.chat_since)
    await complaints.report(registry.services.database, caller.id, body.user, body.text, scene)
