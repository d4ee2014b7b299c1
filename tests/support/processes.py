"""A Postgres, a Redis or a proxy of a test's own, on loopback, which it may stop and start."""

import os
import shutil
import socket
import subprocess
import tempfile
import time
from pathlib import Path

import pytest

PATIENCE = 60


def eventually(condition, what="it"):
    """Wait until the condition gives something true, and return that."""
    deadline = time.monotonic() + PATIENCE
    while not (result := condition()):
        assert time.monotonic() < deadline, f"{what} never happened"
        time.sleep(0.05)
    return result


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def program(name):
    # Debian keeps the programs of the Postgres server and engines off the PATH, and PgBouncer off a user's.
    found = (
        shutil.which(name)
        or shutil.which(name, path="/usr/sbin")
        or shutil.which(name, path="/usr/games")
        or max(Path("/usr/lib/postgresql").glob(f"*/bin/{name}"), default=None)
    )
    return str(found or pytest.skip(f"NO {name.upper()}: install it, and put it on the PATH"))


class Service:
    """A program that listens on `port`."""

    output = subprocess.DEVNULL

    def __init__(self, *command, port, env=None):
        self.command, self.port, self.env = command, port, os.environ | (env or {})

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *_):
        self.stop()

    def start(self):
        self.process = subprocess.Popen(self.command, env=self.env, stdout=self.output, stderr=self.output)
        eventually(lambda: is_listening(self.port) or self.process.poll() is not None)
        assert self.process.poll() is None, f"{self.command} did not start"

    def stop(self):
        self.process.kill()
        self.process.wait()


class OwnRedis(Service):
    def __init__(self):
        port = free_port()
        super().__init__(
            program("redis-server"), "--bind", "127.0.0.1", "--port", str(port), "--save", "", port=port
        )
        self.url = f"redis://127.0.0.1:{port}"


class OwnPostgres:
    """With Postgres's own default settings, so every commit reaches the disk."""

    def __enter__(self):
        self._initdb, self._pg_ctl = program("initdb"), program("pg_ctl")
        self._user = "postgres" if os.geteuid() == 0 else None  # it refuses to run as root
        self.folder, self.port = Path(tempfile.mkdtemp()), free_port()
        self.url = f"postgresql://kozyr@127.0.0.1:{self.port}/postgres"
        if self._user:
            shutil.chown(self.folder, self._user)
        self._run(
            self._initdb, "--username=kozyr", "--auth=trust", "--encoding=UTF8", "--no-locale", "--no-sync"
        )
        self.start()
        return self

    def __exit__(self, *_):
        if (self.folder / "postmaster.pid").exists():
            self.crash()
        shutil.rmtree(self.folder)

    @property
    def pid(self):
        return int((self.folder / "postmaster.pid").read_text().split()[0])

    def start(self):
        options = f"-h 127.0.0.1 -p {self.port} -k {self.folder}"
        self._run(self._pg_ctl, "start", "--options", options, "--log", self.folder / "log")

    def crash(self):
        self._run(self._pg_ctl, "stop", "--mode=immediate")

    def _run(self, *command):
        subprocess.run(
            [*command, "-D", self.folder], cwd="/", user=self._user, check=True, stdout=subprocess.DEVNULL
        )
