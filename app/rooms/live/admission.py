"""What a room's model cannot judge, since the site decides it: public tables, and people's blocks."""

from app.core.errors import Forbidden
from app.core.messages import Msg
from app.protocol import commands as c
from app.protocol.internal import Unseat
from app.protocol.state import RoomState
from app.rooms.live.room import Room
from app.rooms.live.services import Services
from app.rooms.model.commands.proposals import SEAT_REQUESTS
from app.store.moderation import blocks


async def check(room: Room, services: Services, user: str, command: c.Command) -> None:
    """Call this before a person's command. Raises `Refused`."""
    state = await room.query(lambda model: model.state)
    if isinstance(command, c.Configure) and command.public and not state.public:
        (await services.policy.read()).must_allow_public_tables()
    if command.type in ("start", "rematch"):
        await unseat_blocked(room, services)
    elif (newcomer := _newcomer(state, user, command)) and newcomer in await _blocked(services, state.owner):
        raise Forbidden(Msg("room.blocked" if newcomer == user else "room.blocked-other"))


async def unseat_blocked(room: Room, services: Services) -> None:
    state = await room.query(lambda model: model.state)
    if {*state.people} - {state.owner} and (blocked := await _blocked(services, state.owner)):
        await room.submit(Unseat(frozenset(blocked)))


async def is_blocked_at(room: Room, services: Services, user: str, seat: int) -> bool:
    holder = await room.query(lambda model: model.state.seats[seat].user)
    return holder is not None and user in await _blocked(services, holder)


def _newcomer(state: RoomState, user: str, command: c.Command) -> str | None:
    """Who would get a seat by this command."""
    match command:
        case c.Sit():
            return user
        case c.Place():
            return command.user
        case c.Propose() if command.what in SEAT_REQUESTS:
            return user
        case c.Vote(agree=True) if state.proposal and state.proposal.what in SEAT_REQUESTS:
            return state.proposal.by
    return None


async def _blocked(services: Services, by: str) -> set[str]:
    async with services.database.read() as connection:
        return await blocks.made_by(connection, by)
