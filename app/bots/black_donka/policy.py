"""Rules of thumb for the playouts. A seat looks at its own hand and at what has been played, no further."""

from functools import lru_cache

from app.bots.black_donka.world import DONKA, HEARTS, NOBODY, PENALTIES, SPADES, DonkaWorld
from app.bots.masks import BIT, HEIGHT, PACK, RANK, SUIT_MASKS, SUIT_OF, Mask, each, highest, lowest

CATCHERS = BIT["KS"] | BIT["AS"]  # they take the donka
GUARDS = SPADES & (DONKA - 1)  # they keep the donka and her catchers from being forced out
SMALL = RANK["2"] | RANK["3"] | RANK["4"] | RANK["5"]
STOPPERS = RANK["Q"] | RANK["K"] | RANK["A"]  # they may take a trick from an injector
ALARM = 7  # penalty cards that an injector has taken before the others notice
FRESH = 8  # unseen cards in a suit that everybody is likely to follow


def usual_card(world: DonkaWorld) -> Mask:
    legal = world.legal()
    if not legal & (legal - 1):
        return legal
    unseen = PACK ^ world.gone ^ world.trick ^ world.hands[world.turn]
    if world.injector != NOBODY:
        if world.injector == world.turn:
            return _inject(world, legal, unseen)
        alarmed = world.suspected or (world.gone & PENALTIES).bit_count() >= ALARM
        if alarmed and (card := _stop_injection(world, legal)):
            return card
    if not world.led:
        return _lead(legal, unseen, world.shunned)
    if legal & world.led:
        return _follow(world, legal, unseen)
    return most_dangerous(legal & ~world.rules.jack, unseen)


def is_reckless(world: DonkaWorld, card: Mask) -> bool:
    """Whether a good player who wants no injection would need a special reason for this card."""
    legal = world.legal()
    if world.led and not legal & world.led:
        if world.suspected:
            return bool(card & STOPPERS)
        return card != DONKA if legal & DONKA else bool(card & SMALL)
    if card == DONKA:
        return card > world.best
    donka_to_come = DONKA & ~(world.gone | world.hands[world.turn]) and world.to_come > 1
    return bool(card & CATCHERS and card > world.best and (donka_to_come or world.trick & DONKA))


def most_dangerous(cards: Mask, unseen: Mask) -> Mask:
    if cards & DONKA:
        return DONKA
    return max([_danger(own, unseen & suit) for suit in SUIT_MASKS if (own := cards & suit)])[1]


def least_useful(cards: Mask, unseen: Mask) -> Mask:
    """An injector's discard: the card that most others beat, and a penalty card only if it must."""
    return max(each(cards & ~PENALTIES or cards), key=lambda card: _beaten_by(card, unseen))


def losers(hand: Mask, unseen: Mask) -> int:
    """The tricks that a hand would lose in running its suits from the top."""
    return sum(_losers(hand & suit, unseen & suit) for suit in SUIT_MASKS)


def _lead(legal: Mask, unseen: Mask, shunned: Mask) -> Mask:
    leads = [
        _lead_risk(own, unseen & suit, bool(shunned & suit)) for suit in SUIT_MASKS if (own := legal & suit)
    ]
    return min(leads)[1]


@lru_cache(maxsize=1 << 15)
def _lead_risk(own: Mask, others: Mask, shunned: bool) -> tuple[float, Mask]:
    """The best lead in one suit, and how much there is to fear from it."""
    if not others:
        return 3.0, lowest(own)
    if others & DONKA and not own & CATCHERS:
        return -1.0, highest(own)  # force out the queen of spades
    card = lowest(own & ~DONKA or own)
    if card == DONKA or (card & CATCHERS and others & DONKA):
        return 4.0, card
    count = others.bit_count()
    risk = ((others & (card - 1)).bit_count() + 0.3) / (count + 0.3)
    if own & SPADES and (own & DONKA or others & DONKA):
        return risk + 0.6, card  # low spades guard the high ones
    if count >= FRESH and not shunned and not own & HEARTS:
        return 0.04 * own.bit_count(), highest(own)
    return risk * (1.5 if shunned else 1.0), card


def _follow(world: DonkaWorld, legal: Mask, unseen: Mask) -> Mask:
    ducking, jack, last = legal & (world.best - 1), world.rules.jack, world.to_come == 1
    if ducking & DONKA:
        return DONKA
    taking = (legal ^ ducking) & ~DONKA
    if unseen & DONKA and not last:
        taking &= ~CATCHERS
    if taking and not world.trick & DONKA:
        if taking & jack and (last or unseen & world.led < jack):
            return jack
        fresh = (unseen & world.led).bit_count() >= FRESH and not world.led & (world.shunned | HEARTS)
        if world.trick & jack or ((last or fresh) and not world.trick & HEARTS):
            return highest(taking & ~jack or taking)
    if ducking:
        return highest(ducking & ~jack or ducking)
    cards = taking or legal & ~DONKA
    sure_to_take = last or unseen & world.led < lowest(cards)
    return highest(cards) if sure_to_take or (cards & SPADES and unseen & DONKA) else lowest(cards)


@lru_cache(maxsize=1 << 15)
def _danger(own: Mask, others: Mask) -> tuple[float, Mask]:
    """The top card of one suit, and how badly its holder wants to be rid of it."""
    top = highest(own)
    if others & DONKA:
        return 100.0 if top & CATCHERS else -10.0, top
    if not others:
        return -5.0, top
    # Each round of the suit draws about two of the others' cards, and a low card of one's own ducks it.
    exposed = max(
        (others & (card - 1)).bit_count() - 2 * round_number for round_number, card in enumerate(each(own))
    )
    return exposed + 0.4 * HEIGHT[top] + 1.5 * bool(top & HEARTS), top


def _inject(world: DonkaWorld, legal: Mask, unseen: Mask) -> Mask:
    if not world.led:
        tops = [highest(own) for suit in SUIT_MASKS if (own := legal & suit)]
        return min(tops, key=lambda card: (_beaten_by(card, unseen), card & PENALTIES))
    if not legal & world.led:
        return least_useful(legal, unseen)
    taking = legal & -world.best
    if not taking:
        return lowest(legal & ~DONKA)
    return lowest(taking) if world.to_come == 1 else highest(taking)


def _stop_injection(world: DonkaWorld, legal: Mask) -> Mask:
    """Take a heart, give one to a third seat, or keep the high cards that may yet do so."""
    if not world.led:
        return 0
    if legal & world.led:
        return highest(legal) if world.trick & HEARTS and legal > world.best else lowest(legal)
    injector_has_played = (world.injector - world.turn) & 3 >= world.to_come
    if world.taker != world.injector and injector_has_played:
        return lowest(legal & HEARTS)
    return min(each(legal), key=HEIGHT.__getitem__)


def _beaten_by(card: Mask, unseen: Mask) -> int:
    return (unseen & SUIT_OF[card] & -card).bit_count()


@lru_cache(maxsize=1 << 12)
def _losers(own: Mask, others: Mask) -> int:
    lost = 0
    while own and others:
        own ^= (card := highest(own))
        if others > card:
            lost += 1
            others ^= highest(others)
        others ^= lowest(others)
        others ^= lowest(others)
    return lost
