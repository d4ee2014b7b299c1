"""Make the capture worth most; else build; else trail what is least use to the others."""

from collections.abc import Iterable, Sequence
from itertools import islice
from random import Random

from app.engine import Card, Level, Sight, of_rank, rank, suit
from app.engine.cards.sight import seat_of
from app.games.fishing.casino.options import CasinoOptions
from app.games.fishing.casino.rules import Adding, Sweeps
from app.games.fishing.casino.score import card_items, score_side
from app.games.fishing.values import Use, groups, uses

# On a table of more cards than this, the first group found is taken and no others are weighed.
CROWDED = 9


def choose(sight: Sight[CasinoOptions], level: Level, random: Random) -> str:
    if sight.count("chosen"):
        return _next_step(sight)
    if "claim" in sight.legal and _claim_is_certain(sight):
        return "claim"
    if captures := sight.args("capture"):
        if level == "easy":
            return f"capture {random.choice(captures)}"
        return f"capture {max(captures, key=lambda words: _worth(_captured_by(words, sight), sight))}"
    # A build's owner can always capture, so trailing is legal here.
    if level == "easy":
        return f"trail {random.choice(sight.args('trail'))}"
    builds = [step for step in sight.legal if step.startswith(("raise", "build"))]
    if builds:
        return max(builds, key=lambda step: (step.startswith("raise"), int(step.split()[2])))
    values = sight.options.card_values()
    return f"trail {min(sight.hand, key=lambda card: (_worth([card], sight)[0], values[card]))}"


def _worth(cards: Sequence[Card], sight: Sight[CasinoOptions]) -> tuple[int, int, int]:
    points = sum(item.points or 0 for item in card_items(cards, sight.options))
    on_table = [*sight.cards("table"), *sight.cards("builds")]
    sweep = sight.options.sweeps and bool(on_table) and set(on_table) <= set(cards)
    return points + sweep, sum(suit(card) == "S" for card in cards), len(cards)


def _best_first(cards: Iterable[Card], sight: Sight[CasinoOptions]) -> list[Card]:
    return sorted(cards, key=lambda card: _worth([card], sight), reverse=True)


def _haul(need: int, value: int, loose: Sequence[Card], sight: Sight[CasinoOptions]) -> list[Use]:
    """The best cards to add: a group for `need`, and then further groups for `value`."""
    hauls = []
    for group in islice(groups(need, loose, sight.options.card_values()), 1 if len(loose) > CROWDED else 4):
        used = {use.card for use in group}
        hauls.append([*group, *_haul(value, value, [card for card in loose if card not in used], sight)])
    return max(hauls, key=lambda haul: _worth([use.card for use in haul], sight), default=[])


def _captured_by(words: str, sight: Sight[CasinoOptions]) -> list[Card]:
    card, *high = words.split()
    loose = _best_first(sight.cards("table"), sight)
    counted = uses([card], sight.options.card_values())
    if not counted:
        return [card, of_rank(loose, rank(card))[0]]
    value, heaps = counted[len(high)].value, sight.zone("builds")
    built = [own for own, slot in zip(heaps["cards"], heaps.get("slots", ()), strict=True) if slot == value]
    return [card, *built, *(use.card for use in _haul(value, value, loose, sight))]


def _next_step(sight: Sight[CasinoOptions]) -> str:
    if not sight.args("add"):
        return "done"
    aim = sight.fact(Adding)
    if aim is None:
        return f"add {_best_first(sight.args('add'), sight)[0]}"
    return _haul(aim.need, aim.value, _best_first(sight.cards("table"), sight), sight)[0].step("add")


def _claim_is_certain(sight: Sight[CasinoOptions]) -> bool:
    side = next(side for side in sight.options.sides(sight.players) if sight.seat in side)
    pile = [
        card
        for event in sight.moved("last-capture")
        if seat_of(event["to"]) in side
        for card in event["cards"]
    ]
    sweeps = sum(sight.require(Sweeps).by_seat[seat] for seat in side)
    total: int = sight.table["totals"][sight.seat]
    return total + score_side(pile, sweeps, sight.options).score >= sight.options.target
