"""SGF's syntax: from bytes in any encoding to the nodes of each game's main line, and back."""

import codecs
import json
import re
import string
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import takewhile
from typing import TypeAlias

from sgfmill import sgf_grammar  # type: ignore[import-untyped]

from app.engine import Msg, Refused

Node: TypeAlias = Mapping[str, Sequence[str]]  # each property's values, as plain text

_TREE = re.compile(rb"\(\s*;[\s;]*[A-Za-z]{1,64}\s*\[")
_CHARSET = re.compile(rb"[;\]]\s*C[a-z]{0,8}A[a-z]{0,8}\s*\[\s*([\w-]{1,40})\s*\]")
# Programs name the standard, and write what Windows added to it.
_SUPERSETS = {"gb2312": "gb18030", "gbk": "gb18030", "shift_jis": "cp932", "euc_kr": "cp949", "big5": "cp950"}
_ASCII = string.ascii_letters + string.digits + r"()[];:+ \n \u0041"


def has_tree(head: bytes) -> bool:
    return bool(_TREE.search(_as_utf8(head)))


def main_lines(data: bytes) -> Iterator[list[Node]]:
    """For each game of a collection. Whatever stands before, between and after them is skipped."""
    data, position = _as_utf8(data), 0
    while start := _TREE.search(data, position):
        tokens, position = sgf_grammar.tokenise(data, start.start())
        try:
            tree = sgf_grammar.parse_sgf_game(data[start.start() : position])
        except ValueError:
            main_line = takewhile(lambda token: token != ("D", b")"), tokens)
            moves = sum(token in (("I", b"B"), ("I", b"W")) for token in main_line)
            raise Refused(Msg("sgf.broken-after", number=moves) if moves else Msg("sgf.broken")) from None
        yield [
            {
                name: [sgf_grammar.text_value(value).decode() for value in values]
                for name, values in node.items()
            }
            for node in sgf_grammar.main_sequence_iter(tree)
        ]
    if not position:
        raise Refused(Msg("sgf.none"))


def written(nodes: Sequence[Node]) -> bytes:
    """In UTF-8, which the first node must declare. A property with no values is left out."""
    tree = sgf_grammar.Coarse_game_tree()
    tree.sequence = [
        {name: [_escaped(value) for value in values] for name, values in node.items() if values}
        for node in nodes
    ]
    return bytes(sgf_grammar.serialise_game_tree(tree))


def _escaped(value: str) -> bytes:
    return bytes(sgf_grammar.escape_text(value.encode(errors="replace")))


def _as_utf8(data: bytes) -> bytes:
    """Decoded before it is parsed: in Shift-JIS or GBK, a character's second byte may be that of `]`."""
    if (marked := json.detect_encoding(data)) != "utf-8":
        return data.decode(marked, errors="replace").encode(errors="replace")
    declared = _declared_encoding(data)
    for encoding in filter(None, (declared, "utf-8")):
        with suppress(UnicodeError):
            return _without_byte_escapes(data.decode(encoding), encoding).encode()
    return data.decode(declared or "latin-1", errors="replace").encode()  # SGF's default


def _declared_encoding(data: bytes) -> str | None:
    if not (declared := _CHARSET.search(data)):
        return None
    with suppress(LookupError, UnicodeError):
        name = codecs.lookup(declared[1].decode()).name
        # The declaration itself was read as ASCII, so one that garbles ASCII is false.
        if _ASCII.encode().decode(name, errors="replace") == _ASCII:
            return _SUPERSETS.get(name, name)
    return None


def _without_byte_escapes(text: str, encoding: str) -> str:
    """A program that works in bytes escapes every second byte that looks like a backslash."""
    lookalikes = [sign for sign in set(text) - {"\\"} if sign.encode(encoding, "ignore").endswith(b"\\")]
    if not lookalikes:
        return text
    signs = f"[{''.join(lookalikes)}]"
    return text if re.search(rf"{signs}(?!\\)", text) else re.sub(rf"({signs})\\", r"\1", text)
