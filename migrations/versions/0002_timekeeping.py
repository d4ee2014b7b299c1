"""When each room is due, and how long the site has been down."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    op.add_column("journal", sa.Column("due_at", sa.Double(), nullable=True))
    is_set = sa.text("due_at IS NOT NULL")
    op.create_index("ix_journal_due_at", "journal", ["due_at"], postgresql_where=is_set, sqlite_where=is_set)
    op.create_table(
        "uptime",
        sa.Column("id", sa.Integer(), autoincrement=False, nullable=False),
        sa.Column("seen_at", sa.Double(), nullable=False),
        sa.Column("alive_until", sa.Double(), nullable=False),
        sa.Column("downtime", sa.Double(), nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_uptime"),
    )
