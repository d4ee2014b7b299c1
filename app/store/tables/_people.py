"""People, their devices, and what is kept for each."""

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
)

from app.store.tables._base import Instant, Json, PersonName, Serial, metadata

# Journals name people by id, so a merged guest and a deleted account keep their rows.
users = Table(
    "users",
    metadata,
    Column("id", Text, primary_key=True),
    Column("name", PersonName, nullable=False),  # empty once the account is deleted
    Column("created_at", Instant, nullable=False),
    Column("login", Text),  # the user name as it was typed; a guest has none
    Column("login_key", Text, unique=True),  # the same, as it is compared
    Column("password_hash", Text),
    Column("merged_into", Text, index=True),
    Column("banned_at", Instant),
    Column("signed_out_at", Instant, index=True),  # when their sockets last had to be closed
    Column("face", Text),  # null until they choose one
    Column("operator_since", Instant),
    Column("invited_by", Text),  # the code of the invitation by which they came
)

tokens = Table(
    "tokens",
    metadata,
    Column("hash", Text, primary_key=True),
    Column("user_id", ForeignKey("users.id", ondelete="CASCADE"), nullable=False, index=True),
    Column("created_at", Instant, nullable=False),
)

# A person has at most one link that signs in another device.
links = Table(
    "links",
    metadata,
    Column("user_id", ForeignKey("users.id", ondelete="CASCADE"), primary_key=True),
    Column("hash", Text, nullable=False, unique=True),
    Column("expires_at", Instant, nullable=False),
    Column("code_hash", Text, index=True),  # of the short code that can be typed instead
)

# The house rules that people have chosen. The newest row of a person and game counts.
last_rules = Table(
    "last_rules",
    metadata,
    Column("id", Serial, primary_key=True),
    Column("user_id", ForeignKey("users.id", ondelete="CASCADE"), nullable=False),
    Column("game", Text, nullable=False),
    Column("players", Integer, nullable=False),
    Column("options", Json, nullable=False),
    Index(None, "user_id", "game", "id"),
    sqlite_autoincrement=True,
)

# Running sums, so that a profile costs the same however much has been played.
tallies = Table(
    "tallies",
    metadata,
    Column("user_id", ForeignKey("users.id", ondelete="CASCADE"), primary_key=True),
    Column("game", Text, primary_key=True),
    Column("public", Boolean, primary_key=True),
    Column("figure", Text, primary_key=True),  # "matches", "wins", or one that the game names
    Column("total", BigInteger, nullable=False),
)

ratings = Table(
    "ratings",
    metadata,
    Column("user_id", ForeignKey("users.id", ondelete="CASCADE"), primary_key=True),
    Column("game", Text, primary_key=True),
    Column("mu", Double, nullable=False),
    Column("sigma", Double, nullable=False),
    Column("points", Integer, nullable=False),  # the rating as it is shown
    Column("matches", Integer, nullable=False),
    Index(None, "game", "points", "user_id"),
)

# A rating after each of its matches.
rating_steps = Table(
    "rating_steps",
    metadata,
    Column("user_id", ForeignKey("users.id", ondelete="CASCADE"), primary_key=True),
    Column("game", Text, primary_key=True),
    Column("number", Integer, primary_key=True),
    Column("match_id", ForeignKey("matches.id"), nullable=False),
    Column("points", Integer, nullable=False),
)
