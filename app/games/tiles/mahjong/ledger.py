"""A hand's row of the sheet, written up payment by payment."""

from collections import Counter
from collections.abc import Sequence

from app.engine import Cell, Item, Msg, Row
from app.games.tiles.mahjong.facts import Offer
from app.games.tiles.mahjong.payments import SEATS, Debt
from app.games.tiles.mahjong.player import Player
from app.games.tiles.mahjong.tiles import Tile, in_order
from app.games.tiles.mahjong.value import Value


class Ledger:
    """A note's `pictures` are groups of tiles, which a sheet draws beneath it."""

    def __init__(self, heading: Msg) -> None:
        self.notes = [heading]
        self.roles: dict[int, Msg] = {}
        self._items: list[list[Item]] = [[] for _ in SEATS]
        self._figures = [Counter[str]() for _ in SEATS]

    @property
    def scores(self) -> list[int]:
        return [sum(item.points or 0 for item in items) for items in self._items]

    def add(self, seat: int, text: Msg, points: int) -> None:
        if points:
            self._items[seat].append(Item(text, points))

    def count(self, seat: int, figure: str) -> None:
        self._figures[seat][figure] += 1

    def note_win(self, winner: Player, offer: Offer | None) -> None:
        seat, winning = winner.seat, offer.tile if offer else winner.drawn.top
        pictures = [*_laid_out(winner), [winning]]
        self.count(seat, "wins")
        if offer:
            self.notes.append(Msg("won.ron", seat=seat, other=offer.seat, pictures=pictures))
            self.roles |= {seat: Msg("verb.ron"), offer.seat: Msg("role.dealt-in")}
            self._figures[offer.seat]["dealt-in"] = 1
        else:
            self.notes.append(Msg("won.tsumo", seat=seat, pictures=pictures))
            self.roles[seat] = Msg("verb.tsumo")

    def note_ready(self, player: Player) -> None:
        self.notes.append(Msg("shown.ready", seat=player.seat, pictures=_laid_out(player)))
        self.roles[player.seat] = Msg("ready")

    def note_indicators(self, dora: Sequence[Tile], ura: Sequence[Tile]) -> None:
        self.notes.append(Msg("indicators.dora", pictures=[list(dora)]))
        if ura:
            self.notes.append(Msg("indicators.ura", pictures=[list(ura)]))

    def list_yaku(self, seat: int, value: Value) -> None:
        for name, han in value.yaku:
            worth = Msg("limit.yakuman") if value.yakuman else Msg("han", count=han)
            self._items[seat].append(Item(Msg("item.yaku", name=Msg(f"yaku.{name}"), worth=worth)))

    def collect(self, winner: int, reason: Msg, debts: Sequence[Debt]) -> None:
        self.add(winner, reason, sum(debt.points for debt in debts))
        self.add(winner, Msg("item.counters"), sum(debt.for_counters for debt in debts))
        for debt in debts:
            paid = Msg("item.liable", seat=winner) if debt.is_liable else Msg("item.pays", seat=winner)
            self.add(debt.seat, paid, -debt.points)
            self.add(debt.seat, Msg("item.counters"), -debt.for_counters)

    def row(self) -> Row:
        cells = [
            Cell(score, self._items[seat], figures=self._figures[seat], role=self.roles.get(seat))
            for seat, score in enumerate(self.scores)
        ]
        return Row(cells, self.notes)


def in_words(value: Value) -> Msg:
    """Its han and fu, and the name of any limit that it reaches."""
    if value.yakuman > 1:
        return Msg("value.several", count=value.yakuman)
    if value.yakuman:
        return Msg("value.yakuman")
    counted = Msg("value.counted", han=value.han, fu=value.fu)
    return Msg("value.limit", name=Msg(f"limit.{value.limit}"), counted=counted) if value.limit else counted


def _laid_out(player: Player) -> list[list[Tile]]:
    return [list(player.hand), *(list(in_order(meld.tiles)) for meld in player.melds)]
