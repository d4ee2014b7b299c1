"""`kozyr serve` in a process of its own, on loopback."""

import os
import re
import subprocess
import sys
import tempfile
from contextlib import contextmanager

import httpx
from sqlalchemy import create_engine, text

from app import DATA
from app.store.database import parse_url
from tests.support.clients import Guest, Socket
from tests.support.forking import Forked
from tests.support.processes import eventually

KOZYR = sys.executable, "-m", "app"


class Server:
    def __init__(self, database, *, port=0, program=None, cwd=DATA, **settings):
        """Settings are given by name, as in `host_away_seconds=0.2`. Rate limits are off unless asked for.

        With no `program`, it is forked.
        """
        self.database, self.port, self.program, self.cwd = database, port, program, cwd
        # A busy machine can hold up any process, and some tests require an empty log.
        usual = {"no_rate_limits": True, "settings_file": os.devnull, "stall_seconds": 3600}
        settings = {"database": database, **usual, **settings}
        inherited = {name: value for name, value in os.environ.items() if not name.startswith("KOZYR_")}
        self.env = inherited | {f"KOZYR_{name.upper()}": str(value) for name, value in settings.items()}
        self.sockets = []

    def __enter__(self):
        self._log = tempfile.TemporaryFile("a+", encoding="utf-8")
        self.start()
        self.http = httpx.Client(base_url=self.url, timeout=30, trust_env=False)
        self.http.cookies.jar.set_cookie = lambda cookie: None  # it is shared, so it must stay a stranger
        self.http.get("/healthz").raise_for_status()
        return self

    def __exit__(self, *_):
        self.hang_up()
        self.http.close()
        self.stop()
        sys.stderr.write(self.log())  # pytest shows it if the test has failed
        self._log.close()

    def start(self):
        """After a stop or a kill, on the same port again."""
        arguments = ["serve", "--port", str(self.port)]
        setting = {"cwd": self.cwd, "env": self.env, "stderr": self._log}
        if self.program:
            command = [*self.program, *arguments]
            self.process = subprocess.Popen(command, stdout=subprocess.PIPE, text=True, **setting)
        else:
            self.process = Forked(arguments, **setting)
        address = re.search(r"http://127.0.0.1:(\d+)", self.process.stdout.readline())
        assert address, self.log()
        self.url, self.port = address[0], int(address[1])

    def stop(self):
        self.process.terminate()
        self.process.communicate(timeout=30)

    def kill(self):
        self.process.kill()
        self.process.wait()
        self.process.stdout.close()

    def hang_up(self):
        while self.sockets:
            self.sockets.pop().close()

    def log(self):
        self._log.seek(0)
        return self._log.read()

    def metric(self, name):
        """Its value now, or none. The server must have been given a `metrics_port`."""
        page = httpx.get(f"http://127.0.0.1:{self.env['KOZYR_METRICS_PORT']}/metrics", trust_env=False).text
        found = re.search(rf"^{re.escape(name)} (.+)$", page, re.MULTILINE)
        return found and float(found[1])

    def guest(self, name="Оля"):
        answer = self.http.post("/api/guests", json={"name": name})
        assert answer.status_code == 201, answer.text
        return Guest(self, **answer.json())

    def connect(self, code, guest=None, **options):
        """A socket that has had its first state."""
        self.sockets.append(Socket(self, code, guest, **options))
        return self.sockets[-1]

    def table(self, game="black-donka", people=4, *, start=True, **room):
        """A room with so many people seated and bots in the other seats. Returns the people's sockets."""
        guests = [self.guest(f"Player {seat}") for seat in range(people)]
        code = guests[0].open_room(game, **{"pace": "instant", **room})
        sockets = [self.connect(code, guest) for guest in guests]
        for seat in range(1, len(sockets[0].view["room"]["seats"])):
            sockets[seat].do("sit", seat=seat) if seat < people else sockets[0].do("bot", seat=seat)
        if start:
            sockets[0].do("start")
        newest = max(socket.seq for socket in sockets)
        return [socket.reach(newest) for socket in sockets]

    def finish_jobs(self):
        """Wait for the outbox, but not for reminders and notifications: their hour may be far off."""
        jobs = "SELECT * FROM outbox WHERE kind NOT IN ('event-near', 'push')"
        eventually(lambda: not self.sql(jobs), "the outbox's jobs")

    def sql(self, statement, **values):
        """Run a statement as an operator would, and return any rows."""
        with connection_to(self.database) as connection:
            result = connection.execute(text(statement), values)
            return result.all() if result.returns_rows else None


@contextmanager
def connection_to(database):
    url = parse_url(database)
    engine = create_engine(url.set(drivername="sqlite") if url.get_backend_name() == "sqlite" else url)
    try:
        with engine.begin() as connection:
            yield connection
    finally:
        engine.dispose()
