"""Two well-known ways to open and castle. A short search sees no point in either, so it is nudged."""

from collections.abc import Collection, Sequence
from random import Random

from app.engine.boards import BLACK, Colour
from app.games.boards.shogi.pieces import FILES, RANKS

# Black's moves, in USI.
_PLANS = (
    "7g7f 6g6f 7i7h 2h6h 8h7g 5i4h 4h3h 3h2h 3i3h 6i5h 7h6g 1g1f",  # fourth-file rook, and the Mino castle
    "7g7f 6g6f 7i7h 7h7g 6i7h 2g2f 3i4h 5i6i 4i5h 5g5f 5h6g 8h7i 7i6h 6i7i 7i8h",  # the Yagura
)
_OPENING = 24  # one's own moves
_TURNED = str.maketrans(FILES + RANKS, FILES[::-1] + RANKS[::-1])


def planned_move(colour: Colour, made: Sequence[str], legal: Collection[str], random: Random) -> str | None:
    """The next step of the plan that this colour's moves have followed furthest."""
    if len(made) >= _OPENING:
        return None
    plans = [(plan if colour == BLACK else plan.translate(_TURNED)).split() for plan in _PLANS]
    plan = max(plans, key=lambda steps: (len(set(steps) & set(made)), random.random()))
    return next((step for step in plan if step not in made and step in legal), None)
