"""Answers that may not have arrived. Only their browser's cookies unseal them, and backups leave them out."""

from sqlalchemy import Column, ForeignKey, LargeBinary, Table, Text

from app.store.tables._base import Instant, metadata

# The last form that was sent from one page.
receipts = Table(
    "receipts",
    metadata,
    Column("id", Text, primary_key=True),
    Column("request_hash", Text, nullable=False),
    Column("answer", LargeBinary),  # null while the form is being acted on
    Column("expires_at", Instant, nullable=False),
)

# A new token that its browser has not been seen to have.
handovers = Table(
    "handovers",
    metadata,
    Column("token_hash", ForeignKey("tokens.hash", ondelete="CASCADE"), primary_key=True),
    Column("browser_hash", Text, nullable=False, index=True),
    Column("token", LargeBinary, nullable=False),
)
