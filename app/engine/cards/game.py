"""The card-table kind of `Game`, which every card game subclasses."""

from abc import abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, ClassVar, Self, TypeAlias

from app.core.messages import Msg, Refused
from app.engine.audience import NOBODY, REPLAY, WATCHER
from app.engine.base import BaseGame
from app.engine.cards import spelling, views
from app.engine.cards.disclosures import Disclosure
from app.engine.cards.events import Acted, Dealt, Ended, Event, Marked, Rested, Scored
from app.engine.cards.marks import Mark
from app.engine.cards.moves import parse_move
from app.engine.cards.pack import Card
from app.engine.cards.sight import Sight
from app.engine.cards.table import Table
from app.engine.cards.verbs import HAND_CARD, Move, Verb, declared_verbs
from app.engine.cards.zones import Kind
from app.engine.facts import Fact
from app.engine.game import CLOCK, EventViews, Json, Moment, Observer
from app.engine.options import OptionsT
from app.engine.outcome import Reason
from app.engine.sheet import Row
from app.engine.shuffles import Shuffler
from app.engine.snapshots import Snapshot
from app.engine.verdict import Verdict, in_units

MOVES_BETWEEN_SNAPSHOTS = 100  # at least
_SECONDS_TO_WATCH: Mapping[type, float] = {Rested: 0.9, Dealt: 1.0, Scored: 2.0}


class CardGame(BaseGame[OptionsT]):
    """One match. A game keeps every card in a zone and nowhere else, so the engine knows who sees it."""

    surface = "cards"
    stock_kind: ClassVar[Kind] = Kind.STOCK  # ASIDE where no stock is left on the table
    verbs: ClassVar[Mapping[str, Verb]]

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        cls.verbs = declared_verbs(cls)

    def __init__(
        self,
        options: OptionsT,
        players: int,
        shuffler: Shuffler,
        dealer: int,
        totals: Sequence[int],
        deal_limit: int | None = None,
    ) -> None:
        super().__init__(options, players, dealer, totals)
        self.deal_limit = deal_limit  # with one, a game that can be played past its target ignores that
        self.fixed_dealers = False  # the deal passes left whoever the rules name, so deals stand alone
        self.turn = self.left_of(dealer)
        self.table = Table(players, shuffler)
        self.stock = self.table.zone("stock", self.stock_kind, NOBODY)
        self.history: list[Event] = []  # the events of the current deal
        self._marks: list[Mark] = []
        self._legal: dict[int, list[str]] | None = None
        self.worked_out: dict[object, Any] = {}  # see `once_per_turn`
        self.lay_out()
        self.begin_deal(dealer)
        self.opening = self._flush_events()

    # Hooks that a game overrides.

    @classmethod
    def variant(cls, options: OptionsT) -> "type[CardGame[OptionsT]]":
        """The class that plays these options, where a variant is a subclass."""
        return cls

    @classmethod
    def is_real_time(cls, options: OptionsT) -> bool:
        """Whether some move must be made quickly, so that the game cannot be played over days."""
        return any(verb.reaction for verb in cls.verbs.values())

    @classmethod
    def tidy_move(cls, typed: str) -> str:
        return spelling.tidy_move(typed)

    @classmethod
    def tidy_deck(cls, text: str) -> list[Card]:
        return spelling.tidy_cards(text)

    @abstractmethod
    def pack(self) -> list[Card]:
        """Every card in the game, in the standard order."""

    @abstractmethod
    def lay_out(self) -> None:
        """Add the zones, and set up whatever lasts the whole match."""

    @abstractmethod
    def deal(self) -> None:
        """Start a deal from the shuffled stock. The turn is with the dealer's left neighbour."""

    @abstractmethod
    def moves(self, seat: int) -> Iterable[str]:
        """The legal moves of one of the `movers`."""

    @abstractmethod
    def prompt(self, seat: int) -> Msg | None:
        """What is wanted of a seat that has moves. It is sent to that seat alone."""

    def waiting(self) -> Sequence[int]:
        """Whom the table waits for, from public facts alone."""
        return (self.turn,)

    def movers(self) -> Sequence[int]:
        """Who may have a move: more than those waited for, where a seat can act out of turn."""
        return self.waiting()

    def is_answering(self) -> bool:
        """Whether the seats waited for each give a quick answer, which is secret until all of them have."""
        return False

    def marks(self) -> Iterable[Mark]:
        return ()

    def facts(self) -> Iterable[Fact]:
        """What everybody knows and a bot needs. It is called only when a `Sight` is made."""
        return self._remembered

    def disclosures(self) -> Iterable[Disclosure]:
        """The messages that may name a card which their reader has not seen on the table."""
        return ()

    def captions(self, seat: int) -> Mapping[str, Msg]:
        """Button texts, by move, where the verb's own is not enough: "Play ♥"."""
        return {}

    def objection(self, seat: int, move: Move) -> Msg | None:
        """Why a mover's well-formed move is not legal, where there is more to say than that it is not."""
        return None

    def is_last_deal(self) -> bool:
        """Whether the row that `end_deal` has just written ends the match."""
        return True

    def reason(self) -> Msg:
        """Why `winners` have won, where the rules ended the match and gave no verdict of their own."""
        score = in_units(self.unit, self.totals[self.winners[0]])
        if len(self.winners) == self.players:
            return Msg("why.level", score=score)
        return Msg("why.lowest" if self.lowest_wins else "why.highest", score=score)

    def shuffle_pack(self) -> None:
        self.table.shuffle(self.stock)

    def on_time(self) -> None:
        """The open moment has run out."""
        raise NotImplementedError

    def after_move(self) -> None:
        """Called after every move and all that followed from it, unless the deal ended with it."""

    # Helpers that a game's rules call.

    def left_of(self, seat: int, steps: int = 1) -> int:
        return (seat + steps) % self.players

    def clockwise(self, first: int) -> list[int]:
        return [self.left_of(first, steps) for steps in self.seats]

    def deal_order(self) -> list[int]:
        return self.clockwise(self.dealer + 1)

    def begin_deal(self, dealer: int) -> None:
        self.deals += 1
        self._remembered: list[Fact] = []
        self.close_moment()
        self.dealer, self.turn = dealer, self.left_of(dealer)
        self._goal = self.goal()
        if self.deal_limit:
            self._goal = Msg("goal.deal-of", number=self.deals, last=self.deal_limit)
        self.table.gather(self.pack(), self.stock, deal=self.deals, dealer=dealer, goal=self._goal)
        self.shuffle_pack()
        self.deal()

    def remember(self, fact: Fact) -> None:
        """Keep something that was announced to everybody among the `facts` until the deal ends."""
        self._remembered.append(fact)

    def open_moment(self, millis: int, *, reaction: int = 900, quiet: bool = False) -> None:
        self.moment = Moment(self.epoch, millis, reaction, quiet)

    def close_moment(self) -> None:
        self.cut_off(None)

    def write(self, row: Row) -> None:
        self.table.events.append(Scored(self._add_row(row)))

    def finish(self, winners: Iterable[int] | None = None, verdict: Verdict | None = None) -> None:
        """End the match. Unless winners are named, every seat with the best total wins."""
        if winners is None:
            best = min(self.totals) if self.lowest_wins else max(self.totals)
            winners = [seat for seat in self.seats if self.totals[seat] == best]
        self.close_moment()
        self.over, self.winners = True, sorted(winners)
        self.verdict = (verdict or Verdict(self.reason())).written(self.winners, self.players)
        self._ended = Ended(list(self.winners), self.verdict)
        self.table.events.append(self._ended)

    def end_deal(self, row: Row, *, dealer: int | None = None, verdict: Verdict | None = None) -> None:
        """Write the row, and end the match or deal again. Unless `dealer` is named, the deal passes left.

        `verdict` is the match's if this deal was the whole of it.
        """
        self.write(row)
        if self.is_last_deal():
            self.finish(verdict=verdict if len(self.sheet) == 1 and self.totals == row.scores else None)
        else:
            self.next_deal(self.left_of(self.dealer) if dealer is None else dealer)

    def next_deal(self, dealer: int) -> None:
        """Deal again, unless that was the last deal that the match was allowed."""
        if self.deals == self.deal_limit:
            self.finish(verdict=Verdict(Msg("why.deal-limit", count=self.deals)))
        else:
            self.begin_deal(self.left_of(self.dealer) if self.fixed_dealers else dealer)

    # The `Game` protocol, which rooms, the referee and the bots' drivers call. Rules override only refusals.

    @property
    def reveals(self) -> int:
        return self.table.reveals

    def legal(self) -> Mapping[int, list[str]]:
        """The legal moves by seat. Seats with none are left out."""
        if self._legal is None:
            self.worked_out.clear()
            movers = () if self.over else self.movers()
            self._legal = {seat: moves for seat in movers if (moves := list(dict.fromkeys(self.moves(seat))))}
            if self.moment:
                self._legal[CLOCK] = ["time"]
        return self._legal

    def apply(self, seat: int, move: str) -> list[Event]:
        """Make a move and return what happened, or raise `Refused` and change nothing."""
        if move not in self.legal().get(seat, ()):
            raise Refused(self.refusal(seat, move))
        name, *words = move.split(" ")
        deals = self.deals
        self.table.events.append(Acted(seat, "answer" if self.is_answering() else name))
        if seat == CLOCK:
            self.close_moment()
            self.on_time()
        else:
            verb = self.verbs[name]
            args = [int(word) if arg.is_number else word for arg, word in zip(verb.args, words, strict=False)]
            getattr(self, verb.method)(seat, *args)
        if not self.over and self.deals == deals:
            self.after_move()
        return self._flush_events()

    def read_move(self, seat: int, typed: str) -> str:
        legal = self.legal().get(seat, ())
        if not legal or seat == CLOCK:
            return typed
        move = spelling.read_move(typed, self.verbs, self.pack())
        for other, reason in spelling.with_the_other_t(typed):
            if move not in legal and other in legal:
                raise Refused(reason)
        return move

    def refusal(self, seat: int, move: str) -> Msg:
        """Why a move is not legal, in a player's words."""
        if self.over:
            return Msg("refusal.over")
        if seat not in self.movers():
            return Msg("refusal.not-your-turn")
        try:
            parsed = parse_move(move, self.verbs, self.table, seat)
        except Refused as refused:
            return refused.reason
        return self.objection(seat, parsed) or Msg("refusal.not-now")

    def why_not(self, seat: int, card: Card) -> Msg:
        """Why a card that the seat tapped cannot be used now."""
        fitting = [name for name, verb in self.verbs.items() if verb.args[:1] == (HAND_CARD,)]
        in_use = {move.split(" ")[0] for move in self.legal().get(seat, ())}
        name = next((name for name in fitting if name in in_use), fitting[0] if fitting else None)
        return self.refusal(seat, f"{name} {card}") if name else Msg("refusal.not-now")

    def is_reaction(self, move: str) -> bool:
        verb = self.verbs.get(move.partition(" ")[0])
        return verb is not None and verb.reaction

    def is_gamble(self, move: str) -> bool:
        verb = self.verbs.get(move.partition(" ")[0])
        return verb is not None and verb.confirm

    def is_pass(self, move: str) -> bool:
        verb = self.verbs.get(move)
        return verb is not None and verb.idle

    def has_secrets(self, seat: int) -> bool:
        return views.zones_view(self.table.zones, seat) != views.zones_view(self.table.zones, WATCHER)

    def view(self, viewer: int) -> Json:
        return {
            "layout": self._layout_view(),
            "goal": self._goal,
            "zones": views.zones_view(self.table.zones, viewer),
            "marks": views.marks_view(self.marks(), viewer),
            "log": views.log_view(self.history, viewer),
            **self._score_view(),
        }

    def empty_view(self, totals: Sequence[int] | None) -> Json:
        return {
            "layout": self._layout_view(),
            "goal": None,
            "zones": views.empty_zones_view(self.table.zones),
            "marks": [],
            "log": [],
            **self._empty_score_view(totals),
        }

    def turn_view(self, viewer: int) -> Json:
        legal = self.legal().get(viewer, [])
        view = {
            "legal": legal,
            "prompt": self.prompt(viewer) if legal else None,
            "captions": self.captions(viewer) if legal else {},
            "waiting": [] if self.over else list(self.waiting()),
            "moment": self.moment and self.moment._asdict(),
        }
        return view | {"answering": True} if self.is_answering() and not self.over else view

    # Events are opaque to the protocol's callers, who hand back only what this game gave them: hence `Any`.

    def event_views(self, events: Sequence[Any]) -> EventViews:
        return views.CardEventViews(events)

    def replay_view(self, events: Sequence[Any]) -> list[Json]:
        return views.events_view(events, REPLAY)

    def watching_time(self, events: Sequence[Any]) -> float:
        return sum(_SECONDS_TO_WATCH.get(kind, 0) for kind in set(map(type, events)))

    def observer(self) -> Observer:
        return _ObservationCache(self)

    def is_due_a_snapshot(self, moves_since: int, *, has_dealt: bool) -> bool:
        return has_dealt and moves_since >= MOVES_BETWEEN_SNAPSHOTS

    def snapshot(self) -> Snapshot[Self]:
        return Snapshot(
            self, logs=(self.opening, self.history, self.sheet, self.table.decks, self.table.deck_deals)
        )

    def overrule(self, winners: Sequence[int], reason: Reason = "forfeit") -> list[Event]:
        verdict = Verdict(why=None)  # the room knows why, and the rules do not
        if not self.over:
            self.finish(winners, verdict)
            return self._flush_events()
        if self.winners != sorted(winners):
            # In place: the caller of `apply` already holds the event.
            self.winners = self._ended.winners[:] = sorted(winners)
            self._ended.verdict.update(verdict.written(self.winners, self.players))
        return []

    def _dealing(self) -> Json:
        return {
            **({"deal_limit": self.deal_limit} if self.deal_limit else {}),
            **({"fixed_dealers": True} if self.fixed_dealers else {}),
            "decks": [" ".join(deck) for deck in self.table.decks],
            "deck_deals": list(self.table.deck_deals),
        }

    def _layout_view(self) -> Json:
        """The part of a view that stays the same for the whole match."""
        return {
            "zones": views.zones_layout(self.table.zones),
            "verbs": views.verbs_layout(self.verbs),
            **self._score_layout(),
        }

    def _flush_events(self) -> list[Event]:
        """End a move: note any change of the marks, and add the move's events to the history."""
        self._legal = None
        self.worked_out.clear()
        marks = list(self.marks())
        if marks != self._marks:
            self.table.events.append(Marked(self._marks, marks))
            self._marks = marks
        events, self.table.events = self.table.events, []
        for event in events:
            if type(event) is Dealt:
                self.history = []
            self.history.append(event)
        return events


AnyCardGame: TypeAlias = CardGame[Any]


class _ObservationCache:
    """Keeps each seat's rendered events, so that a bot's every move does not render the whole deal again."""

    def __init__(self, game: AnyCardGame) -> None:
        self._game = game
        self._seen: dict[int, tuple[int, int, list[Json]]] = {}

    def sight(self, seat: int) -> Sight[Any]:
        game = self._game
        deal, read, events = self._seen.get(seat, (0, 0, []))
        if deal != game.deals:
            read, events = 0, []
        events = events + views.events_view(game.history[read:], seat)
        self._seen[seat] = game.deals, len(game.history), events
        table, turn = game.view(seat), game.turn_view(seat)
        return Sight(game.id, game.options, game.players, seat, table, turn, events, tuple(game.facts()))
