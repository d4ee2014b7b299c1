"""Scoring an event for a page or the API."""

from app.clubs.model.scoring import Scoreboard, duplicate_points
from app.clubs.model.state import Event
from app.core.slices import in_slices


async def scoreboard(event: Event) -> Scoreboard:
    board = Scoreboard(event)
    async for round in in_slices(event.rounds):
        board.add(round, [deal async for deal in in_slices(duplicate_points(event.plan, round))])
    return board
