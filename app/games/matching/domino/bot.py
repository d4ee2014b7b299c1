"""Start the run that sheds the most cards."""

from collections import Counter
from random import Random

from app.engine import Card, Level, Sight, rank
from app.games.matching.domino.rules import DOWN, UP, DominoOptions, holds_three
from app.games.parts.ranks import step, tally


def choose(sight: Sight[DominoOptions], level: Level, random: Random) -> str:
    cards = sight.args("play")
    if level == "easy" or len({rank(card) for card in cards}) < 2:
        return random.choice(sight.legal)
    held, top = tally(sight.hand), rank(sight.cards("pile")[-1])
    follow = _threes if sight.options.run == "three" else _run

    def shed(card: Card) -> int:
        if sight.mark("block"):
            return max(follow(held - Counter(rank(card)), rank(card), way) for way in (DOWN, UP))
        return follow(held, top, UP if rank(card) == step(top) else DOWN)

    return f"play {max(cards, key=shed)}"


def _run(held: Counter[str], top: str, way: int) -> int:
    following = step(top, way)
    return 1 + _run(held - Counter(following), following, way) if following in held else 0


def _threes(held: Counter[str], top: str, way: int) -> int:
    if not holds_three(held, top, way):
        return 0
    three = [step(top, way * steps) for steps in (1, 2, 3)]
    return 3 + max(_threes(held - Counter(three), three[-1], turn) for turn in (DOWN, UP))
