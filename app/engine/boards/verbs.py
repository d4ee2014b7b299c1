"""A board game's moves, described so that the table can make its controls."""

from typing import Literal, NamedTuple

from app.engine.json_types import Json


class Verb(NamedTuple):
    """The method `on_<verb>(seat, *args)` makes the move.

    Its arguments tell the table how it is made:

    none, or a word     a button
    a point             a stone is shown there, and then confirmed
    two points          a piece is taken up and put down; where several verbs fit, the player chooses
    a piece, a point    likewise, from the hand
    """

    args: tuple[Literal["point", "piece", "word"], ...] = ()
    numbered: bool = True  # it counts as a move of the game, unlike a choice of colours
    confirm: bool = False  # the table asks before it sends a button's move
    at_once: bool = False  # the first tap on its point makes it, since another tap undoes it
    promotes: bool = False  # the piece arrives as its kind with a `+` before it

    def written(self) -> Json:
        return self._asdict() | {"args": list(self.args)}
