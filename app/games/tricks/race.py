"""A race for tricks over several deals, which a seat leaves once it has enough."""

from app.engine import Mark, Msg
from app.games.parts.seats import next_among, round_from
from app.games.tricks.plain import FollowT, PlainTricks


class TrickRace(PlainTricks[FollowT]):
    def lay_out(self) -> None:
        super().lay_out()
        self.begin_round()

    def begin_round(self) -> None:
        self.in_play = set(self.seats)
        self.tricks = [0] * self.players

    def next_in_play(self, seat: int) -> int:
        return next_among(seat, self.players, self.in_play)

    def deal_order(self) -> list[int]:
        return round_from(self.dealer + 1, self.players, self.in_play)

    def deal_with_trump(self, each: int, *, show_last: bool) -> None:
        """Deal, and then show the dealer's last card for trumps, or else turn the next."""
        seats = self.deal_order()
        last = self.stock.cards[each * len(seats) - 1]
        self.deal_hands(each)
        if show_last:
            self.show_trump(last, seats[-1])
        else:
            self.turn_trump()
        self.turn = seats[0]

    def next_to_play(self, seat: int) -> int | None:
        return self.next_in_play(seat) if len(self.trick) < len(self.in_play) else None

    def leave(self, seat: int) -> None:
        self.in_play.remove(seat)
        self.put_hand_away(seat)
        if self.turn == seat:
            self.turn = self.next_in_play(seat)

    def put_hand_away(self, seat: int) -> None:
        self.table.move(self.hands[seat].cards, self.hands[seat], self.put_away)

    def progress(self, goal: int) -> list[Mark]:
        """Each seat's tricks in this round."""
        return [
            Mark(
                Msg("tricks-of", count=n, goal=goal) if seat in self.in_play else Msg("tricks", count=n), seat
            )
            for seat, n in enumerate(self.tricks)
        ]
