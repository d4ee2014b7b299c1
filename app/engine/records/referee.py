"""Plays a record through the rules and reports the resulting position."""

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
    def __init__(self, reason: Msg, at: int, move: str) -> None:
        super().__init__(reason, ("moves", at))
        self.at = at
        self.move = move  # in the notation


def set_up(rules: Rules[GameT_co], record: Record) -> GameT_co:
    return rules.set_up(record)


def play_through(game: Game, record: Record) -> Iterator[Sequence[Event]]:
    """Make the record's moves, yielding the events of each. Call `conclude` afterwards."""
    for at, (seat, typed) in enumerate(record.moves):
        move = game.tidy_move(typed)
        try:
            is_legal = move in game.legal().get(seat, ())
            events = game.apply(seat, move if is_legal else game.read_move(seat, typed))
        except BadDeck:
            raise
        except Refused as refused:
            raise IllegalMove(refused.reason, at, move) from None
        if game.over:
            conclude(game, record)  # before the yield, so that these events name the record's winners
        yield events


def conclude(game: Game, record: Record) -> Sequence[Event]:
    """Apply the record's outcome, if it has one, and return the events that this adds."""
    if record.outcome is None:
        return ()
    if record.outcome.reason == "played" and not game.over:
        raise BadField(Msg("record.outcome.unfinished"), ("outcome", "reason"))
    return game.overrule(record.outcome.winners, record.outcome.reason)


def replay(rules: Rules[GameT_co], record: Record) -> GameT_co:
    """The match after the record's last move and its outcome."""
    game = rules.set_up(record)
    for _ in play_through(game, record):
        pass
    conclude(game, record)
    return game


def judge(rules: Rules[Game], record: Record, *, trace: bool = False) -> dict[str, Any]:
    """The referee's answer. Raises `IllegalMove`, or `Refused` for a record that cannot be played."""
    game = rules.set_up(record)
    before_moves = [_legal(game)]
    before_moves += [_legal(game) for _ in play_through(game, record) if trace]
    conclude(game, record)
    return {
        "legal": _legal(game),
        "sheet": [row["scores"] for row in game.sheet],
        "totals": game.totals,
        "over": game.over,
        "winners": game.winners,
        **({"trace": before_moves[:-1]} if trace else {}),
    }


def _legal(game: Game) -> dict[str, list[str]]:
    return {str(seat): moves for seat, moves in game.legal().items()}
