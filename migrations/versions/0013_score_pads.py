"""Matches on real cards, which need no room, and corrections to a sheet."""

import sqlalchemy as sa
from alembic import op

revision = "0013"
down_revision = "0012"

Json = sa.JSON(none_as_null=True)


def upgrade() -> None:
    with op.batch_alter_table("matches") as matches:
        matches.alter_column("room_id", nullable=True)
        matches.add_column(sa.Column("keeper_id", sa.Text))
    is_kept = sa.text("keeper_id IS NOT NULL")
    op.create_index(
        "ix_matches_keeper_id_started_at_id",
        "matches",
        ["keeper_id", "started_at", "id"],
        postgresql_where=is_kept,
        sqlite_where=is_kept,
    )
    op.add_column("match_seats", sa.Column("name", sa.Text))
    op.add_column("sheet_rows", sa.Column("amendment", sa.Text))
    op.create_table(
        "pads",
        sa.Column("match_id", sa.Text, nullable=False),
        sa.Column("code", sa.Text, nullable=False),
        sa.Column("version", sa.Integer, nullable=False),
        sa.Column("entries", Json, nullable=False),
        sa.PrimaryKeyConstraint("match_id", name="pk_pads"),
        sa.ForeignKeyConstraint(["match_id"], ["matches.id"], name="fk_pads_match_id", ondelete="CASCADE"),
        sa.UniqueConstraint("code", name="uq_pads_code"),
    )
    op.create_table(
        "corrections",
        sa.Column("match_id", sa.Text, nullable=False),
        sa.Column("number", sa.Integer, nullable=False),
        sa.Column("seat", sa.Integer, nullable=False),
        sa.Column("label", sa.Text, nullable=False),
        sa.Column("scores", Json, nullable=False),
        sa.Column("agreed", Json, nullable=False),
        sa.Column("status", sa.Text, nullable=False),
        sa.PrimaryKeyConstraint("match_id", "number", name="pk_corrections"),
        sa.ForeignKeyConstraint(
            ["match_id"], ["matches.id"], name="fk_corrections_match_id", ondelete="CASCADE"
        ),
    )
    op.create_index("ix_corrections_status", "corrections", ["status"])
