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


class Removed(NotFound):
    """The person has been put out of this room."""


class PlayersOnly(NotFound):
    """Nobody may watch this table."""


class Closed(NotFound):
    """An operator has closed this room."""


class TooMany(Refused):
    """Over a limit."""

    def __init__(self, reason: Msg, seconds: int = 1) -> None:
        super().__init__(reason)
        self.seconds = seconds  # until it is worth asking again


_PUBLIC_REASONS = frozenset({"frame", "input", "limit", "move", "room", "typed", "vote"})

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


def reason_of(refused: Refused) -> str:
    """A stable id for programs. A game's own refusals share one, so that its texts stay free to change."""
    id: str = refused.reason["id"]
    return id if id.partition(".")[0] in _PUBLIC_REASONS else "rules"
