"""Renju's part of SGF, which holds the stones in order and knows nothing of openings."""

import re

from app.engine import Refused
from app.engine.rulebook import Rulebook
from app.games.boards.renju.openings import Centre
from app.games.boards.renju.options import RenjuOptions
from app.games.boards.renju.position import Rule
from app.games.boards.renju.rules import Renju
from app.games.boards.setup import Setup, read_setup, write_setup
from app.games.boards.sgf import Dialect, Transcript
from app.games.boards.sgf_games import SavedGame
from app.games.boards.sgf_trees import Node

_NAMES: dict[Rule, str] = {"renju": "Renju", "exact": "Standard Gomoku", "freestyle": "Freestyle Gomoku"}
# What `RU` may say of each rule. The numbers are those of the Gomocup protocol.
_SIGNS: dict[Rule, re.Pattern[str]] = {
    "renju": re.compile(r"renju|rif|yamaguchi|taraguchi|tarannikov|soosyrv|sakata|^4$"),
    "exact": re.compile(r"standard|exact|swap2|^gomoku$|^1$"),
    "freestyle": re.compile(r"free|^gomoku$|^0$"),
}
_REMARKS = {
    "choose": "chooses {}",
    "more": "adds two stones",
    "swap": "swaps colours",
    "keep": "keeps the colours",
    "ten": "offers ten fifth stones",
    "suggest": "suggests {}",
    "pick": "picks {}",
}


class RenjuDialect(Dialect[Renju]):
    number = "4"
    rulebook = Rulebook(rules=Centre, options=RenjuOptions)
    sizes = (15, 19)
    usual_size = 15

    def transcribe(self, saved: SavedGame) -> Transcript[Renju]:
        """`GM[4]` is Gomoku too. Where `RU` does not say which, the moves and the result decide."""
        stated = saved.value("RU").lower()
        rules = [rule for rule, signs in _SIGNS.items() if signs.search(stated)] or list(_SIGNS)
        readings, faults = [], []
        for rule in rules:
            for fouls in ("refused", "lose") if rule == "renju" else ("refused",):
                try:
                    readings.append(self._played(saved, rule, fouls))
                except Refused as refused:
                    faults.append(refused)
        if not readings:
            raise (
                faults[0] if len(rules) == 1 else max(faults, key=lambda fault: fault.reason.get("number", 0))
            )
        return max(readings, key=lambda reading: _fit(reading.game, saved))

    def _played(self, saved: SavedGame, rule: Rule, fouls: str) -> Transcript[Renju]:
        position = write_setup(saved.setup())
        transcript = self.begin(
            saved, {"rule": rule, "fouls": fouls, "opening": "free", "position": position}
        )
        for turn in saved.turns:
            transcript.play(turn)
        return transcript

    def setup(self, game: Renju) -> Setup:
        return read_setup(game.options.position, game.geometry(game.options))

    def particulars(self, game: Renju) -> Node:
        return {"RU": [_NAMES[game.options.rule]]}

    def remark(self, move: str) -> str | None:
        verb, *words = move.split()
        return _REMARKS[verb].format(*words) if verb in _REMARKS else None


def _fit(game: Renju, saved: SavedGame) -> int:
    """1 if the rules have ended the game as the file says, and -1 if otherwise."""
    if not (game.over and saved.result):
        return 0
    winner = saved.result.winner
    return 1 if game.winners == ([game.seat_of(winner)] if winner else list(game.seats)) else -1
