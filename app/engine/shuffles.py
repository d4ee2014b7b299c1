"""Where shuffles come from. A shuffler gets cards in the standard order and returns them top card first."""

import hashlib
import hmac
import itertools
import struct
from collections.abc import Callable, Iterable, Iterator, Sequence
from random import Random
from typing import TypeAlias

from app.core.messages import Msg, Refused
from app.engine.cards.pack import Card

Shuffler: TypeAlias = Callable[[list[Card]], list[Card]]


class BadDeck(Refused):
    """A record's deck names a card that its shuffle does not hold."""


def stacked(named: Sequence[Card], cards: Iterable[Card], number: int) -> list[Card]:
    """The named cards on top, then the rest as they were."""
    rest = list(cards)
    for card in named:
        if card not in rest:
            reason = "record.card-too-often" if named.count(card) > 1 else "record.card-not-in-deck"
            raise BadDeck(Msg(reason, name=card, deck=number + 1))
        rest.remove(card)
    return [*named, *rest]


class Scripted:
    """The decks of a record; past their end, `then` shuffles, or else nothing is shuffled."""

    def __init__(self, decks: Sequence[Sequence[Card]], then: Shuffler = list) -> None:
        self._decks = decks
        self._then = then
        self._done = 0

    def __call__(self, cards: list[Card]) -> list[Card]:
        number, self._done = self._done, self._done + 1
        return stacked(self._decks[number], cards, number) if number < len(self._decks) else self._then(cards)


class Seeded:
    """Quick and repeatable, for tests and the arena."""

    def __init__(self, seed: int | str) -> None:
        self._random = Random(seed)

    def __call__(self, cards: list[Card]) -> list[Card]:
        return self._random.sample(cards, len(cards))


class Fair:
    """The shuffles of a live match, which anyone can recompute once the seed is revealed."""

    def __init__(self, seed: bytes, entropy: Sequence[str]) -> None:
        self._seed = seed
        self._entropy = ",".join(entropy)
        self._done = 0

    def __call__(self, cards: list[Card]) -> list[Card]:
        words = self._words(self._done)
        self._done += 1
        shuffled = list(cards)
        for last in range(len(shuffled) - 1, 0, -1):
            choices = last + 1
            # Rejection sampling: random words above the last multiple of `choices` would bias the result.
            limit = 2**32 - 2**32 % choices
            other = next(word for word in words if word < limit) % choices
            shuffled[last], shuffled[other] = shuffled[other], shuffled[last]
        return shuffled

    def _words(self, number: int) -> Iterator[int]:
        for block in itertools.count():
            message = f"{self._entropy}:{number}:{block}".encode()
            yield from struct.unpack(">8I", hmac.digest(self._seed, message, "sha256"))


def commitment(seed: bytes) -> str:
    """The seed's hash, which is published before the first deal."""
    return hashlib.sha256(seed).hexdigest()
