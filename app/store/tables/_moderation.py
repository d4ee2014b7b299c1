"""Running a site: its operators and their acts, invitations, blocks and reports."""

from sqlalchemy import BigInteger, Column, ForeignKey, Index, Table, Text

from app.store.tables._base import Instant, Json, Serial, metadata

# A used link is kept, so that a start can tell whether it is the first.
operator_links = Table(
    "operator_links",
    metadata,
    Column("hash", Text, primary_key=True),
    Column("expires_at", Instant, nullable=False),
    Column("used_by", Text),
)

# No foreign keys: the log outlives whatever it names.
operator_log = Table(
    "operator_log",
    metadata,
    Column("id", Serial, primary_key=True),
    Column("at", Instant, nullable=False),
    Column("operator_id", Text),  # null for the command line
    Column("act", Text, nullable=False),
    Column("user_id", Text, index=True),
    Column("detail", Text),
    sqlite_autoincrement=True,
)

# What operators have chosen on their page. A flag or a variable overrides it.
site_settings = Table(
    "site_settings",
    metadata,
    Column("name", Text, primary_key=True),
    Column("value", Json, nullable=False),
)

invitations = Table(
    "invitations",
    metadata,
    Column("code", Text, primary_key=True),
    Column("note", Text, nullable=False),
    Column("created_at", Instant, nullable=False),
    Column("revoked_at", Instant),
)

blocks = Table(
    "blocks",
    metadata,
    Column("user_id", ForeignKey("users.id", ondelete="CASCADE"), primary_key=True),
    Column("blocked_id", ForeignKey("users.id", ondelete="CASCADE"), primary_key=True, index=True),
)

reports = Table(
    "reports",
    metadata,
    Column("id", Serial, primary_key=True),
    Column("user_id", ForeignKey("users.id", ondelete="CASCADE"), nullable=False, index=True),  # who sent it
    Column("about_id", ForeignKey("users.id", ondelete="CASCADE"), nullable=False, index=True),
    Column("text", Text, nullable=False),
    Column("room_id", BigInteger),  # no foreign key: an unused room expires
    Column("match_id", Text),
    Column("created_at", Instant, nullable=False),
    Column("closed_at", Instant),
    Index(None, "match_id"),
    sqlite_autoincrement=True,
)

# A copy of the chat, since the room's own lines expire and can be removed.
report_lines = Table(
    "report_lines",
    metadata,
    Column("report_id", ForeignKey("reports.id", ondelete="CASCADE"), primary_key=True),
    Column("line", BigInteger, primary_key=True),  # its id in `chat`
    Column("user_id", Text, nullable=False, index=True),
    Column("text", Text, nullable=False),
    Column("said_at", Instant, nullable=False),
)
