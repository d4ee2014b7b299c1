from app.games.tricks.deberts.cards import points
from tests.bots.coach.truths import TrickPosition, height, of, same


class DebertsPosition(TrickPosition):
    def __init__(self, *args):
        super().__init__(*args)
        game = self.game
        face_up = game.upcard if game.upcard in game.stock else f"7{self.trump}"
        self.out += [card for card in game.stock if card != face_up]
        self.side = game.side_of(self.seat)
        self.partner = next((seat for seat in self.side.seats if seat != self.seat), None)
        self.rivals = [seat for seat in self.to_come if seat not in self.side.seats]
        self.trumps, self.trumps_out = of(self.hand, self.trump), of(self.out, self.trump)
        self.lead = self.side.points - max(side.points for side in game.sides if side is not self.side)
        self.total = game.totals[self.seat] + self.side.points
        self.top = max([*self.trumps, *self.trumps_out], key=self.worth_and_height, default=None)

    def worth(self, *cards):
        return sum(points(card, self.trump) for card in cards)

    def worth_and_height(self, card):
        return self.worth(card), height(card)

    def worth_in(self, suit):
        return sum(points(card, suit) for card in of(self.hand, suit))

    def is_safe(self, card):
        return self.heads(card) and self.stands(card, self.rivals)

    def threatens(self, threat, card):
        return threat in self.out and self.beats(threat, card) and self.rivals

    def rival_heads(self, v):
        return (v.seat, v.best) == (self.taker, self.best) and v.seat not in self.side.seats

    def partner_heads(self, v):
        return (self.partner, v.best) == (self.taker, self.best) and not self.heads(v.card)

    def is_cheapest(self, card):
        return self.worth(card) == min(map(self.worth, self.usable()))

    def is_alone_with(self, v):
        return same(of(self.hand, v.card[1]), [v.card, v.kept])


def _trump_holding(p, v):
    return same(v.cards, of(p.hand, v.suit)) and v.count == p.worth_in(v.suit)


def _upcard_goes_to(p, v, seat):
    is_rich = points(v.card, v.card[1]) == getattr(v, "count", points(v.card, v.card[1])) >= 10
    return v.card == p.game.upcard and is_rich and v.card in p.after("take").hands[seat]


def _can_swap(p, v):
    is_swappable = p.game.options.exchange and not (p.game.players == 4 and p.seat == p.game.dealer)
    return is_swappable and v.card == p.game.upcard and f"7{v.card[1]}" in p.hand


def _is_run(p, v):
    heights = sorted(map(height, v.cards))
    in_a_row = heights == list(range(heights[0], heights[-1] + 1)) and of(v.cards, v.cards[0][1]) == v.cards
    worth = 50 if len(heights) >= p.game.options.fifty_length else 20
    return in_a_row and len(heights) >= 3 and set(v.cards) <= set(p.hand) and v.count == worth


def _suits(p):
    return [move[-1] for move in p.legal if move.startswith("trump")]


def _run_points(game, seat):
    return sum(run.points for run in game._runs(seat))


BID = {
    "jack": lambda p, v: _trump_holding(p, v) and f"J{v.suit}" in p.hand,
    "nine": lambda p, v: _trump_holding(p, v) and f"9{v.suit}" in p.hand,
    "swap": lambda p, v: _can_swap(p, v) and v.count == points(v.card, v.card[1]),
    "dealer": lambda p, v: _upcard_goes_to(p, v, p.seat),
    "upcard-to-partner": lambda p, v: _upcard_goes_to(p, v, p.partner),
    "upcard-to-rival": lambda p, v: _upcard_goes_to(p, v, v.seat) and v.seat not in p.side.seats,
    "bella": lambda p, v: {f"K{v.suit}", f"Q{v.suit}"} <= set(p.hand),
    "long": lambda p, v: same(v.cards, of(p.hand, v.suit)) and v.count == len(v.cards) >= 3,
    "run": _is_run,
    "high-cards": lambda p, v: all(card in p.hand and points(card, v.suit) >= 10 for card in v.cards),
    "obliged": lambda p, v: "pass" not in p.legal and p.worth_in(v.suit) == max(map(p.worth_in, _suits(p))),
    "first-say": lambda p, v: same(v.cards, of(p.hand, v.suit)) and p.after("pass").bidding,
    "poorer-suit": lambda p, v: p.worth_in(v.better) - p.worth_in(v.suit) == v.count > 0,
    "no-trumps": lambda p, v: not of(p.hand, v.suit),
    "no-top-trumps": lambda p, v: not {f"J{v.suit}", f"9{v.suit}"} & set(p.hand),
    "no-jack": lambda p, v: f"J{v.suit}" not in p.hand,
    "few-trumps": lambda p, v: same(v.cards, of(p.hand, v.suit)) and 0 < len(v.cards) < 3,
    "no-side-aces": lambda p, v: not any(card[0] == "A" and card[1] != v.suit for card in p.hand),
    "no-jacks": lambda p, v: _suits(p) and not any(f"J{suit}" in p.hand for suit in _suits(p)),
}

PLAY = {
    "claim": lambda p, v: v.count == p.total >= v.target and p.seat in p.after().winners,
    "false-claim": lambda p, v: v.count == p.total < v.target and p.seat not in p.after().winners,
    "declare": lambda p, v: p.game.options.declare == "manual" and not p.game.takers,
    "bella": lambda p, v: (
        p.after().bella_seat == p.seat and p.after(f"play {p.move[-2:]}").bella_seat is None
    ),
    "swap": lambda p, v: v.card in p.after().hands[p.seat] and p.beats(v.card, f"7{p.trump}"),
    "swap-breaks-run": lambda p, v: _run_points(p.game, p.seat) - _run_points(p.after(), p.seat) == v.count,
    "stake-top": lambda p, v: v.card == p.top and v.card in p.hand,
    "stake-no-top": lambda p, v: v.card == p.top and v.card not in p.hand,
    "stake-ahead": lambda p, v: v.count == p.lead > 0,
    "stake-behind": lambda p, v: v.count == -p.lead > 0,
    "stake-trumps": lambda p, v: same(v.cards, p.trumps),
    "stake-winners": lambda p, v: all(card in p.hand and not p.over(card) for card in v.cards),
    "stake-few-trumps": lambda p, v: len(p.trumps_out) > len(p.trumps),
    "takes": lambda p, v: p.is_safe(v.card) and v.count == p.worth(v.card, *p.trick),
    "beats": lambda p, v: p.rival_heads(v) and p.heads(v.card),
    "feeds-partner": lambda p, v: (
        p.partner_heads(v) and p.stands(v.best, p.rivals) and v.count == p.worth(v.card) > 0
    ),
    "backs-partner": lambda p, v: p.partner_heads(v) and v.count == p.worth(v.card) > 0,
    "leaves-to-partner": lambda p, v: p.partner_heads(v) and p.is_cheapest(v.card),
    "gives-least": lambda p, v: p.rival_heads(v) and not p.heads(v.card) and p.is_cheapest(v.card),
    "unloads": lambda p, v: of(p.hand, v.card[1]) == [v.card] and v.threat in p.over(v.card),
    "draws": lambda p, v: not p.trick and v.card in p.trumps and v.cards and same(v.cards, p.trumps_out),
    "draws-with-top": lambda p, v: PLAY["draws"](p, v) and not p.over(v.card),
    "sure-lead": lambda p, v: not p.trick and p.is_safe(v.card),
    "cashes": lambda p, v: v.card not in p.trumps and not p.over(v.card) and v.count == p.worth(v.card) > 0,
    "forces-trump": lambda p, v: (
        v.seat in p.rivals
        and p.is_void(v.seat, v.suit)
        and p.game.options.must_trump
        and p.worth(v.card) < 10
    ),
    "partner-ruffs": lambda p, v: p.is_void(p.partner, v.suit) and v.suit != p.trump and p.trumps_out,
    "returns-suit": lambda p, v: not p.trick and (p.partner, v.suit) in p.game.suits_led,
    "drives-out": lambda p, v: (
        v.kept in p.hand and p.over(v.kept) == [v.threat] and p.beats(v.threat, v.card)
    ),
    "cheap-lead": lambda p, v: all(
        p.worth(card) >= p.worth(v.card) for card in p.hand if card not in p.trumps
    ),
    "last-trick": lambda p, v: same(p.hand, [v.card, v.kept]) and v.kept in p.trumps,
    "empties-suit": lambda p, v: of(p.hand, v.suit) == [v.card] and p.trumps and v.suit != p.trump,
    "exposed": lambda p, v: p.heads(v.card) and p.threatens(v.threat, v.card) and v.count == p.worth(v.card),
    "ruffed": lambda p, v: (
        v.seat in p.rivals and p.is_void(v.seat, v.suit) and p.trumps_out and v.count == p.worth(v.card)
    ),
    "ruff-risk": lambda p, v: v.count == len(of(p.out, v.suit)) and p.trumps_out and p.rivals,
    "too-low": lambda p, v: p.threatens(v.threat, v.card) and not p.beats(v.threat, v.better),
    "overkill": lambda p, v: p.is_safe(v.better) and p.is_safe(v.card) and p.beats(v.card, v.better),
    "enough": lambda p, v: v.best == p.best and p.heads(v.better) and p.beats(v.card, v.better),
    "brings-home": lambda p, v: (
        p.is_safe(v.better) and v.threat in p.over(v.better) and v.count == p.worth(v.better)
    ),
    "banks": lambda p, v: p.is_safe(v.better) and p.trumps_out and v.count == p.worth(v.better),
    "overtakes": lambda p, v: (p.partner, v.best) == (p.taker, p.best) and p.heads(v.card),
    "feeds-rival": lambda p, v: (
        p.rival_heads(v) and not p.heads(v.card) and v.count == p.worth(v.card) - p.worth(v.better) > 0
    ),
    "partner-unsafe": lambda p, v: (
        p.partner_heads(v) and p.threatens(v.threat, v.best) and v.count == p.worth(v.card)
    ),
    "partner-to-come": lambda p, v: (
        p.partner in p.to_come and v.count == p.worth(v.better) - p.worth(v.card) > 0
    ),
    "master-thrown": lambda p, v: not p.heads(v.card) and not p.over(v.card),
    "higher-thrown": lambda p, v: not p.heads(v.card) and not p.heads(v.better) and p.beats(v.card, v.better),
    "no-trumps-left": lambda p, v: (
        v.card in p.trumps and all(p.is_void(seat, p.trump) for seat in p.rivals) and not p.trick
    ),
    "helps-maker": lambda p, v: (
        v.seat == p.game.maker not in p.side.seats and v.card in p.trumps and not p.trick
    ),
    "trump-spent": lambda p, v: v.card in p.trumps and v.better not in p.trumps,
    "master-spent": lambda p, v: not p.trick and not p.over(v.card) and p.over(v.better),
    "bares-ten": lambda p, v: p.is_alone_with(v) and v.kept[0] == "T" and v.threat in p.over(v.kept),
    "guard-thrown": lambda p, v: p.is_alone_with(v) and p.over(v.kept) == [v.threat],
}
