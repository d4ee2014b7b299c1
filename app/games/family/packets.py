"""Games played from packets: face-down piles that nobody sees, not even their owners."""

from collections.abc import Iterable

from app.engine import NOBODY, Kind, Msg, Zone
from app.games.family.base import FamilyGame, FamilyT


class PacketGame(FamilyGame[FamilyT]):
    def lay_out(self) -> None:
        self.packets = self.table.seat_zones("packet", Kind.STOCK, NOBODY)

    def deal_packets(self) -> None:
        """Deal equal packets. Cards left over are not used."""
        packets = [self.packets[seat] for seat in self.deal_order()]
        self.table.deal(self.stock, packets, len(self.stock) // self.players)

    def moves(self, seat: int) -> Iterable[str]:
        return ("flip",)

    def prompt(self, seat: int) -> Msg | None:
        return Msg("prompt.flip")

    def packet_sizes(self) -> dict[int, int]:
        return {seat: len(packet) for seat, packet in enumerate(self.packets)}

    def put_under(self, seat: int, won: Zone) -> None:
        """The earliest laid card goes first, and so comes up first."""
        self.table.move(won.cards, won, self.packets[seat])
