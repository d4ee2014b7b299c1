"""The yaku that an open hand plays for, and the calls that lead to one."""

from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from app.games.tiles.mahjong import calls
from app.games.tiles.mahjong.bot.efficiency import loosest_first, prospects, shanten
from app.games.tiles.mahjong.bot.position import Position
from app.games.tiles.mahjong.tiles import KINDS, ORPHANS, SUITS, Tile, alike, plain, without

MOST_STRAYS = 1  # tiles that do not suit the yaku, left in the hand after a call and its discard


class Aim(NamedTuple):
    yaku: Literal["none-needed", "honours", "simples", "flush"]
    kinds: frozenset[Tile]  # that the finished hand may hold


class Call(NamedTuple):
    move: str
    aim: Aim
    shanten: int


ANY_TILES = Aim("none-needed", frozenset(KINDS))
_HONOURS = Aim("honours", frozenset(KINDS))
_SIMPLES = Aim("simples", frozenset(KINDS) - ORPHANS)
_FLUSHES = [Aim("flush", frozenset(kind for kind in KINDS if kind[1] in (suit, "z"))) for suit in SUITS]


def present_aim(position: Position) -> Aim:
    """A closed hand needs none: it will declare riichi."""
    aim = (
        None if position.is_closed else _aim(position, position.held, [meld.tiles for meld in position.melds])
    )
    return aim or ANY_TILES


def strays(aim: Aim, hand: Sequence[Tile]) -> list[Tile]:
    return [tile for tile in hand if plain(tile) not in aim.kinds]


def to_discard(position: Position, aim: Aim, tiles: Sequence[Tile]) -> list[Tile]:
    """Those that do not suit the yaku, or else all; the loosest first."""
    return loosest_first(position, strays(aim, tiles) or tiles)


def best_call(position: Position) -> Call | None:
    """A chi or a pon that brings the hand nearer to ready, and leaves it a yaku."""
    now = shanten(position, position.held)
    useful = (call for call in _calls(position, now) if call.shanten < now)
    return min(useful, key=lambda call: (call.shanten, call.aim != _HONOURS), default=None)


def _calls(position: Position, now: int) -> Iterator[Call]:
    assert position.offer
    called = position.offer.tile
    for move in position.sight.legal:
        verb, *used = move.split()
        if verb not in ("pon", "chi"):
            continue
        left, sets = without(position.held, used), [meld.tiles for meld in position.melds]
        if not (aim := _aim(position, left, [*sets, (*used, called)])) or shanten(position, left) >= now:
            continue
        barred = calls.swaps((used[0], used[1]), called)
        allowed = [tile for tile in dict.fromkeys(left) if plain(tile) not in barred]
        if len(strays(aim, left)) <= MOST_STRAYS + bool(strays(aim, allowed)):
            yield Call(move, aim, next(prospects(position, left, to_discard(position, aim, allowed))).shanten)


def _aim(position: Position, hand: Sequence[Tile], sets: Sequence[Sequence[Tile]]) -> Aim | None:
    """The nearest yaku that these called sets still allow."""
    if position.is_simple:
        return ANY_TILES
    laid = [tile for tiles in sets for tile in tiles]
    if any(len(alike([*hand, *laid], honour)) >= 3 for honour in position.value_honours):
        return _HONOURS
    aims = [*[_SIMPLES] * position.options.open_tanyao, *_FLUSHES]
    possible = (aim for aim in aims if not strays(aim, laid))
    return min(possible, key=lambda aim: len(strays(aim, hand)), default=None)
