"""What rooms, history and the referee need of a game, whatever its kind."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple, Protocol, TypeAlias

from app.core.messages import Msg
from app.engine.audience import Audience
from app.engine.cards.sight import Sight
from app.engine.json_types import Json
from app.engine.options import Options
from app.engine.outcome import Outcome, Reason
from app.engine.snapshots import Snapshot

__all__ = ["CLOCK", "Event", "EventViews", "Game", "Json", "Moment", "Observer"]

CLOCK = -1  # the seat that makes the move `time`

Event: TypeAlias = object  # opaque outside the game's kind: only a game renders its own events


class Moment(NamedTuple):
    """An open moment to react, which the clock's `time` ends."""

    number: int
    millis: int
    reaction: int  # roughly how many milliseconds a person needs; bots take as long
    quiet: bool  # no countdown is shown


class EventViews(Protocol):
    """One move's events, ready to be rendered for many viewers."""

    @property
    def insiders(self) -> Audience:
        """The viewers who may be sent something other than what a watcher is."""

    def to(self, viewer: int) -> list[Json]: ...


class Observer(Protocol):
    """Follows one match on behalf of its bots."""

    def sight(self, seat: int) -> Sight[Any]: ...


class Game(Protocol):
    """One match. Only `apply` and `overrule` change it."""

    @property
    def id(self) -> str: ...
    @property
    def players(self) -> int: ...
    @property
    def options(self) -> Options: ...
    @property
    def totals(self) -> list[int]: ...
    @property
    def sheet(self) -> list[Json]: ...
    @property
    def deals(self) -> int: ...
    @property
    def over(self) -> bool: ...
    @property
    def winners(self) -> list[int]: ...
    @property
    def verdict(self) -> Json | None: ...
    @property
    def lowest_wins(self) -> bool: ...
    @property
    def can_be_drawn(self) -> bool: ...
    @property
    def moment(self) -> Moment | None: ...

    @property
    def negotiation(self) -> int | None:
        """Names a time in which all seats act at will. With a clock it has one deadline: the move `time`."""

    @property
    def epoch(self) -> int:
        """Rises when a deal or a moment ends: a move that was meant for an earlier epoch is stale."""

    @property
    def too_late(self) -> Msg | None:
        """The refusal for a stale move, where the game has one of its own."""

    @property
    def reveals(self) -> int:
        """Rises whenever something random is shown. A move that raised it cannot be taken back."""

    @property
    def opening(self) -> Sequence[Event]:
        """What happened before the first move."""

    @property
    def history(self) -> Sequence[Event]:
        """The events of the current deal."""

    # Moves.

    def legal(self) -> Mapping[int, list[str]]:
        """The legal moves by seat. Seats with none are left out."""

    def waiting(self) -> Sequence[int]:
        """Whom the table waits for, from public facts alone."""

    def apply(self, seat: int, move: str) -> Sequence[Event]:
        """Make a move and return what happened, or raise `Refused` and change nothing."""

    def tidy_move(self, typed: str) -> str:
        """What a person wrote, in the notation as far as that can be told without the position."""

    def read_move(self, seat: int, typed: str) -> str:
        """What a person wrote, in the notation, legal or not. `Refused` if its spelling is at fault."""

    def refusal(self, seat: int, move: str) -> Msg:
        """Why a move is not legal, in a player's words."""

    def why_not(self, seat: int, card: str) -> Msg:
        """Why a card that the seat tapped cannot be used now."""

    def is_out(self, seat: int) -> bool:
        """Whether the seat has no more moves in this deal, from public facts alone."""

    def is_reaction(self, move: str) -> bool:
        """Whether players race to make this move."""

    def is_gamble(self, move: str) -> bool:
        """Whether this move is risky enough that the table asks before sending it."""

    def is_pass(self, move: str) -> bool:
        """Whether this move plays nothing and shows nothing."""

    def has_secrets(self, seat: int) -> bool:
        """Whether the seat sees anything that a watcher does not."""

    # Views. A viewer is a seat, `WATCHER` or `REPLAY`.

    def view(self, viewer: int) -> Json:
        """The whole table as the viewer sees it now."""

    def empty_view(self, totals: Sequence[int] | None) -> Json:
        """The table before the first deal. Applying the match's events to it gives every later table."""

    def turn_view(self, viewer: int) -> Json:
        """What is wanted of whom now. It is sent whole with every state and update."""

    def event_views(self, events: Sequence[Event]) -> EventViews: ...

    def replay_view(self, events: Sequence[Event]) -> list[Json]:
        """The events as a replay shows them: with whatever anybody saw."""

    def watching_time(self, events: Sequence[Event]) -> float:
        """The seconds that people need to take these events in, at the normal pace."""

    def observer(self) -> Observer: ...

    def is_due_a_snapshot(self, moves_since: int, *, has_dealt: bool) -> bool:
        """Whether one is worth keeping now. `has_dealt` says that the last move began a deal."""

    def snapshot(self) -> "Snapshot[Game]":
        """The match as it stands."""

    # The end.

    def outcome(self) -> Outcome | None:
        """The seats' ranks by `winners` and `totals`, once the match is over."""

    def overrule(self, winners: Sequence[int], reason: Reason) -> Sequence[Event]:
        """Name the winners in place of the rules.

        A match in progress ends, and the new events are returned. In one that its last move has ended,
        the winners are replaced, also in the events that `apply` returned, and there are no new events.
        """

    def notation(
        self, *, dealer: int, totals: Sequence[int] | None, moves: Sequence[tuple[int, str]]
    ) -> Json:
        """The record of this match, which began with this dealer and these totals."""
