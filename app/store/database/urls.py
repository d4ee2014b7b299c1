"""A database's URL, as the driver needs it and as people read it."""

from pathlib import Path
from urllib.parse import unquote

from sqlalchemy import URL, make_url
from sqlalchemy.exc import ArgumentError

from app.store.database.errors import CannotOpen

DRIVERS = {"sqlite": "sqlite+aiosqlite", "postgres": "postgresql+psycopg", "postgresql": "postgresql+psycopg"}


def parse_url(raw: str) -> URL:
    try:
        url = make_url(raw)
        url = url.set(drivername=DRIVERS[url.get_backend_name()])
    except (ArgumentError, KeyError, ValueError):
        raise CannotOpen(
            "The database URL must look like sqlite:///file or postgresql://user@host/name."
        ) from None
    if url.get_backend_name() == "sqlite" and url.database in (None, "", ":memory:"):
        raise CannotOpen("A SQLite database needs a file: sqlite:///kozyr.db, for example.")
    return url


def name_of(raw: str) -> str:
    """A database's URL for people to read: with no password, and a file by its whole path."""
    url = parse_url(raw)
    if url.get_backend_name() == "sqlite":
        return f"sqlite:///{Path(str(url.database)).absolute()}"
    return unquote(str(url.set(drivername="postgresql").difference_update_query(["password", "sslpassword"])))
