"""The board kind of `Game`: two seats, nothing hidden, and one game to a match."""

from abc import abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, ClassVar, NamedTuple, Self, TypeAlias

from app.core.messages import Msg, Refused
from app.core.normalising import normalised
from app.engine.audience import NOBODY, Audience
from app.engine.base import BaseGame
from app.engine.boards.geometry import Geometry
from app.engine.boards.scene import BLACK, WHITE, Colour, Scene, difference, other
from app.engine.boards.verbs import Verb
from app.engine.cards.sight import Sight
from app.engine.facts import Fact
from app.engine.game import CLOCK, EventViews, Json, Observer
from app.engine.options import OptionsT
from app.engine.outcome import Reason
from app.engine.sheet import Cell, Item, Row
from app.engine.snapshots import Snapshot
from app.engine.verdict import Verdict

MOVES_BETWEEN_SNAPSHOTS = 20


class MovesMade(Fact, frozen=True):
    moves: tuple[
        tuple[Colour | None, str], ...
    ]  # each with its mover's colour at the time; the clock has none
    colour: Colour  # of the seat that is told


class BoardGame(BaseGame[OptionsT]):
    """One match. Everybody is sent the same events, so they are kept as they are sent."""

    surface = "board"
    unit = "games"
    can_be_drawn = True
    has_colours = True
    reveals = 0
    verbs: ClassVar[Mapping[str, Verb]]

    def __init__(self, options: OptionsT, dealer: int, totals: Sequence[int]) -> None:
        super().__init__(options, 2, dealer, totals)
        self.deals = 1
        self.black = 1 - dealer  # the seat that has that colour now
        self.to_move: Colour = BLACK
        self.number = 0  # of the last numbered move
        self.history: list[Json] = []
        self._made: list[tuple[Colour | None, str]] = []
        self._last: Json | None = None
        self._said: list[Json] = []
        self._ending: list[Json] = []
        self._legal: dict[int, list[str]] | None = None
        self._shown = self._empty_board()
        self.set_up()
        deal = {"event": "deal", "deal": 1, "dealer": dealer, "goal": self.goal()}
        self.opening = self._flush_events(deal)

    # Hooks that a game overrides.

    @classmethod
    def variant(cls, options: OptionsT) -> "type[BoardGame[OptionsT]]":
        """The class that plays these options, where a variant is a subclass."""
        return cls

    @classmethod
    @abstractmethod
    def geometry(cls, options: OptionsT) -> Geometry: ...

    @abstractmethod
    def set_up(self) -> None:
        """Make the first position. Black is `to_move` unless this says otherwise."""

    @abstractmethod
    def moves(self, seat: int) -> Iterable[str]:
        """The legal moves of one of the `movers`."""

    @abstractmethod
    def scene(self) -> Scene:
        """What the board shows now. It is asked after every move."""

    @abstractmethod
    def prompt(self, seat: int) -> Msg | None:
        """What is wanted of a seat that has moves."""

    def waiting(self) -> Sequence[int]:
        return (self.seat_of(self.to_move),)

    def movers(self) -> Sequence[int]:
        """Who may have a move: more than those waited for, where a seat can act out of turn."""
        return self.waiting()

    def objection(self, seat: int, verb: str, args: Sequence[str]) -> Msg | None:
        """Why a mover's move is not legal. It has the right number of arguments, and its points exist."""
        return None

    def caption(self, seat: int, verb: str, args: Sequence[str]) -> Msg:
        """How a list of moves writes this one, which is legal and about to be made."""
        if self.verbs[verb].args == ("point",):
            return Msg(f"move.{verb}", point=args[0].upper())
        return Msg(".".join(["move", verb, *args]))

    def facts(self) -> Iterable[Fact]:
        """What a bot needs. It is called only when a `Sight` is made."""
        return ()

    def on_time(self) -> None:
        """The deadline of a negotiation has passed."""
        raise NotImplementedError

    # Helpers that a game's rules call.

    def seat_of(self, colour: Colour) -> int:
        return self.black if colour == BLACK else 1 - self.black

    def colour_of(self, seat: int) -> Colour:
        return BLACK if seat == self.black else WHITE

    def pass_turn(self) -> None:
        self.to_move = other(self.to_move)

    def swap_colours(self) -> None:
        self.black = 1 - self.black

    def say(self, text: Msg, seat: int | None = None) -> None:
        """Announce what the board alone does not show."""
        self._said.append({"event": "say", "text": text, "seat": seat})

    def begin_negotiation(self) -> None:
        """Both seats now act at will, and share one deadline, at which the engine calls `on_time`."""
        self.cut_off(None)
        self.negotiation = self.epoch

    def end_negotiation(self) -> None:
        self.cut_off(None)
        self.negotiation = None

    def finish(self, winner: Colour | None, why: Msg, count: Mapping[Colour, Sequence[Msg]] = {}) -> None:
        """End the game, with no winner in a draw. `count` itemises what each colour made."""
        self._end([self.seat_of(winner)] if winner else list(self.seats), why, count, why)

    # The `Game` protocol.

    @classmethod
    def is_real_time(cls, options: OptionsT) -> bool:
        return False

    @classmethod
    def tidy_move(cls, typed: str) -> str:
        """Verbs, points and words are in small letters, and a piece's kind in capitals."""
        name, *words = normalised(typed).lower().split() or [""]
        kinds = cls.verbs[name].args if name in cls.verbs else ()
        return " ".join(
            [name, *(w.upper() if kinds[at : at + 1] == ("piece",) else w for at, w in enumerate(words))]
        )

    def read_move(self, seat: int, typed: str) -> str:
        move = self.tidy_move(typed)
        if seat in self.legal() and move.partition(" ")[0] not in self.verbs:
            raise Refused(
                Msg("spelling.verb", name=typed.strip().partition(" ")[0], choices=sorted(self.verbs))
            )
        return move

    def legal(self) -> Mapping[int, list[str]]:
        if self._legal is None:
            movers = () if self.over else self.movers()
            self._legal = {seat: moves for seat in movers if (moves := list(self.moves(seat)))}
        return self._legal

    def apply(self, seat: int, move: str) -> list[Json]:
        # Whether a negotiation has a deadline is the room's affair, so `legal` does not list its `time`.
        if (seat, move) == (CLOCK, "time") and self.negotiation is not None:
            act = self._act(seat, move, None, Msg("move.time"), numbered=False)
            self.end_negotiation()
            self.on_time()
            return self._flush_events(act)
        if move not in self.legal().get(seat, ()):
            raise Refused(self.refusal(seat, move))
        verb, *args = move.split(" ")
        caption = self.caption(seat, verb, args)
        act = self._act(seat, move, self.colour_of(seat), caption, numbered=self.verbs[verb].numbered)
        getattr(self, f"on_{verb}")(seat, *args)
        return self._flush_events(act)

    def refusal(self, seat: int, move: str) -> Msg:
        if self.over:
            return Msg("refusal.over")
        if seat not in self.movers():
            return Msg("refusal.not-your-turn")
        name, *words = move.split(" ")
        verb = self.verbs.get(name)
        if verb is None or len(words) != len(verb.args):
            return Msg("refusal.unknown-move")
        for kind, word in zip(verb.args, words, strict=True):
            if kind == "point" and word not in self.geometry(self.options).index:
                return Msg("refusal.no-such-point", name=word[:20])
        return self.objection(seat, name, words) or Msg("refusal.not-now")

    def why_not(self, seat: int, card: str) -> Msg:
        """`card` is the arguments of what the seat tried: a point, two points, or a piece and a point."""
        index = self.geometry(self.options).index
        kinds = tuple("point" if word in index else "piece" for word in card.split(" "))
        fitting = [name for name, verb in self.verbs.items() if verb.args == kinds]
        legal = self.legal().get(seat, ())
        if any(f"{name} {card}" in legal for name in fitting):
            return Msg("refusal.none")  # the position has changed since the seat asked
        in_use = {move.partition(" ")[0] for move in legal}
        name = next((name for name in fitting if name in in_use), fitting[0] if fitting else None)
        return self.refusal(seat, f"{name} {card}") if name else Msg("refusal.not-now")

    def is_reaction(self, move: str) -> bool:
        return False

    def is_gamble(self, move: str) -> bool:
        return False

    def is_pass(self, move: str) -> bool:
        return False  # a pass on a board is a decision, and is never made for a player

    def has_secrets(self, seat: int) -> bool:
        return False

    def view(self, viewer: int) -> Json:
        table = {"layout": self._layout_view(), "goal": self.goal(), "last": self._last}
        return table | self._shown | self._score_view()

    def empty_view(self, totals: Sequence[int] | None) -> Json:
        table = {"layout": self._layout_view(), "goal": None, "last": None}
        return table | self._empty_board() | self._empty_score_view(totals)

    def turn_view(self, viewer: int) -> Json:
        legal = self.legal().get(viewer, [])
        return {
            "legal": legal,
            "prompt": self.prompt(viewer) if legal else None,
            "captions": {},
            "waiting": [] if self.over else list(self.waiting()),
            "moment": None,
            **({"negotiating": True} if self.negotiation is not None else {}),
        }

    def event_views(self, events: Sequence[Any]) -> EventViews:
        return _SameForAll([dict(event) for event in events])  # a room adds names to a row's event

    def replay_view(self, events: Sequence[Any]) -> list[Json]:
        return list(events)

    def watching_time(self, events: Sequence[Any]) -> float:
        return 0

    def observer(self) -> Observer:
        return self

    def sight(self, seat: int) -> Sight[Any]:
        facts = (MovesMade(tuple(self._made), self.colour_of(seat)), *self.facts())
        return Sight(self.id, self.options, 2, seat, self.view(seat), self.turn_view(seat), [], facts)

    def is_due_a_snapshot(self, moves_since: int, *, has_dealt: bool) -> bool:
        return moves_since >= MOVES_BETWEEN_SNAPSHOTS

    def snapshot(self) -> Snapshot[Self]:
        return Snapshot(self, logs=(self.history, self._made))

    def overrule(self, winners: Sequence[int], reason: Reason = "forfeit") -> list[Json]:
        if not self.over:
            self._end(sorted(winners), Msg(f"ended.{reason}"), {}, None)  # the room words its own verdict
            return self._flush_events()
        if self.winners != sorted(winners):
            # In place: the caller of `apply` already holds the events.
            self.totals = [
                total - score for total, score in zip(self.totals, self.sheet.pop()["scores"], strict=True)
            ]
            self._end(sorted(winners), Msg(f"ended.{reason}"), {}, None)
            row, end = self.history[-2:]
            row.update(self._ending[0])
            end.update(self._ending[-1])
            self._ending = []
        return []

    def _dealing(self) -> Json:
        return {"decks": []}

    def _act(self, seat: int, move: str, colour: Colour | None, text: Msg, *, numbered: bool) -> Json:
        self.number += numbered
        self._made.append((colour, move))
        self._last = {
            "event": "act",
            "seat": seat,
            "verb": move.partition(" ")[0],
            "move": move,
            "colour": colour,
            "number": self.number if numbered else None,
            "text": text,
        }
        return self._last

    def _end(
        self, winners: list[int], note: Msg, count: Mapping[Colour, Sequence[Msg]], why: Msg | None
    ) -> None:
        self.cut_off(None)
        self.over, self.winners, self.negotiation = True, winners, None
        self.verdict = Verdict(why).written(winners, self.players)
        if winners:
            row = self._add_row(Row([self._cell(seat, count) for seat in self.seats], [note]))
            self._ending.append({"event": "row", "row": row})
        self._ending.append({"event": "end", "winners": winners, "verdict": self.verdict})

    def _cell(self, seat: int, count: Mapping[Colour, Sequence[Msg]]) -> Cell:
        colour, score = self.colour_of(seat), int(self.winners == [seat])
        items = [*map(Item, count.get(colour, ())), *[Item(Msg("item.won"), score)] * score]
        return Cell(score, items, role=Msg(f"colour.{colour}"))

    def _layout_view(self) -> Json:
        verbs = {name: verb.written() for name, verb in self.verbs.items()}
        return {
            "game": self.id,
            "board": self.geometry(self.options).written(),
            "verbs": verbs,
            **self._score_layout(),
        }

    def _empty_board(self) -> Json:
        return Scene({}).written() | {"black": 1 - self.dealer}

    def _flush_events(self, *first: Json) -> list[Json]:
        """End a move: say how the board has changed, and add the move's events to the history."""
        self._legal = None
        before, self._shown = self._shown, self.scene().written() | {"black": self.black}
        changes = difference(before, self._shown)
        events = [*first, *([{"event": "board"} | changes] if changes else []), *self._said, *self._ending]
        self._said, self._ending = [], []
        self.history += events
        return events


AnyBoardGame: TypeAlias = BoardGame[Any]


class _SameForAll(NamedTuple):
    events: list[Json]
    insiders: Audience = NOBODY

    def to(self, viewer: int) -> list[Json]:
        return self.events
