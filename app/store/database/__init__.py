"""One way to reach either database."""

from app.store.database.access import Connections, Database, insert_new, upsert
from app.store.database.engines import event_loop_for, json_text, open_engine
from app.store.database.errors import CannotOpen, Unavailable, first_line
from app.store.database.urls import name_of, parse_url
from app.store.database.watchdog import within

__all__ = [
    "CannotOpen",
    "Connections",
    "Database",
    "Unavailable",
    "event_loop_for",
    "first_line",
    "insert_new",
    "json_text",
    "name_of",
    "open_engine",
    "parse_url",
    "upsert",
    "within",
]
