"""All that a board shows, and how one position differs from the last."""

from collections.abc import Mapping, Sequence
from typing import Literal, NamedTuple, TypeAlias

from app.core.messages import Msg
from app.engine.boards.geometry import Point
from app.engine.json_types import Json

Colour: TypeAlias = Literal["b", "w"]

BLACK: Colour = "b"
WHITE: Colour = "w"


def other(colour: Colour) -> Colour:
    return WHITE if colour == BLACK else BLACK


class Label(NamedTuple):
    """A few words at a colour's seat, or with none, about the game as a whole."""

    text: Msg
    colour: Colour | None = None


class Scene(NamedTuple):
    """It must share nothing with the game that a later move changes.

    A sign's name begins with its look, and may go on after a dot: `forbidden.overline`.
    It is spoken as the text `sign.<name>`.

    last, left             where the last move went, and came from
    check, ko, forbidden   a king in check; a point that may not be played now; one that is a foul
    line                   a winning line, from end to end
    offered                a stone that is proposed, and not yet played
    dead                   a stone that is marked as dead
    black, white           a colour's territory
    """

    pieces: Mapping[Point, str]  # a stone is its colour, and a piece its colour and kind: `b`, `w+P`
    signs: Mapping[str, Sequence[Point]] = {}
    hands: Mapping[Colour, Mapping[str, int]] = {}  # how many of each kind, in the order to show them
    labels: Sequence[Label] = ()
    placing: Colour | None = None  # the next stone's colour, where that is not its player's own

    def written(self) -> Json:
        return {
            "pieces": dict(self.pieces),
            "signs": {name: list(points) for name, points in self.signs.items() if points},
            "hands": {colour: dict(hand) for colour, hand in self.hands.items()},
            "labels": [label._asdict() for label in self.labels],
            "placing": self.placing,
        }


def difference(before: Json, after: Json) -> Json:
    """`pieces` and `signs` name only what has changed, with null for what is gone. The rest come whole."""
    changed = {name: value for name, value in after.items() if value != before[name]}
    for name in changed.keys() & {"pieces", "signs"}:
        old, new = before[name], after[name]
        gone = {key: None for key in old if key not in new}
        changed[name] = gone | {key: value for key, value in new.items() if old.get(key) != value}
    return changed


def advance(table: Json, event: Json) -> None:
    """Bring a table view up to date with one event, as a client does."""
    match event["event"]:
        case "deal":
            table.update(deal=event["deal"], dealer=event["dealer"], goal=event["goal"])
        case "act":
            table["last"] = event
        case "board":
            for name in event.keys() - {"event"}:
                table[name] = (
                    _merged(table[name], event[name]) if name in ("pieces", "signs") else event[name]
                )
        case "row":
            table.update(sheet=[*table["sheet"], event["row"]], totals=event["row"]["totals"])
        case "end":
            table.update(over=True, winners=event["winners"], verdict=event["verdict"])


def _merged(old: Json, changes: Json) -> Json:
    return {key: value for key, value in (old | changes).items() if value is not None}
