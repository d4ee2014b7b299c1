"""The tricks of a Deberts deal on bit masks."""

from collections.abc import Hashable, Iterable, Mapping, Sequence

from app.bots.deberts.cards import Runs, best_declarer, trumps_of
from app.bots.masks import SUIT_OF, Mask, each
from app.bots.worlds import OVER
from app.games.tricks.deberts.cards import LAST_TRICK
from app.games.tricks.deberts.melds import BELLA
from app.games.tricks.deberts.options import DebertsOptions

NEVER = 10_000  # more points than a deal holds


class Contract:
    """What stays the same from the first lead to the last trick. Sides are numbered as their first seats."""

    def __init__(self, options: DebertsOptions, totals: Sequence[int], trump: str, maker: int) -> None:
        self.options = options
        self.players = players = len(totals)
        self.sides = sides = len(options.sides(players))
        self.trumps = trumps_of(trump)
        self.maker = maker
        self.must_trump = self.trumps.suit if options.must_trump else 0
        self.must_beat = {"all": -1, "trumps": self.trumps.suit, "none": 0}[options.must_beat]
        claims = options.mode == "points" and options.claim != "off"
        self.to_claim = [options.target - total if claims else NEVER for total in totals[:sides]]
        # By seat, and by how many seats play after it: which of those are its rivals.
        self.rivals_after = [
            [
                [(seat + step) % players for step in range(1, after + 1) if step % sides]
                for after in range(players)
            ]
            for seat in range(players)
        ]

    def forgo_claims(self) -> None:
        """The points of a deal that is cut short cannot be compared with those of a whole one."""
        self.to_claim = [NEVER] * self.sides

    def may_exchange(self, seat: int) -> bool:
        is_making = seat % self.sides == self.maker % self.sides
        return self.options.exchange and (is_making or self.options.exchange_by == "anyone")

    def counting(self, declared: Mapping[int, Runs]) -> dict[int, Runs]:
        """The runs that count, of those declared in the order of the deal."""
        if not declared:
            return {}
        best = best_declarer(declared, self.trumps.suit if self.options.meld_tie == "trump" else 0)
        sides, making = {best % self.sides}, self.maker % self.sides
        if self.options.shared_melds and making not in sides:
            sides = set(range(self.sides)) - {making}
        return {seat: runs for seat, runs in declared.items() if seat % self.sides in sides}


class DebertsWorld:
    """Bella is always declared, and a true claim is always made."""

    __slots__ = (
        "at_stake", "best", "claimed", "contract", "hands", "leads", "led", "live", "points", "taker",
        "takers", "to_come", "turn", "voids",
    )  # fmt: skip

    def __init__(self, contract: Contract, hands: list[Mask], leader: int, live: Mask) -> None:
        self.contract = contract
        self.hands = hands
        self.turn = self.taker = leader
        self.live = live  # the cards that the table has not seen leave play
        self.points = [0] * contract.sides
        self.takers: tuple[int, ...] = ()  # the sides that have a trick, the latest first
        self.voids = [0] * contract.players  # the suits that a seat has shown it lacks
        self.leads = [0] * contract.players  # the suit that a seat led last
        self.led = self.best = self.at_stake = 0
        self.to_come = contract.players
        self.claimed = False

    def count_runs(self, declared: Mapping[int, Runs]) -> None:
        for seat, runs in self.contract.counting(declared).items():
            self.points[seat % self.contract.sides] += runs.points

    def legal(self) -> Mask:
        hand, contract = self.hands[self.turn], self.contract
        cards = self.led and (hand & self.led or hand & contract.must_trump)
        if not cards:
            return hand
        return cards & contract.must_beat & contract.trumps.beating[self.best] or cards

    def moves(self) -> list[Mask]:
        return each(self.legal())

    def play(self, card: Mask) -> None:
        seat, contract = self.turn, self.contract
        trumps = contract.trumps
        hand = self.hands[seat] = self.hands[seat] ^ card
        self.live ^= card
        self.at_stake += trumps.points[card]
        if card & trumps.bella and hand & trumps.bella:
            self.points[seat % contract.sides] += BELLA
        if not self.led:
            self.led = self.leads[seat] = SUIT_OF[card]
            self.best = card
        else:
            if not card & self.led:
                self.voids[seat] |= self.led if card & trumps.suit else self.led | contract.must_trump
            if card & trumps.beating[self.best]:
                self.best, self.taker = card, seat
        self.to_come -= 1
        if self.to_come:
            self.turn = (seat + 1) % contract.players
        else:
            self._clear_trick(last=not hand)

    def _clear_trick(self, *, last: bool) -> None:
        contract = self.contract
        side = self.taker % contract.sides
        self.points[side] += self.at_stake + LAST_TRICK * last
        if not self.takers or self.takers[0] != side:
            self.takers = (side, *[other for other in self.takers if other != side])
        self.led = self.best = self.at_stake = 0
        self.to_come = contract.players
        self.claimed = not last and self.points[side] >= contract.to_claim[side]
        self.turn = OVER if last or self.claimed else self.taker

    def copy(self) -> "DebertsWorld":
        twin = DebertsWorld(self.contract, self.hands[:], self.turn, self.live)
        twin.points, twin.takers, twin.voids = self.points[:], self.takers, self.voids[:]
        twin.led, twin.best, twin.at_stake = self.led, self.best, self.at_stake
        twin.taker, twin.to_come, twin.leads = self.taker, self.to_come, self.leads[:]
        return twin

    def key(self) -> Hashable:
        return (
            *self.hands,
            *self.points,
            self.takers,
            self.turn,
            self.taker,
            self.led,
            self.best,
            self.at_stake,
        )


def let_exchange(world: DebertsWorld, seats: Iterable[int], upcard: Mask, dealer: int) -> None:
    """Whichever of these seats has the seven takes the upcard for it, if the rules let it."""
    trumps, hands = world.contract.trumps, world.hands
    holder = next((seat for seat in seats if hands[seat] & trumps.seven), None)
    if holder is None or not world.contract.may_exchange(holder) or not upcard & trumps.suit:
        return
    swapped = trumps.seven | upcard
    hands[holder] ^= swapped
    if len(hands) == 4:
        hands[dealer] ^= swapped  # which undoes it, if the dealer had both
    else:
        world.live ^= swapped
