"""Rules of thumb for the playouts, tuned by playing them against each other.

A seat looks at its own hand and at the table. Once the stock is gone and two are left, it also looks at the
other hand, which anybody who counts the cards then knows.
"""

from app.bots.durak.world import COVERED, NO_CARD, DurakWorld
from app.bots.masks import PACK, RANK, RANK_OF, SUIT, Mask, by_rank, each, lowest

COURT_TOPS = RANK["K"] | RANK["A"]  # not led while there is a stock
QUEENS_UP = RANK["Q"] | COURT_TOPS  # too good to give to a defender who takes
TENS_UP = RANK["T"] | RANK["J"] | QUEENS_UP  # as trumps, too good to spend on a small attack
ONE_SUIT = SUIT["C"]
EVERY_SUIT = RANK["2"]  # times a card of the first suit, gives its whole rank
SHORT_STOCK = 4
SMALL_ATTACK = 2


def usual_move(world: DurakWorld) -> int:
    hand = world.hands[world.turn]
    if not world.table:
        return _lead(world, hand)
    if world.turn == world.roles.defender:
        return _defend(world, hand)
    cards = hand & world.open_ranks
    if not cards:
        return NO_CARD
    if plain := cards & ~world.rules.trumps:
        if world.taking and world.stock:
            plain &= ~QUEENS_UP
        return plain and _lowest_rank(plain)
    if world.stock:
        return NO_CARD
    trump = lowest(cards)
    if trump == hand:
        return trump
    wins_the_bout = is_duel(world) and not world.hands[world.roles.defender] & world.rules.beating[trump]
    return trump if wins_the_bout and not world.taking else NO_CARD


def is_wasteful(world: DurakWorld, move: int) -> bool:
    """Whether a good player would need a special reason for this move."""
    hand, rules, card = world.hands[world.turn], world.rules, move & PACK
    plain = hand & ~rules.trumps
    if not world.table:
        return bool(plain & ~COURT_TOPS and card & (rules.trumps | COURT_TOPS))
    if world.turn != world.roles.defender:
        return bool(card & (rules.trumps | COURT_TOPS if world.taking else rules.trumps))
    if move > PACK:
        cheapest = by_rank(hand & rules.beating[move >> COVERED], rules.trumps)[0]
        if card & rules.trumps:
            return card != cheapest and not (cheapest & rules.trumps and card & world.open_ranks)
        return card != cheapest and not card & world.open_ranks and bool(world.stock)
    return not move and all(plain & rules.beating[attack] for attack in each(world.unbeaten))


def is_duel(world: DurakWorld) -> bool:
    """Whether two are left, with no stock."""
    return not world.stock and len(world.in_play) == 2


def ranks_of(cards: Mask) -> Mask:
    """A bit for each rank among the cards."""
    return (cards | cards >> 13 | cards >> 26 | cards >> 39) & ONE_SUIT


def unbeatable(world: DurakWorld, cards: Mask, defence: Mask) -> Mask:
    beating = world.rules.beating
    if defence & world.rules.trumps:
        cards &= world.rules.trumps
    return sum([card for card in each(cards) if not defence & beating[card]])


def _lowest_rank(cards: Mask) -> Mask:
    ranks = (cards | cards >> 13 | cards >> 26 | cards >> 39) & ONE_SUIT
    cards &= (ranks & -ranks) * EVERY_SUIT
    return cards & -cards


def _lead(world: DurakWorld, hand: Mask) -> Mask:
    """One of the lowest pair, or else the lowest card."""
    if is_duel(world) and (card := _run_out(world, hand)):
        return card
    plain = hand & ~world.rules.trumps
    if not plain:
        return lowest(hand)
    paired = plain & (plain >> 13 | plain >> 26 | plain >> 39)
    return _lowest_rank((paired & ~COURT_TOPS if world.stock else paired) or plain)


def _run_out(world: DurakWorld, hand: Mask) -> Mask:
    """Cards that cannot be beaten keep the lead, so they go first if only one rank will be left."""
    defence = world.hands[world.roles.defender]
    sure = unbeatable(world, hand, defence)
    weak = hand ^ sure
    if ranks_of(weak).bit_count() == 1 and weak.bit_count() <= defence.bit_count():
        sure &= ~RANK_OF[lowest(weak)]
    elif weak and defence.bit_count() > 1:
        return NO_CARD
    return sure and _lowest_rank(sure & ~world.rules.trumps or sure)


def _defend(world: DurakWorld, hand: Mask) -> int:
    rules, unbeaten = world.rules, world.unbeaten
    transfers = world.transfers() if rules.transfers else 0
    if plain := transfers & ~rules.trumps:
        return lowest(plain)
    move = NO_CARD
    for attack in reversed(each(unbeaten)) if unbeaten & (unbeaten - 1) else (unbeaten,):
        cards = hand & rules.beating[attack]
        if not cards:
            return transfers
        card = _cover(world, cards & ~rules.trumps or cards)
        hand ^= card
        move = attack << COVERED | card
    if transfers and move & rules.trumps >= transfers:
        return transfers
    too_dear = move & rules.trumps & TENS_UP and len(world.stock) > SHORT_STOCK
    return NO_CARD if too_dear and world.attacks <= SMALL_ATTACK else move


def _cover(world: DurakWorld, cards: Mask) -> Mask:
    """The lowest of some cards of one suit, or one that lets nothing new be thrown in."""
    card = cards & -cards
    if card == cards:
        return card
    if (safe := cards & world.open_ranks) and safe & -safe <= card << 2:
        return safe & -safe
    if is_duel(world):
        return lowest(cards & ~(ranks_of(world.hands[world.roles.attacker]) * EVERY_SUIT)) or card
    return card
