"""The position that a KIF file starts from: a handicap's name, or a diagram."""

import re
from collections import Counter

from app.engine.boards import BLACK, WHITE, Colour, Point
from app.games.boards.shogi.files.kanji import COLOURS, KINDS, NUMERALS, TEN, read_number
from app.games.boards.shogi.files.transcript import fault, with_the_rest
from app.games.boards.shogi.pieces import BOARD, RANKS, Kind
from app.games.boards.shogi.position import Position, read_sfen

_SIDE = "|".join(COLOURS)
_CELL = f"([vV^]?)([・{''.join(name for name in KINDS if len(name) == 1)}])"
_HELD = f"([飛角金銀桂香歩])([0-9]{{1,2}}|{TEN}?[{NUMERALS}]?)"


class KifStart:
    def __init__(self) -> None:
        self.rows: list[dict[Point, str]] = []
        self._handicap = ""
        self._hands = {BLACK: Counter[Kind](), WHITE: Counter[Kind]()}
        self._takes_the_rest: Colour | None = None
        self._to_move: Colour | None = None

    def take(self, line: str) -> bool:
        """Note what the line says of the position, if anything. False if that cannot be read."""
        line = "".join(line.split())
        if line.startswith("|"):
            return self._take_row(line)
        if hand := re.match(f"({_SIDE})の持ち?駒:(.*)", line):
            return self._take_hand(COLOURS[hand[1]], hand[2])
        if turn := re.match(f"({_SIDE})番", line):
            self._to_move = COLOURS[turn[1]]
        elif line.startswith("手合割:"):
            self._handicap = line.partition(":")[2]
        return True

    def position(self) -> Position:
        if not self.rows:
            pieces, _, to_move = self._named()
        elif len(self.rows) == len(RANKS):
            pieces, to_move = {square: piece for row in self.rows for square, piece in row.items()}, BLACK
        else:
            raise fault("file.short-diagram", count=len(self.rows))
        return with_the_rest(Position(pieces, self._hands, self._to_move or to_move), self._takes_the_rest)

    def _named(self) -> Position:
        from rsshogi.initial_positions import HANDICAP_TO_SFEN  # late: see `native_board`

        name = self._handicap or "平手"
        if not (sfen := HANDICAP_TO_SFEN.get(name) or HANDICAP_TO_SFEN.get(f"{name}ち")):
            raise fault("file.unknown-handicap", name)
        return read_sfen(sfen)

    def _take_row(self, line: str) -> bool:
        row = re.match(rf"\|(?:{_CELL}){{9}}\|", line)
        if not row or len(self.rows) == len(RANKS):
            return False
        cells, rank = zip(BOARD.columns, re.findall(_CELL, row[0]), strict=True), RANKS[len(self.rows)]
        self.rows.append(
            {
                file + rank: (WHITE if mark.lower() == "v" else BLACK) + KINDS[name]
                for file, (mark, name) in cells
                if name in KINDS
            }
        )
        return True

    def _take_hand(self, colour: Colour, text: str) -> bool:
        if text.startswith("残り"):
            self._takes_the_rest = colour
            return True
        for name, count in re.findall(_HELD, text):
            self._hands[colour][KINDS[name]] += read_number(count) if count else 1
        return re.sub(_HELD, "", text) in ("", "なし")
