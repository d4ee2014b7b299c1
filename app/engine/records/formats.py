"""The files in which a game's own programs save it."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

from app.engine.json_types import Json


@dataclass(frozen=True)
class FileFormat:
    """Games that share a format name the same one in their listings."""

    suffix: str
    recognises: Callable[[bytes], bool]  # by a quick look at the file's beginning
    # Each game in the file as a record, or `Refused` with the move and the cause. Beside its own fields
    # a record may have `names` by seat, and `comments` keyed by the count of moves made, as a string.
    read: Callable[[bytes], Iterable[Json]]
    # From an ended match's record, with its `names` and dates; or `Refused`, if the format cannot hold it.
    write: Callable[[Json], bytes] | None = None
    media_type: str = "text/plain"
