"""The bot's cards: draw trumps, cash winners, feed a partner, and lose cheaply."""

from collections.abc import Sequence
from random import Random

from app.engine import Card, Level, Sight, deck, of_suit, rank, suit
from app.games.parts.trumps import trump_of
from app.games.tricks.deberts.cards import points, ranking_with
from app.games.tricks.deberts.facts import Bidden
from app.games.tricks.deberts.options import DebertsOptions
from app.games.tricks.reading import Reading
from app.games.tricks.tactics import careless

RICH = 10  # too many points to risk on a trick
CARELESS = 0.75  # the easy bot's share of thoughtless cards; with fewer, the luck of the deal hides them


def choose_card(sight: Sight[DebertsOptions], level: Level, random: Random) -> Card:
    turn = Reading(sight, level, ranking_with(trump_of(sight)), deck(sight.options.deck))
    modest = [
        card for card in turn.cards if _points(turn, card) < RICH and (turn.trick or turn.is_followed(card))
    ]
    if modest and careless(level, random, share=CARELESS):
        return random.choice(modest)
    return _follow(turn) if turn.trick else _lead(turn)


def _points(turn: Reading, card: Card) -> int:
    return points(card, turn.ranking.trump)


def _lead(turn: Reading) -> Card:
    ranking = turn.ranking
    trumps, plain = ranking.trumps(turn.cards), ranking.plain(turn.cards)
    making = turn.sight.require(Bidden).maker in turn.side
    to_draw = any(turn.may_hold(rival, ranking.trump) for rival in turn.rivals_to_come)
    if making and to_draw and trumps:
        if not turn.higher(trumps[-1]):
            return trumps[-1]
        if len(trumps) > 2 and _points(turn, trumps[0]) < RICH:
            return trumps[0]  # forces out the top trump
    if winners := turn.sure(plain):
        return winners[-1]
    if plain:
        return _cheapest(turn, plain)
    return (turn.sure(trumps) or trumps)[0]


def _follow(turn: Reading) -> Card:
    ranking = turn.ranking
    if turn.partner_heads() and turn.holds(ranking.best_of(turn.trick)):
        return _feed(turn)
    if winners := turn.sure(turn.taking):
        in_danger = _in_danger(turn, winners)
        return in_danger[-1] if in_danger else winners[0]
    cheap = [card for card in turn.taking if _points(turn, card) < RICH]
    return cheap[0] if cheap and not turn.partner_heads() else _cheapest(turn, turn.cards)


def _feed(turn: Reading) -> Card:
    """The richest card that can be spared. An ace should take a trick of its own."""
    plain = [card for card in turn.ranking.plain(turn.cards) if rank(card) != "A"]
    spare = plain or _in_danger(turn, turn.cards)
    return max(spare, key=lambda card: _points(turn, card)) if spare else turn.cards[0]


def _in_danger(turn: Reading, cards: Sequence[Card]) -> list[Card]:
    """Cards that an opponent might capture later. The nine of trumps is too strong to hurry."""
    return [card for card in cards if turn.higher(card) and card != f"9{turn.ranking.trump}"]


def _cheapest(turn: Reading, cards: Sequence[Card]) -> Card:
    hand = turn.sight.hand

    def loss(card: Card) -> float:
        held, ten = of_suit(hand, suit(card)), f"T{suit(card)}"
        bares_ten = len(held) == 2 and ten in held and card != ten and bool(turn.higher(ten))
        return _points(turn, card) + 8 * turn.ranking.is_trump(card) + 5 * bares_ten + len(held) / 10

    return min(cards, key=loss)
