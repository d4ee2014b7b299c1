"""What a seat remembers of a deal of Durak, and the hands that agree with it."""

from collections.abc import Iterator
from random import Random

from app.bots.durak.policy import COURT_TOPS
from app.bots.durak.world import COVERED, NO_CARD, DurakWorld, Rules
from app.bots.masks import BIT, PACK, RANK_OF, SUIT_OF, Mask, each, mask_of
from app.bots.sampling import Dealer, HiddenCards, shuffled
from app.engine import Sight, deck
from app.games.durak.durak.options import DurakOptions
from app.games.durak.trump_game import CardShown
from app.games.parts.trumps import trump_of


class Memory:
    """The deal is played through again with stand-ins for the hidden cards, each exchanged as it shows.

    A hand's hidden cards are kept in lots, as they were drawn: what a move gives away about the cards held
    at the time says nothing of those drawn later.
    """

    def __init__(self, sight: Sight[DurakOptions]) -> None:
        self._seat, self._hand = sight.seat, mask_of(sight.hand)
        self._public = 0  # cards whose place everybody knows
        moves = list(_moves(sight))
        self.table = self._deal(sight, leader=moves[0][0] if moves else sight.seat)
        self._lots: list[list[HiddenCards]] = [[] for _ in self.table.hands]
        self._note_draws(barred=self._below_first_trump(sight))
        for seat, move in moves:
            self._replay(seat, move)
        self.table.turn = sight.seat
        self.table.hands[sight.seat], self._lots[sight.seat] = self._hand, []
        self._hidden_stock = sum(not card & self._public for card in self.table.stock)
        unseen = mask_of(deck(sight.options.deck)) & ~self._public & ~self._hand
        holdings = [lot for lots in self._lots for lot in lots]
        self._dealer = Dealer(unseen, [*holdings, HiddenCards(self._hidden_stock)])
        holders = sum(any(lot.size for lot in lots) for lots in self._lots)
        self.certain = holders + self._hidden_stock < 2  # whether the cards can lie in only one way

    def imagine(self, random: Random) -> DurakWorld:
        world = self.table.copy()
        *dealt, stock = self._dealer.deal(random)
        cards = iter(dealt)
        for seat, lots in enumerate(self._lots):
            if seat != self._seat:
                world.hands[seat] = world.hands[seat] & self._public | sum([next(cards) for _ in lots])
        world.stock[1:] = shuffled(each(stock), random)
        return world

    def _deal(self, sight: Sight[DurakOptions], leader: int) -> DurakWorld:
        options, trump = sight.options, trump_of(sight)
        assert trump
        turned = [BIT[event["cards"][0]] for event in sight.moved("stock")]
        stock = turned + [BIT[card] for card in deck(options.deck) if BIT[card] not in turned]
        hands = [sum(stock.pop() for _ in range(options.hand)) for _ in range(sight.players)]
        self.table = DurakWorld(Rules(options, sight.players, trump), hands, stock, leader)
        self._public = sum(turned)
        for shown in sight.facts_of(CardShown):
            self._show(shown.seat, BIT[shown.card])
        return self.table

    def _below_first_trump(self, sight: Sight[DurakOptions]) -> Mask:
        """The trumps that no hand can have been dealt, given which lowest trump was shown."""
        trumps = self.table.rules.trumps
        for shown in sight.facts_of(CardShown):
            if shown.is_lowest_trump:
                return trumps & (BIT[shown.card] - 1)
        return trumps if sight.options.first == "lowest-trump" and sight.table["deal"] == 1 else 0

    def _replay(self, seat: int, move: int) -> None:
        world, card = self.table, move & PACK
        world.turn = seat
        if card & ~self._public:
            self._take_from_lot(seat, card)
            self._show(seat, card)
        if len(world.hands) == 2:  # with more, there are too many lots to count the deals
            doubted = _passed_over(world, move)
            self._lots[seat] = [lot._replace(doubted=lot.doubted | doubted) for lot in self._lots[seat]]
        world.play(move)
        self._note_draws()

    def _show(self, seat: int, card: Mask) -> None:
        """Bring the card to the seat's hand, in exchange for a stand-in."""
        hands, stock = self.table.hands, self.table.stock
        if not hands[seat] & card:
            stand_in = each(hands[seat] & ~self._public)[0]
            hands[:] = [hand ^ (card | stand_in) if hand & (card | stand_in) else hand for hand in hands]
            stock[:] = [stand_in if other == card else other for other in stock]
        self._public |= card

    def _take_from_lot(self, seat: int, card: Mask) -> None:
        """Take the card from the oldest lot that may hold it, so that old constraints expire first."""
        lots = self._lots[seat]
        fitting = [index for index, lot in enumerate(lots) if lot.size and not lot.barred & card]
        index = min(fitting, key=lambda index: not lots[index].barred and bool(lots[index].doubted & card))
        lots[index] = lots[index]._replace(size=lots[index].size - 1)

    def _note_draws(self, barred: Mask = 0) -> None:
        for hand, lots in zip(self.table.hands, self._lots, strict=True):
            if drawn := (hand & ~self._public).bit_count() - sum(lot.size for lot in lots):
                lots.append(HiddenCards(drawn, barred))


def _moves(sight: Sight[DurakOptions]) -> Iterator[tuple[int, int]]:
    seat = sight.seat
    for event in sight.events:
        if event["event"] == "act":
            seat = event["seat"]
            if event["verb"] in ("take", "pass"):
                yield seat, NO_CARD
        elif event["event"] == "move" and event["to"] == "table":
            table, card = event["zones"]["table"], BIT[event["cards"][0]]
            under = BIT[table["cards"][table["slots"].index(table["slots"][-1])]]
            yield seat, card if under == card else under << COVERED | card


def _passed_over(world: DurakWorld, move: int) -> Mask:
    """The cards that most players would have used instead of making this move."""
    trumps, card = world.rules.trumps, move & PACK
    if not world.table:
        return sum(
            other for other in each(PACK & ~trumps) if card & trumps or RANK_OF[other] << 1 < RANK_OF[card]
        )
    if world.turn != world.roles.defender:
        return 0 if move else world.open_ranks & ~trumps & ~COURT_TOPS
    attack = move >> COVERED or world.unbeaten
    if 0 < move <= PACK or attack.bit_count() > 1:
        return 0
    beating = world.rules.beating[attack]
    transfers = RANK_OF[attack] & ~trumps if world.rules.transfers and world.table == attack else 0
    if not move:
        return transfers | beating & ~(trumps & COURT_TOPS)
    cheaper = beating & ~trumps & ~SUIT_OF[card]
    return transfers | cheaper | (0 if card & world.open_ranks else beating & SUIT_OF[card] & (card - 1))
