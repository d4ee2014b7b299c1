"""The ways of dealing that need no moves. Gathering hands from a ring has a module of its own."""

from app.engine import NOBODY, Kind
from app.games.durak.durak.trumps import Trumps


class Dealing:
    """The usual deal: a hand each, and the rest are the stock."""

    def __init__(self, trumps: Trumps) -> None:
        self.trumps, self.game = trumps, trumps.game

    def each(self) -> int | None:
        return self.game.options.hand

    def hand_out(self) -> None:
        last = self.game.stock.cards[-1]
        self.game.deal_hands(self.each())
        self.trumps.choose(last)


class WholePack(Dealing):
    """Every card is dealt, even if hands are unequal."""

    def each(self) -> None:
        return None


class HandsOnly(Dealing):
    """Once the trump is chosen, the stock leaves the game."""

    def __init__(self, trumps: Trumps) -> None:
        super().__init__(trumps)
        self.unused = self.game.table.zone("unused", Kind.ASIDE, NOBODY)

    def hand_out(self) -> None:
        super().hand_out()
        self.game.table.rest()
        self.game.draw(self.unused, len(self.game.stock))


DEALINGS = {"stock": Dealing, "all": WholePack, "hands-only": HandsOnly}
