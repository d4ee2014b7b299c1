"""Turns a message into a sentence. `static/js/ui/texts.js` does the same in the browser."""

import json
import re
from collections.abc import Mapping, Sequence
from typing import Any

from babel import Locale

from app.engine.cards.pack import JOKERS, rank, suit
from app.texts.catalogue import catalogue

PLACEHOLDER = re.compile(r"\{(\w+)(?::(\w+)|\|([^{}]*))?\}")
SUIT_SIGNS = {"C": "♣", "D": "♦", "H": "♥", "S": "♠"}
# Forms are written in this order; a language with fewer uses its last for the rest.
PLURAL_FORMS = ("one", "few", "many", "other")


class Reader:
    """Reads for one person: in their language, about one game, with these names at the seats."""

    def __init__(self, language: str, game: str | None = None, names: Sequence[str] = ()) -> None:
        self.language = language
        self.texts = catalogue(language, game)
        self._names = names

    def __call__(self, id: str, /, **values: Any) -> str:
        return self.read({"id": id, **values})

    def read(self, message: Mapping[str, Any]) -> str:
        """A stored message whose text is gone reads as its id, so an old sheet still opens."""
        text = self.texts.get(message["id"], message["id"])
        return PLACEHOLDER.sub(lambda found: self._fill(found, message), text)

    def _fill(self, found: re.Match[str], message: Mapping[str, Any]) -> str:
        name, style, plurals = found.groups()
        if name not in message:
            return found[0]
        if plurals is None:
            return self._show(message[name], style or name, name)
        forms = plurals.split("|")
        form = PLURAL_FORMS.index(Locale(self.language).plural_form(abs(message[name])))
        return forms[min(form, len(forms) - 1)]

    def _show(self, value: Any, style: str, name: str = "") -> str:
        if isinstance(value, Mapping):
            return self.read(value)
        match style:
            case "seat":
                return self._names[value] if value < len(self._names) else self("seat.number", number=value)
            case "suit":
                return SUIT_SIGNS[value]
            case "rank":
                return self.texts.get(f"index.{value}", str(value))
            case "card" if value in JOKERS:
                return self(f"joker.{value}")
            case "card":
                return self._show(rank(value), "rank") + SUIT_SIGNS[suit(value)]
            case "name" if name in ("suit", "rank"):
                return self(f"{name}.{value}")
            case "cards":
                return " ".join(self._show(card, "card") for card in value)
            case "seats":
                return ", ".join(self._show(seat, "seat") for seat in value)
            case "list":
                return ", ".join(self._show(item, "") for item in value)
            case "literals":
                return ", ".join(json.dumps(item, ensure_ascii=False) for item in value)
            case _ if isinstance(value, float):
                return f"{value:g}".replace("-", "−").replace(".", self("number.point"))
            case _:
                return str(value).replace("-", "−") if isinstance(value, int) else str(value)
