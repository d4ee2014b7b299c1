"""The kinds of refusal that a client can tell apart by their code."""

from app.core.messages import Msg, Refused


class Malformed(Refused):
    """Not a command at all."""


class Illegal(Refused):
    """A move that the rules do not allow now."""


class Stale(Refused):
    """Meant for a table that has since moved on."""


class Forbidden(Refused):
    """Not this person's to ask."""


class Unsure(Refused):
    """The database did not answer, so the command may have been stored. Sending it again is safe."""


class NotFound(Refused):
    """There is no such thing, or the caller may not know of it."""


class TooMany(Refused):
    """Over a limit."""

    def __init__(self, reason: Msg, seconds: int = 1) -> None:
        super().__init__(reason)
        self.seconds = seconds  # until it is worth asking again


CODES = {
    Malformed: "malformed",
    Illegal: "illegal",
    Stale: "stale",
    Forbidden: "forbidden",
    Unsure: "unsure",
    TooMany: "too-many",
}


def code_of(refused: Refused) -> str:
    return CODES.get(type(refused), "refused")
