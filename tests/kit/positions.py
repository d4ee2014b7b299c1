"""Setting up a position and making moves in it, in the notation of records."""

import dataclasses
import itertools

import pytest

from app.engine import Refused
from app.engine.records.record import Record
from app.engine.records.referee import set_up
from app.games import all_games, find_game
from app.texts import Reader

CARD_GAMES = {id: listing for id, listing in all_games().items() if listing.has_cards}
_BLANKS = {kind: {"event": kind} for kind in ("say", "marks", "row")}


def dealt(*hands, then=""):
    """The deck that gives these hands one card at a time, from the dealer's left, with `then` to follow."""
    rounds = itertools.zip_longest(*(hand.split() for hand in hands))
    return " ".join([*(card for cards in rounds for card in cards if card), *then.split()])


def start(game, players, *decks, dealer=None, totals=None, **options):
    """A match whose shuffles come out as `decks`. The last seat deals, so seat 0 gets the first card."""
    dealer = players - 1 if dealer is None else dealer
    record = Record(game=game, players=players, options=options, dealer=dealer, totals=totals, decks=decks)
    return set_up(find_game(game), record)


def play(game, moves):
    """Make moves written as "0 play QS, 1 pass, -1 time"."""
    for entry in moves.split(","):
        seat, move = entry.split(maxsplit=1)
        game.apply(int(seat), move.strip())
    return game


def legal(game, seat):
    return set(game.legal().get(seat, ()))


def refusal(game, seat, move):
    """The English reason for which this move is refused."""
    with pytest.raises(Refused) as refused:
        game.apply(seat, move)
    return Reader("en", game.id).read(refused.value.reason)


def seen(game, viewer, zone):
    """The faces that a viewer is sent for a zone, such as `hand:1`."""
    return game.view(viewer)["zones"][zone]["cards"]


def without_texts(sight):
    """The sight less all that is written for people, so that a bot which reads any of it fails."""
    return dataclasses.replace(
        sight,
        table={key: value for key, value in sight.table.items() if key not in ("marks", "log", "sheet")},
        turn={key: value for key, value in sight.turn.items() if key not in ("prompt", "captions")},
        events=[_BLANKS.get(event["event"], event) for event in sight.events],
    )
