"""Why to beat with one card or another, to transfer, or to take."""

from collections.abc import Iterator

from app.bots.coach.durak.notes import BoutTeacher
from app.bots.coach.teacher import Remark, remark
from app.bots.search import Choice
from app.engine import Card, of_rank, rank

AMONG_CARDS = ("no-new-rank", "cheapest", "keeps-pair")
HABITS = {
    "last-card": "needless-take",
    "hopeless": "vain-defence",
    "needless-trump": "trump-spent",
    "trump-transferred": "trump-spent",
    "needless-take": "needless-take",
    "fatal-throw": "opened-rank",
    "known-throw": "opened-rank",
    "needed-elsewhere": "vain-defence",
    "overbeat": "high-card-spent",
    "transfers": "missed-transfer",
    "trump-defence": "trump-spent",
    "dear-defence": "high-card-spent",
    "takes-trumps": "vain-defence",
    "no-new-rank": "opened-rank",
    "sent-back": "known-cards",
    "splits-pair": "pair",
    "cheapest": "high-card-spent",
    "opens-rank": "opened-rank",
    "saves": "vain-defence",
    "dear-transfer": "high-card-spent",
    "keeps-lead": "needless-take",
    "takes-pair": "pair",
    "keeps-pair": "pair",
}


class DefenceTeacher(BoutTeacher):
    topic = "defence"
    habits = HABITS

    def merits(self, choice: Choice) -> Iterator[Remark]:
        match choice.move.split():
            case ["beat", attack, card]:
                yield from self._beating(attack, card)
            case ["transfer", card]:
                yield remark("transfers", card=card)
            case _:
                yield from self._taking()

    def faults(self, move: str, better: Choice) -> Iterator[Remark]:
        match move.split(), better.move.split():
            case ["take"], ["beat", attack, card] if self._can_beat(self.unbeaten, self.hand):
                yield remark("needless-take", attack=attack, better=card, count=len(self.table))
            case ["beat", attack, card], [verb, *others]:
                other = others[-1] if others else None
                if verb == "beat" and other and others[0] == attack:
                    yield from self._overspending(attack, card, other)
                elif (
                    verb != "beat"
                    and self.is_dear(card)
                    and not (other and self.cost(other) >= self.cost(card))
                ):
                    yield remark(
                        "trump-defence" if self.is_trump(card) else "dear-defence", attack=attack, card=card
                    )
                yield from self._openings(card, other if verb == "beat" else None)
                if (
                    verb == "beat"
                    and self._can_beat(self.unbeaten, self.hand)
                    and not self._leaves_enough(attack, card)
                ):
                    yield remark("needed-elsewhere", attack=attack, card=card)
            case ["transfer", card], [_, *others]:
                if self.is_trump(card) and not (others and self.is_trump(others[-1])):
                    yield remark("trump-transferred", card=card)
                mates = of_rank(self.holds(1 - self.seat), rank(card)) if self.sight.players == 2 else []
                if mates and len(self.hand) > len(self.unbeaten) + 2 and self._room() > 1:
                    yield remark("sent-back", card=card, threat=mates[0], seat=1 - self.seat)

    def alternatives(self, move: str, choices: list[Choice]) -> list[Choice]:
        """Cards are beaten in any order, so an answer to one is no rival of an answer to another."""
        if not move.startswith("beat") or len(self.unbeaten) == 1:
            return choices
        same_attack = move.rpartition(" ")[0]
        return [
            Choice(each) for each in self.sight.legal if each.startswith((same_attack, "take", "transfer"))
        ]

    def advantages(self, choice: Choice, other: str) -> list[Remark]:
        """Beside taking, it is no merit of a card that it is better than some other card."""
        merits = super().advantages(choice, other)
        return [merit for merit in merits if other != "take" or merit.name not in AMONG_CARDS]

    def _beating(self, attack: Card, card: Card) -> Iterator[Remark]:
        able = self.beating(attack, self.hand)
        if not self.stock and self.hand == [card] and self.unbeaten == [attack]:
            yield remark("last-card", card=card)
        if len(able) > 1 and self.options.throw_ranks == "table" and of_rank(self.table, rank(card)):
            yield remark("no-new-rank", card=card)
        pair = of_rank(self.hand, rank(able[0]))
        if len(able) > 1 and card == able[0]:
            yield remark("cheapest", card=card, attack=attack)
        elif len(pair) > 1 and len(of_rank(self.hand, rank(card))) == 1:
            yield remark("keeps-pair", card=card, cards=pair)
        if self._leaves_enough(attack, card):
            yield remark("keeps-lead", card=card, attack=attack)

    def _taking(self) -> Iterator[Remark]:
        if not self._can_beat(self.unbeaten, self.hand):
            if len(self.unbeaten) > 1:
                yield remark("hopeless", cards=self.unbeaten)
            elif transfers := self.sight.args("transfer"):
                yield remark("dear-transfer", attack=self.unbeaten[0], card=min(transfers, key=self.cost))
            return
        if trumps := [card for card in self.table if self.is_trump(card)]:
            yield remark("takes-trumps", cards=trumps)
        dearest = max((self.beating(attack, self.hand)[0] for attack in self.unbeaten), key=self.cost)
        if self.is_dear(dearest):
            yield remark("saves", card=dearest)
        if len(self.table) == 1 and (mates := of_rank(self.hand, rank(self.table[0]))):
            yield remark("takes-pair", attack=self.table[0], cards=mates)

    def _overspending(self, attack: Card, card: Card, better: Card) -> Iterator[Remark]:
        if self.is_trump(card) and not self.is_trump(better):
            yield remark("needless-trump", attack=attack, card=card, better=better)
        elif self.cost(card) > self.cost(better):
            yield remark("overbeat", attack=attack, card=card, better=better)
        elif len(pair := of_rank(self.hand, rank(card))) > 1 and len(of_rank(self.hand, rank(better))) == 1:
            yield remark("splits-pair", card=card, cards=pair)

    def _openings(self, card: Card, better: Card | None) -> Iterator[Remark]:
        """What the card's rank lets the others throw in."""
        is_new = self.options.throw_ranks == "table" and not of_rank(self.table, rank(card))
        if not is_new or self._room() <= 0 or len(self.hand) <= len(self.unbeaten):
            return
        if better and rank(better) == rank(card):
            return
        attacker = self._attacker()
        known, possible = (of_rank(cards(attacker), rank(card)) for cards in (self.holds, self.may_hold))
        if fatal := self._unanswerable(known, card):
            if not (better and self._unanswerable(of_rank(self.holds(attacker), rank(better)), better)):
                yield remark("fatal-throw", card=card, threat=fatal[0], seat=attacker)
        elif known:
            if not (better and of_rank(self.holds(attacker), rank(better))):
                yield remark("known-throw", card=card, threat=min(known, key=self.cost), seat=attacker)
        elif len(possible) > (len(of_rank(self.may_hold(attacker), rank(better))) if better else 0):
            yield remark("opens-rank", card=card, cards=possible)

    def _unanswerable(self, throws: list[Card], spent: Card) -> list[Card]:
        return [throw for throw in throws if not set(self.beating(throw, self.hand)) - {spent}]

    def _can_beat(self, attacks: list[Card], hand: list[Card]) -> bool:
        """The cheapest answer to each, the dearest attack first, never takes a card that another needs."""
        for attack in sorted(attacks, key=self.cost, reverse=True):
            if not (able := self.beating(attack, hand)):
                return False
            hand = [card for card in hand if card != able[0]]
        return True

    def _leaves_enough(self, attack: Card, card: Card) -> bool:
        others = [other for other in self.unbeaten if other != attack]
        return self._can_beat(others, [held for held in self.hand if held != card])

    def _room(self) -> int:
        """How many more attack cards the bout's limit allows."""
        is_first = self.options.first_five and not self.sight.count("discard")
        return (5 if is_first else self.options.limit or self.options.deck) - self.attacks

    def _attacker(self) -> int:
        """Who led this bout, or last transferred it."""
        attacker = actor = self.seat
        for event in self.sight.events:
            if event["event"] == "act":
                actor = event["seat"]
                attacker = actor if event["verb"] == "transfer" else attacker
            elif (
                event["event"] == "move" and event["to"] == "table" and event["zones"]["table"]["count"] == 1
            ):
                attacker = actor
        return attacker
