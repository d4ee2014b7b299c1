"""The little that is sure to be true of a move in a game that has no teacher of its own."""

from collections.abc import Iterator

from app.bots.coach.teacher import Remark, Teacher, remark
from app.bots.search import Choice
from app.engine import Card, deck
from app.games.parts.beating import cost
from app.games.parts.trumps import trump_of
from app.games.tricks.ranking import CardOrder, Ranking


class PlainTeacher(Teacher):
    topic = "plain"
    habits = dict.fromkeys(
        (
            "only-move",
            "cheapest-winner",
            "heads",
            "cannot-head",
            "stays-under",
            "strongest-lead",
            "weakest-lead",
            "cheapest-defence",
            "lowest-card",
            "only-card",
        ),
        "",
    )

    def merits(self, choice: Choice) -> Iterator[Remark]:
        sight, (verb, *args) = self.sight, choice.move.split()
        if sight.legal == [choice.move] and self.seat in sight.turn["waiting"]:
            yield remark("only-move")
        elif verb == "play" and (order := sight.fact(CardOrder)):
            yield from self._in_a_trick(args[0], order.ranking)
        elif verb == "beat" and len(args) == 2 and args[0] in deck(52):
            yield from self._beating(*args)
        elif verb == "play" and len(args) == 1 and trump_of(sight):
            yield from self._playing(args[0])
        if len(args) == 1:
            usable = {word for move in sight.legal for word in move.split()[1:] if word in self.hand}
            if usable == set(args) and len(set(self.hand)) > 1:
                yield remark("only-card", card=args[0])

    def _in_a_trick(self, card: Card, ranking: Ranking) -> Iterator[Remark]:
        trick, playable = self.sight.cards("trick"), self.sight.args("play")
        strengths = [ranking.strength(each) for each in playable]
        if not trick:
            if ranking.strength(card) == max(strengths) > min(strengths):
                yield remark("strongest-lead", card=card)
            elif ranking.strength(card) == min(strengths) < max(strengths):
                yield remark("weakest-lead", card=card)
            return
        best, heading = ranking.best_of(trick), ranking.heading(playable, trick)
        if card in heading:
            is_cheapest = len(heading) > 1 and card == min(heading, key=ranking.strength)
            yield remark("cheapest-winner" if is_cheapest else "heads", card=card, best=best)
        else:
            yield remark("stays-under" if heading else "cannot-head", card=card, best=best)

    def _beating(self, attack: Card, card: Card) -> Iterator[Remark]:
        able = [pair.split()[-1] for pair in self.sight.args("beat") if pair.startswith(attack)]
        if self._is_cheapest(card, able):
            yield remark("cheapest-defence", card=card, attack=attack)

    def _playing(self, card: Card) -> Iterator[Remark]:
        """In a game of beating one card with another."""
        playable = self.sight.args("play")
        if len(playable) > 1 and self._is_cheapest(card, playable):
            yield remark("lowest-card", card=card)

    def _is_cheapest(self, card: Card, among: list[Card]) -> bool:
        """Never where some of the moves are of several cards, or of a card that has no rank."""
        trump = trump_of(self.sight)
        are_plain = set(among) <= set(self.hand) & set(deck(52))
        return are_plain and all(cost(card, trump) <= cost(other, trump) for other in among)
