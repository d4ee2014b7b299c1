"""Keeps a SQLite file to one server. Two would not hear of each other's players, and take them for absent."""

import os
import struct
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from filelock import FileLock, Timeout

from app.store.database import CannotOpen, parse_url

UNUSED_BYTE = 2**62  # past the end of any database, so SQLite never locks it


@contextmanager
def exclusive_use(database: str, advice: str) -> Iterator[None]:
    """Hold a SQLite file, or raise `CannotOpen` with `advice`. The system lets go when the process dies."""
    url = parse_url(database)
    with ExitStack() as locks:
        if url.get_backend_name() == "sqlite":
            path = Path(os.path.realpath(str(url.database)))
            try:
                path.parent.mkdir(parents=True, exist_ok=True)
                locks.enter_context(FileLock(f"{path}.server.lock", blocking=False))
                locks.enter_context(_inode_lock(path))
            except (Timeout, BlockingIOError):
                raise CannotOpen(f"Another Kozyr process is using {path}. {advice}") from None
            except OSError as error:
                raise CannotOpen(f"The database {path} cannot be opened: {error.strerror}") from None
        yield


@contextmanager
def _inode_lock(path: Path) -> Iterator[None]:
    """A hard link or a bind mount has its own lock file, so on Linux the database itself is locked too."""
    with path.open("ab") as file:
        if sys.platform == "linux":
            import fcntl

            # A plain POSIX lock would be dropped whenever SQLite closes one of its connections.
            request = struct.pack("hhqqi4x", fcntl.F_WRLCK, os.SEEK_SET, UNUSED_BYTE, 1, 0)
            fcntl.fcntl(file, fcntl.F_OFD_SETLK, request)
        yield
