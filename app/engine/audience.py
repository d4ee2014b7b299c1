"""Who may see a card or a message: a set of viewers, kept as bits."""

from typing import TypeAlias

Audience: TypeAlias = int

# A viewer is a seat, or one of these.
WATCHER = 20
REPLAY = 21  # sees whatever anybody saw

NOBODY: Audience = 0
EVERYONE: Audience = (1 << REPLAY + 1) - 1


def only(*seats: int) -> Audience:
    audience = NOBODY
    for seat in seats:
        audience |= 1 << seat
    return audience


def all_but(seat: int) -> Audience:
    """The other seats. Watchers are left out too, since one could tell the seat what it may not see."""
    return EVERYONE & ~only(seat, WATCHER)


def eyes(viewer: int) -> Audience:
    """The viewer's bit mask: `audience & eyes(viewer)` is nonzero if the viewer is in the audience."""
    return EVERYONE if viewer == REPLAY else 1 << viewer
