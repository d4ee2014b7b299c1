"""The form that opens a room or, with `?room=`, changes an existing one's game and rules."""

from dataclasses import dataclass, field
from typing import Literal

from fastapi import APIRouter, Request, Response
from fastapi.responses import RedirectResponse

from app.accounts.people import Person
from app.core.errors import Forbidden
from app.core.messages import Msg, Refused
from app.protocol.commands import Configure
from app.protocol.state import RoomState, SavedRules
from app.store import last_rules, rooms
from app.store.database import Unavailable
from app.texts.house_rules import summarise
from app.texts.search import Found
from app.web.http.context import database_of, language_of, registry_of, visitor_of
from app.web.http.ensure_user import ensure_user
from app.web.http.errors import STATUSES
from app.web.http.limits import room_by_code
from app.web.http.rendering import render
from app.web.pages.games import game_of
from app.web.views.game_list import Tile
from app.web.views.room_form import RoomForm

router = APIRouter()

# Whose earlier rules the form was filled in with.
Source = Literal["room", "person"]


@dataclass
class FormContext:
    """Who is filling in the form, and for which room. After a refusal, only a part of it may be known."""

    code: str  # empty for a new room
    visitor: Person | None = None
    room_id: int | None = None
    state: RoomState | None = None
    names: dict[str, str] = field(default_factory=dict)  # by user

    async def load(self, request: Request, room_id: str = "") -> None:
        """Raises `Forbidden` unless the visitor hosts the room. A host counts as present from now on."""
        self.visitor = await visitor_of(request)
        if not self.code:
            return
        self.room_id = await self._own_room(request, room_id) or (await room_by_code(request, self.code)).id
        if self.visitor is None:
            raise Forbidden(Msg("room.host-only"))
        snapshot = await registry_of(request).open_form(self.room_id, self.visitor)
        self.state, self.names, self.code = snapshot.state, dict(snapshot.names), snapshot.state.code

    @property
    def may_publish(self) -> bool:
        return not (self.state and self.visitor) or self.state.person(self.visitor.id) == self.state.owner

    @property
    def seat_names(self) -> dict[int, str | None]:
        seats = self.state.seats if self.state else ()
        return {number: self.names.get(seat.user) for number, seat in enumerate(seats) if seat.user}

    async def _own_room(self, request: Request, id: str) -> int | None:
        """The form carries its room's id, so that a member can still save after the link is replaced."""
        if not (self.visitor and id):
            return None
        async with database_of(request).read() as connection:
            own = await rooms.ids_of_user(connection, self.visitor.id, removed_too=True)
        return next((room for room in own if str(room) == id), None)


@router.get("/games/{id}/new")
async def room_form(id: str, request: Request, room: str = "") -> Response:
    """Any field can be filled in from the address, as in `?preset=…&players=3`."""
    listing, context = game_of(request, id), FormContext(room)
    await context.load(request)
    form = RoomForm(listing, request.query_params, context.state)
    source = await _fill_in_earlier_rules(request, form, context)
    return _page(request, form, context, _objection(form), source=source)


@router.post("/games/{id}/new")
async def send_room_form(id: str, request: Request, room: str = "") -> Response:
    """`do` is the button that was pressed. `check`, `usual` and any refusal draw the form again."""
    listing, context = game_of(request, id), FormContext(room)
    async with request.form() as sent:
        given = {name: text for name, text in sent.items() if isinstance(text, str)}
    form, only_draws = RoomForm(listing, given), given.get("do") in ("check", "usual")
    try:
        await context.load(request, form["room_id"])
        form = RoomForm(listing, given, context.state)
        if form["do"] == "usual":
            form.reset_rules()
        if only_draws:
            return _page(request, form, context, _objection(form))
        return await (_save(request, form, context) if room else _open(request, form))
    except Refused as refused:
        reason, status = refused.reason, STATUSES.get(type(refused), 422)
    except Unavailable:
        reason, status = Msg("room.unsure"), 503
    return _page(request, form, context, reason, 200 if only_draws else status)


@router.post("/parts/presence", status_code=204)
async def stay_present(request: Request, room: str) -> None:
    """A host who is choosing the room's next game has no socket open, so the page calls this instead."""
    await FormContext(room).load(request)


async def _open(request: Request, form: RoomForm) -> Response:
    rules = form.validate()
    user = await ensure_user(request, form["name"])
    bots = form.level if form["do"] == "bots" else None
    return user.redirect(f"/r/{await registry_of(request).create(user.person.id, rules, bots=bots)}")


async def _save(request: Request, form: RoomForm, context: FormContext) -> Response:
    assert context.room_id is not None and context.visitor
    command = Configure(type="configure", **dict(form.validate()))
    if form.needs_warning:
        return _page(request, form, context, _objection(form), 409, unconfirmed=True)
    await registry_of(request).submit(context.room_id, context.visitor, command)
    return RedirectResponse(f"/r/{context.code}", 303)


async def _fill_in_earlier_rules(request: Request, form: RoomForm, context: FormContext) -> Source | None:
    """The room's own rules for this game come first, and then the visitor's last ones."""
    game, state = form.listing.id, context.state
    if context.visitor is None or (state and state.game == game):
        return None
    if state and (saved := state.saved_rules.get(game)):
        players = saved.players if saved.players >= len(state.people) else len(state.seats)
        return "room" if form.fill_in(saved.but(players=players)) else None
    async with database_of(request).read() as connection:
        last = await last_rules.find(connection, context.visitor.id, game)
    if last is None:
        return None
    earlier = SavedRules(players=len(state.seats) if state else last.players, options=last.options)
    return "person" if form.fill_in(earlier) else None


def _objection(form: RoomForm) -> Msg | None:
    """Why saving the form now would be refused."""
    try:
        form.validate()
    except Refused as refused:
        return refused.reason
    return Msg("room.in-play") if form.room and form.room.status == "playing" else None


def _page(
    request: Request,
    form: RoomForm,
    context: FormContext,
    refusal: Msg | None,
    status: int = 200,
    *,
    source: Source | None = None,
    unconfirmed: bool = False,
) -> Response:
    game, language = form.listing.id, language_of(request)
    values = {
        "tile": Tile.of(Found(game), language),
        "form": form,
        "context": context,
        "refusal": refusal,
        "unconfirmed": unconfirmed,
        "source": source,
        "summary": summarise(language, game, form.players, form.options.listed()),
    }
    return render(request, "games/new.html", values, game=game, status=status)
