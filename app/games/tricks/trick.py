"""A trick, as all these games play it."""

from abc import abstractmethod
from collections.abc import Iterable, Iterator, Sequence

from app.engine import (
    EVERYONE,
    HAND_CARD,
    NOBODY,
    Card,
    CardGame,
    Fact,
    Kind,
    Mark,
    Move,
    Msg,
    once_per_turn,
    verb,
)
from app.engine.options import OptionsT
from app.games.parts.trumps import TrumpSuits
from app.games.tricks.following import Limit, following
from app.games.tricks.ranking import CardOrder, Ranking


class TrickGame(CardGame[OptionsT]):
    stock_kind = Kind.ASIDE

    def lay_out(self) -> None:
        self.hands = self.table.seat_zones("hand", Kind.HAND)
        self.trick = self.table.zone("trick", Kind.TRICK)
        self.last_trick = self.table.seat_zones("last-trick", Kind.REVIEW, EVERYONE)
        self.won = self.table.seat_zones("won", Kind.ASIDE, NOBODY)

    def begin_deal(self, dealer: int) -> None:
        self.takers: list[int] = []  # who took each trick of this deal
        super().begin_deal(dealer)

    def shuffle_pack(self) -> None:
        super().shuffle_pack()
        self.set_trump(None)  # only now, with the hands empty, so that nobody sees them sorted anew

    def ranking_with(self, trump: str | None) -> Ranking:
        return Ranking(trump)

    def set_trump(self, trump: str | None) -> None:
        self.ranking = self.ranking_with(trump)
        self.table.sort(self.hands, self.ranking.order())

    def deal_hands(self, each: int | None = None, *, packet: int = 1) -> None:
        self.table.deal(self.stock, [self.hands[seat] for seat in self.deal_order()], each, packet=packet)

    def limits(self, seat: int) -> Iterable[Limit]:
        """What narrows the seat's choice of a card, in order."""
        return following(self.hands[seat].cards, self.trick.cards, self.ranking) if self.trick else ()

    def playable(self, seat: int) -> Sequence[Card]:
        binding = self._binding(seat)
        return binding[-1].cards if binding else self.hands[seat].cards

    @once_per_turn
    def _binding(self, seat: int) -> list[Limit]:
        """The limits that are not dropped, each with the cards left after it."""
        cards: Sequence[Card] = self.hands[seat].cards
        binding = []
        for allowed, reason, prompt in self.limits(seat):
            if left := [card for card in cards if card in allowed]:
                cards = left
                binding.append(Limit(cards, reason, prompt))
        return binding

    def moves(self, seat: int) -> Iterable[str]:
        return [f"play {card}" for card in self.playable(seat)]

    def objection(self, seat: int, move: Move) -> Msg | None:
        if move.verb != "play":
            return None
        return next((limit.reason for limit in self._binding(seat) if move.args[0] not in limit.cards), None)

    def prompt(self, seat: int) -> Msg:
        for limit in reversed(self._binding(seat)):
            if limit.prompt:
                return limit.prompt
        return Msg("prompt.discard") if self.trick else Msg("prompt.lead")

    def facts(self) -> Iterator[Fact]:
        yield from super().facts()
        yield TrumpSuits((self.ranking.trump,) * self.players)
        yield CardOrder(self.ranking)

    def trick_marks(self) -> list[Mark]:
        """How many tricks each seat has in this deal."""
        takers = sorted(set(self.takers))
        return [Mark(Msg("tricks", count=self.takers.count(seat)), seat) for seat in takers]

    def next_to_play(self, seat: int) -> int | None:
        """Who plays to this trick after the seat; nobody once it is full."""
        return self.left_of(seat) if len(self.trick) < self.players else None

    @abstractmethod
    def trick_taken(self, taker: int, cards: Sequence[Card]) -> None:
        """The trick has been cleared, and the turn is with its taker."""

    @verb(HAND_CARD, to="trick")
    def on_play(self, seat: int, card: Card) -> None:
        self.table.move(card, self.hands[seat], self.trick, slot=seat)
        self.card_played(seat, card)

    def card_played(self, seat: int, card: Card) -> None:
        follower = self.next_to_play(seat)
        if follower is None:
            self.clear_trick()
        else:
            self.turn = follower

    def clear_trick(self) -> None:
        cards = self.trick.cards
        taker = self.trick.spots[cards.index(self.ranking.best_of(cards))].slot
        assert taker is not None
        self.table.rest()
        for last, won in zip(self.last_trick, self.won, strict=True):
            self.table.move(last.cards, last, won)
        self.table.move(cards, self.trick, self.last_trick[taker])
        self.table.note(Msg("takes-trick", seat=taker), cards=cards)
        self.takers.append(taker)
        self.turn = taker
        self.trick_taken(taker, cards)
