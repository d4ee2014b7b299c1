"""A game's entry in the catalogue."""

import sys
import tomllib
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from app.engine import Msg, Options, Sight
from app.engine.cards.sight import Bot
from app.engine.clock import Bank
from app.engine.pad import Pad
from app.engine.records.formats import FileFormat
from app.engine.rulebook import Rulebook
from app.engine.thinking import Thinker

FAMILIES = ("tricks", "durak", "beating", "matching", "fishing", "chips", "family", "boards", "tiles")

_GAMES = Path(__file__).parent
LENGTHS = _GAMES / "lengths.toml"  # written by benchmarks/lengths.py
NO_PRESET = "usual"  # its heading there
BOARD_BANKS = (
    *(Bank(180, 2), Bank(300, 3), Bank(600, 5), Bank(900, 10), Bank(1800, 15), Bank(3600, 30)),
    *(Bank(180, 0, 10, 3), Bank(300, 0, 30, 3), Bank(600, 0, 30, 1), Bank(600, 0, 30, 3)),
    *(Bank(1200, 0, 30, 5), Bank(3600, 0, 60, 5)),
)


class DailyDeals(NamedTuple):
    """What a game offers as the daily deal, at its usual table. The deal always passes left."""

    deals: int
    options: Mapping[str, Any]  # under which no deal depends on how an earlier one went


@dataclass(frozen=True, kw_only=True)
class Listing(Rulebook):
    bot: Bot[Any] | Thinker
    usual_players: int
    minutes: int  # a match at the table that is offered, by benchmarks/lengths.py
    short_form: str | None = None  # a preset that is offered before the default, which drags
    children: bool = False
    emblem: str = "?? ?? ??"  # the two or three cards on its tile, the top one last; or a board's diagram
    flagship: int = 0  # its place at the top of the home page, from 1
    figures: tuple[str, ...] = ()  # what its rows count for a profile
    # If it can be played as duplicate: the options under which no deal depends on how an earlier one went.
    duplicate: Mapping[str, Any] | None = None
    daily: DailyDeals | None = None  # every flagship has it
    pad: type[Pad[Any]] | None = None  # without one, its score pad takes a number for each side
    formats: tuple[FileFormat, ...] = ()
    # Modules that it imports late. A server loads them ahead. Where one is missing, the game is left out.
    requires: tuple[str, ...] = ()
    explain: Callable[[Sight[Any], str], Msg | None] | None = None  # words the reason for a hint's move

    @property
    def family(self) -> str:
        return self.rules.__module__.split(".")[2]

    @property
    def banks(self) -> tuple[Bank, ...]:
        """Those that the form offers, where they are not the usual ones."""
        return () if self.has_cards else BOARD_BANKS

    @property
    def folder(self) -> Path:
        return _folder_of(self.rules)

    def text_folders(self) -> tuple[Path, ...]:
        """Where its messages are, the general first: it inherits those of the classes it builds on."""
        homes = [
            _folder_of(base) for base in reversed(self.rules.__mro__) if base.__module__.startswith("app.")
        ]
        folders = [folder for home in homes for folder in (*reversed(home.parents), home)]
        return tuple(dict.fromkeys(folder / "texts" for folder in folders if folder.is_relative_to(_GAMES)))

    @property
    def presets(self) -> list[str]:
        """In the order in which they are offered."""
        return sorted(self.options.presets, key=lambda preset: preset != self.short_form)

    def table_for(self, players: int | None = None, preset: str | None = None) -> tuple[int, Options]:
        """The seats and rules to offer: what is not asked for is chosen to suit what is.

        If nothing suits, the rules that are returned object to the seats.
        """
        presets = [preset] if preset else self.presets
        rules = [self.options.resolve(given) for given in [{"preset": each} for each in presets] or [{}]]
        if players is None:
            return self.default_players(rules[0].seat_counts()), rules[0]
        suited = (each.with_deck_for(players) for each in rules)
        return players, next((each for each in suited if not each.objection(players)), rules[0])

    def seat_counts(self, preset: str | None = None) -> list[int]:
        """The sizes of table that can be offered, with a larger deck if need be."""
        if preset is None:
            return list(self.options.seats)
        rules = self.options.resolve({"preset": preset})
        return [players for players in rules.seats if not rules.with_deck_for(players).objection(players)]

    def length(self, preset: str | None = None, players: int | None = None) -> int:
        """Minutes at the table that `table_for` offers, or else at the nearest that was simulated."""
        if preset is None and players is None:
            return self.minutes
        players, rules = self.table_for(players, preset)
        if not (simulated := _lengths().get(self.id, {}).get(rules.preset or NO_PRESET)):
            return self.minutes
        return simulated[min(simulated, key=lambda seats: abs(int(seats) - players))]

    def default_players(self, counts: list[int]) -> int:
        return min(counts, key=lambda players: abs(players - self.usual_players))


@cache
def _lengths() -> Mapping[str, Mapping[str, Mapping[str, int]]]:
    return tomllib.loads(LENGTHS.read_text("utf-8"))


def _folder_of(rules: type) -> Path:
    return Path(str(sys.modules[rules.__module__].__file__)).parent
