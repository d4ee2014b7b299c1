from collections.abc import Iterator, Mapping, Sequence
from typing import TYPE_CHECKING, ClassVar

from app.engine import Fact, Msg
from app.engine.boards import BLACK, WHITE, BoardGame, Colour, Geometry, Label, Point, Scene, Verb, other
from app.games.boards.shogi import refusals
from app.games.boards.shogi.declaration import PIECES_NEEDED, entry_of
from app.games.boards.shogi.notation import DECLARE, from_usi, to_usi, western
from app.games.boards.shogi.options import ShogiOptions
from app.games.boards.shogi.pieces import BOARD, Kind, king_of
from app.games.boards.shogi.position import native_board, read_sfen
from app.games.boards.shogi.repetition import OCCURRENCES_TO_END, Visit, occurrences, perpetual_checker

if TYPE_CHECKING:
    from rsshogi.core import Board

MOVE_LIMIT = 512
_LIMIT_WARNING = 40  # moves before it


class Start(Fact, frozen=True):
    sfen: str  # the position before the first move


class Shogi(BoardGame[ShogiOptions]):
    """It keeps only plain data, so that it can be pickled: a native board is made for each move."""

    id = "shogi"
    verbs: ClassVar[Mapping[str, Verb]] = {
        "move": Verb(("point", "point")),
        "promote": Verb(("point", "point"), promotes=True),
        "drop": Verb(("piece", "point")),
        DECLARE: Verb(numbered=False),
    }

    @classmethod
    def geometry(cls, options: ShogiOptions) -> Geometry:
        return BOARD

    def set_up(self) -> None:
        self.visits: list[Visit] = []
        self._last_move: dict[str, list[Point]] = {}  # its signs
        self._arrive(native_board(self.options.start().sfen()))

    @property
    def in_check(self) -> bool:
        return self.visits[-1].in_check

    def moves(self, seat: int) -> list[str]:
        return self._moves

    def on_move(self, seat: int, origin: Point, target: Point) -> None:
        self._play(f"move {origin} {target}", last=[target], left=[origin])

    def on_promote(self, seat: int, origin: Point, target: Point) -> None:
        self._play(f"promote {origin} {target}", last=[target], left=[origin])

    def on_drop(self, seat: int, kind: Kind, target: Point) -> None:
        self._play(f"drop {kind} {target}", last=[target])

    def on_declare(self, seat: int) -> None:
        entry = entry_of(self.position, self.to_move)
        assert entry
        self.finish(self.to_move, Msg("why.declared", count=entry.points))

    def _play(self, move: str, **signs: list[Point]) -> None:
        mover = self.to_move
        board = native_board(self._sfen)
        board.apply_usi(to_usi(move))
        self._last_move = signs
        self._arrive(board)
        if not self._moves:
            self.finish(mover, Msg("why.mate" if self.in_check else "why.no-move"))
        elif occurrences(self.visits) == OCCURRENCES_TO_END:
            checker = perpetual_checker(self.visits)
            self.finish(checker and other(checker), Msg("why.perpetual" if checker else "why.repetition"))
        elif self.number == MOVE_LIMIT:
            self.finish(None, Msg("why.limit", count=MOVE_LIMIT))
        elif self.in_check:
            self.say(Msg("check"), self.seat_of(mover))

    def _arrive(self, board: "Board") -> None:
        self._sfen = board.to_sfen()
        self.position = read_sfen(self._sfen)
        self.to_move = self.position.to_move
        self.visits.append(Visit.of(board))
        self._moves = sorted(from_usi(move.to_usi()) for move in board.legal_moves())
        entry = entry_of(self.position, self.to_move)
        if entry and entry.suffices and not self.in_check:
            self._moves.append(DECLARE)

    def objection(self, seat: int, verb: str, args: Sequence[str]) -> Msg:
        if verb == DECLARE:
            return refusals.against_declaring(self.position)
        source, target = args
        if verb == "drop":
            return refusals.against_drop(self.position, source, target)
        return refusals.against_move(self.position, source, target, promotes=verb == "promote")

    def caption(self, seat: int, verb: str, args: Sequence[str]) -> Msg:
        if verb == DECLARE:
            return Msg("move.declare")
        return Msg("move.written", text=western(" ".join([verb, *args]), self.position.pieces, self._moves))

    def prompt(self, seat: int) -> Msg:
        if DECLARE in self._moves:
            return Msg("prompt.declare")
        if self.in_check:
            return Msg("prompt.check")
        may_drop = any(move.startswith("drop") for move in self._moves)
        return Msg("prompt.move-or-drop" if may_drop else "prompt.move")

    def scene(self) -> Scene:
        check = [king_of(self.position.pieces, self.to_move)] if self.in_check else []
        labels = [] if self.over else [*self._warnings(), *self._entry(BLACK), *self._entry(WHITE)]
        return Scene(self.position.pieces, self._last_move | {"check": check}, self.position.hands, labels)

    def _warnings(self) -> Iterator[Label]:
        if (count := occurrences(self.visits)) > 1:
            yield Label(Msg("label.repeated", count=count, most=OCCURRENCES_TO_END))
        if (left := MOVE_LIMIT - self.number) <= _LIMIT_WARNING:
            yield Label(Msg("label.moves-left", count=left))

    def _entry(self, colour: Colour) -> Iterator[Label]:
        if entry := entry_of(self.position, colour):
            yield Label(Msg("label.entered", count=entry.pieces, needed=PIECES_NEEDED), colour)
            yield Label(Msg("label.points", count=entry.points, needed=entry.points_needed), colour)

    def stop_rule(self) -> Msg:
        return Msg("stop.limit", count=MOVE_LIMIT)

    def facts(self) -> Iterator[Fact]:
        yield Start(self.options.start().sfen())
