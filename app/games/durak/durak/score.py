"""What a deal writes on the sheet, and who wins the match."""

from app.engine import Cell, Item, Mark, Msg
from app.games.durak.durak.bout import Bout, Ending
from app.games.durak.durak.pairs import ranks_among
from app.games.durak.fool_game import fool_cell
from app.games.parts.beating import height
from app.games.parts.seats import seats_with


class Fools:
    """The usual score: one against the fool."""

    lowest_wins = True
    unit = "fools"

    def __init__(self, game: Bout) -> None:
        self.game = game

    def begin_deal(self) -> None:
        self.earned = [0] * self.game.players

    def count_bout(self, ending: Ending) -> None:
        """A bout has ended, and its cards are still on the table."""

    def marks(self) -> list[Mark]:
        return []

    def cell(self, seat: int, is_fool: bool) -> Cell:
        return fool_cell(is_fool)

    def winners(self) -> list[int]:
        return seats_with(min(self.game.totals), self.game.totals)


class Points(Fools):
    """A point for each attack card of a bout beaten off."""

    lowest_wins = False
    unit = "points"

    def count_bout(self, ending: Ending) -> None:
        if ending is Ending.BEATEN_OFF:
            self.earned[self.game.defender] += len(self.game.attacks())

    def marks(self) -> list[Mark]:
        earners = [(seat, count) for seat, count in enumerate(self.earned) if count]
        return [Mark(Msg(f"earned.{self.unit}", count=count), seat) for seat, count in earners]

    def cell(self, seat: int, is_fool: bool) -> Cell:
        earned = {partner: self.earned[partner] for partner in self.game.side_of(seat)}
        items = [Item(Msg(f"item.{self.unit}", seat=by), count) for by, count in earned.items() if count]
        return Cell(sum(earned.values()), items, figures=fool_cell(is_fool).figures)

    def winners(self) -> list[int]:
        return seats_with(max(self.game.totals), self.game.totals)


class Epaulettes(Points):
    """One to the attacker whenever a pair, and nothing else, is taken. Higher ranks break a tie."""

    unit = "epaulettes"

    def __init__(self, game: Bout) -> None:
        super().__init__(game)
        self.hung: list[list[int]] = [[] for _ in game.seats]  # their heights, over the whole match

    def count_bout(self, ending: Ending) -> None:
        game, cards = self.game, self.game.pairs.cards
        if ending is Ending.TAKEN and len(cards) == 2 and len(ranks_among(cards)) == 1:
            self.earned[game.attacker] += 1
            for partner in game.side_of(game.attacker):
                self.hung[partner].append(height(cards[0]))
            game.table.say(Msg("call.epaulettes"), game.attacker)

    def winners(self) -> list[int]:
        results = [
            (self.game.totals[seat], sorted(self.hung[seat], reverse=True)) for seat in self.game.seats
        ]
        return seats_with(max(results), results)


SCORINGS = {"fool": Fools, "points": Points, "epaulettes": Epaulettes}
