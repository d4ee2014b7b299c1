"""Clubs and their events."""

from sqlalchemy import (
    Column,
    Double,
    ForeignKey,
    Index,
    Integer,
    Table,
    Text,
)

from app.store.tables._base import HAS_DUE_AT, Instant, Json, Serial, metadata

clubs = Table(
    "clubs",
    metadata,
    Column("id", Serial, primary_key=True),
    Column("code", Text, nullable=False, unique=True),
    Column("name", Text, nullable=False),
    Column("notice", Text, nullable=False),
    Column("joining", Text, nullable=False),  # open or approved
    Column("created_at", Instant, nullable=False),
    sqlite_autoincrement=True,
)

club_members = Table(
    "club_members",
    metadata,
    Column("club_id", ForeignKey("clubs.id", ondelete="CASCADE"), primary_key=True),
    Column("user_id", ForeignKey("users.id", ondelete="CASCADE"), primary_key=True, index=True),
    Column("role", Text, nullable=False),  # organiser, member, applicant, left or removed
    Column("joined_at", Instant, nullable=False),
    Column("seen_at", Instant, nullable=False),  # on the club's or an event's page
)

club_rules = Table(
    "club_rules",
    metadata,
    Column("club_id", ForeignKey("clubs.id", ondelete="CASCADE"), primary_key=True),
    Column("game", Text, primary_key=True),
    Column("players", Integer, nullable=False),
    Column("options", Json, nullable=False),
)

club_ratings = Table(
    "club_ratings",
    metadata,
    Column("club_id", ForeignKey("clubs.id", ondelete="CASCADE"), primary_key=True),
    Column("game", Text, primary_key=True),
    Column("user_id", ForeignKey("users.id", ondelete="CASCADE"), primary_key=True, index=True),
    Column("mu", Double, nullable=False),
    Column("sigma", Double, nullable=False),
    Column("points", Integer, nullable=False),
    Column("matches", Integer, nullable=False),
)

# A season lasts until the next begins.
seasons = Table(
    "seasons",
    metadata,
    Column("club_id", ForeignKey("clubs.id", ondelete="CASCADE"), primary_key=True),
    Column("number", Integer, primary_key=True),
    Column("name", Text),
    Column("started_at", Instant, nullable=False),
)

# `state` is the truth about an event. The other columns repeat what lists and the sweep need.
events = Table(
    "events",
    metadata,
    Column("id", Text, primary_key=True),
    Column("club_id", ForeignKey("clubs.id", ondelete="CASCADE"), nullable=False),
    Column("version", Integer, nullable=False),  # the arbiter between processes
    Column("state", Text, nullable=False),
    Column("status", Text, nullable=False),  # open, playing, over or cancelled
    Column("name", Text, nullable=False),
    Column("format", Text, nullable=False),
    Column("game", Text, nullable=False),
    Column("starts_at", Instant),  # as planned, and then as it was
    Column("due_at", Double),
    Index(None, "club_id", "status", "starts_at"),
    Index(None, "due_at", postgresql_where=HAS_DUE_AT, sqlite_where=HAS_DUE_AT),
)
