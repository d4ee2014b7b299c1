"""Forced wins: every stone of the attacker's is a four or a three, so that the defences can all be tried."""

from app.engine.boards import Colour, other
from app.engine.thinking import Allowance
from app.games.boards.renju.bots.threats import Threats
from app.games.boards.renju.grid import Bit, Bits, each
from app.games.boards.renju.position import Position

STEPS_PER_POSITION = 6
LONGEST_FOURS = 16


class OutOfTime(Exception):
    pass


class Attack:
    """One colour's search. A win that it reports is forced, but it does not try every order of threes."""

    def __init__(self, colour: Colour, allowance: Allowance) -> None:
        self.until = 1.0  # the share of the allowance at which it raises `OutOfTime`
        self._attacker, self._defender = colour, other(colour)
        self._allowance = allowance
        self._wins: dict[tuple[Bits, Bits], tuple[Bit, int]] = {}  # with the depth that it took
        self._failures: dict[tuple[Bits, Bits, bool], int] = {}

    def by_fours(self, position: Position) -> Bit | None:
        """The first stone of a win by fours alone, or of one already found. The attacker is to move."""
        return self._win(position, LONGEST_FOURS, None)

    def by_threats(self, position: Position, depth: int) -> Bit | None:
        """The first stone of a win that has a straight four after `depth` fours and threes at most."""
        return self._win(position, depth, position.empty)

    def _win(self, position: Position, depth: int, focus: Bits | None) -> Bit | None:
        """Only threats within `focus` are tried; without one, every four and no three."""
        stones = position.black, position.white
        if (known := self._wins.get(stones)) and known[1] <= depth:
            return known[0]
        if self._failures.get((*stones, focus is None), -1) >= depth:
            return None
        if point := self._search(position, depth, focus):
            self._wins[stones] = point, depth
        else:
            self._failures[*stones, focus is None] = depth
        return point

    def _search(self, position: Position, depth: int, focus: Bits | None) -> Bit | None:
        self._spend()
        own, theirs = Threats(position, self._attacker), Threats(position, self._defender)
        if own.fives:
            return next(each(own.fives))
        if theirs.fives:
            block = theirs.fives
            if block.bit_count() > 1 or position.foul(self._attacker, block):
                return None
            return block if self._holds(position.with_stone(self._attacker, block), depth, focus) else None
        if forks := own.forks():
            return forks[0]
        if depth <= 0:
            return None
        for point in self._threats(own, theirs, depth, focus):
            if position.foul(self._attacker, point):
                continue
            after = position.with_stone(self._attacker, point)
            lines = None if focus is None else self._refocus(position, focus, point)
            if point & own.fours:
                wins = self._four_wins(after, own.completions(point), depth - 1, lines)
            else:
                wins = self._holds(after, depth - 1, lines)
            if wins:
                return point
        return None

    def _threats(self, own: Threats, theirs: Threats, depth: int, focus: Bits | None) -> list[Bit]:
        """The likeliest first. The last of a win must be two threats at once, or a four aimed at a foul."""
        if focus is None:
            return list(each(own.fours))
        threes, two_threes = own.threes()
        if forks := theirs.forks():
            return [*each(own.fours & focus), *each(threes & ~own.fours & theirs.blocks(forks))]
        doubles = two_threes | threes & own.fours
        lone_threes = threes & ~doubles & focus if depth > 1 else 0
        return [*each(doubles), *each(own.fours & ~doubles & focus), *each(lone_threes)]

    def _refocus(self, position: Position, focus: Bits, point: Bit) -> Bits:
        """After its first stone, an attack goes on along the lines of its own stones."""
        across, down, falling, rising = position.grid.rays[point]
        lines = across | down | falling | rising
        return lines if focus == position.empty else lines | focus

    def _four_wins(self, position: Position, block: Bit, depth: int, focus: Bits | None) -> bool:
        if position.foul(self._defender, block):
            return True
        return bool(self._win(position.with_stone(self._defender, block), depth, focus))

    def _holds(self, position: Position, depth: int, focus: Bits | None) -> bool:
        """Whether the attack wins against every reply. The defender is to move, and has no five to make."""
        self._spend()
        own = Threats(position, self._attacker)
        if own.fives:
            return own.fives.bit_count() > 1 or self._four_wins(position, own.fives, depth, focus)
        if focus is None or not (forks := own.forks()):
            return False
        blocks, counters = own.blocks(forks), Threats(position, self._defender).fours
        return all(
            position.foul(self._defender, reply)
            or self._win(position.with_stone(self._defender, reply), depth, focus)
            for reply in (*each(blocks), *each(counters & ~blocks))
        )

    def _spend(self) -> None:
        self._allowance.steps += STEPS_PER_POSITION
        if self._allowance.used() >= self.until:
            raise OutOfTime
