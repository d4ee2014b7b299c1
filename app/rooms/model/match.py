"""A match in progress: the game, and what the room must remember about its moves."""

from collections.abc import Sequence
from functools import partial

from msgspec import Struct
from msgspec.structs import replace

from app.core.errors import Illegal, Stale
from app.core.messages import Msg
from app.engine.audience import WATCHER
from app.engine.clock import Clocks
from app.engine.game import CLOCK, Event, Game, Json
from app.engine.outcome import Outcome
from app.engine.shuffles import commitment
from app.engine.snapshots import Snapshot
from app.protocol.state import LONGEST_SLOW_CLOCK, RoomState, Setup
from app.protocol.writes import DealFinished
from app.rooms.model import delays
from app.rooms.model.holders import Holder, Holders
from app.rooms.model.own_moves import OwnMoves
from app.rooms.model.rehearsal import before_new_deal, new_game


class Played(Struct, frozen=True):
    """What an entry brought about at the table."""

    events: Sequence[Event] = ()
    rows: int = 0  # added to the sheet
    finished: Sequence[Event] = ()  # all the events of the deals that it finished
    affects_takebacks: bool = False
    affects_skipping: bool = False
    inherited: Sequence[DealFinished] = ()  # the deals of a prelude


class Match:
    _void_before: int
    moment_opened_at: float | None

    def __init__(
        self, state: RoomState, setup: Setup, game: Game, seq: int, now: float, *, legacy: bool
    ) -> None:
        """`game` has been played through the prelude."""
        players = len(state.seats)
        self.setup = setup
        self.moves = list(setup.prelude.moves if setup.prelude else ())
        self._movers: list[str | None] = [None] * len(self.moves)  # by move, the person who made it here
        self.moved_at: dict[int, int] = {}  # by seat, the `seq` of its last move
        self.passed_at: dict[int, int] = {}  # by seat, the `changed_at` at which its bot chose not to move
        self.holders = Holders(state.seats, legacy=legacy)
        limit = state.clock or (LONGEST_SLOW_CLOCK if state.slow else None)
        self.clocks = Clocks(players, limit, state.bank)
        self.is_timed = bool(limit or state.bank)
        self.own_moves = OwnMoves() if state.slow else None
        self.stirred_at = now  # in a slow room, the last change after which an automatic move waits anew
        self.has_bots = any(seat.bot for seat in state.seats)
        self.people_are_out = False  # only bots have anything left to do in this deal
        self.resumed_at = now
        self.excused_until = 0.0  # nobody forfeits for being away before then
        self._new_game = partial(new_game, state, setup)
        self._pauses = delays.PAUSES[state.pace]
        self._in_play = _people_in_play(state)
        self._sealed = len(self.moves)  # so many moves can no longer be taken back
        self._undoable: set[int] = set()  # the seats that have moved since
        self._snapshots: list[tuple[int, Snapshot[Game]]] = []  # each after so many moves
        self._set_up(game, seq, now)
        if self.moves:  # or every takeback would play the prelude again
            self._snapshots.append((len(self.moves), self.game.snapshot()))
        self.holders.add_rows(len(self.game.sheet), inherited=bool(self.moves))
        self.withheld: Sequence[Event] = ()  # the next deal, while a summary is being read

    def reseat(self, state: RoomState, *, legacy: bool) -> None:
        self.has_bots = any(seat.bot for seat in state.seats)
        self.holders.reseat(state.seats, legacy=legacy)
        self._in_play = _people_in_play(state)
        self._note_who_is_out()

    def add_time(self, seconds: float, now: float) -> None:
        self.clocks.add(seconds)
        self.excused_until = max(self.excused_until, now) + seconds

    def pause_for(self, events: Sequence[Event]) -> float:
        """The seconds that people need to take these in."""
        return self.game.watching_time(events) * self._pauses

    def hold(self, played: Played, now: float) -> Sequence[Event]:
        """Stop every turn for a summary. Returns the events that are shown meanwhile."""
        self.clocks.wait_for((), now, now)
        # Nobody sees their next cards, or a slow reader could think at no cost in time.
        self.withheld = tuple(self.game.history) if played.finished else ()
        return played.events[: len(played.events) - len(self.withheld)]

    def release(self, now: float) -> Sequence[Event]:
        """Go on after a summary. Returns the events that were withheld."""
        events, self.withheld = self.withheld, ()
        self.ready_at = now + self.pause_for(events)
        self.moment_opened_at = now if self.game.moment else None
        self.clocks.wait_for(() if self.game.moment else self.turns[WATCHER]["waiting"], now, self.ready_at)
        return events

    def judge(self, seat: int, move: str, seen: int) -> None:
        """Refuse a move that is not legal, or was meant for a table that has moved on since `seen`."""
        if seen < self.moved_at.get(seat, 0):
            raise Stale(Msg("move.already-moved"))
        if seen < self._void_before:
            raise Stale(Msg("move.too-late"))
        since = self._legal_since.get(seat, {}).get(move)
        if seen < self.fresh_from and self.game.too_late:
            raise (Illegal if since is None else Stale)(self.game.too_late)
        if since is None:
            raise Illegal(self.game.refusal(seat, move))
        if seen < since:
            raise Stale(Msg("move.too-late"))

    def play(self, seat: int, move: str, seq: int, now: float, *, by_bot: bool, legacy: bool) -> Played:
        game, holders = self.game, self.holders
        epoch, reveals, deals, rows = game.epoch, game.reveals, game.deals, len(game.sheet)
        history, known = game.history, len(game.history)
        self.moves.append((seat, move))
        events = game.apply(seat, move)
        self.changed_at = self.moved_at[seat] = seq
        if by_bot or (self.has_bots and seat != CLOCK and holders.seats[seat].bot):
            holders.note(seat, Holder(None, holders.seats[seat].bot or "normal"))
            self._movers.append(None)
        else:
            self._movers.append(None if seat == CLOCK else holders.seats[seat].user)
        self.clocks.end_turn(seat, now, moved=True)
        if (game.epoch, game.reveals, len(game.sheet), game.deals) == (epoch, reveals, rows, deals):
            played = Played(events, 0, (), seat not in self._undoable)
            self._undoable.add(seat)
        else:
            finished = () if game.deals == deals else before_new_deal(game, [*history[:known], *events])
            played = Played(events, len(game.sheet) - rows, finished, bool(self._undoable))
            self._sealed, self._undoable = len(self.moves), set()
            holders.add_rows(played.rows)
            if game.deals != deals:
                holders.begin_deal(legacy=legacy)
            if game.epoch != epoch:
                self._void_before = self._void_before if game.too_late else seq
                self._begin_epoch(seq, now)
        self._keep_snapshot(has_dealt=game.deals != deals)
        were_out = self.people_are_out
        self._note_turn(seq, now, events)
        return played if self.people_are_out == were_out else replace(played, affects_skipping=True)

    def overrule(self, outcome: Outcome) -> Played:
        rows = len(self.game.sheet)
        events = self.game.overrule(outcome.winners, outcome.reason)
        self.holders.add_rows(len(self.game.sheet) - rows)
        return Played(events, len(self.game.sheet) - rows)

    def note_own_move(self, seat: int, now: float) -> None:
        """Call it before `play`."""
        if self.own_moves:
            had_choice = len(self.game.legal().get(seat, ())) > 1
            self.own_moves.note(seat, len(self.moves) + 1, now - self.stirred_at if had_choice else None)

    def can_take_back(self, seat: int) -> bool:
        return seat in self._undoable

    def takeback_point(self, seat: int) -> int:
        """How many moves stay if the seat's last one is taken back, with all that followed it."""
        return next(index for index in reversed(range(len(self.moves))) if self.moves[index][0] == seat)

    def take_back(self, keep: int, seq: int, now: float) -> None:
        del self.moves[keep:], self._movers[keep:]
        self._snapshots = [(made, snapshot) for made, snapshot in self._snapshots if made <= keep]
        if self.own_moves:
            self.own_moves.take_back(keep)
        self._undoable = {seat for seat, _ in self.moves[self._sealed :]}
        self._set_up(self.game_after(keep), seq, now)

    def record(self, outcome: Outcome | None = None) -> Json:
        """It reveals the seed and every deck, so it is for ended matches and the operator's log only.

        `outcome` is for a match whose result does not follow from its moves.
        """
        setup = self.setup
        record = self.game.notation(dealer=setup.dealer, totals=setup.totals, moves=self.moves)
        if not setup.decks:
            hash = commitment(bytes.fromhex(setup.seed))
            record["fairness"] = {"commitment": hash, "seed": setup.seed, "entropy": list(setup.entropy)}
        if outcome:
            record["outcome"] = {"reason": outcome.reason, "winners": outcome.winners}
        return record

    def proxy_moves(self, state: RoomState) -> list[int]:
        """The indexes of the moves at a seat that the first person to hold it did not make."""
        owners = {
            seat: state.person(people[0])
            for seat, holders in enumerate(self.holders.by_seat)
            if (people := [holder.user for holder in holders if holder.user])
        }
        return [
            index
            for index, ((seat, _), mover) in enumerate(zip(self.moves, self._movers, strict=True))
            if seat in owners and (mover is None or state.person(mover) != owners[seat])
        ]

    def game_after(self, moves: int) -> Game:
        """A new game, played as far as so many of this one's moves."""
        earlier = [(made, snapshot.restore) for made, snapshot in self._snapshots if made <= moves]
        made, begin = earlier[-1] if earlier else (0, self._new_game)
        game = begin()
        for seat, move in self.moves[made:moves]:
            game.apply(seat, move)
        return game

    def _keep_snapshot(self, *, has_dealt: bool) -> None:
        made = self._snapshots[-1][0] if self._snapshots else 0
        if self.game.is_due_a_snapshot(len(self.moves) - made, has_dealt=has_dealt):
            self._snapshots.append((len(self.moves), self.game.snapshot()))
            # Two from before the sealed moves end are kept, for showing somebody what they missed.
            sealed = sum(made <= self._sealed for made, _ in self._snapshots)
            del self._snapshots[: max(sealed - 2, 0)]

    def _set_up(self, game: Game, seq: int, now: float) -> None:
        self.game = game
        self.observer = self.game.observer()
        self.changed_at = seq
        self._void_before = seq  # as `fresh_from`, leaving out ends for which the game gives its own reason
        self._legal_since: dict[int, dict[str, int]] = {}
        self._begin_epoch(seq, now)
        self._note_turn(seq, now, () if self.moves else self.game.opening)

    def _begin_epoch(self, seq: int, now: float) -> None:
        """A deal, a moment or a bout has ended, and every turn with it."""
        self.fresh_from = seq  # a move meant for anything earlier is stale
        self.clocks.wait_for((), now, now)
        self.moment_opened_at = None

    def _note_turn(self, seq: int, now: float, events: Sequence[Event]) -> None:
        """This runs before the commit, so that a fault in a game's prompts is caught with the move."""
        game = self.game
        # By viewer. Whoever has no move is shown the same as a watcher.
        self.turns: dict[int, Json] = {WATCHER: game.turn_view(WATCHER)}
        before, self._legal_since = self._legal_since, {}
        for mover, moves in game.legal().items():
            since = before.get(mover, {})
            self._legal_since[mover] = {legal: since.get(legal, seq) for legal in moves}
            if mover != CLOCK:
                self.turns[mover] = game.turn_view(mover)
        self.ready_at = now  # when people will have taken in the last events
        if self._pauses and (self.is_timed or self.has_bots):
            self.ready_at += self.pause_for(events)
        if self.has_bots:
            self._note_who_is_out()
        if game.moment and self.moment_opened_at is None:
            self.moment_opened_at = now
        self.clocks.negotiate(game.negotiation, now)
        self.clocks.wait_for(() if game.moment else self.turns[WATCHER]["waiting"], now, self.ready_at)

    def _note_who_is_out(self) -> None:
        self.people_are_out = self.has_bots and all(map(self.game.is_out, self._in_play))


def _people_in_play(state: RoomState) -> list[int]:
    """Their seats. Somebody for whom a bot stands in may yet come back."""
    return [
        number for number, seat in enumerate(state.seats) if seat.user and not state.has_forfeited(number)
    ]
