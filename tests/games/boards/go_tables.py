"""Go positions from pictures, and GNU Go as a second opinion."""

import subprocess
from contextlib import contextmanager

from app.games.boards.go.grid import COLUMNS
from app.texts import Reader
from tests.kit import start
from tests.support.processes import program


def points_of(picture, signs):
    """A picture is the lower left of the board, with `X` black and `O` white; a dead stone is small."""
    rows = reversed(picture.strip().splitlines())
    cells = ((x, y, sign) for y, row in enumerate(rows) for x, sign in enumerate(row.split()))
    return {f"{COLUMNS[x]}{y + 1}" for x, y, sign in cells if sign in signs}


def pictured(picture, to_move="black", **options):
    black, white = (" ".join(sorted(points_of(picture, signs))) for signs in ("Xx", "Oo"))
    return start("go", 2, position=f"black {black}; white {white}; {to_move} to move", **options)


def place(game, points):
    """Stones and passes, each by whoever is to move."""
    for point in points.split():
        game.apply(game.waiting()[0], point if point == "pass" else f"place {point}")
    return game


def stones(game, colour):
    return {point for point, own in game.view(0)["pieces"].items() if own == colour}


def signs(game, name):
    return set(game.view(0)["signs"].get(name, ()))


def english(message):
    return Reader("en", "go").read(message)


def labels(game, colour):
    return [english(label["text"]) for label in game.view(0)["labels"] if label["colour"] == colour]


@contextmanager
def gnu_go(*flags):
    """Yields a function from a GTP command to the words of its answer."""
    command = [program("gnugo"), "--mode", "gtp", *flags]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as process:

        def ask(line):
            print(line, file=process.stdin, flush=True)
            status, *words = " ".join(iter(lambda: process.stdout.readline().strip(), "")).lower().split()
            assert status == "=", (line, words)
            return words

        yield ask
