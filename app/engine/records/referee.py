"""Plays a record through the rules and says where it stands."""

from collections.abc import Iterator, Sequence
from typing import Any, Protocol, TypeVar

from app.core.messages import Msg, Refused
from app.engine.game import Event, Game
from app.engine.records.record import BadField, Record
from app.engine.shuffles import BadDeck

GameT_co = TypeVar("GameT_co", bound=Game, covariant=True)


class Rules(Protocol[GameT_co]):
    """What the referee needs of a game's entry in the catalogue."""

    def set_up(self, record: Record) -> GameT_co:
        """The record's match before its first move, or `Refused`."""


class IllegalMove(BadField):
    def __init__(self, reason: Msg, at: int) -> None:
        super().__init__(reason, ("moves", at))
        self.at = at


def set_up(rules: Rules[GameT_co], record: Record) -> GameT_co:
    return rules.set_up(record)


def play_through(game: Game, record: Record) -> Iterator[Sequence[Event]]:
    """Make the record's moves, yielding what each brought about."""
    for at, (seat, move) in enumerate(record.moves):
        try:
            yield game.apply(seat, move)
        except BadDeck:
            raise
        except Refused as refused:
            raise IllegalMove(refused.reason, at) from None


def replay(rules: Rules[GameT_co], record: Record) -> GameT_co:
    """The match after the record's last move."""
    game = rules.set_up(record)
    for _ in play_through(game, record):
        pass
    return game


def judge(rules: Rules[Game], record: Record, *, trace: bool = False) -> dict[str, Any]:
    """The referee's answer. Raises `IllegalMove`, or `Refused` for a record that cannot be played."""
    game = rules.set_up(record)
    stood = [_legal(game)]
    stood += [_legal(game) for _ in play_through(game, record) if trace]
    return {
        "legal": _legal(game),
        "sheet": [row["scores"] for row in game.sheet],
        "totals": game.totals,
        "over": game.over,
        "winners": game.winners,
        **({"trace": stood[:-1]} if trace else {}),
    }


def _legal(game: Game) -> dict[str, list[str]]:
    return {str(seat): moves for seat, moves in game.legal().items()}
