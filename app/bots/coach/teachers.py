"""Which teacher explains a position, and the hint that it gives."""

from random import Random
from typing import Any, NamedTuple

from app.bots import choose_plan, takes_thought
from app.bots.coach import deberts, durak
from app.bots.coach.black_donka import DonkaTeacher
from app.bots.coach.plain import PlainTeacher
from app.bots.coach.teacher import Teacher
from app.bots.experts import expert_for
from app.engine import Level, Msg, Sight
from app.games import find_game


class Hint(NamedTuple):
    move: str | None
    reason: Msg | None = None  # none only where there is no move, or from the easy bot


def teacher_for(sight: Sight[Any]) -> Teacher:
    if len(sight.legal) > 1:
        if sight.game == "deberts":
            return deberts.teacher(sight)
        if sight.game == "black-donka":
            return DonkaTeacher(sight)
        if sight.game == "durak" and expert_for(sight.game, sight.options):
            return durak.teacher(sight)
    return PlainTeacher(sight)


def hint(sight: Sight[Any], level: Level, random: Random, *, playouts: int | None = None) -> Hint:
    """The move of `choose`, and what speaks for it; failing that, how it was chosen."""
    choice = choose_plan(sight, level, random, playouts=playouts)
    if choice is None:
        return Hint(None)
    listing = find_game(sight.game)
    if listing.explain and (text := listing.explain(sight, choice.move)):
        return Hint(choice.move, text)
    if listing.has_cards and (reason := teacher_for(sight).why(choice)):
        return Hint(choice.move, reason.text)
    if level == "easy":
        return Hint(choice.move)
    if not listing.has_cards:
        return Hint(choice.move, Msg("reason.hint.thought"))
    return Hint(
        choice.move, Msg("reason.hint.searched" if takes_thought(sight, level) else "reason.hint.usual")
    )
