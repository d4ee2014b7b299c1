"""Lead aces, fight only for rich tricks, and put aces and tens only on its own side's."""

from random import Random

from app.engine import Card, Level, Sight, deck, rank
from app.games.parts.trumps import trump_of
from app.games.tricks.goat.rules import GoatOptions, points, ranking_with
from app.games.tricks.reading import Reading
from app.games.tricks.tactics import careless

RICH = 10


def choose(sight: Sight[GoatOptions], level: Level, random: Random) -> str:
    turn = Reading(sight, level, ranking_with(trump_of(sight)), deck(32))
    modest = [card for card in turn.cards if _worth(card) < RICH]
    if modest and careless(level, random):
        return f"play {random.choice(modest)}"
    return f"play {_follow(turn) if turn.trick else _lead(turn)}"


def _worth(card: Card) -> int:
    return points([card])


def _emptiest(turn: Reading) -> Card:
    return min(turn.cards, key=lambda card: _worth(card) + 5 * turn.ranking.is_trump(card))


def _lead(turn: Reading) -> Card:
    aces = [card for card in turn.ranking.plain(turn.cards) if rank(card) == "A"]
    return aces[0] if aces else _emptiest(turn)


def _follow(turn: Reading) -> Card:
    if turn.partner_heads() and turn.holds(turn.ranking.best_of(turn.trick)):
        return max(turn.cards, key=lambda card: _worth(card) - 5 * turn.ranking.is_trump(card))
    at_stake = points(turn.trick)
    if sure := turn.sure(turn.taking):
        richest = max(sure, key=_worth)
        if at_stake + _worth(richest) >= RICH or not turn.ranking.is_trump(richest):
            return richest
    if at_stake >= RICH and turn.taking and not turn.partner_heads():
        return min(turn.taking, key=lambda card: _worth(card) >= RICH)
    return _emptiest(turn)
