"""Goat: more than 60 of the 120 card points win the deal, and take marks from the others."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, ClassVar, Literal, TypeAlias

from app.engine import (
    Card,
    Cell,
    Disclosure,
    Item,
    Kind,
    Mark,
    Mentions,
    Move,
    Msg,
    Row,
    Verdict,
    between,
    deck,
    only,
    rank,
    suit,
)
from app.games.parts.seats import partnerships
from app.games.tricks.plain import FollowOptions, PlainTricks
from app.games.tricks.ranking import CardOrder, Ranking

Side: TypeAlias = tuple[int, ...]

JACKS = ("JC", "JS", "JH", "JD")
POINTS = {"A": 11, "T": 10, "K": 4, "Q": 3, "J": 2}
HALF = 4  # cards to a hand, and tricks, in each half of a deal
TO_WIN = 61


def ranking_with(trump: str | None) -> Ranking:
    return Ranking(trump, "789QKTA", top_trumps=JACKS)


def points(cards: Iterable[Card]) -> int:
    return sum(POINTS.get(rank(card), 0) for card in cards)


class GoatOptions(FollowOptions):
    seats = (4,)
    presets: ClassVar[Mapping[str, Mapping[str, Any]]] = {
        "classic": {},
        "pairs": {"partners": True},
        "quick": {"target": 4},
    }

    partners: bool = False
    trump_card: Literal["dealer", "eldest"] = "dealer"
    target: int = between(1, 24, default=12)
    max_deals: int = between(1, 200, default=60)

    def sides(self, players: int) -> list[list[int]]:
        return partnerships(players) if self.partners else super().sides(players)


class Goat(PlainTricks[GoatOptions]):
    id = "goat"
    lowest_wins = True
    unit = "marks"
    stock_kind = Kind.STOCK

    def pack(self) -> list[Card]:
        return deck(32)

    def ranking_with(self, trump: str | None) -> Ranking:
        return ranking_with(trump)

    def lay_out(self) -> None:
        super().lay_out()
        self.sides = [tuple(side) for side in self.options.sides(self.players)]
        self.marks_taken: dict[Side, Counter[Side]] = {side: Counter() for side in self.sides}

    def deal(self) -> None:
        self.card_points = dict.fromkeys(self.sides, 0)
        if self.options.trump_card == "eldest":
            card, holder = self.stock.top, self.turn
        else:
            card, holder = self.stock.cards[HALF * self.players - 1], self.dealer
        self.deal_hands(HALF)
        self.show_trump(card, holder)

    def objection(self, seat: int, move: Move) -> Msg | None:
        why = super().objection(seat, move)
        looks_legal = move.args[0] in JACKS and why == Msg("must-follow", suit=suit(move.args[0]))
        return Msg("jacks-are-trumps") if looks_legal else why

    def marks(self) -> Iterator[Mark]:
        yield from super().marks()
        yield from self.trick_marks()
        for side, count in self.card_points.items():
            yield from (Mark(Msg("points", count=count), seat, seen_by=only(seat)) for seat in side)

    def disclosures(self) -> Iterator[Disclosure]:
        yield from super().disclosures()
        yield Mentions(CardOrder, lambda cards: tuple(cards) == JACKS)

    def trick_taken(self, taker: int, cards: Sequence[Card]) -> None:
        self.card_points[next(side for side in self.sides if taker in side)] += points(cards)
        if self.hands[taker]:
            return
        if self.stock:
            self.deal_hands(HALF)
            self.turn = self.left_of(self.dealer)
            return
        best = max(self.sides, key=self.card_points.__getitem__)
        if self.card_points[best] >= TO_WIN:
            self._take_marks(best)
        else:
            self.table.say(Msg("thrown-in", count=self.card_points[best]))
            self.table.rest()
        self._go_on(best)

    def _take_marks(self, winner: Side) -> None:
        lost = {side: 1 if self.dealer in side else 2 for side in self.sides if side != winner}
        self.marks_taken[winner].update(lost)
        cells = {}
        for side in self.sides:
            items = [Item(Msg("item.card-points", count=self.card_points[side]))]
            if side != winner:
                so_far = self.marks_taken[winner][side]
                text = Msg("item.marks", seats=list(winner), count=so_far, goal=self.options.target)
                items.append(Item(text, lost[side]))
            cells[side] = Cell(lost.get(side, 0), items, figures={"deals-won": int(side == winner)})
        by_seat = [cells[side] for seat in self.seats for side in self.sides if seat in side]
        self.write(Row(by_seat, [Msg("wins-deal", seats=list(winner))]))

    def _go_on(self, best: Side) -> None:
        if any(taken >= self.options.target for taken in self.marks_taken[best].values()):
            self.table.say(Msg("goat", seats=list(best)))
            loser, count = self.marks_taken[best].most_common(1)[0]
            self.finish(best, Verdict(Msg("why.goat", seats=list(loser), count=count)))
        elif self.deals == self.options.max_deals:
            self.finish()
        else:
            self.next_deal(self.left_of(self.dealer))

    def goal(self) -> Msg:
        return Msg("goal.marks", count=self.options.target)

    def stop_rule(self) -> Msg:
        return Msg("stop.deals", count=self.options.max_deals)

    def reason(self) -> Msg:
        return Msg("why.no-goat", deals=self.deals, count=min(self.totals))
