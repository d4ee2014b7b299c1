"""Plays a record through the rules and says where it stands."""

from collections.abc import Iterator
from typing import Any

from app.core.messages import Msg, Refused
from app.engine.cards.events import Event
from app.engine.cards.game import AnyCardGame
from app.engine.records.record import BadField, Record
from app.engine.rulebook import Rulebook
from app.engine.shuffles import BadDeck, Scripted, stacked


class IllegalMove(BadField):
    def __init__(self, reason: Msg, at: int) -> None:
        super().__init__(reason, ("moves", at))
        self.at = at


def set_up(rulebook: Rulebook, record: Record) -> AnyCardGame:
    """The match before its first move."""
    stacks = record.stacks()
    game = rulebook.start(
        record.players, record.options, Scripted(stacks), dealer=record.dealer, totals=record.totals
    )
    for number, named in enumerate(stacks):
        stacked(named, game.pack(), number)  # a slip in a later deck is reported even if it is never reached
    return game


def play_through(game: AnyCardGame, record: Record) -> Iterator[list[Event]]:
    """Make the record's moves, yielding what each brought about."""
    for at, (seat, move) in enumerate(record.moves):
        try:
            yield game.apply(seat, move)
        except BadDeck:
            raise
        except Refused as refused:
            raise IllegalMove(refused.reason, at) from None


def replay(rulebook: Rulebook, record: Record) -> AnyCardGame:
    """The match after the record's last move."""
    game = set_up(rulebook, record)
    for _ in play_through(game, record):
        pass
    return game


def judge(rulebook: Rulebook, record: Record, *, trace: bool = False) -> dict[str, Any]:
    """The referee's answer. Raises `IllegalMove`, or `Refused` for a record that cannot be played."""
    game = set_up(rulebook, record)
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


def _legal(game: AnyCardGame) -> dict[str, list[str]]:
    return {str(seat): moves for seat, moves in game.legal().items()}
