"""Asking a game's plain bot what it would do."""

from random import Random

from app.games import find_game


def choices(game, seat, level="normal", tries=200):
    """What the bot does here, time after time."""
    sight, random = game.observer().sight(seat), Random(0)
    return [find_game(game.id).bot(sight, level, random) for _ in range(tries)]


def ever_chosen(game, seat, level="normal"):
    return set(choices(game, seat, level, tries=20))
