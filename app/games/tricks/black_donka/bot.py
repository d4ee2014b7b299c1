"""Duck what it can, flush out the donka, and shed her at the first chance."""

from collections.abc import Sequence
from random import Random

from app.engine import Card, Level, Sight, deck, of_suit, suit
from app.games.parts.beating import height
from app.games.tricks.black_donka.options import DonkaOptions
from app.games.tricks.black_donka.score import DONKA, LUCKY_JACK, points
from app.games.tricks.ranking import Ranking
from app.games.tricks.tactics import careless

DONKA_CATCHERS = ("KS", "AS")
CARELESS = 0.6  # the easy bot's share of thoughtless cards


def choose(sight: Sight[DonkaOptions], level: Level, random: Random) -> str:
    if cards := sight.args("give"):
        return f"give {_most_dangerous(cards, sight, donka_out=True)}"
    cards, trick = sight.args("play"), sight.cards("trick")
    played = {card for event in sight.moved("trick") for card in event["cards"]}
    unseen = [card for card in deck() if card not in sight.hand and card not in played]
    if level == "easy":  # it counts no cards, but notices the donka go, and a suit run out
        forgotten = [card for card in played - {DONKA} if of_suit(unseen, suit(card))]
        unseen += sorted(forgotten)
    harmless = [card for card in cards if card not in (DONKA, *DONKA_CATCHERS)]
    followed = [card for card in harmless if of_suit(unseen, suit(card))]
    if not trick and followed and level == "easy":
        card = random.choice(followed)
    elif trick and harmless and DONKA not in trick and careless(level, random, share=CARELESS):
        card = random.choice(harmless)
    elif not trick:
        card = _lead(cards, unseen)
    elif suit(cards[0]) == suit(trick[0]):
        card = _follow(cards, trick, unseen, sight.options)
    else:
        card = _most_dangerous(cards, sight, donka_out=DONKA in unseen)
    return f"play {card}"


def _most_dangerous(cards: Sequence[Card], sight: Sight[DonkaOptions], *, donka_out: bool) -> Card:
    def danger(card: Card) -> float:
        if card == DONKA or (donka_out and card in DONKA_CATCHERS):
            return 100 - height(card)
        if points(card, sight.options) < 0 or (donka_out and suit(card) == "S"):
            return -10  # low spades guard against the donka
        return height(card) + 2 * (suit(card) == "H") - len(of_suit(sight.hand, suit(card)))

    return max(cards, key=danger)


def _lead(cards: Sequence[Card], unseen: Sequence[Card]) -> Card:
    spades = of_suit(cards, "S")
    if DONKA in unseen and spades and not any(card in DONKA_CATCHERS for card in spades):
        return max(spades, key=height)

    def risk(card: Card) -> tuple[bool, bool, float]:
        others = of_suit(unseen, suit(card))
        lower = sum(height(other) < height(card) for other in others)
        fatal = card == DONKA or (DONKA in unseen and card in DONKA_CATCHERS)
        return fatal, not others, (lower + 0.5) / (len(others) + 0.5)

    return min(cards, key=risk)


def _follow(
    cards: Sequence[Card], trick: Sequence[Card], unseen: Sequence[Card], options: DonkaOptions
) -> Card:
    taking = Ranking().heading(cards, trick)
    ducking = [card for card in cards if card not in taking]
    if DONKA in ducking:
        return DONKA
    last = len(trick) == 3
    at_stake = sum(points(card, options) for card in trick)
    if last and options.jack_of_diamonds and LUCKY_JACK in taking and DONKA not in trick:
        return LUCKY_JACK
    safe = [
        card
        for card in taking
        if card != DONKA and (last or DONKA not in unseen or card not in DONKA_CATCHERS)
    ]
    # While the suit is fresh everybody will follow, so a clean trick is a chance to shed a high card.
    fresh = suit(trick[0]) in "CD" and len(of_suit(unseen, suit(trick[0]))) >= 8
    if safe and at_stake <= 0 and suit(trick[0]) != "H" and (last or fresh):
        return max(safe, key=height)
    if ducking:
        return max(ducking, key=lambda card: (points(card, options) >= 0, height(card)))
    return (max if last else min)(safe or [card for card in cards if card != DONKA] or cards, key=height)
