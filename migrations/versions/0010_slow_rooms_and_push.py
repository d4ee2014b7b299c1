"""Slow rooms, and notifications."""

import sqlalchemy as sa
from alembic import op

revision = "0010"
down_revision = "0009"

Serial = sa.BigInteger().with_variant(sa.Integer(), "sqlite")


def upgrade() -> None:
    op.add_column("rooms", sa.Column("slow", sa.Boolean(), nullable=False, server_default=sa.false()))
    op.add_column("outbox", sa.Column("topic", sa.Text()))
    op.create_index("ix_outbox_topic", "outbox", ["topic"])
    op.create_table(
        "push_key",
        sa.Column("id", sa.Integer(), nullable=False, autoincrement=False),
        sa.Column("secret", sa.Text(), nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_push_key"),
    )
    signed_in = sa.ForeignKey("tokens.hash", name="fk_subscriptions_token_hash", ondelete="CASCADE")
    op.create_table(
        "subscriptions",
        sa.Column("id", Serial, nullable=False),
        sa.Column("token_hash", sa.Text(), signed_in, nullable=False),
        sa.Column("endpoint", sa.Text(), nullable=False),
        sa.Column("p256dh", sa.Text(), nullable=False),
        sa.Column("auth", sa.Text(), nullable=False),
        sa.Column("site", sa.Text(), nullable=False),
        sa.Column("language", sa.Text(), nullable=False),
        sa.Column("zone", sa.Text(), nullable=False),
        sa.Column("muted", sa.JSON(none_as_null=True), nullable=False),
        sa.Column("quiet_from", sa.Integer()),
        sa.Column("quiet_until", sa.Integer()),
        sa.Column("paused_until", sa.DateTime(timezone=True)),
        sa.PrimaryKeyConstraint("id", name="pk_subscriptions"),
        sa.UniqueConstraint("token_hash", name="uq_subscriptions_token_hash"),
        sa.UniqueConstraint("endpoint", name="uq_subscriptions_endpoint"),
        sqlite_autoincrement=True,
    )
