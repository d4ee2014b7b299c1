"""SGF's syntax: from bytes in any encoding to the nodes of each game's main line, and back."""

import codecs
import json
import re
import string
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from typing import TypeAlias

from sgfmill import sgf_grammar  # type: ignore[import-untyped]

from app.engine import Msg, Refused

Node: TypeAlias = Mapping[str, Sequence[str]]  # each property's values, as plain text

_TREE = re.compile(rb"\(\s*;[\s;]*[A-Za-z]{1,64}\s*\[")
_TOKEN = re.compile(
    rb"\s*+(?:\[(?P<value>(?:[^\\\]]++|\\.)*+)\]|(?P<name>[A-Za-z]{1,64})|(?P<sign>[;()]))", re.S
)
# What may follow each kind of token. I is a property's name, and V a value.
_FOLLOWERS = {b"(": b";", b";": b";()I", b"I": b"V", b"V": b";()IV", b")": b"()"}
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
        nodes, position = _main_line(data, start.start())
        yield nodes
    if not position:
        raise Refused(Msg("sgf.none"))


def _main_line(data: bytes, position: int) -> tuple[list[Node], int]:
    """With where its tree ends. Variations are checked and not kept: sgfmill would take 200 MB for 1 MB."""
    nodes: list[Node] = []
    node: dict[str, list[str]] = {}
    name, last, depth, moves = "", b")", 0, 0
    is_main = is_sound = True
    while token := _TOKEN.match(data, position):
        position, kind = token.end(), token["sign"] or (b"I" if token["name"] else b"V")
        is_sound, last = is_sound and kind in _FOLLOWERS[last], kind
        if kind in b"()":
            depth += 1 if kind == b"(" else -1
            is_main = is_main and kind == b"("
        elif is_main and kind == b";":
            nodes.append(node := {})
        elif is_main and kind == b"I":
            name = "".join(filter(str.isupper, token["name"].decode()))  # old files write "AddBlack"
            moves += name in ("B", "W")
        elif is_main:
            node.setdefault(name, []).append(sgf_grammar.text_value(token["value"]).decode())
        if not depth:
            break
    if depth or not is_sound:
        raise Refused(Msg("sgf.broken-after", number=moves) if moves else Msg("sgf.broken"))
    return nodes, position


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
