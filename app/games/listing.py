"""A game's entry in the catalogue."""

import sys
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from app.engine.cards.sight import Bot
from app.engine.rulebook import Rulebook

FAMILIES = ("tricks", "durak", "beating", "matching", "fishing", "chips", "family")

_GAMES = Path(__file__).parent


@dataclass(frozen=True, kw_only=True)
class Listing(Rulebook):
    bot: Bot[Any]
    usual_players: int
    minutes: int  # a usual match among people, roughly
    children: bool = False
    emblem: str = "?? ?? ??"  # the two or three cards on its tile, the top one last
    flagship: int = 0  # its place at the top of the home page, from 1
    figures: tuple[str, ...] = ()  # what its rows count for a profile
    # If it can be played as duplicate: the options under which no deal depends on how an earlier one went.
    duplicate: Mapping[str, Any] | None = None

    @property
    def family(self) -> str:
        return self.rules.__module__.split(".")[2]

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

    def default_players(self, counts: list[int]) -> int:
        return min(counts, key=lambda players: abs(players - self.usual_players))


def _folder_of(rules: type) -> Path:
    return Path(str(sys.modules[rules.__module__].__file__)).parent
