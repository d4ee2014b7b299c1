"""Checks on text that people type: names, chat lines and links."""

import re
import unicodedata
from urllib.parse import urlsplit

from app.core.messages import Msg, Refused

NAME_LENGTH = 40
ROOM_NAME_LENGTH = 60
CHAT_LENGTH = 500
NOTE_LENGTH = 200
NOTICE_LENGTH = 1000

# Letters and symbols whose glyph is empty: the Hangul fillers, the Braille blank, the object replacement
# character, two blank hieroglyphs and the null notehead. Other invisible characters go by category.
_EMPTY_GLYPHS = frozenset("\u115f\u1160\u3164\uffa0\u2800\ufffc\U00013441\U00013442\U0001d159")
# Where Unicode adds emoji and ideographs. A phone may draw those that this Python does not know yet.
_GROWING_BLOCKS = re.compile("[\U0001f000-\U0001faff\U00020000-\U0002fffd\U00030000-\U0003fffd]")


def clean_name(text: str) -> str:
    return _clean(text, NAME_LENGTH, "typed.name-length", "typed.name-invisible")


def clean_room_name(text: str) -> str:
    return _clean(text, ROOM_NAME_LENGTH, "typed.room-name-length", "typed.room-name-invisible")


def clean_chat(text: str) -> str:
    return _clean(text, CHAT_LENGTH, "typed.chat-length", "typed.chat-invisible")


def clean_link(text: str) -> str:
    """A web address that goes where it seems to: with no name before its host, and nothing unseen in it."""
    link = text.strip()
    try:
        parts = urlsplit(link)
        is_web = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
    except ValueError:
        is_web = False
    is_plain = all(unicodedata.category(character)[0] not in "CZ" and character != "\\" for character in link)
    if not (is_web and is_plain) or "@" in parts.netloc or len(link) > CHAT_LENGTH:
        raise Refused(Msg("typed.link", most=CHAT_LENGTH))
    return link


def clean_title(text: str) -> str:
    """Of a club, a season or an event."""
    return _clean(text, ROOM_NAME_LENGTH, "typed.name-length", "typed.name-invisible")


def clean_note(text: str) -> str:
    return _clean(text, NOTE_LENGTH, "typed.note-length", "typed.note-length")


def clean_notice(text: str) -> str:
    """It may have several lines, or be empty."""
    lines = text.replace("\t", " ").strip().splitlines()
    if lines:
        _clean(" ".join(lines), NOTICE_LENGTH, "typed.notice-length", "typed.chat-invisible")
    return "\n".join(lines)


def is_visible(text: str) -> bool:
    """Whether the text has a letter, a digit, a punctuation mark or a symbol that draws something."""
    return any(map(_draws, text))


def visible_name(name: str) -> str:
    """A stored name, fit to be shown: earlier releases accepted some that draw nothing."""
    return name if is_visible(name) else "?"


def _draws(character: str) -> bool:
    category = unicodedata.category(character)
    if category == "Cn":
        return bool(_GROWING_BLOCKS.match(character))
    return category[0] in "LNPS" and character not in _EMPTY_GLYPHS


def _clean(text: str, most: int, wrong_length: str, invisible: str) -> str:
    if any(unicodedata.category(character) in ("Cc", "Cs") for character in text):
        raise Refused(Msg("typed.control"))
    text = text.strip()
    if not 1 <= len(text) <= most:
        raise Refused(Msg(wrong_length, most=most))
    if not is_visible(text):
        raise Refused(Msg(invisible, most=most))
    return text
