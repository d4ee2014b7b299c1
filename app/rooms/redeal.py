"""A deal or a position of an ended match, made the start of a new one."""

from collections.abc import Iterator
from contextlib import suppress
from typing import Any, NamedTuple

from app.core.errors import NotFound
from app.core.messages import Msg, Refused
from app.engine.cards.game import AnyCardGame
from app.engine.options import describe
from app.engine.records.record import Record, parse_record
from app.engine.records.referee import replay, set_up
from app.engine.rulebook import with_cards
from app.engine.shuffles import Scripted
from app.games import find_game
from app.protocol.commands import HouseRules
from app.protocol.state import Prelude, Stacked


class Redeal(NamedTuple):
    rules: HouseRules
    stacked: Stacked


def redeal(stored: dict[str, Any], deal: int) -> Redeal:
    """The same cards and dealer, from the totals of that moment. Later shuffles are fresh."""
    try:
        game = _at_start_of(deal, parse_record(stored))
    except Refused:
        raise Refused(Msg("coach.rules-changed")) from None
    if game.deals != deal:
        raise NotFound(Msg("again.no-such-deal"))
    shuffles = zip(game.table.decks, game.table.deck_deals, strict=True)
    stacked = Stacked(dealer=game.dealer, decks=tuple(" ".join(deck) for deck, of in shuffles if of == deal))
    if not _same_cards(game, _started(game, stacked, game.options.listed())):
        raise Refused(Msg("again.cannot-stand-alone"))
    options = _opening_alike(game, stacked)
    return Redeal(
        HouseRules(game=game.id, players=game.players, options=options, totals=game.totals), stacked
    )


def resume(stored: dict[str, Any], index: int) -> Redeal:
    """The match as it stood before this move of its record. Later deals are shuffled afresh.

    The earlier moves are made again, since a position also holds what earlier deals have left to it.
    """
    try:
        record = parse_record(stored)
        moves = record.moves[:index]
        game = replay(find_game(record.game), record.model_copy(update={"moves": moves, "outcome": None}))
    except Refused:
        raise Refused(Msg("coach.rules-changed")) from None
    if not 0 <= index < len(record.moves):
        raise NotFound(Msg("again.no-such-move"))
    stacked = Stacked(
        dealer=record.dealer,
        decks=tuple(game.notation(dealer=record.dealer, totals=None, moves=())["decks"]),
        prelude=Prelude(tuple(moves), record.deal_limit, record.fixed_dealers),
    )
    rules = HouseRules(
        game=game.id, players=game.players, options=game.options.listed(), totals=record.totals
    )
    return Redeal(rules, stacked)


def _at_start_of(deal: int, record: Record) -> AnyCardGame:
    game = with_cards(set_up(find_game(record.game), record))
    for seat, move in record.moves:
        if game.deals >= deal:
            break
        game.apply(seat, move)
    return game


def _opening_alike(game: AnyCardGame, stacked: Stacked) -> dict[str, Any]:
    """Who leads, or which way cards are passed, may turn on the deal's number. A house rule can fix that."""
    for options in _variations(game):
        new = _started(game, stacked, options)
        if new and _same_cards(game, new) and _opening(new) == _opening(game):
            return options
    return dict(game.options.listed())


def _variations(game: AnyCardGame) -> Iterator[dict[str, Any]]:
    """The match's own house rules, and then those that differ in one."""
    options = game.options.listed()
    yield options
    for name, option in describe(find_game(game.id).options).items():
        yield from (options | {name: choice} for choice in option.choices or () if name != "preset")


def _started(game: AnyCardGame, stacked: Stacked, options: dict[str, Any]) -> AnyCardGame | None:
    with suppress(Refused):
        shuffler = Scripted([deck.split() for deck in stacked.decks])
        listing = find_game(game.id)
        return with_cards(
            listing.start(game.players, options, shuffler, dealer=stacked.dealer, totals=game.totals)
        )
    return None


def _same_cards(game: AnyCardGame, new: AnyCardGame | None) -> bool:
    def lying(game: AnyCardGame) -> list[object]:
        return [game.dealer, *(zone.cards for zone in game.table.zones)]

    return new is not None and lying(new) == lying(game)


def _opening(game: AnyCardGame) -> list[object]:
    """What is asked of whom, and what the table as a whole is told, such as trumps."""
    told = [mark.text for mark in game.marks() if mark.seat is None]
    return [told, *(game.turn_view(seat) | {"moment": None} for seat in game.seats)]
