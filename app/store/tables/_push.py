"""Web Push: the site's key, and the browsers that have asked for notifications."""

from sqlalchemy import Column, ForeignKey, Integer, Table, Text

from app.store.tables._base import Instant, Json, Serial, metadata

# One row. Every subscription is tied to this key, so a site that lost it could notify nobody.
push_key = Table(
    "push_key",
    metadata,
    Column("id", Integer, primary_key=True, autoincrement=False),
    Column("secret", Text, nullable=False),  # a P-256 private key, in hex
)

# A subscription belongs to a device's sign-in, and so ends with it.
subscriptions = Table(
    "subscriptions",
    metadata,
    Column("id", Serial, primary_key=True),
    Column("token_hash", ForeignKey("tokens.hash", ondelete="CASCADE"), nullable=False, unique=True),
    Column("endpoint", Text, nullable=False, unique=True),
    Column("p256dh", Text, nullable=False),  # this and `auth` are the browser's keys
    Column("auth", Text, nullable=False),
    Column("site", Text, nullable=False),  # the address at which it was made
    Column("language", Text, nullable=False),
    Column("zone", Text, nullable=False),
    Column("muted", Json, nullable=False),  # the kinds that are switched off
    Column("quiet_from", Integer),  # this and `quiet_until` are minutes after midnight in `zone`
    Column("quiet_until", Integer),
    Column("paused_until", Instant),  # as its push service has asked
    sqlite_autoincrement=True,
)
