"""The compatibility form of a text of bounded length: sorting a run of accents takes quadratic time."""

import unicodedata

LONGEST_WORD = 200


def normalised(word: str) -> str:
    """A longer one is left as it is."""
    return normalised_start(word) if len(word) <= LONGEST_WORD else word


def normalised_start(text: str, length: int = LONGEST_WORD) -> str:
    return unicodedata.normalize("NFKC", text[:length])
