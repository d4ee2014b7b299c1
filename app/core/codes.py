"""A room's code is its key: short enough to read aloud, too long to guess."""

from random import Random

# No look-alikes (0 and o; 1, i and l). Ten of these make 49 bits.
ALPHABET = "23456789abcdefghjkmnpqrstuvwxyz"
LENGTH = 10
# What a sentence or a messenger's markup leaves on a link that is copied out of it.
PUNCTUATION = ".,;:!?…()[]{}<>«»“”„‘’\"'`*~ \n\u00a0\u200b\u200e\u200f"


def new_code(random: Random, length: int = LENGTH) -> str:
    return "".join(random.choice(ALPHABET) for _ in range(length))


def tidy_code(typed: str) -> str | None:
    """The code in what was typed, in any case and with spaces, dashes or a full stop, if it can be one."""
    code = "".join(typed.strip(PUNCTUATION).lower().replace("-", " ").split())
    return code if len(code) == LENGTH and set(code) <= set(ALPHABET) else None
