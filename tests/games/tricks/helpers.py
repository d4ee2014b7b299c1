"""Playing tricks out, and reading the table as a player does."""

from random import Random

from app.games import find_game
from app.texts import Reader


def whole_suit(suit, ranks="6789TJQKA"):
    return " ".join(rank + suit for rank in ranks)


def plays(cards):
    return {f"play {card}" for card in cards.split()}


def play_cards(game, count):
    """Play the first legal card so many times, for positions in which the choice makes no difference."""
    for _ in range(count):
        game.apply(game.turn, next(move for move in game.legal()[game.turn] if move.startswith("play")))
    return game


def play_out(game):
    deal = game.deals
    while game.deals == deal and not game.over:
        play_cards(game, 1)
    return game


def scores(game):
    return [row["scores"] for row in game.sheet]


def english(game, message):
    return Reader("en", game.id, "ABCDEF").read(message)


def prompt(game, seat):
    return english(game, game.turn_view(seat)["prompt"])


def marks(game, seat=None, *, viewer=0):
    """The marks at a seat, or else on the table."""
    standing = game.view(viewer)["marks"]
    return [english(game, mark["text"]) for mark in standing if mark.get("seat") == seat]


def calls(game, viewer=0):
    """What has been said at the seats in this deal, with any cards shown."""
    log = [line for line in game.view(viewer)["log"] if "seat" in line]
    return [(line["seat"], english(game, line["text"]), *line.get("cards", ())) for line in log]


def items(game, seat):
    """The lines of a seat's cell in the last row. One that is struck out ends in a dash."""
    lines = game.sheet[-1]["cells"][seat]["items"]
    return [(english(game, line["text"]), line["points"], *"-" * line["struck"]) for line in lines]


def pencilled(game, seat):
    return [english(game, mark) for mark in game.sheet[-1]["cells"][seat]["marks"]]


def notes(game):
    return [english(game, note) for note in game.sheet[-1]["notes"]]


def bot_move(game, seat, level="normal"):
    return find_game(game.id).bot(game.observer().sight(seat), level, Random(0))


def deberts_deck(*hands, upcard):
    """The deck that gives these hands, from the dealer's left; each hand's first six are for bidding."""
    packets = [hand.split()[first : first + 3] for first in (0, 3, 6) for hand in hands]
    packets.insert(2 * len(hands), [upcard])
    return " ".join(card for packet in packets for card in packet)
