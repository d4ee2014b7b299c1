"""Why to give or play one card and not another."""

from collections.abc import Iterator

from app.bots.coach.teacher import Reason, Remark, Teacher, remark
from app.bots.coach.tricks import TrickNotes
from app.bots.search import Choice
from app.engine import Card, Sight, deck, of_suit, suit
from app.engine.cards.sight import seat_of
from app.games.parts.beating import height
from app.games.tricks.black_donka.options import DonkaOptions
from app.games.tricks.black_donka.score import DONKA, LUCKY_JACK, penalty
from app.games.tricks.ranking import Ranking

CATCHERS = ("KS", "AS")  # they take the donka
ENOUGH_GUARDS = 4  # low spades that make the donka and its catchers safe to keep
FRESH = 7  # cards of a suit still out, with which everybody is likely to follow
ALARMING = 5  # penalty cards with one seat alone
HABITS = {
    "injection": "injection",
    "injection-lost": "injection",
    "injection-on": "injection",
    "stops-injection": "injection",
    "donka-heads": "donka-taken",
    "catches-donka": "donka-taken",
    "drops-donka": "donka-kept",
    "gives-donka": "donka-kept",
    "jack-lost": "lucky-jack",
    "jack-heads": "lucky-jack",
    "wins-jack": "lucky-jack",
    "takes-points": "points-taken",
    "void-behind": "points-taken",
    "dead-suit": "bad-lead",
    "gives-catcher": "high-card-kept",
    "drops-catcher": "high-card-kept",
    "guard-spent": "low-card-spent",
    "master-led": "bad-lead",
    "ducks-high": "high-card-kept",
    "free-trick": "high-card-kept",
    "takes-anyway": "high-card-kept",
    "lower-led": "low-card-spent",
    "higher-kept": "high-card-kept",
    "hunts-donka": "bad-lead",
    "exits": "bad-lead",
    "fresh-suit": "high-card-kept",
    "takes-clean": "low-card-spent",
    "takes-now": "low-card-spent",
    "likelier-covered": "points-taken",
    "may-be-covered": "points-taken",
    "wins-lead": "points-taken",
    "heads-early": "points-taken",
    "ducks": "points-taken",
    "exit-spent": "low-card-spent",
    "sheds-top": "high-card-kept",
    "sheds-high": "high-card-kept",
    "low-lead": "bad-lead",
    "empties-suit": "suit-kept",
    "sheds-heart": "high-card-kept",
    "more-dangerous": "high-card-kept",
    "shortens-suit": "suit-kept",
    "spade-given": "low-card-spent",
    "cannot-duck": "high-card-kept",
    "keeps-lower": "low-card-spent",
}


class DonkaTeacher(Teacher):
    topic = "donka"
    habits = HABITS

    def __init__(self, sight: Sight[DonkaOptions]) -> None:
        super().__init__(sight)
        self.options, self.giving = sight.options, bool(sight.args("give"))
        chosen = sight.cards("given", sight.seat)
        known = {
            card: receiver
            for event in sight.moved("hand")
            if event["from"] == f"given:{sight.seat}" and (receiver := seat_of(event["to"])) is not None
            for card in event["cards"]
        }
        self.notes = TrickNotes(sight, Ranking(), [card for card in deck(52) if card not in chosen], known)
        self.at_stake = sum(map(penalty, self.notes.trick))
        self.penalised = [taker for _, taker, cards in self.notes.tricks() for card in cards if penalty(card)]
        self.jack = LUCKY_JACK if sight.options.jack_of_diamonds else None
        self.donka_is_out = DONKA in self.notes.unseen or DONKA in chosen
        self.guards = [card for card in of_suit(self.hand, "S") if height(card) < height(DONKA)]

    def still_out(self) -> dict[Card, int | None]:
        return {} if self.giving else self.notes.still_out()

    def why_not(self, move: str, better: Choice) -> Reason | None:
        """What is a fault in ordinary play is none in an injection."""
        if not better.bold:
            return super().why_not(move, better)
        return self._most_telling([*self.merits(better), *self.giving_up(move, better.move)])

    def merits(self, choice: Choice) -> Iterator[Remark]:
        card, notes = choice.move[-2:], self.notes
        if choice.bold:
            yield from self._injecting(card)
            return
        lowest = min(of_suit(self.hand, suit(card)), key=height)
        if lowest != card and notes.higher(lowest):
            yield remark("keeps-lower", card=card, kept=lowest)
        if self.giving or (notes.best and suit(card) != suit(notes.best)):
            yield from self._shedding(card)
        else:
            yield from self._following(card) if notes.best else self._leading(card)

    def faults(self, move: str, better: Choice) -> Iterator[Remark]:
        card, other, notes = move[-2:], better.move[-2:], self.notes
        heads = not self.giving and notes.heads(card)
        if heads:
            yield from self._dangers(card, other)
        elif card == self.jack:
            yield remark("jack-lost", card=card)
        exposed = [held for held in self.hand if held in (DONKA, *CATCHERS) and held != other]
        needs_guards = (
            exposed and (self.donka_is_out or DONKA in self.hand) and len(self.guards) <= ENOUGH_GUARDS
        )
        if needs_guards and card in self.guards and other not in self.guards:
            yield remark("guard-spent", card=card, cards=exposed)
        elif self.giving and card in self.guards and suit(other) != "S" and self.donka_is_out:
            yield remark("spade-given", card=card)
        is_free = self.giving or not notes.heads(other)  # the better card goes without taking a trick
        if suit(card) == suit(other) and height(other) > height(card):
            if is_free:
                yield remark("higher-kept", card=card, better=other)
            elif not notes.trick:
                yield remark("lower-led", card=card, better=other)
            elif count := self.at_stake + penalty(other):
                yield remark("takes-now", card=card, better=other, count=count)
            else:
                yield remark("takes-clean", card=card, better=other)
        elif (
            suit(card) != suit(other) and notes.higher(card) and not notes.lower(card) and notes.lower(other)
        ):
            yield remark("exit-spent", card=card)
        elif suit(card) != suit(other) and self._danger(other) > self._danger(card):
            yield remark("more-dangerous", card=card, better=other)

    def giving_up(self, move: str, better: str) -> Iterator[Remark]:
        """What speaks against a move, where the better one plays for an injection."""
        is_on = set(self.penalised) == {self.seat}
        if is_on and self._risks_penalty(move[-2:]) and not self._risks_penalty(better[-2:]):
            yield remark("injection-lost", card=move[-2:])

    def _injecting(self, card: Card) -> Iterator[Remark]:
        kept = [held for held in self.hand if not (self.giving and held == card)]
        if set(self.penalised) == {self.seat}:
            yield remark("injection-on", card=card)
        elif not self.penalised and (tops := [held for held in kept if not self.notes.higher(held)]):
            yield remark("injection", cards=tops)

    def _risks_penalty(self, card: Card) -> bool:
        """Whether it is a penalty card that another seat may take."""
        return bool(penalty(card) and (not self.notes.heads(card) or self._covers(card)))

    def _shedding(self, card: Card) -> Iterator[Remark]:
        """The card is given, or thrown on another suit."""
        notes, sign, held = self.notes, suit(card), of_suit(self.hand, suit(card))
        is_thin = len(self.guards) < ENOUGH_GUARDS
        if card == DONKA and not self.giving:
            yield remark("drops-donka")
        elif card == DONKA and is_thin:
            yield remark("gives-donka")
        elif card in CATCHERS and self.donka_is_out and (is_thin or not self.giving):
            yield remark("gives-catcher" if self.giving else "drops-catcher", card=card)
        if len(held) == 1 and of_suit(notes.unseen, sign):
            yield remark("empties-suit", card=card, suit=sign)
        elif len(held) == 2 and of_suit(notes.unseen, sign):
            yield remark("shortens-suit", card=card, suit=sign)
        lower, higher = len(notes.lower(card)), len(notes.higher(card))
        if lower and not higher:
            yield remark("sheds-top", card=card, suit=sign)
        elif lower > higher:
            yield remark("sheds-high", card=card, suit=sign, count=lower, total=lower + higher)
        if sign == "H" and not self.giving:
            yield remark("sheds-heart", card=card)

    def _following(self, card: Card) -> Iterator[Remark]:
        notes, last = self.notes, not self.notes.to_come
        if not notes.heads(card):
            if card == DONKA:
                yield remark("drops-donka")
            elif card == max(notes.losing, key=height) and len(notes.losing) > 1:
                yield remark("ducks-high", card=card, best=notes.best)
            if notes.taking:
                yield remark("ducks", card=card, best=notes.best)
            return
        if card == self.jack:
            yield remark("jack-heads", card=card)
        elif self.jack in notes.trick:
            yield remark("wins-jack", card=card, jack=self.jack)
        if self.at_stake + penalty(card) and (suspect := self._suspect()) is not None:
            yield remark("stops-injection", card=card, seat=suspect)
        is_highest = card != DONKA and all(
            height(card) >= height(other) or other == DONKA for other in notes.cards
        )
        if last and is_highest and not self.at_stake + penalty(card):
            yield remark("free-trick", card=card)
        elif is_highest and not notes.losing and not any(map(self._covers, notes.cards)):
            yield remark("takes-anyway", card=card)
        elif is_highest:
            yield from self._while_fresh(card)
            if not notes.losing and card != notes.cards[0]:
                yield remark("cannot-duck", card=card, best=notes.best)
        if not notes.losing and card == notes.cards[0] and (covers := self._covers(card)):
            yield remark("may-be-covered", card=card, threat=covers[-1])

    def _leading(self, card: Card) -> Iterator[Remark]:
        notes, covers = self.notes, self._covers(card)
        if card == self.jack and not covers:
            yield remark("jack-heads", card=card)
        if card in self.guards and DONKA in notes.unseen and not set(CATCHERS) & set(self.hand):
            yield remark("hunts-donka", card=card)
        if covers and not notes.lower(card):
            yield remark("exits", card=card, suit=suit(card))
        if len(covers) > len(notes.lower(card)):
            yield remark("low-lead", card=card, suit=suit(card), count=len(notes.higher(card)))
        elif card != DONKA:
            yield from self._while_fresh(card)
        if len(of_suit(self.hand, suit(card))) == 1 and of_suit(notes.unseen, suit(card)):
            yield remark("empties-suit", card=card, suit=suit(card))

    def _while_fresh(self, card: Card) -> Iterator[Remark]:
        notes, sign = self.notes, suit(card)
        left = len(of_suit(notes.unseen, sign))
        is_clean = not self.at_stake and sign != "H" and not (card in CATCHERS and DONKA in notes.unseen)
        if is_clean and left >= FRESH and not any(notes.lacks(seat, sign) for seat in notes.to_come):
            yield remark("fresh-suit", card=card, suit=sign, count=left)

    def _dangers(self, card: Card, better: Card) -> Iterator[Remark]:
        """The card heads the trick."""
        notes, sign, covers = self.notes, suit(card), self._covers(card)
        ducks = not notes.heads(better)
        is_safer = ducks or len(self._covers(better)) > len(covers)
        if card == DONKA:
            yield remark("donka-heads")
        if (
            card in CATCHERS
            and better not in CATCHERS
            and any(notes.might_hold(seat, DONKA) for seat in notes.to_come)
        ):
            yield remark("catches-donka", card=card)
        if ducks and (count := self.at_stake + penalty(card)):
            yield remark("takes-points", card=card, better=better, best=notes.best, count=count)
        elif ducks and not notes.to_come:
            yield remark("wins-lead", card=card, better=better, best=notes.best)
        elif ducks and any(map(penalty, notes.unseen)):
            yield remark("heads-early", card=card, better=better, best=notes.best)
        if (
            notes.lower(card)
            and (is_safer or suit(better) != sign)
            and (void := self._void_behind(sign)) is not None
        ):
            yield remark("void-behind", card=card, seat=void, suit=sign)
        if not notes.trick and not of_suit(notes.unseen, sign) and of_suit(notes.unseen, suit(better)):
            yield remark("dead-suit", card=card, suit=sign)
        elif not notes.trick and not covers and is_safer:
            yield remark("master-led", card=card, better=better)
        elif is_safer and not ducks and suit(better) == sign:
            threat = next(cover for cover in reversed(self._covers(better)) if cover not in covers)
            yield remark("likelier-covered", card=card, better=better, threat=threat)

    def _danger(self, card: Card) -> float:
        """The share that it beats of the cards of its suit still out."""
        return len(self.notes.lower(card)) / max(1, len(of_suit(self.notes.unseen, suit(card))))

    def _covers(self, card: Card) -> list[Card]:
        return self.notes.threats(card, self.notes.to_come)

    def _void_behind(self, sign: str) -> int | None:
        """A seat yet to play that has none of the suit, and may have a penalty card."""
        notes = self.notes
        penalties = [card for card in notes.unseen if penalty(card)]
        armed = [seat for seat in notes.to_come if any(notes.might_hold(seat, card) for card in penalties)]
        return next((seat for seat in armed if notes.lacks(seat, sign)), None)

    def _suspect(self) -> int | None:
        """Another seat that has taken many penalty cards, and all of them so far."""
        is_alone = len(self.penalised) >= ALARMING and len(set(self.penalised)) == 1
        if self.options.injection == "off" or not is_alone or self.penalised[0] == self.seat:
            return None
        return self.penalised[0]
