"""Starting a score pad."""

import hashlib
import secrets
from collections.abc import Mapping, Sequence
from random import SystemRandom
from typing import Any, NamedTuple

from app.core.codes import new_code
from app.games.pads import listing_for_pad, open_pad
from app.pads.venues import Venue
from app.store.database import Database
from app.store.matches import pads
from app.store.matches.pads import Player
from app.texts.typed import clean_title


class NewPad(NamedTuple):
    game: str
    players: Sequence[Player]
    options: Mapping[str, Any] = {}
    totals: Sequence[int] | None = None
    lowest_wins: bool | None = None
    title: str | None = None  # in place of the game's name

    def match(self) -> dict[str, Any]:
        """Its columns of `matches`, or `Refused` with the reason."""
        players = len(self.players)
        options = listing_for_pad(self.game).resolve(players, self.options).listed()
        totals = [0] * players if self.totals is None else list(self.totals)
        pad = open_pad(self.game, players, options, totals, self.lowest_wins)
        layout = {"sides": pad.sides, "lowest_wins": pad.game.lowest_wins, "unit": pad.game.unit}
        title = clean_title(self.title) if self.title and self.title.strip() else None
        opening = {"layout": layout, "totals": totals, "title": title}
        return {
            "game": self.game,
            "players": players,
            "options": options,
            "totals": totals,
            "opening": opening,
        }


async def start(database: Database, keeper: str, venue: Venue, asked: NewPad, key: str | None = None) -> str:
    """Returns the pad's code. The same keeper and `key` get the same pad."""
    id = hashlib.sha256(f"{keeper}:{key or secrets.token_hex()}".encode(errors="replace")).hexdigest()[:16]
    match = asked.match() | {"id": id, "keeper_id": keeper, "room_id": venue.room, "club_id": venue.club}
    players = venue.checked(asked.players)
    async with database.write() as connection:
        await pads.create(connection, new_code(SystemRandom()), match, players)
        code = await pads.code_of(connection, id)
    assert code
    return code
