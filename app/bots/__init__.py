"""The levels at which a seat can be played. Each is given a `Sight`, and nothing else."""

from random import Random
from typing import Any

from app.bots.budget import BOARD_SECONDS, Budget
from app.bots.experts import expert_for
from app.bots.search import Choice, best_choice
from app.engine import Level, Options, Sight
from app.engine.thinking import Thinker
from app.games import find_game


def levels(game_id: str, options: Options) -> tuple[Level, ...]:
    """What a table with these house rules can offer, the weakest first."""
    bot = find_game(game_id).bot
    has_expert = bot.has_expert if isinstance(bot, Thinker) else expert_for(game_id, options)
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
