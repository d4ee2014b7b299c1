"""The card that a turn begins with, and the builds that its player then has to cover."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from app.engine import Card
from app.games.fishing.values import Values, can_meet, uses


class Build(NamedTuple):
    owner: int
    single: bool


class Opening(NamedTuple):
    step: str
    card: Card
    owned: frozenset[int]  # the values of the seat's builds after the turn


def openings(
    hand: Sequence[Card], loose: Sequence[Card], builds: Mapping[int, Build], seat: int, values: Values
) -> Iterator[Opening]:
    """The first steps that the table allows to the cards with a value, before cover is asked for."""
    owned = frozenset(value for value, build in builds.items() if build.owner == seat)
    held = sorted({use.value for use in uses(hand, values)})
    for use in uses(hand, values):
        card, own = use.card, use.value
        if own in builds or can_meet(own, loose, values):
            yield Opening(use.step("capture"), card, owned - {own})
            yield Opening(use.step("build", own), card, owned | {own})
        for value in held:
            if value > own and can_meet(value - own, loose, values):
                yield Opening(use.step("build", value), card, owned | {value})
        for value, build in builds.items():
            if build.single and not use.high:
                yield Opening(use.step("raise", value), card, (owned - {value}) | {value + own})


def covers(cards: Sequence[Card], owned: frozenset[int], values: Values) -> bool:
    """Whether there is a different card for each build."""
    if not owned:
        return True
    value = min(owned)
    return any(
        covers([other for other in cards if other != card], owned - {value}, values)
        for card in cards
        if value in values[card]
    )
