"""The levels at which a seat can be played. Each is given a `Sight`, and nothing else."""

from random import Random
from typing import Any

from app.bots.budget import BOARD_SECONDS, USUAL_PLAYOUTS, Budget
from app.bots.engines import Task, command_for, engine_move
from app.bots.experts import expert_for
from app.bots.search import Choice, best_choice
from app.engine import Level, Options, Sight
from app.engine.thinking import Thinker
from app.games import find_game

FEWEST_FOR_AN_ENGINE = 100  # playouts; a smaller count asks for an answer at once


def levels(game_id: str, options: Options) -> tuple[Level, ...]:
    """What a table with these house rules can offer, the weakest first."""
    bot = find_game(game_id).bot
    has_expert = _has_expert(bot, options) if isinstance(bot, Thinker) else expert_for(game_id, options)
    return ("easy", "normal", "expert") if has_expert else ("easy", "normal")


def always_thinks(sight: Sight[Any]) -> bool:
    """Whether the game has no bot that answers at once."""
    return isinstance(find_game(sight.game).bot, Thinker)


def takes_thought(sight: Sight[Any], level: Level) -> bool:
    """Whether `choose` may search, or is sure to answer at once."""
    if always_thinks(sight):
        return bool(sight.legal)
    has_choice = len(sight.legal) > 1 and sight.seat in sight.turn["waiting"]
    return level == "expert" and has_choice and bool(expert_for(sight.game, sight.options))


def choose(
    sight: Sight[Any], level: Level, random: Random, *, playouts: int | None = None, share: float = 1
) -> str | None:
    """The bot's move; none if it has no move, or is not waited for and would rather not make one.

    An expert thinks by the clock, unless it is given a count of `playouts`, which makes it repeatable.
    A `Thinker` has this `share` of its usual time.
    """
    choice = choose_plan(sight, level, random, playouts=playouts, share=share)
    return choice.move if choice else None


def choose_plan(
    sight: Sight[Any], level: Level, random: Random, *, playouts: int | None = None, share: float = 1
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
    bot = find_game(sight.game).bot
    if isinstance(bot, Thinker):
        if level == "expert" and (move := _ask_engine(bot, sight, random, playouts, share)):
            return Choice(move)
        level = "normal" if level == "expert" and not bot.has_expert else level
        move = bot.think(sight, level, random, Budget(playouts, BOARD_SECONDS * share))
    else:
        move = bot(sight, "easy" if level == "easy" else "normal", random)
    return Choice(move) if move else None


def settle(sight: Sight[Any], random: Random) -> list[str]:
    """The moves that would bring a negotiation to a fair settlement."""
    bot = find_game(sight.game).bot
    if not isinstance(bot, Thinker) or not bot.settle:
        return []
    return bot.settle(sight, random, Budget(seconds=BOARD_SECONDS))


def _has_expert(bot: Thinker, options: Options) -> bool:
    return bot.has_expert or bool(bot.engine and bot.engine.plays(options) and command_for(bot.engine))


def _ask_engine(
    bot: Thinker, sight: Sight[Any], random: Random, playouts: int | None, share: float
) -> str | None:
    if not bot.engine or (playouts is not None and playouts < FEWEST_FOR_AN_ENGINE):
        return None
    effort = share if playouts is None else playouts / USUAL_PLAYOUTS
    return engine_move(bot.engine, sight, Task(effort, playouts is not None, random.randrange(1, 2**31)))
