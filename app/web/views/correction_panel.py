"""The part of a match's page where its players correct its totals."""

from typing import Any, NamedTuple

from sqlalchemy import Row
from sqlalchemy.ext.asyncio import AsyncConnection

from app.pads import corrections
from app.store.matches.corrections import latest


class CorrectionPanel(NamedTuple):
    last: Row[Any] | None
    own_seats: list[int]
    awaited: list[int]  # the seats that have yet to agree to an open correction
    result: dict[str, Any]  # the `totals` and `winners` if they do


async def correction_panel(
    connection: AsyncConnection, match: Row[Any], user: str | None
) -> CorrectionPanel | None:
    """None for a reader who has no say."""
    voters = {} if corrections.objection(match) else await corrections.voters(connection, match)
    if not (own := [seat for seat, voter in voters.items() if voter == user]):
        return None
    last = await latest(connection, match.id)
    if last is None or last.status != "open":
        return CorrectionPanel(last, own, [], {})
    awaited = [seat for seat in voters if seat not in last.agreed]
    return CorrectionPanel(last, own, awaited, corrections.result_after(match, last.scores))
