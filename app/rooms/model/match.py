"""A match in progress: the game, and what the room must remember about its moves."""

from typing import Any, NamedTuple

from app.core.errors import Illegal, Stale
from app.core.messages import Msg
from app.engine import CLOCK, Level
from app.engine.audience import WATCHER
from app.engine.cards.events import Event
from app.engine.cards.game import AnyCardGame
from app.engine.game import Json
from app.engine.shuffles import Fair, Scripted, commitment
from app.games import find_game
from app.protocol.state import RoomState, Seat, Setup


class Holder(NamedTuple):
    """Who plays a seat: a person, or else a bot."""

    user: str | None
    bot: Level | None

    @classmethod
    def of(cls, seat: Seat) -> "Holder":
        return cls(None, seat.bot) if seat.bot else cls(seat.user, None)


class Match:
    def __init__(self, state: RoomState, setup: Setup, seq: int) -> None:
        self.setup = setup
        self.moves: list[tuple[int, str]] = []
        self.holders: list[list[Holder]] = [[] for _ in state.seats]  # by seat, everyone who has held it
        self.row_holders: list[list[list[int]]] = []  # by row and seat, places in `holders`
        self.moved_at: dict[int, int] = {}  # by seat, the `seq` of its last move
        self._rules = find_game(state.game), len(state.seats), state.options
        self._seats = state.seats
        self._in_deal: list[list[int]] = [[] for _ in state.seats]
        self._sat_in_deal: dict[str, int] = {}
        self._sealed = 0  # so many moves can no longer be taken back
        self.seat(state.seats)
        self._set_up(seq)
        self.row_holders = [self._in_deal for _ in self.game.sheet]

    def _set_up(self, seq: int) -> None:
        listing, players, options = self._rules
        setup = self.setup
        shuffler = Scripted(
            [deck.split() for deck in setup.decks], Fair(bytes.fromhex(setup.seed), setup.entropy)
        )
        self.game: AnyCardGame = listing.start(
            players, options, shuffler, dealer=setup.dealer, totals=setup.totals
        )
        for seat, move in self.moves:
            self.game.apply(seat, move)
        # The events of the deals that the last step finished.
        self.finished = [] if self.moves else self.game.opening[: -len(self.game.history)]
        self.onlooker = self.game.observer()
        self.changed_at = self.fresh_from = seq  # a move meant for anything before `fresh_from` is stale
        self._void_before = seq  # the same, leaving out ends for which the game gives its own reason
        self._legal_since: dict[int, dict[str, int]] = {}
        self._note_turn(seq)

    def seat(self, seats: tuple[Seat, ...]) -> None:
        """Note who holds each seat now."""
        self._seats = seats
        self.has_bots = any(seat.bot for seat in seats)
        for number, seat in enumerate(seats):
            holder, holders = Holder.of(seat), self.holders[number]
            if holder not in holders:
                holders.append(holder)
            if holders.index(holder) not in self._in_deal[number]:
                self._in_deal[number].append(holders.index(holder))
            if seat.user:
                self._sat_in_deal[seat.user] = number

    def has_seen_another_hand(self, user: str, seat: int) -> bool:
        return self._sat_in_deal.get(user, seat) != seat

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

    def play(self, seat: int, move: str, seq: int) -> list[Event]:
        game = self.game
        epoch, reveals, deals, rows = game.epoch, game.table.reveals, game.deals, len(game.sheet)
        self.moves.append((seat, move))
        history, known = game.history, len(game.history)
        events = game.apply(seat, move)
        self.finished = [] if game.deals == deals else history[:known] + events[: -len(game.history)]
        self.changed_at = self.moved_at[seat] = seq
        if game.epoch != epoch:
            self.fresh_from = seq
            self._void_before = self._void_before if game.too_late else seq
        if (game.epoch, game.table.reveals, len(game.sheet)) != (epoch, reveals, rows):
            self._sealed = len(self.moves)
            self.row_holders += [[list(turns) for turns in self._in_deal] for _ in game.sheet[rows:]]
        if game.deals != deals:
            self._in_deal, self._sat_in_deal = [[] for _ in self._seats], {}
            self.seat(self._seats)
        self._note_turn(seq)
        return events

    def _note_turn(self, seq: int) -> None:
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

    def takeback_point(self, seat: int) -> int | None:
        """How many moves stay if the seat's last one is taken back, with any that bots have made since."""
        for index in range(len(self.moves) - 1, self._sealed - 1, -1):
            mover = self.moves[index][0]
            if mover == seat:
                return index
            if not self._seats[mover].bot:
                break
        return None

    def take_back(self, keep: int, seq: int) -> None:
        del self.moves[keep:]
        self._set_up(seq)

    def record(self) -> dict[str, Any]:
        """It reveals the seed and every deck, so it is for ended matches and the operator's log only."""
        setup = self.setup
        record = self.game.notation(dealer=setup.dealer, totals=setup.totals, moves=self.moves)
        if not setup.decks:
            hash = commitment(bytes.fromhex(setup.seed))
            record["fairness"] = {"commitment": hash, "seed": setup.seed, "entropy": list(setup.entropy)}
        return record
