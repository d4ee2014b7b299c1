"""Remember the last few cards seen, and forget the rest."""

from itertools import combinations, pairwise
from random import Random

from app.engine import Card, Level, Sight
from app.engine.game import Json
from app.games.family.memory.rules import MemoryOptions, is_pair

REMEMBERED = {"easy": 3, "normal": 8, "expert": 8}


def choose(sight: Sight[MemoryOptions], level: Level, random: Random) -> str:
    face_down = [int(slot) for slot in sight.args("turn")]
    known = {slot: card for slot, card in _recall(sight, REMEMBERED[level]).items() if slot in face_down}
    if face_up := sight.cards("table"):
        wanted = [slot for slot, card in known.items() if is_pair(card, face_up[0], sight.options)]
    else:
        wanted = [a for a, b in combinations(known, 2) if is_pair(known[a], known[b], sight.options)]
    unknown = [slot for slot in face_down if slot not in known]
    return f"turn {random.choice(wanted or unknown or face_down)}"


def _recall(sight: Sight[MemoryOptions], count: int) -> dict[int, Card]:
    """The last cards seen, by slot. The one that the bot is looking at takes no room in its memory."""
    turned = [event["zones"] for event in sight.events if event["event"] == "turn"]
    grids = [zones["table"] for zones in turned if "table" in zones]
    # A turn is at most three events, so anything earlier is forgotten anyway.
    views = pairwise([{}, *map(_faces, grids[-3 * count :])])
    seen = [(slot, card) for before, faces in views for slot, card in faces.items() if slot not in before]
    return dict((seen[:-1] if sight.cards("table") else seen)[-count:])


def _faces(grid: Json) -> dict[int, Card]:
    return {slot: card for slot, card in zip(grid["slots"], grid["cards"], strict=True) if card}
