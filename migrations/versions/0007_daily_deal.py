"""The daily deal."""

import sqlalchemy as sa
from alembic import op

revision = "0007"
down_revision = "0006"

Serial = sa.BigInteger().with_variant(sa.Integer(), "sqlite")
Json = sa.JSON(none_as_null=True)
Instant = sa.DateTime(timezone=True)


def _owned_by(table: str, column: str, parent: str, type: sa.types.TypeEngine) -> sa.Column:
    key = sa.ForeignKey(parent, name=f"fk_{table}_{column}", ondelete="CASCADE")
    return sa.Column(column, type, key, nullable=False)


def upgrade() -> None:
    op.add_column("rooms", sa.Column("daily", sa.Text()))
    op.add_column("matches", sa.Column("withheld_until", Instant))
    op.create_table(
        "dailies",
        sa.Column("id", Serial, nullable=False),
        sa.Column("day", sa.Text(), nullable=False),
        sa.Column("game", sa.Text(), nullable=False),
        sa.Column("players", sa.Integer(), nullable=False),
        sa.Column("options", Json, nullable=False),
        sa.Column("deals", sa.Integer(), nullable=False),
        sa.Column("dealer", sa.Integer(), nullable=False),
        sa.Column("seed", sa.Text(), nullable=False),
        sa.Column("unit", sa.Text(), nullable=False),
        sa.Column("lowest_wins", sa.Boolean(), nullable=False),
        sa.Column("closes_at", Instant, nullable=False),
        sa.Column("expert", Json, nullable=False),
        sa.Column("expert_due_at", Instant),
        sa.PrimaryKeyConstraint("id", name="pk_dailies"),
        sa.UniqueConstraint("day", "game", name="uq_dailies_day_game"),
        sqlite_autoincrement=True,
    )
    is_due = sa.text("expert_due_at IS NOT NULL")
    op.create_index(
        "ix_dailies_expert_due_at", "dailies", ["expert_due_at"], postgresql_where=is_due, sqlite_where=is_due
    )
    op.create_table(
        "daily_tries",
        _owned_by("daily_tries", "room_id", "rooms.id", Serial),
        sa.Column(
            "daily_id", Serial, sa.ForeignKey("dailies.id", name="fk_daily_tries_daily_id"), nullable=False
        ),
        _owned_by("daily_tries", "user_id", "users.id", sa.Text()),
        sa.Column("status", sa.Text(), nullable=False),
        sa.Column("match_id", sa.Text()),
        sa.Column("scores", Json),
        sa.Column("ended_at", Instant),
        sa.PrimaryKeyConstraint("room_id", name="pk_daily_tries"),
        sa.UniqueConstraint("user_id", "daily_id", name="uq_daily_tries_user_id_daily_id"),
    )
    op.create_table(
        "daily_scores",
        _owned_by("daily_scores", "room_id", "daily_tries.room_id", Serial),
        sa.Column("deal", sa.Integer(), nullable=False),
        sa.Column("daily_id", sa.BigInteger(), nullable=False),
        sa.Column("score", sa.Integer(), nullable=False),
        sa.PrimaryKeyConstraint("room_id", "deal", name="pk_daily_scores"),
    )
    op.create_index("ix_daily_scores_daily_id_deal_score", "daily_scores", ["daily_id", "deal", "score"])
