from itertools import permutations

from tests.bots.coach.truths import Position, height, of, ranked, same


class DurakPosition(Position):
    def __init__(self, *args):
        super().__init__(*args)
        game = self.game
        self.trump, self.stock, self.table = game.trump_of(self.seat), len(game.stock), list(game.pairs)
        self.beats, self.unbeaten = game.is_stronger, game.unbeaten()
        self.theirs = list(game.hands[game.defender])
        self.out = [card for seat in self.others for card in game.hands[seat]] + list(game.stock)[:-1]

    def price(self, card):
        return card[1] == self.trump, height(card)

    def is_dear(self, card):
        return self.price(card) >= (False, height("JC"))

    def answers(self, attack, cards):
        return [card for card in cards if self.beats(card, attack)]

    def defences(self, attacks, spent=None):
        """Every way to beat them all."""
        useful = [card for card in self.hand if card != spent and any(self.beats(card, a) for a in attacks)]
        return (way for way in permutations(useful, len(attacks)) if all(map(self.beats, way, attacks)))

    def can_beat(self, attacks, spent=None):
        return next(self.defences(attacks, spent), None) is not None

    def may_hold(self):
        """The defender's cards, and those that it could swap them for unnoticed."""
        seen = self.game.cards_seen
        unseen = [card for card in self.out if card not in seen]
        return {*self.theirs, *(unseen if set(self.theirs) - seen else ())}

    def can_answer(self, seat, move):
        return move in self.after().legal().get(seat, ())

    def can_throw(self, card):
        after = self.after()
        return card in self.out and after.pairs and after.room() > 0 and after.may_throw(card)

    def rest(self, attack):
        return [other for other in self.unbeaten if other != attack]


def _is_last(p, v):
    return not p.stock and p.hand == [v.card]


def _beatable(p, v):
    return v.seat == p.game.defender and p.can_answer(v.seat, f"beat {v.card} {v.threat}")


def _is_pair(p, cards):
    return len(cards) > 1 and same(cards, ranked(p.hand, cards[0]))


ATTACK = {
    "last-card": _is_last,
    "lets-out": lambda p, v: _beatable(p, v) and p.theirs == [v.threat] and not p.stock,
    "beatable": _beatable,
    "gift": lambda p, v: p.game.taking and v.seat == p.game.defender not in p.game.side_of(p.seat),
    "free-ride": lambda p, v: p.game.taking and v.seat == p.game.defender,
    "trump-early": lambda p, v: v.card[1] == p.trump and v.count == p.stock > 0,
    "trump-spent": lambda p, v: v.card[1] == p.trump and not p.stock,
    "unbeatable": lambda p, v: v.seat == p.game.defender and not p.answers(v.card, p.theirs),
    "needs-trump": lambda p, v: v.seat == p.game.defender and not of(p.answers(v.card, p.theirs), v.card[1]),
    "high-thrown": lambda p, v: p.table and p.is_dear(v.card),
    "high-led": lambda p, v: p.price(v.card) > p.price(v.better),
    "pair": lambda p, v: set(v.cards) <= set(ranked(p.hand, v.card)) - {v.card} and p.after().room() > 0,
    "lowest": lambda p, v: (False, height(v.card)) == min(map(p.price, p.hand)),
    "lowest-trump": lambda p, v: of(p.hand, p.trump) == p.hand and v.card == min(p.hand, key=height),
    "sheds": lambda p, v: (
        p.table and not p.is_dear(v.card) and v.card in p.after().unbeaten() and not p.game.taking
    ),
    "presses": lambda p, v: p.table and p.is_dear(v.card) and not p.game.taking,
    "keeps": lambda p, v: same(v.cards, p.usable()) and all(map(p.is_dear, v.cards)),
    "only-guard": lambda p, v: of(p.hand, v.suit) == [v.card] and v.suit != p.trump,
    "harder": lambda p, v: len(p.answers(v.better, p.may_hold())) < len(p.answers(v.card, p.may_hold())),
    "lightens": lambda p, v: not p.stock and not p.game.taking and p.answers(v.card, p.out),
    "long-suit": lambda p, v: len(of(p.hand, v.suit)) > 1 and v.card == min(of(p.hand, v.suit), key=height),
}

DEFENCE = {
    "last-card": _is_last,
    "hopeless": lambda p, v: same(v.cards, p.unbeaten) and not p.can_beat(p.unbeaten),
    "needless-trump": lambda p, v: v.card[1] == p.trump != v.better[1] and p.beats(v.better, v.attack),
    "trump-transferred": lambda p, v: p.move == f"transfer {v.card}" and v.card[1] == p.trump,
    "needless-take": lambda p, v: (
        p.beats(v.better, v.attack) and v.count == len(p.table) and p.can_beat(p.unbeaten)
    ),
    "known-throw": lambda p, v: (
        p.holder(v.threat) == v.seat in p.game.throwers()
        and p.can_throw(v.threat)
        and not p.game.may_throw(v.threat)
    ),
    "fatal-throw": lambda p, v: (
        DEFENCE["known-throw"](p, v) and p.answers(v.threat, p.hand) in ([], [v.card])
    ),
    "opens-rank": lambda p, v: all(map(p.can_throw, v.cards)) and not p.game.may_throw(v.card),
    "needed-elsewhere": lambda p, v: p.can_beat(p.unbeaten) and not p.can_beat(p.rest(v.attack), v.card),
    "overbeat": lambda p, v: p.beats(v.better, v.attack) and p.price(v.better) < p.price(v.card),
    "transfers": lambda p, v: p.after().defender != p.seat,
    "trump-defence": lambda p, v: v.card[1] == p.trump,
    "dear-defence": lambda p, v: p.is_dear(v.card) and v.card[1] != p.trump,
    "takes-trumps": lambda p, v: same(v.cards, of(p.table, p.trump)),
    "no-new-rank": lambda p, v: p.game.may_throw(v.card),
    "sent-back": lambda p, v: p.can_answer(v.seat, f"transfer {v.threat}"),
    "splits-pair": lambda p, v: _is_pair(p, v.cards) and v.card in v.cards,
    "keeps-pair": lambda p, v: _is_pair(p, v.cards) and v.card not in v.cards,
    "cheapest": lambda p, v: v.card == min(p.answers(v.attack, p.hand), key=p.price),
    "saves": lambda p, v: (
        v.card in p.hand and all(max(map(p.price, way)) >= p.price(v.card) for way in p.defences(p.unbeaten))
    ),
    "keeps-lead": lambda p, v: p.beats(v.card, v.attack) and p.can_beat(p.rest(v.attack), v.card),
    "takes-pair": lambda p, v: v.attack in p.table and same(v.cards, ranked(p.hand, v.attack)),
    "dear-transfer": lambda p, v: (
        not p.answers(v.attack, p.hand) and v.card == min(p.usable("transfer"), key=p.price)
    ),
}
