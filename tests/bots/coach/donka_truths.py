from app.games.tricks.black_donka.score import penalty
from tests.bots.coach.truths import TrickPosition, height, of


class DonkaPosition(TrickPosition):
    def __init__(self, *args):
        super().__init__(*args)
        game = self.game
        self.giving = game.passing != "none"
        self.out += [card for seat in self.others for card in game.given[seat]]
        self.guards = [card for card in of(self.hand, "S") if height(card) < height("QS")]
        taken = {seat: [*game.won[seat], *game.last_trick[seat]] for seat in game.seats}
        self.penalised = [seat for seat, cards in taken.items() if any(map(penalty, cards))]

    def at_stake(self, card):
        return sum(map(penalty, [*self.trick, card]))

    def is_shed(self, card):
        return self.giving or not self.heads(card)

    def wins(self, card):
        return self.heads(card) and self.stands(card, self.to_come)

    def ducks_instead(self, v):
        return self.heads(v.card) and v.best == self.best and not self.heads(v.better)

    def share(self, card):
        return len(self.under(card)) / (len(of(self.out, card[1])) or 1)


def _is_lower(v):
    return v.card[1] == v.better[1] and height(v.card) < height(v.better)


def _has_jack(p):
    return p.game.options.jack_of_diamonds


DONKA = {
    "injection": lambda p, v: (
        not p.penalised and all(card in p.hand and not p.over(card) for card in v.cards)
    ),
    "injection-on": lambda p, v: p.penalised == [p.seat],
    "injection-lost": lambda p, v: (
        p.penalised == [p.seat] and penalty(v.card) and (not p.heads(v.card) or p.over(v.card))
    ),
    "stops-injection": lambda p, v: (
        p.penalised == [v.seat] != [p.seat]
        and p.heads(v.card)
        and p.at_stake(v.card)
        and p.game.options.injection != "off"
    ),
    "donka-heads": lambda p, v: p.move == "play QS" and p.heads("QS"),
    "catches-donka": lambda p, v: p.heads(v.card) and p.beats(v.card, "QS") and "QS" in p.out and p.to_come,
    "drops-donka": lambda p, v: p.move == "play QS" and not p.heads("QS"),
    "gives-donka": lambda p, v: p.move == "give QS" and len(p.guards) < 4,
    "gives-catcher": lambda p, v: (
        p.giving and p.beats(v.card, "QS") and len(p.guards) < 4 and "QS" not in p.hand
    ),
    "drops-catcher": lambda p, v: not p.heads(v.card) and p.beats(v.card, "QS") and "QS" in p.out,
    "jack-lost": lambda p, v: _has_jack(p) and v.card == "JD" and p.is_shed("JD"),
    "jack-heads": lambda p, v: _has_jack(p) and v.card == "JD" and p.heads("JD"),
    "wins-jack": lambda p, v: _has_jack(p) and p.heads(v.card) and v.jack == "JD" in p.trick,
    "takes-points": lambda p, v: p.ducks_instead(v) and v.count == p.at_stake(v.card) > 0,
    "wins-lead": lambda p, v: p.ducks_instead(v) and p.after().takers[-1:] == [p.seat] and len(p.trick) == 3,
    "heads-early": lambda p, v: p.ducks_instead(v) and p.to_come and any(map(penalty, p.out)),
    "void-behind": lambda p, v: (
        p.heads(v.card) and v.seat in p.to_come and p.is_void(v.seat, v.suit) and any(map(penalty, p.out))
    ),
    "dead-suit": lambda p, v: not p.trick and not of(p.out, v.suit),
    "master-led": lambda p, v: not p.trick and p.wins(v.card) and not p.wins(v.better),
    "guard-spent": lambda p, v: (
        v.card in p.guards and len(p.guards) <= 4 and set(v.cards) <= {"QS", "KS", "AS"} & set(p.hand)
    ),
    "ducks": lambda p, v: v.best == p.best and not p.heads(v.card),
    "ducks-high": lambda p, v: (
        v.best == p.best and v.card == max((card for card in p.usable() if not p.heads(card)), key=height)
    ),
    "free-trick": lambda p, v: not p.to_come and not p.at_stake(v.card),
    "takes-anyway": lambda p, v: all(map(p.wins, p.usable())),
    "hunts-donka": lambda p, v: not p.trick and v.card in p.guards and "QS" in p.out,
    "exits": lambda p, v: not p.trick and p.over(v.card) and not p.under(v.card),
    "low-lead": lambda p, v: not p.trick and v.count == len(p.over(v.card)) > len(p.under(v.card)),
    "fresh-suit": lambda p, v: v.count == len(of(p.out, v.suit)) >= 7,
    "may-be-covered": lambda p, v: (
        v.threat in p.over(v.card) and p.to_come and v.card == min(p.usable(), key=height)
    ),
    "likelier-covered": lambda p, v: v.threat in set(p.over(v.better)) & set(p.under(v.card)) and p.to_come,
    "cannot-duck": lambda p, v: (
        v.best == p.best and all(map(p.heads, p.usable())) and v.card != min(p.usable(), key=height)
    ),
    "keeps-lower": lambda p, v: v.kept in p.hand and p.beats(v.card, v.kept) and p.over(v.kept),
    "spade-given": lambda p, v: p.giving and v.card in p.guards and "QS" not in p.hand,
    "sheds-top": lambda p, v: p.is_shed(v.card) and p.under(v.card) and not p.over(v.card),
    "exit-spent": lambda p, v: p.over(v.card) and not p.under(v.card),
    "empties-suit": lambda p, v: of(p.hand, v.suit) == [v.card],
    "shortens-suit": lambda p, v: len(of(p.hand, v.suit)) == 2,
    "sheds-high": lambda p, v: (
        v.count == len(p.under(v.card)) > v.total / 2 and v.total == len(of(p.out, v.suit))
    ),
    "sheds-heart": lambda p, v: v.card[1] == "H" and not p.heads(v.card),
    "higher-kept": lambda p, v: _is_lower(v) and p.is_shed(v.better),
    "lower-led": lambda p, v: _is_lower(v) and not p.trick and not p.giving,
    "takes-clean": lambda p, v: _is_lower(v) and p.trick and not p.at_stake(v.better),
    "takes-now": lambda p, v: _is_lower(v) and p.trick and v.count == p.at_stake(v.better),
    "more-dangerous": lambda p, v: p.share(v.better) > p.share(v.card),
}
