"""Why to play one card and not another, and when the deal is worth a higher stake."""

from collections.abc import Iterator

from app.bots.coach.teacher import Remark, Teacher, remark
from app.bots.coach.tricks import TrickNotes
from app.bots.search import Choice
from app.engine import Card, Sight, deck, of_suit, suit
from app.games.parts.trumps import trump_of
from app.games.tricks.deberts.cards import points, ranking_with
from app.games.tricks.deberts.facts import BellaDeclared, Bidden, Exchanged, RunsShown
from app.games.tricks.deberts.melds import BELLA, bella_cards, runs_in
from app.games.tricks.deberts.options import DebertsOptions

CHEAP = 4  # points: a king or less
HABITS = {
    "claim": "melds",
    "false-claim": "false-claim",
    "declare": "melds",
    "swap-breaks-run": "melds",
    "swap": "melds",
    "bella": "melds",
    "stake-top": "stake",
    "stake-ahead": "stake",
    "stake-behind": "stake",
    "stake-no-top": "stake",
    "stake-trumps": "stake",
    "stake-winners": "stake",
    "stake-few-trumps": "stake",
    "overkill": "high-card-spent",
    "brings-home": "points-left",
    "banks": "points-left",
    "too-low": "trick-let-go",
    "feeds-rival": "points-given",
    "bares-ten": "card-exposed",
    "ruffed": "card-exposed",
    "exposed": "card-exposed",
    "partner-unsafe": "points-given",
    "takes": "trick-let-go",
    "feeds-partner": "partner",
    "overtakes": "partner",
    "draws-with-top": "trumps-left",
    "no-trumps-left": "trump-spent",
    "helps-maker": "trump-spent",
    "last-trick": "last-trick",
    "master-thrown": "high-card-spent",
    "sure-lead": "points-left",
    "forces-trump": "trumps-left",
    "partner-ruffs": "partner",
    "ruff-risk": "card-exposed",
    "cashes": "points-left",
    "trump-spent": "trump-spent",
    "draws": "trumps-left",
    "beats": "trick-let-go",
    "backs-partner": "partner",
    "partner-to-come": "partner",
    "enough": "high-card-spent",
    "master-spent": "high-card-spent",
    "higher-thrown": "high-card-spent",
    "returns-suit": "partner",
    "empties-suit": "wrong-suit",
    "drives-out": "wrong-suit",
    "guard-thrown": "card-exposed",
    "leaves-to-partner": "partner",
    "gives-least": "points-given",
    "cheap-lead": "card-exposed",
    "unloads": "card-exposed",
}


class PlayTeacher(Teacher):
    topic = "deberts"
    habits = HABITS

    def __init__(self, sight: Sight[DebertsOptions]) -> None:
        super().__init__(sight)
        self.options, self.trump, self.bid = sight.options, trump_of(sight), sight.require(Bidden)
        self.ranking = ranking_with(self.trump)
        self.notes = notes = TrickNotes(
            sight,
            self.ranking,
            deck(sight.options.deck),
            self._known(),
            must_trump=sight.options.must_trump,
            must_beat=sight.options.must_beat,
        )
        self.rivals = [seat for seat in notes.to_come if seat not in notes.side]  # who have yet to play
        self.partner = next((seat for seat in notes.to_come if seat in notes.side), None)  # likewise
        self.trumps_out = self.ranking.trumps(notes.unseen)
        self.rivals_may_trump = not all(notes.lacks(rival, self.trump) for rival in self.rivals)

    def still_out(self) -> dict[Card, int | None]:
        return self.notes.still_out()

    def merits(self, choice: Choice) -> Iterator[Remark]:
        verb, _, card = choice.move.partition(" ")
        match verb:
            case "play" | "bella":
                yield from self._following(card) if self.notes.trick else self._leading(card)
                yield from self._keeping(card)
                if verb == "bella":
                    yield remark("bella")
            case "exchange":
                yield remark("swap", card=self.bid.upcard)
            case "declare":
                yield remark("declare")
            case "claim":
                if self._total() >= self.options.target:
                    yield remark("claim", count=self._total(), target=self.options.target)
            case _:
                plays_on = verb in ("dave", "refuse", "pass") or "resign" in self.sight.legal
                yield from self._hopes() if plays_on and verb != "resign" else self._fears()

    def faults(self, move: str, better: Choice) -> Iterator[Remark]:
        verb, card, other = move.split()[0], _card(move), _card(better.move)
        if verb == "claim" and self._total() < self.options.target:
            yield remark("false-claim", count=self._total(), target=self.options.target)
        elif verb == "dave":
            yield from self._fears()
        elif verb == "exchange":
            swapped = [self.bid.upcard if held == f"7{self.trump}" else held for held in self.hand]
            if (lost := self._run_points(self.hand) - self._run_points(swapped)) > 0:
                yield remark("swap-breaks-run", count=lost)
        elif card and other and card != other:
            yield from self._risks(card, other) if self.notes.heads(card) else self._gifts(card, other)
            yield from self._wastes(card, other)

    # What a card does.

    def _leading(self, card: Card) -> Iterator[Remark]:
        notes, sign, worth = self.notes, suit(card), self._points(card)
        if sign == self.trump and self.rivals_may_trump:
            out = sorted(self.trumps_out, key=self.ranking.strength, reverse=True)
            yield remark("draws", card=card, cards=out)
            if not notes.higher(card):
                yield remark("draws-with-top", card=card, cards=out)
        elif self._is_safe(card):
            yield remark("sure-lead", card=card)
        if sign == self.trump:
            return
        if worth and not notes.higher(card) and self._ruffer(sign) is None:
            yield remark("cashes", card=card, count=worth)
        if self.options.must_trump and worth <= CHEAP and (ruffer := self._ruffer(sign)) is not None:
            yield remark("forces-trump", card=card, seat=ruffer, suit=sign)
        if (partner := self.partner) is not None:
            if notes.lacks(partner, sign) and not notes.lacks(partner, self.trump):
                yield remark("partner-ruffs", card=card, suit=sign)
            elif any(leader == partner and suit(cards[0]) == sign for leader, _, cards in notes.tricks()):
                yield remark("returns-suit", card=card, suit=sign)
        top = max(of_suit(self.hand, sign), key=self.ranking.strength)
        if top != card and len(over := notes.higher(top)) == 1:
            yield remark("drives-out", card=card, threat=over[0], kept=top)
        if worth <= CHEAP and worth == min(map(self._points, self.ranking.plain(self.hand))):
            yield remark("cheap-lead", card=card)

    def _following(self, card: Card) -> Iterator[Remark]:
        notes, best, worth = self.notes, self.notes.best, self._points(card)
        assert best
        if notes.heads(card):
            if self._is_safe(card) and not (notes.partner_heads() and self._is_safe(best)):
                yield remark("takes", card=card, count=sum(map(self._points, [*notes.trick, card])))
            if not notes.partner_heads():
                yield remark("beats", card=card, best=best, seat=notes.taker)
        elif not notes.partner_heads():
            if worth == min(map(self._points, notes.cards)):
                yield remark("gives-least", card=card, best=best, seat=notes.taker)
            elif len(of_suit(self.hand, suit(card))) == 1 and (over := notes.higher(card)):
                yield remark("unloads", card=card, threat=max(over, key=self.ranking.strength))
        elif worth > min(map(self._points, notes.cards)):
            yield remark("backs-partner", card=card, best=best, count=worth)
            if self._is_safe(best):
                yield remark("feeds-partner", card=card, best=best, count=worth)
        else:
            yield remark("leaves-to-partner", card=card, best=best)

    def _keeping(self, card: Card) -> Iterator[Remark]:
        """What the card leaves in the hand."""
        kept = [held for held in self.hand if held != card]
        if len(kept) == 1 and self.ranking.is_trump(kept[0]) and self.ranking.beats(kept[0], card):
            yield remark("last-trick", card=card, kept=kept[0])
        is_single = suit(card) != self.trump and not of_suit(kept, suit(card))
        if (
            is_single
            and len(kept) > 1
            and self.ranking.trumps(kept)
            and of_suit(self.notes.unseen, suit(card))
        ):
            yield remark("empties-suit", card=card, suit=suit(card))

    # What is wrong with one card beside another.

    def _risks(self, card: Card, better: Card) -> Iterator[Remark]:
        """The card heads the trick."""
        notes, sign, worth = self.notes, suit(card), self._points(card)
        threats = notes.threats(card, self.rivals)
        higher, is_dearer = of_suit(threats, sign), worth > self._points(better)
        if higher and is_dearer:
            yield remark("exposed", card=card, threat=higher[0], count=worth)
        if sign != self.trump and worth and (is_dearer or suit(better) != sign):
            left = len(of_suit(notes.unseen, sign))
            if (ruffer := self._ruffer(sign)) is not None:
                yield remark("ruffed", card=card, seat=ruffer, suit=sign, count=worth)
            elif self.ranking.trumps(threats) and worth > CHEAP and 0 < left < self.sight.players:
                yield remark("ruff-risk", card=card, suit=sign, count=left)
        if not notes.heads(better):
            if notes.partner_heads():
                yield remark("overtakes", card=card, best=notes.best)
        elif suit(better) == sign and self.ranking.beats(better, card):
            yield from self._too_low(card, better, higher)
        elif suit(better) == sign and self._is_safe(better):
            yield remark("overkill", card=card, better=better)
        elif notes.trick and self.ranking.beats(card, better):
            yield remark("enough", card=card, better=better, best=notes.best)

    def _too_low(self, card: Card, better: Card, threats: list[Card]) -> Iterator[Remark]:
        """Both head the trick, and the better card is the higher of one suit."""
        worth, over = self._points(better), self.notes.higher(better)
        if between := [threat for threat in threats if self.ranking.beats(better, threat)]:
            yield remark("too-low", card=card, better=better, threat=between[0])
        elif self._is_safe(better) and worth > self._points(card):
            if over:
                yield remark(
                    "brings-home", better=better, threat=max(over, key=self.ranking.strength), count=worth
                )
            elif self.trumps_out and suit(better) != self.trump:
                yield remark("banks", better=better, count=worth)

    def _gifts(self, card: Card, better: Card) -> Iterator[Remark]:
        """The card does not head the trick."""
        notes, best, more = self.notes, self.notes.best, self._points(card) - self._points(better)
        assert best
        if notes.heads(better):
            return
        if more > 0 and not notes.partner_heads():
            yield remark(
                "feeds-rival", card=card, better=better, best=notes.best, seat=notes.taker, count=more
            )
        elif more > 0 and (threats := of_suit(notes.threats(best, self.rivals), suit(best))):
            yield remark(
                "partner-unsafe", card=card, best=notes.best, threat=threats[0], count=self._points(card)
            )
        elif more < 0 and notes.partner_heads() and self._is_safe(best):
            yield remark("feeds-partner", card=better, best=notes.best, count=self._points(better))
        elif more < 0 and self.partner is not None and notes.threats(best, [self.partner]):
            yield remark("partner-to-come", card=card, better=better, count=-more)
        if not notes.higher(card) and notes.higher(better):
            yield remark("master-thrown", card=card)
        elif suit(card) == suit(better) and self.ranking.beats(card, better):
            yield remark("higher-thrown", card=card, better=better)

    def _wastes(self, card: Card, better: Card) -> Iterator[Remark]:
        notes, sign = self.notes, suit(card)
        rest = [held for held in of_suit(self.hand, sign) if held != card]
        if sign == self.trump != suit(better):
            if not notes.trick and not self.rivals_may_trump:
                yield remark("no-trumps-left", card=card)
            elif not notes.trick and self.bid.maker not in notes.side:
                yield remark("helps-maker", card=card, seat=self.bid.maker)
            else:
                yield remark("trump-spent", card=card, better=better)
        elif sign != self.trump and not notes.trick and not notes.higher(card) and notes.higher(better):
            yield remark("master-spent", card=card, better=better)
        if sign not in (self.trump, suit(better)) and len(rest) == 1 and self.ranking.beats(rest[0], card):
            over = notes.higher(rest[0])
            if rest == [f"T{sign}"] and over:
                yield remark("bares-ten", card=card, kept=rest[0], threat=over[0])
            elif len(over) == 1:
                yield remark("guard-thrown", card=card, kept=rest[0], threat=over[0])

    # The stake.

    def _hopes(self) -> Iterator[Remark]:
        held = self.ranking.trumps(self.hand)
        if self._top_trump() in held:
            yield remark("stake-top", card=self._top_trump())
        if self._lead() > 0:
            yield remark("stake-ahead", count=self._lead())
        if len(held) > 1:
            yield remark("stake-trumps", cards=held)
        if winners := [card for card in self.hand if not self.notes.higher(card)]:
            yield remark("stake-winners", cards=winners)

    def _fears(self) -> Iterator[Remark]:
        if self._top_trump() in self.trumps_out:
            yield remark("stake-no-top", card=self._top_trump())
        if self._lead() < 0:
            yield remark("stake-behind", count=-self._lead())
        if len(self.trumps_out) > len(self.ranking.trumps(self.hand)):
            yield remark("stake-few-trumps")

    def _top_trump(self) -> Card | None:
        return max(
            [*self.trumps_out, *self.ranking.trumps(self.hand)], key=self.ranking.strength, default=None
        )

    def _lead(self) -> int:
        """Over the best of the other sides, in this deal."""
        others = [seat for seat in range(self.sight.players) if seat not in self.notes.side]
        return self._made(self.seat) - max(map(self._made, others))

    def _total(self) -> int:
        return int(self.sight.table["totals"][self.seat]) + self._made(self.seat)

    def _made(self, seat: int) -> int:
        """The points that a seat's side has so far in this deal."""
        sight = self.sight
        side = next(side for side in self.options.sides(sight.players) if seat in side)
        won = [card for _, taker, cards in self.notes.tricks() if taker in side for card in cards]
        melds = sum(runs.points for runs in sight.facts_of(RunsShown) if runs.seat in side)
        melds += sum(BELLA for bella in sight.facts_of(BellaDeclared) if bella.seat in side)
        return sum(map(self._points, won)) + (melds if won or not self.options.meld_trick else 0)

    # The position.

    def _known(self) -> dict[Card, int]:
        sight, upcard = self.sight, self.bid.upcard
        known = {upcard: sight.table["dealer"]} if sight.players == 4 else {}
        for exchange in sight.facts_of(Exchanged):
            known = {f"7{self.trump}": dealer for dealer in known.values()} | {upcard: exchange.seat}
        for runs in sight.facts_of(RunsShown):
            known |= dict.fromkeys(runs.cards, runs.seat)
        for bella in sight.facts_of(BellaDeclared):
            known |= dict.fromkeys(bella_cards(self.trump), bella.seat)
        return known

    def _points(self, card: Card) -> int:
        return points(card, self.trump)

    def _run_points(self, hand: list[Card]) -> int:
        runs = runs_in(hand, self.options.fifty_length, whole=self.options.long_runs == "whole")
        return sum(run.points for run in runs)

    def _is_safe(self, card: Card) -> bool:
        return not self.notes.threats(card, self.rivals)

    def _ruffer(self, sign: str) -> int | None:
        """A rival yet to play who has none of the suit, and may have a trump."""
        notes = self.notes
        return next(
            (seat for seat in self.rivals if notes.lacks(seat, sign) and not notes.lacks(seat, self.trump)),
            None,
        )


def _card(move: str) -> Card | None:
    verb, _, card = move.partition(" ")
    return card if verb in ("play", "bella") else None
