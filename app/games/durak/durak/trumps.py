"""How trumps are chosen, and how they may change in a deal."""

from app.engine import EVERYONE, NOBODY, SUITS, Card, Kind, Mark, Msg, Zone, suit
from app.games.durak.durak.options import DurakOptions
from app.games.durak.trump_game import TrumpGame


class Trumps:
    """The usual rule: a card is turned under the stock."""

    def __init__(self, game: TrumpGame[DurakOptions]) -> None:
        self.game, self.table, self.stock = game, game.table, game.stock

    def choose(self, last_dealt: Card) -> None:
        if self.stock:
            self.game.turn_trump()
        else:
            self.game.show_trump(last_dealt)

    def of(self, seat: int) -> str | None:
        return self.game.trump

    def marks(self) -> list[Mark]:
        trump = self.game.trump
        return [Mark(Msg("trump", suit=trump) if trump else Msg("no-trump"), style="accent")]

    def above_turned(self) -> int:
        """How many cards the stock has besides the turned one."""
        return max(len(self.stock) - 1, 0)

    def after_defence(self, bout: Zone) -> None:
        """A bout was beaten off, and its cards are still on the table."""

    def before_drawing(self, count: int) -> None:
        """So many cards are about to leave the stock."""

    def after_drawing(self) -> None:
        """Everyone has drawn after a bout."""


class NeverSpades(Trumps):
    """The topmost card that is not a spade is turned, if there is one."""

    def choose(self, last_dealt: Card) -> None:
        others = [position for position, card in enumerate(self.stock) if suit(card) != "S"]
        if others:
            self.game.turn_trump(others[0])
        else:
            super().choose(last_dealt)


class Named(Trumps):
    """The house rules name the suit, or that there is none, so no card is turned."""

    def choose(self, last_dealt: Card) -> None:
        suits = {"clubs": "C", "diamonds": "D", "hearts": "H", "spades": "S"}
        self.game.set_trump(suits.get(self.game.options.trump))

    def above_turned(self) -> int:
        return len(self.stock)


class Hidden(Trumps):
    """Only the suit is announced, until the card is the last of the stock."""

    def choose(self, last_dealt: Card) -> None:
        trump = suit(self.stock.top if self.stock else last_dealt)
        if self.stock:
            self.table.move_at([0], self.stock, self.stock)
            self.table.turn(self.stock, [-1], seen_by=NOBODY, face=f"?{trump}")
        self.table.say(Msg("shows-trump", suit=trump))
        self.game.set_trump(trump)
        self.before_drawing(0)

    def before_drawing(self, count: int) -> None:
        if self.stock and count >= self.above_turned() and not self.stock.spots[-1].seen_by:
            self.table.turn(self.stock, [-1])


class Own(Trumps):
    """The turned suit is for the dealer's left neighbour; each further seat has the next one."""

    def of(self, seat: int) -> str:
        steps = self.game.deal_order().index(seat)
        return SUITS[(SUITS.index(str(self.game.trump)) + steps) % len(SUITS)]

    def marks(self) -> list[Mark]:
        return [Mark(Msg("trump", suit=self.of(seat)), seat, style="accent") for seat in self.game.seats]


class Changing(Trumps):
    """The last card of a good defence changes places with the turned card."""

    def after_defence(self, bout: Zone) -> None:
        if not self.stock:
            return
        last, turned = len(bout) - 1, len(self.stock) - 1
        slot = bout.spots[last].slot
        self.table.move_at([last], bout, self.stock, seen_by=EVERYONE)
        self.table.move_at([turned], self.stock, bout, slot=slot)
        self.game.set_trump(suit(self.stock.cards[-1]))
        self.table.say(Msg("new-trump", suit=self.game.trump))


class Secret(Trumps):
    """A card set aside face down sets new trumps when the stock is gone."""

    def __init__(self, game: TrumpGame[DurakOptions]) -> None:
        super().__init__(game)
        self.secret = self.table.zone("secret", Kind.ROW, NOBODY)

    def choose(self, last_dealt: Card) -> None:
        super().choose(last_dealt)
        self.table.draw(self.stock, self.secret)

    def after_drawing(self) -> None:
        if not self.stock and not self.secret.spots[0].seen_by:
            self.table.turn(self.secret)
            self.game.set_trump(suit(self.secret.top))
            self.table.say(Msg("new-trump", suit=self.game.trump), cards=self.secret)


def trump_rule(options: DurakOptions) -> type[Trumps]:
    if options.spades == "never-trump":
        return NeverSpades
    rules = {"turned": Trumps, "hidden": Hidden, "own": Own, "changing": Changing, "secret": Secret}
    return rules.get(options.trump, Named)
