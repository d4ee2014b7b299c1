"""Checks that whatever a game says can be read in every language."""

from app.texts import LANGUAGES, Reader


def messages_within(data):
    if isinstance(data, dict):
        if type(data).__name__ == "Msg":
            yield data
        data = data.values()
    if not isinstance(data, str | int | float | None):
        for value in data:
            yield from messages_within(value)


class Readers:
    def __init__(self, game):
        self.readers = [Reader(language, game) for language in LANGUAGES]
        self.shapes = set()

    def need(self, ids):
        for reader in self.readers:
            assert not set(ids) - reader.texts.keys(), f"no text in {reader.language}"

    def read(self, data):
        for message in messages_within(data):
            if (shape := (message["id"], *message)) not in self.shapes:
                self.shapes.add(shape)
                self.need([message["id"]])
                for reader in self.readers:
                    assert "{" not in reader.read(message), f"{message} lacks a value"
