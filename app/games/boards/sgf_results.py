"""SGF's `RE` property: who won, and how."""

import re
from typing import NamedTuple

from app.engine.boards import BLACK, WHITE, Colour
from app.engine.outcome import Reason

_DRAW = re.compile(r"0$|draw|jigo|d$|和|持碁|무승부")
_VOID = re.compile(r"void|no result|無勝負|无胜负")
_WINNERS = {
    BLACK: re.compile(r"(?:b|black)\s*(?:\+|wins|won)|[黑黒흑].*[胜勝승]"),
    WHITE: re.compile(r"(?:w|white)\s*(?:\+|wins|won)|[白백].*[胜勝승]"),
}
_REASONS: dict[Reason, re.Pattern[str]] = {
    "resigned": re.compile(r"\+\s*r|resign|中[盘盤押]|불계"),
    "time": re.compile(r"\+\s*t|time|[时時]|시간"),
    "forfeit": re.compile(r"\+\s*f|forfeit|反則|반칙"),
}
_MARGIN = re.compile(r"\d+(?:[.,]\d+)?")
_LETTERS = {"resigned": "R", "time": "T", "forfeit": "F"}
_LONGEST = 80


class Result(NamedTuple):
    winner: Colour | None
    reason: Reason  # `played` also where the file gives none
    margin: float | None = None


def read_result(value: str) -> Result | None:
    """None if the result is missing or unknown."""
    text = value.strip().lower()[:_LONGEST]
    if _VOID.match(text):
        return Result(None, "abandoned")
    if _DRAW.match(text):
        return Result(None, "played", 0)
    winner = next((colour for colour, pattern in _WINNERS.items() if pattern.match(text)), None)
    if winner is None:
        return None
    if reason := next((reason for reason, pattern in _REASONS.items() if pattern.search(text)), None):
        return Result(winner, reason)
    margin = _MARGIN.search(text)
    return Result(winner, "played", float(margin[0].replace(",", ".")) if margin else None)


def write_result(result: Result) -> str:
    if result.winner is None:
        return "Void" if result.reason == "abandoned" else "0"
    how = f"{result.margin:g}" if result.margin else _LETTERS.get(result.reason, "")
    return f"{result.winner.upper()}+{how}"
