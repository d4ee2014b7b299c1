"""Ended matches are packed, and records and a sheet's cells are compressed."""

import time

import sqlalchemy as sa
from alembic import op

revision = "0014"
down_revision = "0013"

FIRST_DUE_SECONDS = 60
OLD_MATCHES_A_SECOND = 5


def upgrade() -> None:
    # What is stored stays plain JSON, which these columns still read.
    for table, column in (("matches", "record"), ("sheet_rows", "cells")):
        with op.batch_alter_table(table) as altered:
            as_bytes = f"convert_to(CAST({column} AS text), 'UTF8')"
            altered.alter_column(column, type_=sa.LargeBinary, postgresql_using=as_bytes)
    if op.get_bind().dialect.name == "postgresql":
        # A deal's row is written once and soon deleted, which costs less with no second table behind it.
        op.execute("ALTER TABLE deal_events ALTER COLUMN events SET STORAGE MAIN")
    _create_packs("journal_packs", "room_id", sa.BigInteger, "rooms.id")
    _create_packs("deal_packs", "match_id", sa.Text, "matches.id")
    op.create_table(
        "pack_queue",
        sa.Column("match_id", sa.Text, nullable=False),
        sa.Column("room_id", sa.BigInteger, nullable=False),
        sa.Column("seq", sa.Integer, nullable=False),
        sa.Column("due_at", sa.Double, nullable=False),
        sa.PrimaryKeyConstraint("match_id", name="pk_pack_queue"),
        sa.ForeignKeyConstraint(
            ["match_id"], ["matches.id"], name="fk_pack_queue_match_id", ondelete="CASCADE"
        ),
    )
    op.create_index("ix_pack_queue_due_at", "pack_queue", ["due_at"])
    op.execute(
        "INSERT INTO pack_queue (match_id, room_id, seq, due_at) SELECT id, room_id,"
        " coalesce((SELECT max(seq) FROM journal WHERE journal.room_id = matches.room_id), 0),"
        f" {time.time() + FIRST_DUE_SECONDS} + row_number() OVER (ORDER BY room_id) / {OLD_MATCHES_A_SECOND}"
        " FROM matches WHERE status != 'playing' AND room_id IS NOT NULL AND keeper_id IS NULL"
    )


def _create_packs(name: str, owner: str, owner_type: type[sa.BigInteger | sa.Text], refers_to: str) -> None:
    op.create_table(
        name,
        sa.Column(owner, owner_type, nullable=False),
        sa.Column("last", sa.Integer, nullable=False),
        sa.Column("pack", sa.LargeBinary, nullable=False),
        sa.PrimaryKeyConstraint(owner, "last", name=f"pk_{name}"),
        sa.ForeignKeyConstraint([owner], [refers_to], name=f"fk_{name}_{owner}", ondelete="CASCADE"),
    )
