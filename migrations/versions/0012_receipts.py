"""The answers to forms, and the cookies in them, in case they are lost on the way."""

import sqlalchemy as sa
from alembic import op

revision = "0012"
down_revision = "0011"

Instant = sa.DateTime(timezone=True)


def upgrade() -> None:
    op.create_table(
        "receipts",
        sa.Column("id", sa.Text(), nullable=False),
        sa.Column("request_hash", sa.Text(), nullable=False),
        sa.Column("answer", sa.LargeBinary()),
        sa.Column("expires_at", Instant, nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_receipts"),
    )
    op.create_table(
        "handovers",
        sa.Column("token_hash", sa.Text(), nullable=False),
        sa.Column("browser_hash", sa.Text(), nullable=False),
        sa.Column("token", sa.LargeBinary(), nullable=False),
        sa.PrimaryKeyConstraint("token_hash", name="pk_handovers"),
        sa.ForeignKeyConstraint(
            ["token_hash"], ["tokens.hash"], name="fk_handovers_token_hash", ondelete="CASCADE"
        ),
    )
    op.create_index("ix_handovers_browser_hash", "handovers", ["browser_hash"])
    op.drop_column("operator_links", "attempt_hash")
