"""What each kind of reason asserts, checked against the real game with every hand open.

Nothing here reads a sight or calls a teacher. A check gets the position and the sentence's values.
"""

from app.engine import RANKS
from tests.kit.secrecy import clone


class Position:
    """`move` is the one that the sentence speaks for or against, and `better` is set for a fault."""

    def __init__(self, game, seat, move, better=None):
        self.game, self.seat, self.move, self.better = game, seat, move, better
        self.hand, self.legal = (
            list(game.hands[seat] if getattr(game, "hands", None) else ()),
            game.legal()[seat],
        )
        self.others = [other for other in game.seats if other != seat]

    def after(self, move=None):
        game = clone(self.game)
        game.apply(self.seat, move or self.move)
        return game

    def holder(self, card):
        return next((seat for seat in self.others if card in self.game.hands[seat]), None)

    def usable(self, verb="play"):
        return [move.split()[-1] for move in self.legal if move.startswith(f"{verb} ")]


class TrickPosition(Position):
    def __init__(self, *args):
        super().__init__(*args)
        game = self.game
        self.trump, self.beats, self.trick = game.ranking.trump, game.ranking.beats, list(game.trick)
        self.best = game.ranking.best_of(self.trick) if self.trick else None
        self.taker = next((seat for seat in game.seats if self.best in game.trick.at(seat)), None)
        self.to_come = [seat for seat in self.others if not game.trick.at(seat)]
        self.out = [card for seat in self.others for card in game.hands[seat]]

    def heads(self, card):
        return not self.trick or self.beats(card, self.best)

    def is_void(self, seat, suit):
        return not of(self.game.hands[seat], suit)

    def over(self, card):
        return [other for other in of(self.out, card[1]) if self.beats(other, card)]

    def under(self, card):
        return [other for other in of(self.out, card[1]) if self.beats(card, other)]

    def stands(self, card, seats):
        """Whether none of these seats holds a card that it may play and that beats this one."""
        led, hands = [*self.trick, card][0][1], self.game.hands
        return not any(self.beats(other, card) for at in seats for other in of(hands[at], led) or hands[at])


def of(cards, suit):
    return [card for card in cards if card[1] == suit]


def ranked(cards, like):
    return [card for card in cards if card[0] == like[0]]


def height(card):
    return RANKS.index(card[0])


def same(cards, others):
    return sorted(cards) == sorted(others)


def _strengths(p):
    return sorted(map(p.game.ranking.strength, p.usable()))


def _heading(p):
    trick = list(p.game.trick)
    return [card for card in p.usable() if p.game.ranking.best_of([*trick, card]) == card not in trick]


def _is_best(p, v):
    return v.best == p.game.ranking.best_of(list(p.game.trick))


def _price(p, card):
    return card[1] == p.game.trump_of(p.seat), height(card)


PLAIN = {
    "only-move": lambda p, v: p.legal == [p.move],
    "only-card": lambda p, v: {card for card in p.hand if card in " ".join(p.legal).split()} == {v.card},
    "heads": lambda p, v: _is_best(p, v) and v.card in _heading(p),
    "cheapest-winner": lambda p, v: (
        _is_best(p, v) and v.card == min(_heading(p), key=p.game.ranking.strength)
    ),
    "cannot-head": lambda p, v: _is_best(p, v) and not _heading(p),
    "stays-under": lambda p, v: _is_best(p, v) and _heading(p) and v.card not in _heading(p),
    "strongest-lead": lambda p, v: not p.game.trick and p.game.ranking.strength(v.card) == _strengths(p)[-1],
    "weakest-lead": lambda p, v: not p.game.trick and p.game.ranking.strength(v.card) == _strengths(p)[0],
    "cheapest-defence": lambda p, v: (
        _price(p, v.card) == min(_price(p, c) for c in p.usable(f"beat {v.attack}"))
    ),
    "lowest-card": lambda p, v: _price(p, v.card) == min(_price(p, card) for card in p.usable()),
}
