"""Operators, invitations, blocks and reports, and a short code for adding a device."""

import sqlalchemy as sa
from alembic import op

revision = "0008"
down_revision = "0007"

Serial = sa.BigInteger().with_variant(sa.Integer(), "sqlite")
Instant = sa.DateTime(timezone=True)


def _person(table: str, column: str) -> sa.Column:
    key = sa.ForeignKey("users.id", name=f"fk_{table}_{column}", ondelete="CASCADE")
    return sa.Column(column, sa.Text(), key, nullable=False)


def upgrade() -> None:
    op.add_column("users", sa.Column("operator_since", Instant))
    op.add_column("users", sa.Column("invited_by", sa.Text()))
    op.add_column("links", sa.Column("code_hash", sa.Text()))
    op.add_column("rooms", sa.Column("closed_at", Instant))
    op.create_table(
        "operator_links",
        sa.Column("hash", sa.Text(), nullable=False),
        sa.Column("expires_at", Instant, nullable=False),
        sa.Column("used_by", sa.Text()),
        sa.Column("attempt_hash", sa.Text()),
        sa.PrimaryKeyConstraint("hash", name="pk_operator_links"),
    )
    op.create_table(
        "operator_log",
        sa.Column("id", Serial, nullable=False),
        sa.Column("at", Instant, nullable=False),
        sa.Column("operator_id", sa.Text()),
        sa.Column("act", sa.Text(), nullable=False),
        sa.Column("user_id", sa.Text()),
        sa.Column("detail", sa.Text()),
        sa.PrimaryKeyConstraint("id", name="pk_operator_log"),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "site_settings",
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("value", sa.JSON(none_as_null=True), nullable=False),
        sa.PrimaryKeyConstraint("name", name="pk_site_settings"),
    )
    op.create_table(
        "invitations",
        sa.Column("code", sa.Text(), nullable=False),
        sa.Column("note", sa.Text(), nullable=False),
        sa.Column("created_at", Instant, nullable=False),
        sa.Column("revoked_at", Instant),
        sa.PrimaryKeyConstraint("code", name="pk_invitations"),
    )
    op.create_table(
        "blocks",
        _person("blocks", "user_id"),
        _person("blocks", "blocked_id"),
        sa.PrimaryKeyConstraint("user_id", "blocked_id", name="pk_blocks"),
    )
    op.create_table(
        "reports",
        sa.Column("id", Serial, nullable=False),
        _person("reports", "user_id"),
        _person("reports", "about_id"),
        sa.Column("text", sa.Text(), nullable=False),
        sa.Column("room_id", sa.BigInteger()),
        sa.Column("match_id", sa.Text()),
        sa.Column("created_at", Instant, nullable=False),
        sa.Column("closed_at", Instant),
        sa.PrimaryKeyConstraint("id", name="pk_reports"),
        sqlite_autoincrement=True,
    )
    report = sa.ForeignKey("reports.id", name="fk_report_lines_report_id", ondelete="CASCADE")
    op.create_table(
        "report_lines",
        sa.Column("report_id", Serial, report, nullable=False),
        sa.Column("line", sa.BigInteger(), nullable=False),
        sa.Column("user_id", sa.Text(), nullable=False),
        sa.Column("text", sa.Text(), nullable=False),
        sa.Column("said_at", Instant, nullable=False),
        sa.PrimaryKeyConstraint("report_id", "line", name="pk_report_lines"),
    )
    for table, column in (
        ("links", "code_hash"),
        ("operator_log", "user_id"),
        ("blocks", "blocked_id"),
        ("reports", "user_id"),
        ("reports", "about_id"),
        ("reports", "match_id"),
        ("report_lines", "user_id"),
    ):
        op.create_index(f"ix_{table}_{column}", table, [column])
