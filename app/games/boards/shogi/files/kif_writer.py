"""Writes KIF in Shift-JIS, which is what programs expect of a file named `.kif`."""

import re
import unicodedata
from collections.abc import Iterator
from urllib.parse import quote

from app.engine.boards import BLACK, WHITE, Colour
from app.engine.json_types import Json
from app.engine.outcome import Reason
from app.engine.records.record import parse_record
from app.engine.records.referee import replay
from app.engine.rulebook import Rulebook
from app.games.boards.shogi.files.encoding import SHIFT_JIS
from app.games.boards.shogi.files.kanji import ABANDONED, EVEN_SIDES, EXACT_NAME, HANDICAP_SIDES, write_number
from app.games.boards.shogi.notation import DECLARE, to_usi
from app.games.boards.shogi.options import ShogiOptions
from app.games.boards.shogi.repetition import OCCURRENCES_TO_END, occurrences
from app.games.boards.shogi.rules import Shogi

_DATES = {"started_at": "開始日時", "ended_at": "終了日時"}
# Shift-JIS has the Russian alphabet, and lacks these letters of the Ukrainian.
_LOOKALIKES = str.maketrans("ІіЇїЄєҐґʼ", "IiIiЕеГг'")


def write_kif(written: Json) -> bytes:
    record = parse_record(written)
    game = replay(Rulebook(rules=Shogi, options=ShogiOptions), record)
    assert isinstance(game, Shogi)
    moves = [game.tidy_move(move) for _, move in record.moves]
    sides = EVEN_SIDES if game.options.handicap == "none" else HANDICAP_SIDES
    start, heading, body = _start_and_moves(game.options, [move for move in moves if move != DECLARE])
    lines = ["#KIF version=2.0 encoding=Shift_JIS", *_dates(written), *start]
    for seat, name in enumerate(written.get("names", ())):
        lines += _player(sides, game.colour_of(seat), name or "")
    lines += [heading, *body]
    if game.over:
        reason = record.outcome.reason if record.outcome else "played"
        word, summary = _ending(game, reason, sides, declared=DECLARE in moves)
        lines += [f"{game.number + 1:>4} {word}", f"まで{game.number}手で{summary}"]
        lines += [] if game.winners else [ABANDONED]
    return "".join(f"{line}\r\n" for line in lines).encode(SHIFT_JIS)


def _start_and_moves(options: ShogiOptions, moves: list[str]) -> tuple[list[str], str, list[str]]:
    from rsshogi.record import Record  # late: see `native_board`

    text = Record.from_usi_main_line(options.start().sfen(), [to_usi(move) for move in moves]).to_kif()
    text = re.sub("(?<=歩)1[0-9]", lambda count: write_number(int(count[0])), text)  # it has digits for these
    lines = [line for line in text.splitlines() if line]
    heading = next(at for at, line in enumerate(lines) if line.startswith("手数-"))
    return lines[:heading], lines[heading], lines[heading + 1 :]


def _dates(written: Json) -> Iterator[str]:
    for field, label in _DATES.items():
        if moment := written.get(field):
            yield f"{label}：{moment[:10].replace('-', '/')} {moment[11:19]}"


def _player(sides: dict[Colour, str], colour: Colour, name: str) -> Iterator[str]:
    shown = "".join(map(_in_shift_jis, " ".join(name.split()).translate(_LOOKALIKES)))
    yield f"{sides[colour]}：{shown}"
    if shown != name:
        yield f"{EXACT_NAME}{colour} {quote(name, errors='replace')}"


def _in_shift_jis(letter: str) -> str:
    """The letter, or else the letter without its accent."""
    for form in (letter, unicodedata.normalize("NFKD", letter)[0]):
        if form.isprintable() and form.encode(SHIFT_JIS, "ignore").decode(SHIFT_JIS) == form:
            return form
    return "?"


def _ending(game: Shogi, reason: Reason, sides: dict[Colour, str], *, declared: bool) -> tuple[str, str]:
    """The word that stands as the last move, and the summary. The word speaks only of the side to move."""
    is_repeated = occurrences(game.visits) == OCCURRENCES_TO_END
    if len(game.winners) != 1:
        word = "中断" if not game.winners else "千日手" if is_repeated else "持将棋"
        return word, word
    winner = BLACK if game.winners == [game.black] else WHITE
    won, mover_won = f"{sides[winner]}の勝ち", winner == game.to_move
    if reason == "forfeit" or is_repeated:
        return "反則勝ち" if mover_won else "反則負け", f"{sides[winner]}の反則勝ち"
    if reason == "time":
        return "中断" if mover_won else "切れ負け", f"時間切れにより{won}"
    if declared:
        return "入玉勝ち", won
    if reason == "played":
        return "詰み", won
    return "中断" if mover_won else "投了", won
