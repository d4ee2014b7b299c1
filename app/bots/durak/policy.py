"""Rules of thumb for the playouts. A seat looks at its own hand and at the table, no further."""

from app.bots.durak.world import COVERED, NO_CARD, DurakWorld
from app.bots.masks import RANK, RANK_OF, SUIT, Mask, each

COURT_TOPS = RANK["K"] | RANK["A"]  # kept for the defence while there is a stock
ONE_SUIT = SUIT["C"]
EVERY_SUIT = RANK["2"]  # times a card of the first suit, gives its whole rank
LONG_STOCK = 8


def usual_move(world: DurakWorld) -> int:
    hand = world.hands[world.turn]
    if not world.table:
        return _lead(world, hand)
    if world.turn == world.roles.defender:
        return _defend(world, hand)
    cards = hand & world.open_ranks
    if not cards:
        return NO_CARD
    plain = cards & ~world.rules.trumps
    if world.stock:
        plain &= ~(COURT_TOPS if world.taking or len(world.stock) > LONG_STOCK else RANK["A"])
    elif not plain and not hand & ~RANK_OF[cards & -cards]:
        return cards
    return plain and _lowest(plain)


def _lowest(cards: Mask) -> Mask:
    ranks = (cards | cards >> 13 | cards >> 26 | cards >> 39) & ONE_SUIT
    cards &= (ranks & -ranks) * EVERY_SUIT
    return cards & -cards


def _lead(world: DurakWorld, hand: Mask) -> Mask:
    """The lowest card, or one of a pair that is not much higher."""
    plain = hand & ~world.rules.trumps
    if not plain:
        return hand & -hand
    card = _lowest(plain)
    if paired := plain & (plain >> 13 | plain >> 26 | plain >> 39):
        pair = _lowest(paired)
        if RANK_OF[pair] <= RANK_OF[card] << (1 if world.stock else 3):
            return pair
    return card


def _defend(world: DurakWorld, hand: Mask) -> int:
    rules, unbeaten = world.rules, world.unbeaten
    transfers = world.transfers() if rules.transfers else 0
    if plain := transfers & ~rules.trumps:
        return plain & -plain
    move = NO_CARD
    for attack in reversed(each(unbeaten)):
        cards = hand & rules.beating[attack]
        if not cards:
            return transfers
        cards = cards & ~rules.trumps or cards
        card = cards & -cards
        # A rank that is on the table already lets nothing new be thrown in.
        if (safe := cards & world.open_ranks) and safe & -safe <= card << 2:
            card = safe & -safe
        hand ^= card
        move = attack << COVERED | card
    if transfers and move & rules.trumps >= transfers:
        return transfers
    too_dear = move & rules.trumps & COURT_TOPS and world.table == unbeaten and len(world.stock) > LONG_STOCK
    return NO_CARD if too_dear and world.attacks == 1 else move
