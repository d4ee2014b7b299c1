"""A file's bytes as lines."""

import codecs
import re
from contextlib import suppress

SHIFT_JIS = "cp932"  # as Windows has it, which is what Shogi programs mean by the name

_DECLARATION = rb"(?:#KIF|'CSA)[ -~]{0,40}?encoding=([\w-]{1,20})"
# Python has codecs that are no encoding of a text, and some take quadratic time.
_DECLARABLE = r"utf-8|euc_\w+|cp\d+|iso8859-\d+|koi8-\w|gb\w+|big5"


def lines_of(data: bytes) -> list[str]:
    return re.split(r"\r\n|\r|\n", _decode(data).replace("\ufeff", "").rstrip("\x1a\0"))


def has_line(head: bytes, pattern: str) -> bool:
    """Whether a line begins so. An SGF file may have anything in its comments, and does not count."""
    lines = [line for line in map(str.strip, lines_of(head)) if line]
    return any(map(re.compile(pattern).match, lines)) and not re.match(r"\(\s*(;|$)", lines[0])


def _decode(data: bytes) -> str:
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return data.decode("utf-16", "replace")
    if newline := re.search(rb"\0[\r\n]\0", data):
        return data.decode("utf-16-le" if newline.start() % 2 else "utf-16-be", "replace")
    stated = "utf-8" if data.startswith(codecs.BOM_UTF8) else _declared(data)
    # An editor that saves a file in another encoding leaves its declaration as it was.
    for encoding in ("utf-8", stated, SHIFT_JIS):
        with suppress(UnicodeDecodeError):
            return codecs.getincrementaldecoder(encoding)().decode(data)  # its end may be cut off
    return data.decode(stated, "replace")


def _declared(data: bytes) -> str:
    if declaration := re.match(_DECLARATION, data.lstrip(), re.IGNORECASE):
        with suppress(LookupError):
            if re.fullmatch(_DECLARABLE, name := codecs.lookup(declaration[1].decode()).name):
                return name
    return SHIFT_JIS
