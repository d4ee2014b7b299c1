"""Start the run that leaves the hand in the fewest runs, and of those the one that sheds the most cards."""

from collections import Counter
from random import Random

from app.engine import Card, Level, Sight, rank
from app.games.matching.domino.rules import DOWN, UP, Blocked, DominoOptions, holds_three
from app.games.parts.ranks import step, tally


def choose(sight: Sight[DominoOptions], level: Level, random: Random) -> str:
    cards = sight.args("play")
    if level == "easy" or len({rank(card) for card in cards}) < 2:
        return random.choice(sight.legal)
    held, top = tally(sight.hand), rank(sight.cards("pile")[-1])
    left_after = _after_threes if sight.options.run == "three" else _after_run

    def trouble(card: Card) -> tuple[int, int]:
        if sight.fact(Blocked):
            hands = [left_after(held - Counter(rank(card)), rank(card), way) for way in (DOWN, UP)]
        else:
            hands = [left_after(held, top, UP if rank(card) == step(top) else DOWN)]
        return min((_runs(hand), hand.total()) for hand in hands)

    return f"play {min(cards, key=trouble)}"


def _runs(held: Counter[str]) -> int:
    """How many runs it takes to lay the hand down."""
    return sum(max(0, count - held[step(each, DOWN)]) for each, count in held.items())


def _after_run(held: Counter[str], top: str, way: int) -> Counter[str]:
    following = step(top, way)
    return _after_run(held - Counter(following), following, way) if following in held else held


def _after_threes(held: Counter[str], top: str, way: int) -> Counter[str]:
    if not holds_three(held, top, way):
        return held
    three = [step(top, way * steps) for steps in (1, 2, 3)]
    hands = [_after_threes(held - Counter(three), three[-1], turn) for turn in (DOWN, UP)]
    return min(hands, key=Counter.total)
