"""Rooms, their journals and chat, and the work that they leave."""

from sqlalchemy import (
    BigInteger,
    Boolean,
    Column,
    Double,
    ForeignKey,
    Index,
    Integer,
    Table,
    Text,
    false,
)

from app.store.tables._base import HAS_DUE_AT, IN_A_CLUB, Instant, Json, Serial, metadata

# The journal is the truth about a room. These columns repeat what lists of rooms need.
rooms = Table(
    "rooms",
    metadata,
    Column("id", Serial, primary_key=True),
    Column("code", Text, nullable=False, unique=True),
    Column("checkpoint", Integer, nullable=False),  # the entry from which the room is loaded
    Column("host_id", Text, nullable=False, index=True),
    Column("game", Text, nullable=False),
    Column("preset", Text),
    Column("players", Integer, nullable=False),
    Column("free_seats", Integer, nullable=False),
    Column("status", Text, nullable=False),
    Column("public", Boolean, nullable=False),
    Column("quick", Boolean, nullable=False),
    Column("created_at", Instant, nullable=False),
    Column("active_at", Instant, nullable=False),
    Column("name", Text),
    Column("owner_id", Text, nullable=False, server_default="", index=True),
    Column("club_id", BigInteger),  # this and `event_id` are set when the room is opened
    Column("event_id", Text),
    Column("daily", Text),  # the day, if it is a try at the daily deal
    Column("closed_at", Instant),  # by an operator
    Column("slow", Boolean, nullable=False, server_default=false()),
    Index(None, "public", "status", "active_at"),
    Index(None, "club_id", "active_at", postgresql_where=IN_A_CLUB, sqlite_where=IN_A_CLUB),
    sqlite_autoincrement=True,
)

# No foreign key: checking one would be a large part of the cost of a move.
journal = Table(
    "journal",
    metadata,
    Column("room_id", BigInteger, primary_key=True),
    Column("seq", Integer, primary_key=True),
    Column("entry", Text, nullable=False),
    Column("due_at", Double),  # when the room must be looked at, if no later entry has come by then
    Index(None, "due_at", postgresql_where=HAS_DUE_AT, sqlite_where=HAS_DUE_AT),
    sqlite_with_rowid=False,
)

# One row, which every running process renews. Times are seconds since 1970, as in the journal.
uptime = Table(
    "uptime",
    metadata,
    Column("id", Integer, primary_key=True, autoincrement=False),
    Column("seen_at", Double, nullable=False),
    Column("alive_until", Double, nullable=False),  # a renewal later than this ends an outage
    Column("downtime", Double, nullable=False),  # the seconds of all outages so far
)

# Everyone who is or was a member of a room.
members = Table(
    "members",
    metadata,
    Column("room_id", ForeignKey("rooms.id", ondelete="CASCADE"), primary_key=True),
    Column("user_id", ForeignKey("users.id", ondelete="CASCADE"), primary_key=True, index=True),
    Column("seat", Integer),
    Column("removed", Boolean, nullable=False),
    Column("arrival", Integer),  # their order of joining, by which people of one name are numbered
    Column("private_until", Instant),  # they see the private matches begun by then: none, some, or FOREVER
    Column("replaced_by", Text),  # the id under which the same person reclaimed their seat
)

chat = Table(
    "chat",
    metadata,
    Column("id", Serial, primary_key=True),
    Column("room_id", ForeignKey("rooms.id", ondelete="CASCADE"), nullable=False),
    Column("user_id", ForeignKey("users.id", ondelete="CASCADE"), nullable=False, index=True),
    Column("text", Text, nullable=False),
    Column("phrase", Text),
    Column("said_at", Instant, nullable=False, index=True),
    Index(None, "room_id", "id"),
    sqlite_autoincrement=True,
)

# Work that a committed change has left to be done. A row is deleted when its job has succeeded.
outbox = Table(
    "outbox",
    metadata,
    Column("id", Serial, primary_key=True),
    Column("kind", Text, nullable=False),
    Column("payload", Json, nullable=False),
    Column("attempts", Integer, nullable=False),
    Column("retry_at", Instant),
    Column("topic", Text, index=True),  # an item replaces an older one with the same topic
    Index(None, "kind", "id"),
    sqlite_autoincrement=True,
)
