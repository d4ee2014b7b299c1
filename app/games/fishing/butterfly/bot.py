"""Choose the capture that leaves most of the other cards able to capture; of those, the largest."""

from collections.abc import Iterator, Sequence
from random import Random

from app.engine import Card, Level, Sight, of_rank, rank
from app.games.fishing.butterfly.rules import ButterflyOptions
from app.games.fishing.values import PLAIN, groups


def choose(sight: Sight[ButterflyOptions], level: Level, random: Random) -> str:
    if level == "easy" or len(sight.legal) == 1:
        return random.choice(sight.legal)
    loose, chosen = sight.cards("table"), sight.cards("chosen")

    def merit(plan: tuple[Card, list[Card]]) -> tuple[int, int]:
        played, group = plan
        left = [card for card in loose if card not in group]
        return sum(any(_catches(card, left)) for card in sight.hand if card != played), len(group)

    if not chosen:
        plans = [(card, group) for card in sight.hand for group in _catches(card, loose)]
        return f"capture {max(plans, key=merit)[0]}"
    played, *added = chosen
    plans = [(played, group) for group in _catches(played, [*added, *loose]) if group[: len(added)] == added]
    return f"add {max(plans, key=merit)[1][len(added)]}"


def _catches(card: Card, loose: Sequence[Card]) -> Iterator[list[Card]]:
    """Every group that the card can capture."""
    if not PLAIN[card]:
        return ([like] for like in of_rank(loose, rank(card)))
    return ([use.card for use in group] for group in groups(PLAIN[card][0], loose, PLAIN))
