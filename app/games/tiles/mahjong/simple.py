"""Scoring for a first evening: any four sets and a pair win."""

from collections.abc import Sequence

from app.engine import Msg
from app.games.tiles.mahjong import progress, shapes
from app.games.tiles.mahjong.facts import Round
from app.games.tiles.mahjong.ledger import Ledger
from app.games.tiles.mahjong.payments import Debt
from app.games.tiles.mahjong.player import Player
from app.games.tiles.mahjong.rules import Mahjong
from app.games.tiles.mahjong.tiles import Tile, plain

WIN = 3


class Simple(Mahjong):
    def waits(self, hand: tuple[Tile, ...]) -> tuple[Tile, ...]:
        return shapes.regular_waits(hand)

    def can_win(self, player: Player) -> bool:
        return plain(self.offer.tile if self.offer else player.drawn.top) in self.waits(player.hand.cards)

    def end_in_win(self, winners: Sequence[Player]) -> None:
        self.show_hands(winners)
        ledger = self.open_ledger()
        for winner in winners:
            payers = [self.offer.seat] if self.offer else self.clockwise(winner.seat)[1:]
            ledger.note_win(winner, self.offer)
            ledger.collect(
                winner.seat, Msg("value.simple"), [Debt(seat, WIN // len(payers)) for seat in payers]
            )
        self._close(ledger)

    def end_exhausted(self) -> None:
        self.end_aborted(Msg("exhausted"))

    def end_aborted(self, reason: Msg) -> None:
        self.table.say(reason)
        self.table.rest()
        ledger = self.open_ledger()
        ledger.notes.append(reason)
        self._close(ledger)

    def _close(self, ledger: Ledger) -> None:
        self.write(ledger.row())
        if self.deals in (progress.HANDS[self.options.length], self.deal_limit):
            self.stop()
        else:
            self.round = Round(self.deals)
            self.next_deal(self.left_of(self.dealer))
