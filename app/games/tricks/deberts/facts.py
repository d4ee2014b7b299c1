"""What Deberts tells its bots."""

from app.engine import Card, Fact


class Bidden(Fact, frozen=True):
    """How far the bidding has come."""

    upcard: Card
    passes: int
    maker: int | None  # who chose trumps, once somebody has


class Exchanged(Fact, frozen=True):
    """The seat gave the seven of trumps for the upcard."""

    seat: int


class RunAnnounced(Fact, frozen=True):
    seat: int
    points: int  # of its best run


class RunsShown(Fact, frozen=True):
    """Runs that count."""

    seat: int
    cards: tuple[Card, ...]
    points: int


class BellaDeclared(Fact, frozen=True):
    seat: int


class CarriedOver(Fact, frozen=True):
    """What earlier deals have left to this one."""

    baits: tuple[int, ...]  # by seat
    hanging: tuple[int, ...]  # lots of points, oldest first
    trickless: tuple[int, ...]  # deals without a trick, by seat


class Stake(Fact, frozen=True):
    """What a deal of the short game is played for."""

    points: int
    asked: int  # what the latest dave asked to play for
