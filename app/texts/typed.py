"""Text that people type."""

import unicodedata

from app.core.messages import Msg, Refused

NAME_LENGTH = 40
CHAT_LENGTH = 500


def clean_name(text: str) -> str:
    return _clean(text, NAME_LENGTH, Msg("typed.name-length", most=NAME_LENGTH))


def clean_chat(text: str) -> str:
    return _clean(text, CHAT_LENGTH, Msg("typed.chat-length", most=CHAT_LENGTH))


def _clean(text: str, most: int, wrong_length: Msg) -> str:
    categories = {unicodedata.category(character) for character in text}
    if categories & {"Cc", "Cs"}:
        raise Refused(Msg("typed.control"))
    text = text.strip()
    if len(text) > most or categories <= {"Zs", "Zl", "Zp", "Cf"}:
        raise Refused(wrong_length)
    return text
