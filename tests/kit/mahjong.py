"""Hands of mahjong in which things can be made to happen within a turn or two."""

from itertools import chain, islice
from random import Random

from app.games.tiles.mahjong.tiles import ORPHANS, alike, all_tiles, plain, shifted, without
from tests.kit.positions import dealt, start

# East waits for 1s or 4s, with no yaku. South can call 3p both ways, and has a 4s. North has East's pon.
HANDS = (
    "1m 2m 3m 6m 7m 8m 7p 8p 9p 2s 3s 7z 7z",
    "3p 3p 4p 5p 1m 4m 9m 4s 8s 1z 2z 3z 5z",
    "2m 5m 8m 1p 6p 9p 6s 9s 1z 2z 3z 4z 6z",
    "2m 5m 9m 1p 6p 8p 6s 9s 1z 2z 4z 6z 7z",
)


def scene(draws="3p 5z 4z 6z 9m", **options):
    """Seat 0 is East, and has drawn the first of `draws`."""
    return start("mahjong", 4, dealt(*HANDS, then=draws), dealer=0, **options)


def all_pass(game):
    for seat in list(game.waiting()):
        game.apply(seat, "pass")
    return game


def tiles(text):
    """`123m 77z` is five tiles."""
    return [number + group[-1] for group in text.split() for number in group[:-1]]


def hand_of(east="", south="", west="", north="", *, draws="", last="", dead="", dora="", **options):
    """A hand that seat 0 deals. Whatever is not named is filled with tiles that are of no use together.

    `draws` begin the live wall and `last` end it; `dead` are the replacements, and `dora` the indicators.
    """
    hands = [tiles(hand) for hand in (east, south, west, north)]
    draws, last, dead, dora = map(tiles, (draws, last, dead, dora))
    red = options.get("red", True)
    spare = list(without(all_tiles(red=red), chain(*hands, draws, last, dead, dora)))
    for hand in hands:
        while len(hand) < 13:
            hand.append(min(spare, key=lambda tile, hand=hand: (_ties(tile, hand), -spare.count(tile))))
            spare.remove(hand[-1])
    Random(0).shuffle(spare)
    rest = iter(spare)
    wall = [*draws, *islice(rest, 70 - len(draws) - len(last)), *last]
    wall += [*dead, *islice(rest, 4 - len(dead)), *dora, *rest]
    return start("mahjong", 4, dealt(*map(" ".join, hands), then=" ".join(wall)), dealer=0, **options)


def act(game, moves):
    """Make moves written as "0 discard 5m, 2 ron". Whoever is not named passes, on the last one too."""
    for seat, move in (entry.split(maxsplit=1) for entry in moves.split(",")):
        if game.offer and move not in game.legal().get(int(seat), ()):
            all_pass(game)
        game.apply(int(seat), move)
    return all_pass(game) if game.offer and not game.over else game


def draw_on(game, until=lambda game: False):
    """Everybody discards what they draw, to the end of the hand or until the condition holds."""
    rows = len(game.sheet)
    while len(game.sheet) == rows and not until(game):
        act(game, f"{game.turn} discard {game.at[game.turn].drawn.top}")
    return game


def _ties(tile, hand):
    near = [shifted(tile, steps) for steps in (-2, -1, 1, 2)]
    return 3 * len(alike(hand, tile)) + sum(plain(each) in near for each in hand) + 0.1 * (tile in ORPHANS)
