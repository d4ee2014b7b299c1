"""How the last backups went."""

import sqlalchemy as sa
from alembic import op

revision = "0009"
down_revision = "0008"

Instant = sa.DateTime(timezone=True)


def upgrade() -> None:
    op.create_table(
        "last_backups",
        sa.Column("kind", sa.Text(), nullable=False),
        sa.Column("tried_at", Instant, nullable=False),
        sa.Column("failure", sa.Text()),
        sa.Column("made_at", Instant),
        sa.Column("size", sa.BigInteger()),
        sa.Column("source", sa.Text()),
        sa.Column("file", sa.Text()),
        sa.PrimaryKeyConstraint("kind", name="pk_last_backups"),
    )
