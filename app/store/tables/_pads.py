"""What people write on a sheet themselves."""

from sqlalchemy import Column, ForeignKey, Integer, Table, Text

from app.store.tables._base import Json, metadata

# A match on real cards. Its sheet follows from `entries`, and is stored like any other.
pads = Table(
    "pads",
    metadata,
    Column("match_id", ForeignKey("matches.id", ondelete="CASCADE"), primary_key=True),
    Column("code", Text, nullable=False, unique=True),
    Column("version", Integer, nullable=False),
    Column("entries", Json, nullable=False),
)

# A change to the totals of an online match. Only a match's last one can be open.
corrections = Table(
    "corrections",
    metadata,
    Column("match_id", ForeignKey("matches.id", ondelete="CASCADE"), primary_key=True),
    Column("number", Integer, primary_key=True),
    Column("seat", Integer, nullable=False),  # that proposed it
    Column("label", Text, nullable=False),
    Column("scores", Json, nullable=False),  # by seat, what is added to its total
    Column("agreed", Json, nullable=False),  # seats
    Column("status", Text, nullable=False, index=True),  # open, agreed or declined
)
