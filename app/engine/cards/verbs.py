"""A game's moves: each verb is a method, declared with the kinds of its arguments."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple, TypeVar

Method = TypeVar("Method", bound=Callable[..., None])


class Arg(NamedTuple):
    """The kind of one argument, which tells the table what to let the player tap.

    card      a card that the mover sees in one of `zones`; with no zones, any card, from a chooser
    position  a card's position in one of `zones` (its slot, in a grid)
    place     the name of a shared zone in `zones`, or a seat, meaning that seat's zone in `zones`
    seat, suit, rank, number, word
    """

    kind: Literal["card", "position", "place", "seat", "suit", "rank", "number", "word"]
    zones: tuple[str, ...] = ()

    @classmethod
    def card(cls, *zones: str) -> "Arg":
        return cls("card", zones)

    @classmethod
    def position(cls, *zones: str) -> "Arg":
        return cls("position", zones)

    @classmethod
    def place(cls, *zones: str) -> "Arg":
        return cls("place", zones)

    @property
    def is_number(self) -> bool:
        return self.kind in ("position", "seat", "number")


HAND_CARD = Arg.card("hand")


@dataclass(frozen=True, slots=True)
class Verb:
    method: str
    args: tuple[Arg, ...]
    optional: int
    to: str | None
    tap: str | None
    confirm: bool
    routine: bool
    reaction: bool
    idle: bool
    source: str | None = None
    pairs_by: str | None = None


class Move(NamedTuple):
    """A parsed move. Positions, seats and numbers have become integers."""

    verb: str
    args: tuple[Any, ...]


def verb(
    *args: Arg,
    optional: int = 0,
    to: str | None = None,
    tap: str | None = None,
    confirm: bool = False,
    routine: bool = False,
    reaction: bool = False,
    idle: bool = False,
    source: str | None = None,
    pairs_by: str | None = None,
) -> Callable[[Method], Method]:
    """Declare the method `on_<verb>(seat, *args)` a move. It is called only when the move is legal.

    optional  so many arguments at the end may be left out
    to        the zone where the card goes, so that the table can send it there at once
    tap       a zone that may be tapped instead of the verb's button, as a stock is to draw
    confirm   the table asks before it sends this move
    routine   when it is the only move, a player may choose to have it sent for them
    idle      routine, and it plays no card and shows none, so it is sent for a player unless they object
    reaction  players race to make it, so the room evens out their connections
    source    the zone whose top card it moves without naming it, so that the card can be dragged
    pairs_by  the verb that next takes a table card of this card's rank, so that one gesture makes both moves
    """

    def declare(method: Method) -> Method:
        declared = Verb(
            method.__name__,
            args,
            optional,
            to,
            tap,
            confirm,
            routine or idle,
            reaction,
            idle,
            source,
            pairs_by,
        )
        method.__dict__["verb"] = declared
        return method

    return declare


def declared_verbs(owner: type) -> dict[str, Verb]:
    """A class's verbs by name. An override that is not declared again keeps its declaration."""
    return {
        name.removeprefix("on_"): member.__dict__["verb"]
        for base in reversed(owner.__mro__)
        for name, member in vars(base).items()
        if name.startswith("on_") and "verb" in member.__dict__
    }
