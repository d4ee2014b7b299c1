"""How the last backups went."""

from sqlalchemy import BigInteger, Column, Table, Text

from app.store.tables._base import Instant, metadata

# A row for the nightly backups and one for those made by hand. It is left out of the backups.
last_backups = Table(
    "last_backups",
    metadata,
    Column("kind", Text, primary_key=True),
    Column("tried_at", Instant, nullable=False),
    Column("failure", Text),  # of that try
    Column("made_at", Instant),  # this and the rest are of the last one that was whole
    Column("size", BigInteger),
    Column("source", Text),
    Column("file", Text),
)
