"""What an area is made of: a site, and cases that are measured on it one after another."""

import time
from collections.abc import Callable, Collection
from dataclasses import dataclass, field
from typing import Any, Self

import httpx
import psutil

from benchmarks.stalls.played import Played
from tests.support.clients import Guest
from tests.support.server import Server

PATIENCE = 120  # seconds


@dataclass
class Case:
    name: str
    work: Callable[[], Any]
    covers: Collection[str] = ()  # what it takes to a good end, as `coverage.py` names it
    is_whole: bool = True  # not if it begins with the server, before the probe: its CPU then shows no growth
    result: Any = None  # of the work, by the time that the area goes on

    def run(self) -> None:
        self.result = self.work()

    def also(self, *covered: str) -> Self:
        self.covers = [*self.covers, *covered]
        return self


@dataclass
class Visitor:
    """Makes cases of requests. `places` fill in the routes' paths."""

    server: Server
    token: str | None
    label: str
    places: dict[str, object] = field(default_factory=dict)

    def at(self, label: str | None = None, **places: object) -> "Visitor":
        return Visitor(self.server, self.token, label or self.label, self.places | places)

    def __call__(self, route: str, note: str = "", *, refused: int | None = None, **sent: Any) -> Case:
        """A route is written as the application has it, as in "GET /r/{code}"."""

        def work() -> httpx.Response:
            answer = self.send(route, **sent)
            is_right = answer.status_code == refused if refused else not answer.is_error
            assert is_right, (route, answer.status_code, answer.text[-3000:])
            return answer

        return Case(f"{self.label}: {route} {note}".strip(), work, [] if refused else [route])

    def send(self, route: str, headers: dict[str, str] | None = None, **sent: Any) -> httpx.Response:
        method, path = route.split()
        # The cookie is what a browser sends, and takes a form through its receipt.
        known = {"Cookie": f"kozyr={self.token}"} if self.token else {}
        answer: httpx.Response = self.server.http.request(
            method, path.format_map(self.places), headers=known | (headers or {}), timeout=PATIENCE, **sent
        )
        return answer


@dataclass
class Site:
    server: Server
    played: Played
    share: float

    @property
    def host(self) -> Guest:
        return Guest(self.server, *self.played.host)

    def as_host(self, label: str, **places: object) -> Visitor:
        return self.visitor(self.host.token, label, **places)

    def visitor(self, token: str | None, label: str, **places: object) -> Visitor:
        return Visitor(self.server, token, label, places)

    def guest(self, id: str) -> Guest:
        """One of the crowd, whose token is their id."""
        return Guest(self.server, id, "", id)

    def settle(self) -> None:
        """Until the server has prepared its pages, and does little but answer the probe."""
        process = psutil.Process(self.server.process.pid)
        until(lambda: process.cpu_percent(0.5) < 30)

    def until_none(self, left: str, cause: str | None = None) -> Callable[[], None]:
        """The work of waiting for a job: `cause` gives it something to do, and `left` finds what remains."""

        def work() -> None:
            if cause:
                self.server.sql(cause)
            until(lambda: not self.server.sql(left))

        return work

    def outbox(self, label: str, *kinds: str) -> Case:
        """Lets the items of these kinds be done, if they were held back, and waits until they have been."""
        listed = ", ".join(map(repr, kinds))
        work = self.until_none(
            f"SELECT 1 FROM outbox WHERE kind IN ({listed}) LIMIT 1",
            f"UPDATE outbox SET retry_at = NULL WHERE kind IN ({listed}) AND attempts = 0",
        )
        return Case(f"{label}: {', '.join(kinds)}", work, [f"outbox {kind}" for kind in kinds])


def until(is_done: Callable[[], object]) -> None:
    ends = time.monotonic() + PATIENCE
    while not is_done():
        assert time.monotonic() < ends, "the job did not end"
        time.sleep(0.2)


def last_part(case: Case) -> str:
    """Of the address to which its answer leads."""
    return str(case.result.headers["location"]).rpartition("/")[2]
