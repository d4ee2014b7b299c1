"""What a room knows that its journal does not: who is connected, and how the site itself is doing."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from random import Random, SystemRandom


@dataclass(frozen=True, slots=True)
class Timings:
    """In seconds."""

    away: float = 60
    idle: float = 120
    host_away: float = 60
    vote: float = 60
    reclaim_notice: float = 10
    quick_start: float = 15
    quick_seat: float = 10  # for a page to load, after which its seat at a quick table is freed
    newcomer: float = 30  # to give a name and sit down at a quick table
    summary: float = 12  # to read a deal's summary, where others wait
    reload: float = 5  # for a reader's page to come back
    roll_call: float = 1  # for other processes to say who is with them
    recently: float = 24 * 3600

    @property
    def forfeit(self) -> float:
        return 2 * self.away


@dataclass(slots=True)
class Site:
    """Shared by all the rooms of a process."""

    timings: Timings = field(default_factory=Timings)
    random: Random = field(default_factory=SystemRandom)
    downtime: float = 0  # the seconds, in all, for which no server has run
    # Since when everybody has been able to connect and be seen. None while the bus is down.
    presence_known_since: float | None = 0


class Presence:
    """Who has a socket open, or one of the room's forms, in any process."""

    __slots__ = ("_read_at", "_seen_at", "connected", "loaded_at", "readers", "watched_since", "with_sockets")

    def __init__(self, now: float) -> None:
        self.connected: frozenset[str] = frozenset()
        self.with_sockets: frozenset[str] = frozenset()
        self.readers: frozenset[str] = frozenset()  # have asked to be waited for at a deal's summary
        self.watched_since: float | None = None  # None while this process has no viewer
        self.loaded_at = now
        self._seen_at: dict[str, float] = {}
        self._read_at: dict[str, float] = {}

    def update(
        self, connected: Iterable[str], with_sockets: Iterable[str], now: float, *, watched: bool
    ) -> None:
        before, self.connected = self.connected, frozenset(connected)
        self.with_sockets = frozenset(with_sockets)
        self._seen_at |= dict.fromkeys(before - self.connected, now)
        if not watched:
            self.watched_since = None
        elif self.watched_since is None:
            self.watched_since = now

    def update_readers(self, readers: Iterable[str], now: float) -> None:
        before, self.readers = self.readers, frozenset(readers)
        self._read_at |= dict.fromkeys(before - self.readers, now)

    def has_read_since(self, user: str, since: float) -> bool:
        return user in self.readers or self._read_at.get(user, 0) > since

    def last_read(self, user: str) -> float:
        """For somebody who is not among the `readers`."""
        return self._read_at.get(user, self.loaded_at)

    def has_been_here_since(self, user: str, since: float) -> bool:
        return user in self.connected or self._seen_at.get(user, 0) > since

    def saw(self, user: str, at: float) -> None:
        self._seen_at[user] = max(self.last_seen(user), at)

    def last_seen(self, user: str) -> float:
        """For somebody who is not connected. Whoever has not been seen may have left just before the load."""
        return self._seen_at.get(user, self.loaded_at)
