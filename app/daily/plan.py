"""What is the same for everybody who plays one game on one day."""

import secrets
from typing import Any, NamedTuple, Self

from app.engine.rulebook import AnyGame
from app.engine.shuffles import Fair
from app.games import all_games, find_game
from app.games.listing import DailyDeals


def offered() -> dict[str, DailyDeals]:
    """By game, in the order of the home page."""
    return {id: listing.daily for id, listing in all_games().items() if listing.daily}


class Plan(NamedTuple):
    game: str
    players: int
    options: dict[str, Any]
    deals: int
    dealer: int
    seed: str

    @classmethod
    def draw(cls, game: str) -> Self:
        """Nothing in it follows from the date, or from another day's or game's."""
        listing, daily = find_game(game), offered()[game]
        players = listing.usual_players
        options = listing.resolve(players, daily.options).listed()
        return cls(game, players, options, daily.deals, secrets.randbelow(players), secrets.token_hex(32))

    @classmethod
    def of(cls, row: object) -> Self:
        return cls(*(getattr(row, name) for name in cls._fields))

    def start(self) -> AnyGame:
        """The match as a room deals it."""
        shuffler = Fair(bytes.fromhex(self.seed), [""] * self.players)
        return find_game(self.game).start(
            self.players,
            self.options,
            shuffler,
            dealer=self.dealer,
            deal_limit=self.deals,
            fixed_dealers=True,
        )
