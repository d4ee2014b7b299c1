from datetime import UTC, datetime

from fastapi import APIRouter, Request
from pydantic import BaseModel, Field
from sqlalchemy.exc import IntegrityError

from app.accounts.people import token_hash
from app.core.messages import Msg
from app.notifications import devices
from app.notifications.sender import Sender
from app.rooms.rate_limits import Rate
from app.store import subscriptions, turns
from app.web.http.context import Caller, Language, Registry, TheDatabase, Unauthenticated, base_url, token_of
from app.web.http.limits import throttle

router = APIRouter(tags=["Turns and notifications"])


class Turn(BaseModel):
    code: str
    url: str
    name: str | None
    game: str
    due_at: datetime | None = Field(description="In a slow room, when the move is overdue.")


class Notifications(BaseModel):
    key: str | None = Field(description="The `applicationServerKey`, or null if this server cannot send any.")
    subscription: devices.Choices | None = Field(description="The one that was saved with this token.")


@router.get("/api/turns")
async def my_turns(request: Request, caller: Caller, database: TheDatabase) -> list[Turn]:
    """The slow tables and the shared ones at which the caller is to move, the most urgent first."""
    async with database.read() as connection:
        found = await turns.of_user(connection, caller.id)
    return [
        Turn(
            code=room.code,
            url=f"{base_url(request)}/r/{room.code}",
            name=room.name,
            game=room.game,
            due_at=datetime.fromtimestamp(deadline, UTC) if deadline else None,
        )
        for room, deadline in found
    ]


@router.get("/api/notifications")
async def notifications(request: Request, _: Caller, database: TheDatabase) -> Notifications:
    sender: Sender = request.app.state.sender
    key = (await sender.web_push()).public_key if sender.is_available else None
    return Notifications(key=key, subscription=await devices.choices_of(database, token_of(request)))


@router.put("/api/notifications", status_code=204)
async def subscribe(
    body: devices.Subscription, request: Request, caller: Caller, registry: Registry, language: Language
) -> None:
    """Notify this device by Web Push, in the request's language, for as long as its token lasts."""
    await throttle(request, Rate.SUBSCRIPTIONS, caller.id)
    values = await devices.checked(body, request.app.state.sender, registry.services.settings)
    # Push services take only an HTTPS address as the sender's, and a site at localhost has none.
    values |= {"language": language, "site": base_url(request).replace("http:", "https:", 1)}
    try:
        async with registry.services.database.write() as connection:
            await subscriptions.save(connection, token_hash(token_of(request) or ""), values)
    except IntegrityError:
        raise Unauthenticated(Msg("account.signed-out")) from None


@router.delete("/api/notifications", status_code=204)
async def unsubscribe(request: Request, _: Caller, database: TheDatabase) -> None:
    async with database.write() as connection:
        await subscriptions.drop(connection, token_hash=token_hash(token_of(request) or ""))
