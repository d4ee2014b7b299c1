"""Why a move is not legal, from its seat's own tiles and what everybody knows."""

from app.engine import Move, Msg
from app.games.tiles.mahjong.facts import Offer
from app.games.tiles.mahjong.play import Play
from app.games.tiles.mahjong.player import Player
from app.games.tiles.mahjong.tiles import RED_FIVES

_ANSWERS = ("pass", "ron", "pon", "chi")


def objection(game: Play, player: Player, move: Move) -> Msg:
    if move.verb == "kan" and move.args[0] in RED_FIVES:
        return Msg("no.red-kan")
    if move.verb == "kan" and not game.has_room_for_kan:
        return Msg("no.room-for-kan")
    return _to_answer(game, game.offer, player, move) if game.offer else _on_turn(player, move)


def _on_turn(player: Player, move: Move) -> Msg:
    if move.verb in _ANSWERS:
        return Msg("no.offer")
    if move.verb == "discard":
        return Msg("no.change") if player.riichi else Msg("no.swap")
    if not player.drawn:
        return Msg("no.draw")
    if move.verb == "kan":
        return Msg("no.riichi-kan") if move.args[0] in player.kans() else Msg("no.set")
    return Msg("no.abort") if move.verb == "abort" else Msg("no.win")


def _to_answer(game: Play, offer: Offer, player: Player, move: Move) -> Msg:
    if move.verb not in (*_ANSWERS, "kan"):
        return Msg("no.turn")
    if move.verb == "ron":
        return Msg("no.win")
    if offer.is_kan or game.is_last_discard:
        return Msg("no.call")
    if player.riichi:
        return Msg("no.riichi-call")
    if move.verb == "chi" and player.seat != game.left_of(offer.seat):
        return Msg("no.chi")
    return Msg("no.order") if list(move.args) != sorted(move.args) else Msg("no.set")
