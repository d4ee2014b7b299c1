"""KIF's words for pieces, numbers and sides."""

from app.engine.boards import BLACK, WHITE, Colour

NUMERALS = "一二三四五六七八九"
TEN = "十"
KINDS = {"玉": "K", "王": "K", "飛": "R", "角": "B", "金": "G", "銀": "S", "桂": "N", "香": "L", "歩": "P"}
KINDS |= {"龍": "+R", "竜": "+R", "馬": "+B", "全": "+S", "圭": "+N", "杏": "+L", "と": "+P"}
KINDS |= {"成銀": "+S", "成桂": "+N", "成香": "+L"}

EVEN_SIDES: dict[Colour, str] = {BLACK: "先手", WHITE: "後手"}
HANDICAP_SIDES: dict[Colour, str] = {BLACK: "下手", WHITE: "上手"}
COLOURS = {side: colour for sides in (EVEN_SIDES, HANDICAP_SIDES) for colour, side in sides.items()}

# Comments of our own, which other programs skip, for what KIF cannot say.
EXACT_NAME = "#kozyr name "  # then a colour, a space, and the name percent-encoded
ABANDONED = "#kozyr abandoned"


def read_number(text: str) -> int:
    """Digits, or kanji up to nineteen."""
    if text.isdigit():
        return int(text)
    return sum(10 if numeral == TEN else NUMERALS.index(numeral) + 1 for numeral in text)


def write_number(number: int) -> str:
    tens, units = divmod(number, 10)
    return TEN * tens + (NUMERALS[units - 1] if units else "")
