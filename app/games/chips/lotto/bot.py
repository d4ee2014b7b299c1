"""Cover what is called, with a lapse now and then."""

from random import Random

from app.engine import Level, Sight
from app.games.chips.lotto.rules import NEVER_CALLED, LottoOptions


def choose(sight: Sight[LottoOptions], level: Level, random: Random) -> str | None:
    if call := sight.cards("call"):
        return f"cover {call[0]}" if call[0] in sight.hand and not _misses(sight, level) else None
    if not sight.count("last-three"):
        return "buy"
    called = {card for event in sight.moved("call") for card in event["cards"]}
    # The easy bot forgets which of its open tickets it missed.
    hopes = [card for card in sight.hand if level == "easy" or card not in called]
    return "buy" if len(hopes) >= NEVER_CALLED else "pass"


def _misses(sight: Sight[LottoOptions], level: Level) -> bool:
    """Whether the bot overlooks this call. Seeded by the call, so asking again gives the same answer."""
    lapse = Random(f"{sight.seat} {sight.cards('call')} {sight.count('called')}")
    return lapse.random() < (1 / 5 if level == "easy" else 1 / 20)
