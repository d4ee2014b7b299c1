"""Questions that a room answers without changing."""

from dataclasses import replace
from typing import Any, NamedTuple, TypeAlias

from app.core.messages import Msg, Refused
from app.engine import Level, Sight
from app.engine.audience import WATCHER
from app.engine.game import Moment
from app.engine.thinking import Thinker
from app.games import find_game
from app.protocol.frames import NudgeFrame
from app.protocol.state import Pace
from app.protocol.writes import Notify
from app.rooms.model import deadlines, notices
from app.rooms.model.commands import playing
from app.rooms.model.commands.context import CommandContext
from app.rooms.model.model import RoomModel
from app.rooms.model.permissions import must_allow_hint

TurnKey: TypeAlias = tuple[int, int, int, bool]  # stays the same for as long as a seat's turn and its pace do


class BotTurn(NamedTuple):
    """A bot that is to look for a move, and the public facts that its pause depends on."""

    seat: int
    level: Level
    ready_at: float
    pace: Pace
    moment: Moment | None
    again: bool  # it goes on with its own turn
    is_late: bool  # it moves for somebody who has run out of time
    is_skipped: bool = False
    searches: bool = False
    is_answer: bool = False  # one of several that the table takes at once, most of them passes


class BotView(NamedTuple):
    sight: Sight[Any]
    level: Level
    seen: int
    is_repeatable: bool = False


def bot_turns(model: RoomModel) -> dict[TurnKey, BotTurn]:
    state, match = model.state, model.match
    if not match:
        return {}
    return {
        (seat, match.moved_at.get(seat, 0), match.fresh_from, state.skipping): BotTurn(
            seat,
            state.seats[seat].bot or "normal",
            match.ready_at,
            state.pace,
            match.game.moment,
            again=match.moved_at.get(seat) == match.changed_at,
            is_late=seat in state.timed_out,
            is_skipped=state.skipping,
            searches=state.seats[seat].bot == "expert" or isinstance(find_game(state.game).bot, Thinker),
            is_answer="answering" in match.turns[WATCHER],
        )
        for seat in (playing.bot_seats(model) if deadlines.is_ticking(model) else ())
    }


def bot_view(model: RoomModel, seat: int) -> BotView | None:
    """A stand-in is offered no move that the seat's owner would have been asked to confirm."""
    match, holder = model.match, model.state.seats[seat : seat + 1]
    if not match or seat not in playing.bot_seats(model):
        return None
    sight = match.observer.sight(seat)
    if holder[0].user and (safe := [move for move in sight.legal if not match.game.is_gamble(move)]):
        sight = replace(sight, turn=sight.turn | {"legal": safe})
    level = holder[0].bot or "normal"
    # Without its pauses an expert would take a worker away from the tables at which people play.
    level = "normal" if level == "expert" and model.state.skipping else level
    return BotView(sight, level, model.seq, is_repeatable=model.state.daily is not None)


def hint_sight(context: CommandContext) -> Sight[Any]:
    must_allow_hint(context)
    seat, match = context.own_seat(), context.match_in_play()
    if context.state.summary or seat not in match.game.legal():
        raise Refused(Msg("refusal.not-your-turn"))
    return match.observer.sight(seat)


def negotiation_sight(context: CommandContext) -> Sight[Any]:
    seat, match = context.playing_seat(), context.match_in_play()
    if match.game.negotiation is None:
        raise Refused(Msg("refusal.not-now"))
    return match.observer.sight(seat)


def why_not(context: CommandContext, card: str) -> Msg:
    seat = context.own_seat()
    game = context.match_in_play().game
    return Msg("room.summary") if context.state.summary else game.why_not(seat, card)


def nudge(context: CommandContext, seat: int) -> tuple[NudgeFrame, Notify]:
    own, game, summary = context.own_seat(), context.match_in_play().game, context.state.summary
    if seat not in (summary.seats if summary else game.waiting()) or seat == own:
        raise Refused(Msg("room.not-waited-for"))
    users = [context.state.seats[seat].user]
    return NudgeFrame(seat, own), notices.notify(context.state, users, "nudge", context.now, context.user)
