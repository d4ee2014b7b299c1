"""What the rules say, as message ids and values. Each viewer reads them in their own language."""

from typing import Any


class Msg(dict[str, Any]):
    """A message in the form that it has on the wire: `{"id": "follow-suit", "suit": "H"}`."""

    __slots__ = ()

    def __init__(self, id: str, /, **values: Any) -> None:
        self["id"] = id  # quicker than `super().__init__`, and every move makes several
        if values:
            self.update(values)


class Refused(Exception):
    """Something that a person asked for cannot be done. Nothing has changed."""

    def __init__(self, reason: Msg) -> None:
        super().__init__(reason)
        self.reason = reason

    def __reduce__(self) -> tuple[Any, ...]:
        """So that it comes back whole from a worker process, whatever arguments a subclass takes."""
        return Exception.__new__, (type(self), *self.args), vars(self)
