"""Who is drawn in static/art/faces and static/art/bots. These ids are stored: never drop or reorder one."""

import zlib

from app.core.messages import Msg, Refused

PEOPLE = (
    *("granny", "grandpa", "aunt", "uncle", "girl", "boy"),
    *("wreath", "sailor", "curls", "headphones", "glasses", "skullcap"),
)
ANIMALS = ("cat", "dog", "fox", "bear", "owl", "hare", "panda", "frog", "hedgehog", "lion", "penguin", "pig")
FACES = (*PEOPLE, *ANIMALS)
GIVEN = ANIMALS[:11]  # nobody is made a pig unasked, and a new face must not change anybody's

# More than the largest table has seats.
BOTS = (
    *("max", "vera", "tim", "zoya", "lev", "nina", "gleb", "rita"),
    *("mark", "lida", "yan", "ada", "oleg", "eva", "luka", "mila"),
)


def face_of(user: str, chosen: str | None) -> str:
    """Until they choose, a person is an animal: an id says nothing of their age or sex."""
    return chosen or GIVEN[zlib.crc32(user.encode(errors="replace")) % len(GIVEN)]


def known_face(face: str) -> str:
    if face not in FACES:
        raise Refused(Msg("person.no-such-face"))
    return face


def first_bot(code: str) -> int:
    """Which of `BOTS` takes the first seat in this room, so that rooms differ in their company."""
    return zlib.crc32(code.encode()) % len(BOTS)


def bot_at(seat: int, first: int | None) -> str | None:
    """The bot that plays a seat. `first` is None in matches from before bots had names."""
    return None if first is None else BOTS[(first + seat) % len(BOTS)]
