"""Unicode's compatibility form of a word that somebody wrote."""

import unicodedata

LONGEST_WORD = 200


def normalised(word: str) -> str:
    """A longer one is left as it is: sorting a run of accents takes the square of its length."""
    return unicodedata.normalize("NFKC", word) if len(word) <= LONGEST_WORD else word
