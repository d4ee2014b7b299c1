"""A deal of Durak on bit masks. Seats move one at a time: throwers wait for the defender to answer."""

from collections.abc import Hashable
from functools import cache
from typing import NamedTuple

from app.bots.masks import BIT, NAME, PACK, RANK_OF, SUIT, SUIT_OF, Mask, by_rank, each
from app.bots.worlds import OVER
from app.games.durak.durak.options import DurakOptions
from app.games.durak.durak.rules import IDLE_BOUTS
from app.games.parts.seats import round_from

# A move is the card that is laid. In a `beat`, the card that it covers is in the bits above.
COVERED = PACK.bit_length()
NO_CARD = 0  # `take` from the defender, `pass` from anybody else


def parse_move(move: str) -> int:
    cards = [BIT[card] for card in move.split()[1:]]
    return cards[0] << COVERED | cards[1] if len(cards) == 2 else sum(cards)


class Roles(NamedTuple):
    attacker: int
    defender: int
    follower: int
    defender_place: int
    throwers: list[int]  # clockwise from the attacker
    drawers: list[int]


class Rules:
    def __init__(self, options: DurakOptions, players: int, trump: str) -> None:
        self.options = options
        self.players = players
        self.sides = options.sides(players)
        self.trumps = SUIT[trump]
        self.beating = {card: (suit & -2 * card) | (self.trumps & ~suit) for card, suit in SUIT_OF.items()}
        self.limit = options.limit or len(NAME)
        self.first_limit = 5 if options.first_five else self.limit
        self.transfers = options.transfer != "no"
        self.roles = cache(self._roles)

    def _roles(self, place: int, in_play: frozenset[int]) -> Roles | None:
        """None if at most one side is left."""
        sides = [in_play.intersection(side) for side in self.sides]
        if sum(map(bool, sides)) < 2:
            return None
        places = (
            round_from(place, self.players, range(self.players) if self.options.teams else in_play) * 2
        )[:3]
        attacker, defender, follower = (
            round_from(at, self.players, sides[at % len(sides)])[0] for at in places
        )
        others = round_from(attacker, self.players, in_play - {defender})
        allowed = {
            "all": in_play - sides[defender % len(sides)],
            "neighbours": {attacker, follower},
            "attacker": {attacker},
        }[self.options.throw_in]
        throwers = [seat for seat in others if seat in allowed]
        return Roles(attacker, defender, follower, places[1], throwers, [*others, defender])


class DurakWorld:
    __slots__ = (
        "attacks", "bouts", "hands", "idle", "in_play", "limit", "open_ranks", "passed", "roles", "rules",
        "stock", "table", "taking", "turn", "unbeaten",
    )  # fmt: skip
    turn: int
    roles: Roles
    table: Mask
    unbeaten: Mask
    open_ranks: Mask  # the cards that may be thrown in
    attacks: int
    passed: int  # a bit for each seat

    def __init__(self, rules: Rules, hands: list[Mask], stock: list[Mask], leader: int) -> None:
        self.rules = rules
        self.hands = hands
        self.stock = stock  # the top card last
        self.in_play = frozenset(range(rules.players))
        self.limit = rules.first_limit
        self.bouts = self.idle = 0
        self._begin_bout(leader)

    def moves(self) -> list[int]:
        """The legal moves, cheapest first, so that the solver finds a good one early."""
        hand, rules = self.hands[self.turn], self.rules
        if not self.table:
            return [*by_rank(hand, rules.trumps)]
        if self.turn != self.roles.defender:
            return [*by_rank(hand & self.open_ranks, rules.trumps), NO_CARD]
        moves = [*by_rank(self.transfers(), rules.trumps)] if rules.transfers else []
        for attack in each(self.unbeaten):
            moves += [
                attack << COVERED | card for card in by_rank(hand & rules.beating[attack], rules.trumps)
            ]
        return [*moves, NO_CARD]

    def transfers(self) -> Mask:
        """The cards with which the defender may hand the attack on."""
        options, unbeaten = self.rules.options, self.unbeaten
        rank = RANK_OF[unbeaten & -unbeaten]
        cards = self.hands[self.roles.defender] & rank
        if not cards or unbeaten & ~rank or self.attacks >= self.limit:
            return 0
        if (options.transfer == "yes" and unbeaten != self.table) or not (
            self.bouts or options.first_transfer
        ):
            return 0
        holds = self.hands[self.roles.follower].bit_count()
        sent_back = options.refusal and len(self.in_play) == 2 and not self.stock and not holds
        return cards if holds > unbeaten.bit_count() or sent_back else 0

    def play(self, move: int) -> None:
        seat = self.turn
        defending = seat == self.roles.defender
        if move > PACK:
            card = move & PACK
            self.hands[seat] ^= card
            self.table |= card
            self.unbeaten ^= move >> COVERED
            if self.rules.options.throw_ranks == "table":
                self.open_ranks |= RANK_OF[card]
        elif move:
            self.hands[seat] ^= move
            self.table |= move
            self.unbeaten |= move
            self.open_ranks |= RANK_OF[move]
            self.attacks += 1
            if defending:
                self.roles = self.rules.roles(self.roles.defender_place, self.in_play) or self.roles
        elif defending:
            self.taking = True
        else:
            self.passed |= 1 << seat
        if defending:
            self.passed = 0
        if self.unbeaten and not self.taking:
            self.turn = self.roles.defender
        else:
            self._give_the_word()

    def _give_the_word(self) -> None:
        hands, roles = self.hands, self.roles
        if self.attacks < self.limit and hands[roles.defender].bit_count() > self.unbeaten.bit_count():
            for seat in roles.throwers:
                if hands[seat] and not self.passed >> seat & 1:
                    self.turn = seat
                    return
        self._end_bout()

    def _end_bout(self) -> None:
        hands, roles, stock = self.hands, self.roles, self.stock
        self.bouts += 1
        if self.taking:
            hands[roles.defender] |= self.table
            self.idle += 1
        else:
            self.idle, self.limit = 0, self.rules.limit
        if stock:
            for seat in roles.drawers:
                if (wanted := self.rules.options.hand - hands[seat].bit_count()) > 0:
                    hands[seat] |= sum(stock[-wanted:])
                    del stock[-wanted:]
        if not stock and not all(hands):
            self.in_play = frozenset([seat for seat in self.in_play if hands[seat]])
        self._begin_bout(roles.defender_place + self.taking)

    def _begin_bout(self, place: int) -> None:
        self.table = self.unbeaten = self.open_ranks = self.attacks = self.passed = 0
        self.taking = False
        roles = self.rules.roles(place, self.in_play)
        if roles and self.idle < IDLE_BOUTS:
            self.roles, self.turn = roles, roles.attacker
        else:
            self.turn = OVER

    def fools(self) -> list[int]:
        """The losers of a finished deal; none after a draw."""
        left = self.in_play or (set() if self.rules.options.draws else {self.roles.defender})
        sides = [side for side in self.rules.sides if not left.isdisjoint(side)]
        return sides[0] if len(sides) == 1 else []

    def copy(self) -> "DurakWorld":
        twin = object.__new__(DurakWorld)
        twin.rules, twin.roles, twin.in_play, twin.turn = self.rules, self.roles, self.in_play, self.turn
        twin.hands, twin.stock = self.hands[:], self.stock[:]
        twin.table, twin.unbeaten, twin.open_ranks = self.table, self.unbeaten, self.open_ranks
        twin.attacks, twin.passed, twin.taking = self.attacks, self.passed, self.taking
        twin.limit, twin.bouts, twin.idle = self.limit, self.bouts, self.idle
        return twin

    def key(self) -> Hashable:
        """For a deal with no hidden stock. Idle bouts matter only where play can go round in circles."""
        bout = self.table, self.unbeaten, self.open_ranks, self.passed, self.taking, self.limit
        idle = self.idle if self.rules.transfers or len(self.hands) > 2 else 0
        return *self.hands, *bout, len(self.stock), self.turn, self.roles.defender_place, self.in_play, idle
