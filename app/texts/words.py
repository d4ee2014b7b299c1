"""Words as a search compares them: without case, accents or endings."""

import re
import unicodedata

# Letters that Russian and Ukrainian spell the same word with, and signs that people leave out.
_ALIKE = str.maketrans("іыєэґ", "ииеег", "ьъ'’ʼ")
# As `words_of` spells them. The English plural is among them.
_ENDING = re.compile(
    r"(?<=\w{3})(?:ого|ому|ами|ями|ими|ови|[аяои]х|[аяоеи]м|[оеиая]и|[уюое]ю|ая|[ои]е|[оеи]в|[аяуюеиоs])$"
)
_FLEETING_VOWEL = re.compile(r"(?<=\w\w)[ео](?=[клнцрт]$)")  # козёл, козла


def words_of(text: str) -> list[str]:
    letters = unicodedata.normalize("NFKD", text.casefold())
    bare = "".join(letter for letter in letters if not unicodedata.combining(letter))
    return re.findall(r"\w+", bare.translate(_ALIKE))


def stem(word: str) -> str:
    """What the forms of a word share, near enough to find a name by."""
    return _FLEETING_VOWEL.sub("", _ENDING.sub("", word))
