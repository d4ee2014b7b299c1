"""The levels at which a seat can be played. Each is given a `Sight`, and nothing else."""

from random import Random
from typing import Any

from app.bots.budget import Budget
from app.bots.experts import expert_for
from app.bots.search import Choice, best_choice
from app.engine import Level, Options, Sight
from app.games import find_game


def levels(game_id: str, options: Options) -> tuple[Level, ...]:
    """What a table with these house rules can offer, the weakest first."""
    return ("easy", "normal", "expert") if expert_for(game_id, options) else ("easy", "normal")


def takes_thought(sight: Sight[Any], level: Level) -> bool:
    """Whether `choose` may search, or is sure to answer at once."""
    has_choice = len(sight.legal) > 1 and sight.seat in sight.turn["waiting"]
    return level == "expert" and has_choice and bool(expert_for(sight.game, sight.options))


def choose(sight: Sight[Any], level: Level, random: Random, *, playouts: int | None = None) -> str | None:
    """The bot's move; none if it has no move, or is not waited for and would rather not make one.

    An expert thinks by the clock, unless it is given a count of `playouts`, which makes it repeatable.
    """
    choice = choose_plan(sight, level, random, playouts=playouts)
    return choice.move if choice else None


def choose_plan(
    sight: Sight[Any], level: Level, random: Random, *, playouts: int | None = None
) -> Choice | None:
    """As `choose`, with what the bot has in mind."""
    if not sight.legal:
        return None
    if level == "expert" and (expert := expert_for(sight.game, sight.options)):
        if sight.seat not in sight.turn["waiting"]:
            return None  # an expert waits for its turn, when it will have seen more
        budget = Budget(playouts)
        if len(sight.legal) > 1 and (decision := expert.decision(sight)):
            return best_choice(decision, random, budget)
    move = find_game(sight.game).bot(sight, "easy" if level == "easy" else "normal", random)
    return Choice(move) if move else None
