"""Figures that no deal of Deberts can have."""

from app.engine import Msg, Refused
from app.games.tricks.deberts.base import DebertsBase
from app.games.tricks.deberts.cards import LAST_TRICK, points
from app.games.tricks.deberts.melds import FIFTY


def check_deal(game: DebertsBase, *, is_whole: bool) -> None:
    """A deal is not whole if somebody has claimed the match in the middle of it."""
    hand = 8 if game.players == 4 else 9
    _check_points(game, hand, is_whole=is_whole)
    _check_melds(game, hand)


def check_claim(game: DebertsBase, seat: int) -> None:
    total = game.totals[seat] + game.side_of(seat).points
    if not game.side_of(seat).tricks:
        raise Refused(Msg("pad.claim-needs-trick"))
    if game.options.claim == "safe" and total < game.options.target:
        raise Refused(Msg("pad.claim-is-short", total=total, target=game.options.target))


def _check_points(game: DebertsBase, hand: int, *, is_whole: bool) -> None:
    if any(side.card_points < 0 for side in game.sides):
        raise Refused(Msg("pad.last-trick-is-ten"))
    if any(side.card_points == 1 for side in game.sides):
        raise Refused(Msg("pad.one-point"))
    worths, dealt = sorted(points(card, game.ranking.trump) for card in game.pack()), hand * game.players
    low, high = (sum(cards) + LAST_TRICK * is_whole for cards in (worths[:dealt], worths[-dealt:]))
    taken = sum(side.card_points + LAST_TRICK * side.last_trick for side in game.sides)
    if not low * is_whole <= taken <= high:
        raise Refused(Msg("pad.impossible-sum", sum=taken, low=low * is_whole, high=high))


def _check_melds(game: DebertsBase, hand: int) -> None:
    if sum(side.bella for side in game.sides) > 1:
        raise Refused(Msg("pad.one-bella"))
    with_runs = [side for side in game.sides if side.runs]
    if len(with_runs) > 1 and (game.side_of(game.maker) in with_runs or not game.options.shared_melds):
        raise Refused(Msg("pad.best-run-only"))
    for side in with_runs:
        cards = sum(game.options.fifty_length if run.points == FIFTY else 3 for run in side.runs)
        seats = len(side.seats)
        if cards > hand * seats or len(side.runs) > hand // 3 * seats:
            raise Refused(Msg("pad.too-many-runs", count=hand))
