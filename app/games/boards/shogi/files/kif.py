"""Reads KIF, the format of Kakinoki's programs, along its main line."""

import re
from collections.abc import Iterator
from urllib.parse import unquote

from app.engine import Msg
from app.engine.boards import BLACK, WHITE, Colour, other
from app.engine.json_types import Json
from app.engine.outcome import Reason
from app.games.boards.shogi.files.encoding import has_line, lines_of
from app.games.boards.shogi.files.kanji import ABANDONED, COLOURS, EXACT_NAME, KINDS, NUMERALS, read_number
from app.games.boards.shogi.files.kif_start import KifStart
from app.games.boards.shogi.files.transcript import (
    DRAWN,
    FORFEITS,
    OUT_OF_TIME,
    RESIGNS,
    WINS_BY_FORFEIT,
    Transcript,
    bad_line,
    fault,
)
from app.games.boards.shogi.notation import DECLARE
from app.games.boards.shogi.pieces import RANKS

_SIDE = "|".join(COLOURS)
_TELLTALE = rf"#KIF|手数-|(手合割|開始日時|({_SIDE})(の持駒)?)[:：]|[1１]\s+[▲△]?\d[{NUMERALS}]"
_MOVE = (
    rf"[▲△▼▽☗☖]?(?:(?P<file>[1-9])(?P<rank>[1-9{NUMERALS}])同?|同)(?P<piece>{'|'.join(KINDS)})"
    r"[右左直上引寄行入]{0,2}(?:(?P<promotes>成)|不成|生)?(?:打|\((?P<origin>[1-9]{2})\))?"
)
_DETAIL = r"(?!手合割|.手の持)[^\d\s:|]+:"  # of the event, which a record does not keep
_TIME = r"\(\s*[0-9]+:"
_SUMMARY = rf"({_SIDE})の(?:反則|不戦|入玉|宣言|時間切れ|切れ)?(勝|負|敗)"
_HALF_WIDTH = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)}

_DECLARATIONS = ("入玉勝ち", "入玉宣言", "宣言勝ち")
_ENDINGS = {
    **dict.fromkeys(("投了", "詰み", "詰"), RESIGNS),
    **dict.fromkeys(("切れ負け", "時間切れ", "Time-up"), OUT_OF_TIME),
    **dict.fromkeys(("反則負け", "不戦敗"), FORFEITS),
    **dict.fromkeys(("反則勝ち", "不戦勝"), WINS_BY_FORFEIT),
    **dict.fromkeys(("千日手", "持将棋", "引き分け", "最大手数"), DRAWN),
    **dict.fromkeys(("中断", "封じ手", "不詰"), None),
}


def recognises(head: bytes) -> bool:
    return has_line(head, _TELLTALE)


def read(data: bytes) -> Iterator[Json]:
    reader = _Reader()
    for number, line in enumerate(map(str.strip, lines_of(data)), 1):
        if line.startswith(("変化：", "変化:")):  # every variation comes after the whole main line
            break
        reader.take(number, line)
    yield reader.begin().record(reader.names | reader.exact_names, reader.preface)


class _Reader:
    def __init__(self) -> None:
        self.names: dict[Colour, str] = {}
        self.exact_names: dict[Colour, str] = {}
        self.preface: list[str] = []
        self._start = KifStart()
        self._transcript: Transcript | None = None
        self._last_number: int | None = None

    def begin(self) -> Transcript:
        """The header is over."""
        self._transcript = self._transcript or Transcript(self._start.position())
        return self._transcript

    def take(self, number: int, line: str) -> None:
        plain = line.translate(_HALF_WIDTH)
        if line.startswith("*"):
            (self._transcript.comment if self._transcript else self.preface.append)(line[1:])
        elif line.startswith("#"):
            self._take_remark(line)
        elif not line or line.startswith(("&", "盤面")) or "".join(plain.split()) == "987654321":
            pass  # a bookmark, which way up the board is shown, or the head of a diagram
        elif move := re.match(r"([0-9]{1,4})\s+(.*)", plain):
            self._take_move(int(move[1]), line[move.start(2) :])
        elif line.startswith("まで"):
            self._take_summary(line)
        elif plain.startswith("手数-"):
            self.begin()
        elif line[0] in "▲△☗☖":
            raise fault("file.ki2", line=number)
        elif name := re.match(rf"({_SIDE})\s*:", plain):
            self.names[COLOURS[name[1]]] = line[name.end() :].strip()
        elif re.match(_DETAIL, plain):
            pass
        elif self._transcript or line[0].isdigit() or not self._start.take(plain):
            raise bad_line(number, line)

    def _take_remark(self, line: str) -> None:
        if line == ABANDONED:
            self.begin().abandon()
        for colour in (BLACK, WHITE):
            if line.startswith(prefix := f"{EXACT_NAME}{colour} "):
                self.exact_names[colour] = unquote(line.removeprefix(prefix))

    def _take_move(self, number: int, rest: str) -> None:
        transcript = self.begin()
        time = re.search(_TIME, rest.translate(_HALF_WIDTH))
        text = rest[: time.start() if time else None].removesuffix("+").strip()  # `+` points to a variation
        if self._last_number is None:
            self._last_number = number - 1 if self._start.rows else 0  # a diagram may come from mid-game
        if number != self._last_number + 1:
            raise transcript.refusal(number, text, Msg("file.out-of-order", expected=self._last_number + 1))
        self._last_number = number
        word = "".join(text.translate(_HALF_WIDTH).split())
        if word in _ENDINGS:
            transcript.end(_ENDINGS[word])
        elif word in _DECLARATIONS:
            transcript.play(number, text, DECLARE)
        elif parts := re.fullmatch(_MOVE, word):
            _play(transcript, number, text, parts)
        else:
            raise transcript.refusal(number, text, Msg("file.not-kif"))

    def _take_summary(self, line: str) -> None:
        """It can name a winner whom the last move cannot: one whose opponent resigned out of turn."""
        transcript = self.begin()
        if result := re.search(_SUMMARY, line):
            named, is_foul = COLOURS[result[1]], "反則" in line or "不戦" in line
            reason: Reason = "time" if "切れ" in line else "forfeit" if is_foul else "resigned"
            transcript.award(named if result[2] == "勝" else other(named), reason)
        elif (word := line.rpartition("で")[2]) in _ENDINGS:
            transcript.end(_ENDINGS[word])


def _play(transcript: Transcript, number: int, text: str, parts: re.Match[str]) -> None:
    if parts["file"]:
        target = parts["file"] + RANKS[read_number(parts["rank"]) - 1]
    elif transcript.moves:
        target = transcript.moves[-1][1][-2:]
    else:
        raise transcript.refusal(number, text, Msg("file.same-as-nothing"))
    kind = KINDS[parts["piece"]]
    if origin := parts["origin"]:
        verb = "promote" if parts["promotes"] else "move"
        transcript.play(number, text, f"{verb} {origin[0]}{RANKS[int(origin[1]) - 1]} {target}", kind)
    elif text.endswith("打") or kind in transcript.game.position.hands[transcript.game.to_move]:
        transcript.play(number, text, f"drop {'+' * bool(parts['promotes'])}{kind} {target}")
    else:
        raise transcript.refusal(number, text, Msg("file.not-kif"))
