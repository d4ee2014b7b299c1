"""Reading a served page as a browser without script would."""

import re
from html.parser import HTMLParser

from app.texts import catalogue


class Page(HTMLParser):
    """`fields` is what its forms would send untouched besides their `key`, and `text` all that it says."""

    def __init__(self, answer):
        super().__init__()
        self.status, self.html = answer.status_code, answer.text
        self.fields, self.links, self.elements, self._words, self._select = {}, [], [], [], None
        self.feed(answer.text)
        self.key = self.fields.pop("once", None)
        self.text = " ".join("".join(self._words).split())

    def handle_data(self, data):
        self._words.append(data)

    def handle_starttag(self, tag, attrs):
        given = dict(attrs)
        self.elements.append(given)
        self._words.append(" ")
        if tag == "a":
            self.links.append(given["href"])
        elif tag == "select":
            self._select = given.get("name")
        elif tag == "option" and self._select and ("selected" in given or self._select not in self.fields):
            self.fields[self._select] = given["value"]
        elif tag == "input" and "name" in given:
            ticks = given.get("type") in ("radio", "checkbox")
            if not ticks or "checked" in given:
                self.fields[given["name"]] = given.get("value", "on" if ticks else "")

    def values(self, attribute, **having):
        """This attribute of each element that has it, and those others."""
        return [
            each[attribute] for each in self.elements if attribute in each and having.items() <= each.items()
        ]

    def unread(self):
        """Message ids and placeholders that show instead of their words."""
        topics = {id.partition(".")[0] for id in catalogue("en")} | {"option", "preset"}
        said = " ".join([self.text, *self.values("aria-label"), *self.values("placeholder")])
        return re.findall(rf"\b(?:{'|'.join(topics)})\.[\w.-]*\w|\{{\w+[}}|:]", said)
