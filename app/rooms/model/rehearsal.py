"""A match's game before its first entry: set up, and played through its prelude if it has one."""

from collections.abc import Iterator

from app.engine.game import Event, Game
from app.engine.shuffles import Fair, Scripted
from app.games import find_game
from app.protocol.state import RoomState, Setup
from app.protocol.writes import DealFinished


class Rehearsal:
    """A prelude may hold thousands of moves, so a live room takes `steps` in slices beforehand."""

    def __init__(self, state: RoomState, setup: Setup, *, keeps_deals: bool = True) -> None:
        self.game = new_game(state, setup)
        self.deals: list[DealFinished] = []  # that the prelude finished, to be stored with the start
        self._keeps_deals = keeps_deals
        self._match = setup.id
        self._moves = iter(setup.prelude.moves if setup.prelude else ())

    def steps(self) -> Iterator[None]:
        game = self.game
        for seat, move in self._moves:
            deals, history, known = game.deals, game.history, len(game.history)
            events = game.apply(seat, move)
            if self._keeps_deals and game.deals != deals:
                finished = before_new_deal(game, [*history[:known], *events])
                self.deals.append(DealFinished.of(self._match, game.replay_view(finished)))
            yield

    def finish(self) -> Game:
        for _ in self.steps():
            pass
        return self.game


def before_new_deal(game: Game, events: list[Event]) -> list[Event]:
    """`events` run from a deal's start to the end of the move that began the present one."""
    return events[: -len(game.history)]


def new_game(state: RoomState, setup: Setup) -> Game:
    deal_limit, fixed_dealers = state.event.deal_limit if state.event else None, False
    if state.daily:
        deal_limit, fixed_dealers = state.daily.deals, True
    if setup.prelude:
        deal_limit, fixed_dealers = setup.prelude.deal_limit, setup.prelude.fixed_dealers
    return find_game(state.game).start(
        len(state.seats),
        state.options,
        Scripted([deck.split() for deck in setup.decks], Fair(bytes.fromhex(setup.seed), setup.entropy)),
        dealer=setup.dealer,
        totals=setup.totals,
        deal_limit=deal_limit,
        fixed_dealers=fixed_dealers,
    )
