"""Why to lead or throw in one card, another, or none."""

from collections.abc import Iterator

from app.bots.coach.durak.notes import BoutTeacher
from app.bots.coach.teacher import Reason, Remark, remark
from app.bots.search import Choice
from app.engine import Card, of_rank, of_suit, rank, suit
from app.games.parts.beating import height

HABITS = {
    "last-card": "card-not-shed",
    "lets-out": "known-cards",
    "gift": "gift",
    "trump-early": "trump-spent",
    "unbeatable": "known-cards",
    "beatable": "known-cards",
    "trump-spent": "trump-spent",
    "high-thrown": "high-card-spent",
    "high-led": "high-card-spent",
    "needs-trump": "known-cards",
    "free-ride": "card-not-shed",
    "pair": "pair",
    "lowest": "high-card-spent",
    "sheds": "card-not-shed",
    "keeps": "high-card-spent",
    "only-guard": "wrong-suit",
    "harder": "known-cards",
    "lowest-trump": "trump-spent",
    "presses": "card-not-shed",
    "lightens": "known-cards",
    "long-suit": "wrong-suit",
}


class AttackTeacher(BoutTeacher):
    topic = "attack"
    habits = HABITS

    def why_not(self, move: str, better: Choice) -> Reason | None:
        reason = super().why_not(move, better)
        return reason._replace(habit="card-not-shed") if reason and move == "pass" else reason

    def merits(self, choice: Choice) -> Iterator[Remark]:
        card, playable, defender = _card(choice.move), self.sight.args("play"), self.bout.defender
        if card is None:
            if playable and all(map(self.is_dear, playable)):
                yield remark("keeps", cards=playable)
            return
        if not self.stock and self.hand == [card]:
            yield remark("last-card", card=card)
        if self.bout.taking:
            yield remark("free-ride", card=card, seat=defender)
            return
        answers = self._answers(card)
        if not answers:
            yield remark("unbeatable", card=card, seat=defender)
        elif (
            not self.is_trump(card)
            and all(map(self.is_trump, answers))
            and (self.table or not (self.stock and self.is_dear(card)))
        ):
            yield remark("needs-trump", card=card, seat=defender)
        if self.table:
            yield remark("presses" if self.is_dear(card) else "sheds", card=card, seat=defender)
            return
        held = of_suit(self.hand, suit(card))
        mates = [mate for mate in self._mates(card) if not (self.stock and self.is_trump(mate))]
        if mates and self.sight.count("hand", defender) > 1:
            yield remark("pair", card=card, cards=mates)
        if self.cost(card) == min(map(self.cost, self.hand)):
            yield remark("lowest-trump" if self.is_trump(card) else "lowest", card=card)
        elif not self.is_trump(card) and len(held) > 1 and card == min(held, key=height):
            yield remark("long-suit", card=card, suit=suit(card))

    def faults(self, move: str, better: Choice) -> Iterator[Remark]:
        card, other, defender = _card(move), _card(better.move), self.bout.defender
        if card is None:
            return
        is_dearer = other is None or self.cost(card) > self.cost(other)
        if self.bout.taking:
            if is_dearer:
                yield remark("gift", card=card, seat=defender)
            return
        if self.is_trump(card) and not (other and self.is_trump(other)):
            yield (
                remark("trump-early", card=card, count=self.stock)
                if self.stock
                else remark("trump-spent", card=card)
            )
        elif other and is_dearer:
            yield remark("high-led", card=card, better=other)
        elif not other and self.is_dear(card):
            yield remark("high-thrown", card=card)
        yield from self._known_answers(card, other)
        if self._is_only_guard(card) and not (other and (self.is_trump(other) or self._is_only_guard(other))):
            yield remark("only-guard", card=card, suit=suit(card))
        if other and 0 < len(self._answers(other)) < len(self._answers(card)):
            yield remark("harder", card=card, better=other, seat=defender)
        if not other and not self.stock and self._answers(card):
            yield remark("lightens", card=card, seat=defender)

    def _known_answers(self, card: Card, better: Card | None) -> Iterator[Remark]:
        defender = self.bout.defender
        known = self.holds(defender)
        answers = self.beating(card, known)
        others = self.beating(better, known) if better else []
        if not answers or (others and (self.is_trump(answers[0]) or not self.is_trump(others[0]))):
            return
        is_last = not self.stock and self.sight.count("hand", defender) == 1
        if is_last or not self.stock or not self.is_trump(answers[0]):
            yield remark("lets-out" if is_last else "beatable", card=card, threat=answers[0], seat=defender)

    def _is_only_guard(self, card: Card) -> bool:
        """Whether it is the hand's last card of a plain suit, and beats one that may yet be led."""
        is_single = not self.is_trump(card) and of_suit(self.hand, suit(card)) == [card]
        return is_single and any(height(led) < height(card) for led in of_suit(self.still_out(), suit(card)))

    def _answers(self, card: Card) -> list[Card]:
        return self.beating(card, self.may_hold(self.bout.defender))

    def _mates(self, card: Card) -> list[Card]:
        return [mate for mate in of_rank(self.hand, rank(card)) if mate != card]


def _card(move: str) -> Card | None:
    return move.partition(" ")[2] or None
