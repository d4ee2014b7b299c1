"""What ended matches are packed into. `last` is the number of a pack's last row: see `store/packs.py`."""

from sqlalchemy import BigInteger, Column, Double, ForeignKey, Integer, LargeBinary, Table

from app.store.tables._base import metadata

journal_packs = Table(
    "journal_packs",
    metadata,
    Column("room_id", BigInteger, ForeignKey("rooms.id", ondelete="CASCADE"), primary_key=True),
    Column("last", Integer, primary_key=True),
    Column("pack", LargeBinary, nullable=False),
)

deal_packs = Table(
    "deal_packs",
    metadata,
    Column("match_id", ForeignKey("matches.id", ondelete="CASCADE"), primary_key=True),
    Column("last", Integer, primary_key=True),
    Column("pack", LargeBinary, nullable=False),
)

pack_queue = Table(
    "pack_queue",
    metadata,
    Column("match_id", ForeignKey("matches.id", ondelete="CASCADE"), primary_key=True),
    Column("room_id", BigInteger, nullable=False),
    Column("seq", Integer, nullable=False),  # the room's entries before this one are to be packed
    Column("due_at", Double, nullable=False, index=True),
)
