"""Plays a new match's prelude in slices, ahead of the step that needs it."""

from msgspec import convert

from app.core.slices import in_slices
from app.protocol.entries import Entry
from app.protocol.state import RoomState
from app.rooms.model.rehearsal import Rehearsal


async def rehearse(state: RoomState, *, keeps_deals: bool = True) -> Rehearsal | None:
    """None if there is no prelude, or if the rules fail: the step then meets the same fault itself."""
    if not state.match or not state.match.prelude:
        return None
    try:
        rehearsal = Rehearsal(state, state.match, keeps_deals=keeps_deals)
        async for _ in in_slices(rehearsal.steps()):
            pass
    except Exception:
        return None
    return rehearsal


async def rehearse_stored(entry: Entry) -> Rehearsal | None:
    return await rehearse(convert(entry.set, RoomState), keeps_deals=False) if entry.type == "start" else None
