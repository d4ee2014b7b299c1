"""The score pad for any game: its own, or else one that takes a number for each side."""

from collections.abc import Mapping, Sequence
from typing import Any

from app.engine import Card, CardGame, Msg, Options, Row
from app.engine.pad import Entry, Field, Form, Pad
from app.engine.shuffles import Seeded
from app.games import find_game
from app.games.listing import Listing

MOST_POINTS = 100_000  # in one deal


class AnyOptions(Options):
    seats = tuple(range(2, 13))


class AnyGame(CardGame[Options]):
    """A game whose rules are with the people at the table. It is never dealt, and never ends by itself."""

    id = "other"

    def pack(self) -> list[Card]:
        return []

    def lay_out(self) -> None: ...

    def deal(self) -> None: ...

    def moves(self, seat: int) -> list[str]:
        return []

    def prompt(self, seat: int) -> None: ...

    def is_last_deal(self) -> bool:
        return False


class NumbersPad(Pad[AnyGame]):
    def deal_forms(self) -> Sequence[Form]:
        return [Form("played", [Field("scores", "numbers", -MOST_POINTS, MOST_POINTS)])]

    def goal(self) -> Msg:
        return Msg("pad.goal.lowest" if self.game.lowest_wins else "pad.goal.highest")

    def write(self, entry: Entry) -> None:
        by_seat = {
            seat: score for side, score in zip(self.sides, entry["scores"], strict=True) for seat in side
        }
        self.game.end_deal(Row.of([by_seat[seat] for seat in self.game.seats]))


# For a game that is not in the catalogue.
OTHER = Listing(rules=AnyGame, options=AnyOptions, bot=lambda *_: None, usual_players=4, minutes=0)


def listing_for_pad(game: str) -> Listing:
    return OTHER if game == OTHER.id else find_game(game)


def own_pad(listing: Listing, options: Options) -> type[Pad[Any]] | None:
    return listing.pad if listing.pad and listing.pad.suits(options) else None


def open_pad(
    game: str,
    players: int,
    given: Mapping[str, object],
    totals: Sequence[int],
    lowest_wins: bool | None = None,
) -> Pad[Any]:
    """`lowest_wins` is for a pad of plain numbers, which otherwise follows the game's usual rules."""
    listing = listing_for_pad(game)
    options = listing.resolve(players, given)
    options.check_totals(players, totals)
    if kind := own_pad(listing, options):
        return kind(listing.rules, options, players, totals)
    pad = NumbersPad(AnyGame, options, players, totals)
    if lowest_wins is None and listing is not OTHER:
        lowest_wins = listing.start(players, given, Seeded(0)).lowest_wins  # an option may decide it
    pad.game.lowest_wins = bool(lowest_wins)
    return pad
