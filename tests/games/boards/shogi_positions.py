"""Shogi positions written piece by piece, and moves in USI."""

from collections import Counter
from random import Random

from app.games.boards.shogi.notation import from_usi
from app.games.boards.shogi.position import Position
from app.texts import Reader
from tests.kit import start

# Black's king has entered with ten pieces, worth 18 points.
ENTERED = "bK5b b+R9a bB8a bG7a bG6a bS4a bS3a b+P2a b+P1a bP9c bP8c wK5i"


def sfen(pieces, hands="", to_move="b"):
    """From "bK5i wK5a b+P5c" and "bG bP bP wR"."""
    held = {colour: Counter(each[1] for each in hands.split() if each[0] == colour) for colour in "bw"}
    return Position({each[-2:]: each[:-2] for each in pieces.split()}, held, to_move).sfen()


def setting(pieces, hands="", to_move="b"):
    return start("shogi", 2, position=sfen(pieces, hands, to_move))


def after(moves, game=None):
    game = game or start("shogi", 2)
    for move in moves.split():
        game.apply(game.waiting()[0], from_usi(move))
    return game


def moves_of(game):
    return [move for moves in game.legal().values() for move in moves]


def random_game(seed, longest=512, **options):
    """Yields the game before each move."""
    game, random = start("shogi", 2, **options), Random(seed)
    while not game.over and game.number < longest:
        yield game
        game.apply(game.waiting()[0], random.choice(moves_of(game)))


def in_english(message):
    return Reader("en", "shogi").read(message)
