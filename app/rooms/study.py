"""A line of play that is tried out in a replay. Nothing is stored, so each request brings it whole."""

from typing import Any

from pydantic import BaseModel, Field, StrictInt, StrictStr

from app.core.messages import Msg, Refused
from app.engine.audience import REPLAY
from app.engine.game import Game, Json
from app.engine.records.record import Record
from app.engine.records.referee import play_through
from app.games import find_game
from app.protocol.commands import HouseRules
from app.protocol.state import Prelude, Stacked
from app.rooms.redeal import Redeal

MOST_MOVES = 1500


class Line(BaseModel):
    game: StrictStr
    options: dict[str, Any] = {}
    dealer: StrictInt = 0
    moves: list[tuple[StrictInt, StrictStr]] = Field([], max_length=MOST_MOVES, fail_fast=True)


class Position(BaseModel):
    events: list[Json]  # of the line's last move
    seat: int | None  # that is to move
    turn: Json
    why: Json | None = None


def position_after(line: Line, tried: str | None = None) -> Position:
    """With what the mover `tried`, it also says why that is no move. It is for a worker process."""
    game, events, _ = _played(line)
    seat = None if game.over else game.waiting()[0]
    why = game.why_not(seat or 0, tried) if tried else None
    return Position(events=events, seat=seat, turn=game.turn_view(REPLAY if seat is None else seat), why=why)


def play_on(line: Line) -> Redeal:
    """The start of a match that goes on from the line's end. It is for a worker process."""
    game, _, moves = _played(line)
    if game.over:
        raise Refused(Msg("study.over"))
    rules = HouseRules(game=game.id, players=game.players, options=game.options.listed())
    return Redeal(rules, Stacked(dealer=line.dealer, decks=(), prelude=Prelude(tuple(moves), None, False)))


def _played(line: Line) -> tuple[Game, list[Json], list[tuple[int, str]]]:
    """The game, the events of its last move, and its moves in the notation."""
    listing = find_game(line.game)
    if listing.has_cards:
        raise Refused(Msg("study.cards"))
    record = Record(players=listing.usual_players, **line.model_dump())
    game, last = listing.set_up(record), list[Json]()
    for events in play_through(game, record):
        last = game.replay_view(events)
    return game, last, [(seat, game.tidy_move(move)) for seat, move in record.moves]
