"""A row of a room's journal. Entries are stored: only ever add to them."""

from typing import Any

from msgspec import Struct
from msgspec.json import Decoder, Encoder


class Entry(Struct, omit_defaults=True):
    """It says what changed and not what was asked, so it reads the same however commands are judged later."""

    type: str
    at: float | None = None  # seconds since 1970; an entry of schema 0001 has none
    set: dict[str, Any] | None = None  # the fields of `RoomState` that change; all, in `open` and `start`
    seat: int | None = None  # this and `move` are a move's
    move: str | None = None
    by_bot: bool = False  # made for a person who ran out of time
    keep: int | None = None  # the moves that a takeback leaves
    automatic: bool = False  # a move that the room made for a person who wants that. No viewer is told
    # For lists of rooms, which read only the last entry: the seats of the people who now have to move, and in
    # a slow room when each is out of time, less the site's downtime so far.
    awaited: tuple[int, ...] = ()
    deadlines: tuple[int, ...] = ()


encode_entry = Encoder().encode
decode_entry = Decoder(Entry).decode
