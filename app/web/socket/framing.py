"""The little of RFC 6455, section 5.2, that common frames need. Ours are never compressed."""

import struct

from websockets.frames import apply_mask  # type: ignore[attr-defined]

WHOLE_TEXT = 0x81
MASKED = 0x80  # as every client's frame must be, and no server's
MASK_BYTES = 4
MEDIUM, LONG = 126, 127  # in place of a length, which then follows in two bytes, or in eight

_SHORT, _MEDIUM, _LONG = struct.Struct("!BB"), struct.Struct("!BBH"), struct.Struct("!BBQ")


def header(length: int) -> bytes:
    """Of a server's text."""
    if length < MEDIUM:
        return _SHORT.pack(WHOLE_TEXT, length)
    if length < 2**16:
        return _MEDIUM.pack(WHOLE_TEXT, MEDIUM, length)
    return _LONG.pack(WHOLE_TEXT, LONG, length)


def frame_end(data: bytes, start: int, longest: int) -> int | None:
    """Of the frame at `start`, if all of it has come. One that is too long takes the rest, to be refused."""
    if len(data) < start + 2:
        return None
    length, end = data[start + 1] & ~MASKED, start + 2
    if length >= MEDIUM:
        end += 2 if length == MEDIUM else 8
        if len(data) < end:
            return None
        length = int.from_bytes(data[start + 2 : end])
        if length > longest:
            return len(data)
    end += length + (MASK_BYTES if data[start + 1] & MASKED else 0)
    return end if end <= len(data) else None


def short_text(frame: bytes) -> str | None:
    """None unless it is a client's whole, short and sound text."""
    if frame[0] != WHOLE_TEXT or not MASKED <= frame[1] < MASKED + MEDIUM:
        return None
    try:
        return apply_mask(frame[2 + MASK_BYTES :], frame[2 : 2 + MASK_BYTES]).decode()
    except UnicodeDecodeError:
        return None
