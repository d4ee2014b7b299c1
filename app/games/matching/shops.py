"""Games with no hands: each seat has a face-up shop, and sends cards to the centre or to other shops."""

from abc import abstractmethod
from collections.abc import Iterable
from typing import Any

from app.engine import EVERYONE, NOBODY, Arg, Card, Kind, Move, Msg, Sight, Zone, verb
from app.games.parts.shedding import SheddingGame, SheddingT

CENTRE = "centre"
PLACE = Arg.place(CENTRE, "shop")


class ShopGame(SheddingGame[SheddingT]):
    def lay_out(self) -> None:
        self.hands = []
        self.shops = self.table.seat_zones("shop", Kind.PILE, EVERYONE, depth=1)
        self.reserves = self.table.seat_zones("reserve", Kind.STOCK, NOBODY)
        self.turned = self.table.zone("turned", Kind.ROW)
        self.centre = self.table.zone(CENTRE, Kind.PILE, depth=1)

    def deal_shops(self) -> None:
        self.table.deal(self.stock, [self.shops[seat] for seat in self.deal_order()], 1)

    def place(self, name: str) -> Zone:
        return self.centre if name == CENTRE else self.shops[int(name)]

    def source(self, seat: int) -> Zone:
        """Where the card in question lies: turned up, or else on top of the seat's own shop."""
        return self.turned or self.shops[seat]

    def own_cards(self, seat: int) -> list[Card]:
        return [*self.shops[seat], *self.reserves[seat], *(self.turned if seat == self.turn else ())]

    def cards_held(self, seat: int) -> int:
        return len(self.own_cards(seat))

    def why_lost(self, seat: int) -> Msg:
        return Msg("why.left-with-many", count=self.cards_held(seat))

    def sendings(self, places: Iterable[str]) -> list[str]:
        return [f"{'put' if self.turned else 'shift'} {place}" for place in places]

    def fallback(self) -> str:
        """The move that sends the card nowhere."""
        return "home" if self.turned else "turn"

    def objection(self, seat: int, move: Move) -> Msg | None:
        if bool(self.turned) != (move.verb in ("put", "home")):
            return Msg("place-it-first") if self.turned else Msg("turn-first")
        return None

    @abstractmethod
    def send(self, seat: int, target: Zone) -> None:
        """The seat sends the card in question there."""

    @abstractmethod
    def card_placed(self, seat: int, *, turn_over: bool) -> None:
        """See who is out, and pass the turn on if it is over."""

    @verb(PLACE, source="shop")
    def on_shift(self, seat: int, place: str) -> None:
        self.send(seat, self.place(place))

    @verb(PLACE, source="turned")
    def on_put(self, seat: int, place: str) -> None:
        self.send(seat, self.place(place))

    @verb(tap="stock", routine=True)
    def on_turn(self, seat: int) -> None:
        shop, reserve = self.shops[seat], self.reserves[seat]
        if not self.stock and not reserve:
            self.table.move(shop.cards, shop, reserve)
        self.table.draw(self.stock or reserve, self.turned)

    @verb(tap="shop", routine=True)
    def on_home(self, seat: int) -> None:
        self.table.draw(self.turned, self.shops[seat])
        self.card_placed(seat, turn_over=True)


def sendings_seen(sight: Sight[Any]) -> dict[str, tuple[str, int | None]]:
    """For a bot: each of its moves that sends a card, with the name and the seat of the zone it goes to."""
    return {
        f"{verb} {place}": (CENTRE, None) if place == CENTRE else ("shop", int(place))
        for verb in ("shift", "put")
        for place in sight.args(verb)
    }
