"""Why a move that is not legal is not, in a player's words."""

from app.engine import Msg
from app.engine.boards import Point
from app.games.boards.shogi.declaration import PIECES_NEEDED, entry_of
from app.games.boards.shogi.pieces import (
    HAND_KINDS,
    PROMOTABLE,
    Kind,
    Pieces,
    checkers,
    is_stranded,
    may_promote,
    name_of,
    owner,
    way,
)
from app.games.boards.shogi.position import Position


def against_move(position: Position, origin: Point, target: Point, *, promotes: bool) -> Msg:
    pieces = position.pieces
    if not (piece := pieces.get(origin)):
        return Msg("refusal.no-piece", square=origin)
    if owner(piece) != position.to_move:
        return Msg("refusal.not-yours", square=origin)
    kind = piece[1:]
    if origin == target or (passed := way(piece, origin, target)) is None:
        return Msg("refusal.not-its-move", how=Msg(f"moves.{kind}"))
    if blocked := [square for square in passed if square in pieces]:
        return Msg("refusal.blocked", square=blocked[0])
    if target in pieces and owner(pieces[target]) == position.to_move:
        return Msg("refusal.own-piece", square=target)
    after = {square: each for square, each in pieces.items() if square != origin} | {target: piece}
    if exposed := _exposure(position, after, kind):
        return exposed
    if promotes and kind not in PROMOTABLE:
        return Msg("refusal.never-promotes", piece=name_of(kind))
    if promotes and not may_promote(piece, origin, target):
        return Msg("refusal.outside-zone")
    return Msg("refusal.must-promote", piece=name_of(kind))


def against_drop(position: Position, kind: Kind, target: Point) -> Msg:
    pieces, piece = position.pieces, position.to_move + kind
    if kind not in HAND_KINDS:
        return Msg("refusal.not-droppable", choices=list(HAND_KINDS))
    if kind not in position.hands[position.to_move]:
        return Msg("refusal.not-in-hand", piece=name_of(kind))
    if target in pieces:
        return Msg("refusal.drop-on-piece")
    if is_stranded(piece, target):
        return Msg("refusal.stranded", piece=name_of(kind))
    if kind == "P" and any(each == piece and square[0] == target[0] for square, each in pieces.items()):
        return Msg("refusal.two-pawns")
    return _exposure(position, {**pieces, target: piece}, kind) or Msg("refusal.pawn-drop-mate")


def against_declaring(position: Position) -> Msg:
    if not (entry := entry_of(position, position.to_move)):
        return Msg("refusal.declare.king")
    if entry.pieces < PIECES_NEEDED:
        return Msg("refusal.declare.pieces", count=entry.pieces, needed=PIECES_NEEDED)
    if entry.points < entry.points_needed:
        return Msg("refusal.declare.points", count=entry.points, needed=entry.points_needed)
    return Msg("refusal.declare.check")


def _exposure(before: Position, after: Pieces, moved: Kind) -> Msg | None:
    if not checkers(after, before.to_move):
        return None
    if moved == "K":
        return Msg("refusal.into-check")
    return Msg("refusal.still-in-check" if checkers(before.pieces, before.to_move) else "refusal.pinned")
