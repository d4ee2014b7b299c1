"""Choosing a stone once the opening is over."""

from contextlib import suppress
from random import Random

from app.engine import Level
from app.engine.boards import BLACK, WHITE, Colour, other
from app.engine.thinking import Allowance
from app.games.boards.renju.bots.judgement import point_values
from app.games.boards.renju.bots.search import Attack, OutOfTime
from app.games.boards.renju.bots.threats import Threats
from app.games.boards.renju.grid import Bit, Bits, each
from app.games.boards.renju.position import Position

DEEPEST = 9  # threats in one attack
ATTACK_SHARE = 0.45  # of the expert's time; the rest is for seeing that its move is safe
CANDIDATES = 24
VARIETY = 0.25  # chance adds up to this share to a point's value, so that no game can be learnt by heart
EASY_SEES_FOUR, EASY_SEES_THREE, EASY_CHOICES = 0.85, 0.4, 8


def choose_stone(
    position: Position, colour: Colour, allowed: Bits, level: Level, random: Random, allowance: Allowance
) -> Bit | None:
    """One of the `allowed` points, but never a foul; none where it is best to pass."""
    allowed &= ~sum(position.forbidden(colour))
    if not allowed or _is_dead(position):
        return None
    own, theirs = Threats(position, colour), Threats(position, other(colour))
    ranked = _ranked(position, colour, allowed, random)
    if fives := _among(ranked, own.fives):
        return fives[0]
    if level == "easy":
        return _carelessly(ranked, own, theirs, random)
    if forced := _among(ranked, theirs.fives) or _among(ranked, winning_fours(position, colour)):
        return forced[0]
    if forks := theirs.forks():
        ranked = _among(ranked, theirs.blocks(forks)) or _among(ranked, own.fours) or ranked
    if level == "normal":
        return ranked[0]
    win = _forced_win(position, colour, allowance)
    if win and win & allowed:
        return win
    # A four only puts off the opponent's attack, and would pass for a defence.
    quiet = _among(ranked, ~own.fours) if not forks else ranked
    return _safest(position, colour, (quiet or ranked)[:CANDIDATES], allowance)


def winning_fours(position: Position, colour: Colour) -> Bits:
    """The fours that cannot be blocked: there are two ways to the five, or the one block is a foul."""
    own = Threats(position, colour)
    points = sum(own.forks())
    if position.can_foul(other(colour)):
        for point in each(own.fours & ~points):
            if position.with_stone(colour, point).foul(other(colour), own.completions(point)):
                points |= point
    return points


def _is_dead(position: Position) -> bool:
    """Whether neither colour has room left for a five."""
    return not any(
        spans.none | spans.one | spans.two | spans.three | spans.four
        for colour in (BLACK, WHITE)
        for spans in position.spans(colour)
    )


def _ranked(position: Position, colour: Colour, allowed: Bits, random: Random) -> list[Bit]:
    values, from_centre = point_values(position, colour), position.grid.from_centre
    blurred = {point: (value + 1) * random.uniform(1, 1 + VARIETY) for point, value in values.items()}
    return sorted(each(allowed), key=lambda point: (-blurred.get(point, 0), from_centre(point)))


def _among(ranked: list[Bit], points: Bits) -> list[Bit]:
    return [point for point in ranked if point & points]


def _carelessly(ranked: list[Bit], own: Threats, theirs: Threats, random: Random) -> Bit:
    if (blocks := _among(ranked, theirs.fives)) and random.random() < EASY_SEES_FOUR:
        return blocks[0]
    if random.random() < EASY_SEES_THREE and (urgent := _among(ranked, sum(own.forks() or theirs.forks()))):
        return urgent[0]
    return random.choice(ranked[:EASY_CHOICES])


def _forced_win(position: Position, colour: Colour, allowance: Allowance) -> Bit | None:
    attack = Attack(colour, allowance)
    attack.until = ATTACK_SHARE
    with suppress(OutOfTime):
        if point := attack.by_threats(position, 1) or attack.by_fours(position):
            return point
        for depth in range(2, DEEPEST + 1):
            if point := attack.by_threats(position, depth):
                return point
    return None


def _safest(position: Position, colour: Colour, candidates: list[Bit], allowance: Allowance) -> Bit:
    """The first that leaves the opponent no forced win; failing that, the one whose loss is farthest off."""
    attack, best = Attack(other(colour), allowance), candidates[0]

    def loses(point: Bit, depth: int) -> bool:
        after = position.with_stone(colour, point)
        return bool(attack.by_threats(after, depth) or (depth > 1 and attack.by_fours(after)))

    with suppress(OutOfTime):
        for depth in range(1, DEEPEST + 1):
            while len(candidates) > 1 and loses(candidates[0], depth):
                candidates = candidates[1:]
            if len(candidates) == 1:
                return best if loses(candidates[0], depth) else candidates[0]
            best = candidates[0]
    return candidates[0]
