"""Reads CSA, the format of the Computer Shogi Association."""

import re
from collections import Counter
from collections.abc import Iterator

from app.engine import Msg
from app.engine.boards import BLACK, WHITE, Colour, Point
from app.engine.json_types import Json
from app.games.boards.shogi.files.encoding import has_line, lines_of
from app.games.boards.shogi.files.transcript import (
    DRAWN,
    FORFEITS,
    OUT_OF_TIME,
    RESIGNS,
    Transcript,
    bad_line,
    fault,
    with_the_rest,
)
from app.games.boards.shogi.notation import DECLARE
from app.games.boards.shogi.options import STARTS
from app.games.boards.shogi.pieces import BOARD, HAND_KINDS, RANKS, Kind, unpromoted
from app.games.boards.shogi.position import Position, read_sfen

_COLOURS = {"+": BLACK, "-": WHITE}
_KINDS = {"OU": "K", "HI": "R", "KA": "B", "KI": "G", "GI": "S", "KE": "N", "KY": "L", "FU": "P"}
_KINDS |= {"RY": "+R", "UM": "+B", "NG": "+S", "NK": "+N", "NY": "+L", "TO": "+P"}
_KIND = "|".join(_KINDS)
_IN_HAND = "00"

_TELLTALE = r"'CSA |V[23](\.\d)?(,|$)|N[+-]|PI(\d\d[A-Z]{2})*(,|$)|P1[ +-]|P[+-]\d\d[A-Z]{2}"
# Commas part statements, but a comment, a name or a note about the event may have commas of its own.
_STATEMENT = r"'.*|[N$](?:(?!,(?:N[+-]|\$[A-Z_]+:|PI)).)*|[^,']+"
_MOVE = rf"([+-])(00|[1-9]{{2}})([1-9]{{2}})({_KIND})"
_PLACED = rf"(00|[1-9]{{2}})({_KIND}|AL)"
_CELL = rf"\*|([+-])({_KIND})"
_UNUSED = r"V[0-9]|\$|T[0-9]|#"  # the version, the event, times, and a server's notices

_FOULS = {"%+ILLEGAL_ACTION": WHITE, "%-ILLEGAL_ACTION": BLACK}  # with who wins
_ENDINGS = {
    **dict.fromkeys(("%TORYO", "%TSUMI"), RESIGNS),
    "%TIME_UP": OUT_OF_TIME,
    "%ILLEGAL_MOVE": FORFEITS,
    **dict.fromkeys(("%SENNICHITE", "%JISHOGI", "%HIKIWAKE", "%MAX_MOVES"), DRAWN),
    **dict.fromkeys(("%CHUDAN", "%MATTA", "%FUZUMI", "%ERROR"), None),
}


def recognises(head: bytes) -> bool:
    return has_line(head, _TELLTALE)


def read(data: bytes) -> Iterator[Json]:
    reader = _Reader()
    for number, line in enumerate(map(str.strip, lines_of(data)), 1):
        for statement in filter(None, map(str.strip, re.findall(_STATEMENT, line))):
            if statement != "/":
                reader.take(number, statement)
            elif not reader.is_blank:
                yield reader.record()
                reader = _Reader()
    if not reader.is_blank:
        yield reader.record()


class _Reader:
    """One game."""

    def __init__(self) -> None:
        self._names: dict[Colour, str] = {}
        self._preface: list[str] = []
        self._pieces: dict[Point, str] = {}
        self._hands = {BLACK: Counter[Kind](), WHITE: Counter[Kind]()}
        self._takes_the_rest: Colour | None = None
        self._transcript: Transcript | None = None
        self._number = 0  # of the last move

    @property
    def is_blank(self) -> bool:
        return not self._pieces and not self._names

    def record(self) -> Json:
        return self._begin().record(self._names, self._preface)

    def take(self, line: int, statement: str) -> None:
        if statement.startswith("'"):
            self._take_comment(statement[1:])
        elif statement.startswith(("N+", "N-")):
            self._names[_COLOURS[statement[1]]] = statement[2:].strip()
        elif statement in _COLOURS and not self._transcript:
            self._begin(_COLOURS[statement])
        elif statement[0] in _COLOURS:
            self._take_move(statement)
        elif statement == "%KACHI":
            self._begin().play(self._number + 1, statement, DECLARE)
        elif statement in _FOULS:
            self._begin().award(_FOULS[statement], "forfeit")
        elif statement in _ENDINGS:
            self._begin().end(_ENDINGS[statement])
        elif not re.match(_UNUSED, statement) and (self._transcript or not self._set_up(statement)):
            raise bad_line(line, statement)

    def _begin(self, to_move: Colour = BLACK) -> Transcript:
        if not self._pieces:
            raise fault("file.no-start")
        if not self._transcript:
            start = Position(self._pieces, self._hands, to_move)
            self._transcript = Transcript(with_the_rest(start, self._takes_the_rest))
        return self._transcript

    def _take_comment(self, text: str) -> None:
        """One star marks a comment for readers, and two an engine's figures. Servers log round the moves."""
        transcript = self._transcript
        is_among_moves = transcript and transcript.moves and not transcript.has_ended
        if not text.startswith("**") and (text.startswith("*") or is_among_moves):
            (transcript.comment if transcript else self._preface.append)(text.removeprefix("*"))

    def _take_move(self, text: str) -> None:
        transcript = self._begin(_COLOURS[text[0]])
        self._number += 1
        if not (parts := re.fullmatch(_MOVE, text)):
            raise transcript.refusal(self._number, text, Msg("file.not-csa"))
        if _COLOURS[parts[1]] != transcript.game.to_move:
            raise transcript.refusal(self._number, text, Msg("file.out-of-turn"))
        target, kind = _square(parts[3]), _KINDS[parts[4]]
        if parts[2] == _IN_HAND:
            transcript.play(self._number, text, f"drop {kind} {target}")
            return
        origin = _square(parts[2])
        promotes = kind == f"+{transcript.own_piece(origin)}"  # a move names the piece as it arrives
        move = f"{'promote' if promotes else 'move'} {origin} {target}"
        transcript.play(self._number, text, move, unpromoted(kind) if promotes else kind)

    def _set_up(self, statement: str) -> bool:
        """False if it is not a line of a position, or does not fit those before it."""
        head, rest = statement[:2], "".join(statement[2:].split())
        if re.fullmatch("P[1-9]", head) and re.fullmatch(f"(?:{_CELL}){{9}}", rest):
            for file, (sign, name) in zip(BOARD.columns, re.findall(_CELL, rest), strict=True):
                if sign:
                    self._pieces[_square(file + head[1])] = _COLOURS[sign] + _KINDS[name]
            return True
        if head not in ("PI", "P+", "P-") or re.sub(_PLACED, "", rest) or (head == "PI" and self._pieces):
            return False
        if head == "PI":
            self._pieces = dict(read_sfen(STARTS["none"]).pieces)
            return all(self._remove(*item) for item in re.findall(_PLACED, rest))
        return all(self._place(_COLOURS[head[1]], *item) for item in re.findall(_PLACED, rest))

    def _remove(self, digits: str, name: str) -> bool:
        return digits != _IN_HAND and self._pieces.pop(_square(digits), "")[1:] == _KINDS.get(name)

    def _place(self, colour: Colour, digits: str, name: str) -> bool:
        if (digits, name) == (_IN_HAND, "AL"):
            self._takes_the_rest = colour
        elif digits == _IN_HAND and _KINDS[name] in HAND_KINDS:
            self._hands[colour][_KINDS[name]] += 1
        elif digits != _IN_HAND and name in _KINDS and _square(digits) not in self._pieces:
            self._pieces[_square(digits)] = colour + _KINDS[name]
        else:
            return False
        return True


def _square(digits: str) -> Point:
    return digits[0] + RANKS[int(digits[1]) - 1]
