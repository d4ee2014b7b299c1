"""Renju positions for tests, and the fouls as the rules word them, one point at a time."""

from app.games.boards.renju.grid import grid_of
from app.games.boards.renju.position import Position
from tests.kit import start

DIRECTIONS = ((1, 0), (0, 1), (1, 1), (1, -1))


def table(black="", white="", to_move="black", **options):
    """Seat 0 is Black."""
    return start("renju", 2, position=f"black {black}; white {white}; {to_move} to move", **options)


def moved(game, moves):
    """Each of "h8, swap, suggest j9" is made by the seat that is waited for. A point alone is a stone."""
    for move in map(str.strip, moves.split(",")):
        game.apply(*game.waiting(), f"place {move}" if move in game.grid.bit else move)
    return game


def signs(game):
    return game.view(0)["signs"]


def name(x, y):
    return f"{chr(ord('a') + x)}{y + 1}"


def scattered(random, size=15):
    """A patch of mostly black stones, as cells by (x, y), and as a position. It may touch any edge."""
    side, blacks, whites = random.randint(6, size), random.uniform(0.15, 0.5), random.uniform(0, 0.15)
    left, bottom = random.randint(0, size - side), random.randint(0, size - side)
    cells = {(x, y): "." for x in range(size) for y in range(size)}
    for x in range(left, left + side):
        for y in range(bottom, bottom + side):
            [cells[x, y]] = random.choices("bw.", (blacks, whites, 1 - blacks - whites))
    grid = grid_of(size)
    black, white = (grid.bits(name(*at) for at in cells if cells[at] == colour) for colour in "bw")
    return cells, Position(grid, "renju", black, white)


def run(cells, at, direction):
    """The unbroken black stones through a point, in order."""
    (x, y), (dx, dy) = at, direction
    while cells.get((x - dx, y - dy)) == "b":
        x, y = x - dx, y - dy
    stones = []
    while cells.get((x, y)) == "b":
        stones.append((x, y))
        x, y = x + dx, y + dy
    return stones


def additions(cells, at, direction, length):
    """Each point whose stone would bring the run through `at` to this length. It stands meanwhile."""
    for distance in range(1 - length, length):
        point = at[0] + distance * direction[0], at[1] + distance * direction[1]
        if cells.get(point) == ".":
            cells[point] = "b"
            if len(stones := run(cells, at, direction)) == length and point in stones:
                yield point
            cells[point] = "."


def is_straight_four(cells, at, direction):
    return len(run(cells, at, direction)) == 4 and len(list(additions(cells, at, direction, 5))) == 2


def verdict(cells, at, depth=99):
    """Of the black stone at a point: `five`, a foul or none. At `depth` 0 every seeming three counts."""
    lengths = [len(run(cells, at, direction)) for direction in DIRECTIONS]
    if 5 in lengths:
        return "five"
    if max(lengths) > 5:
        return "overline"
    fours = sum(
        len(list(additions(cells, at, direction, 5))) - is_straight_four(cells, at, direction)
        for direction in DIRECTIONS
    )
    if fours > 1:
        return "double-four"

    def ways(direction, *, lawful):
        return [
            point
            for point in additions(cells, at, direction, 4)
            if is_straight_four(cells, at, direction) and not (lawful and verdict(cells, point, depth - 1))
        ]

    threes = [direction for direction in DIRECTIONS if ways(direction, lawful=False)]
    if len(threes) > 1 and depth:
        threes = [direction for direction in threes if ways(direction, lawful=True)]
    return "double-three" if len(threes) > 1 else None


def foul_by_the_book(cells, at, depth=99):
    found = verdict(cells | {at: "b"}, at, depth)
    return None if found == "five" else found
