"""What Kozyr needs of a database, checked at the start and not by the first player."""

from sqlalchemy import Connection, text

from app.store.database.errors import CannotOpen

OLDEST_SQLITE = (3, 35)  # for RETURNING
# SQL_ASCII stores whatever bytes it is given, and Kozyr gives it UTF-8.
ENCODINGS = ("UTF8", "SQL_ASCII")


def outdated_sqlite() -> str | None:
    """The version of the SQLite in this Python, if it is too old."""
    import sqlite3  # a Python that serves Postgres may have been built without it

    return sqlite3.sqlite_version if sqlite3.sqlite_version_info < OLDEST_SQLITE else None


def check(connection: Connection, *, is_new: bool) -> None:
    """A site that already lives in another encoding still starts, and the doctor tells it to move."""
    if connection.dialect.name == "sqlite":
        if version := outdated_sqlite():
            raise CannotOpen(
                f"This Python has SQLite {version}, and Kozyr needs 3.35 or later. Use a Python that "
                "brings its own, as those of uv and conda do, or use Postgres."
            )
    elif is_new and (encoding := connection.scalar(text("SHOW server_encoding"))) not in ENCODINGS:
        raise CannotOpen(
            f"The database's encoding is {encoding}, which cannot hold every name. Make another: "
            "createdb --encoding UTF8 --locale C --template template0 NAME"
        )
