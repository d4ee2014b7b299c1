"""The daily deal."""

from sqlalchemy import (
    BigInteger,
    Boolean,
    Column,
    ForeignKey,
    Index,
    Integer,
    Table,
    Text,
    UniqueConstraint,
    text,
)

from app.store.tables._base import Instant, Json, Serial, metadata

_AWAITS_EXPERT = text("expert_due_at IS NOT NULL")

# One game's deals of one day. The row is made when somebody first plays them.
dailies = Table(
    "dailies",
    metadata,
    Column("id", Serial, primary_key=True),
    Column("day", Text, nullable=False),  # as in 2031-05-17
    Column("game", Text, nullable=False),
    Column("players", Integer, nullable=False),
    Column("options", Json, nullable=False),
    Column("deals", Integer, nullable=False),
    Column("dealer", Integer, nullable=False),
    Column("seed", Text, nullable=False),
    Column("unit", Text, nullable=False),
    Column("lowest_wins", Boolean, nullable=False),
    Column("closes_at", Instant, nullable=False),  # a try that ends later has no place
    Column("expert", Json, nullable=False),  # its scores by deal, as far as it has played
    Column("expert_due_at", Instant),  # when any process may take up its next deal
    UniqueConstraint("day", "game"),
    Index(None, "expert_due_at", postgresql_where=_AWAITS_EXPERT, sqlite_where=_AWAITS_EXPERT),
    sqlite_autoincrement=True,
)

daily_tries = Table(
    "daily_tries",
    metadata,
    Column("room_id", ForeignKey("rooms.id", ondelete="CASCADE"), primary_key=True),
    Column("daily_id", ForeignKey("dailies.id"), nullable=False),
    Column("user_id", ForeignKey("users.id", ondelete="CASCADE"), nullable=False),
    Column("status", Text, nullable=False),  # playing, done, late or given-up
    Column("match_id", Text),  # this and the rest are set when it ends
    Column("scores", Json),
    Column("ended_at", Instant),
    UniqueConstraint("user_id", "daily_id"),
)

# The scores of the tries that have a place, so that a day's results are counted along one index.
daily_scores = Table(
    "daily_scores",
    metadata,
    Column("room_id", ForeignKey("daily_tries.room_id", ondelete="CASCADE"), primary_key=True),
    Column("deal", Integer, primary_key=True),  # from 1; 0 is the total
    Column("daily_id", BigInteger, nullable=False),
    Column("score", Integer, nullable=False),
    Index(None, "daily_id", "deal", "score"),
)
