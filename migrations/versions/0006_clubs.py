"""Clubs, their seasons, ratings and events."""

import sqlalchemy as sa
from alembic import op

revision = "0006"
down_revision = "0005"

Serial = sa.BigInteger().with_variant(sa.Integer(), "sqlite")
Json = sa.JSON(none_as_null=True)
Instant = sa.DateTime(timezone=True)


def _owned_by(table: str, column: str, parent: str, type: sa.types.TypeEngine) -> sa.Column:
    key = sa.ForeignKey(f"{parent}.id", name=f"fk_{table}_{column}", ondelete="CASCADE")
    return sa.Column(column, type, key, nullable=False)


def _partial_index(name: str, table: str, columns: list[str]) -> None:
    is_set = sa.text(f"{columns[0]} IS NOT NULL")
    op.create_index(name, table, columns, postgresql_where=is_set, sqlite_where=is_set)


def upgrade() -> None:
    op.create_table(
        "clubs",
        sa.Column("id", Serial, nullable=False),
        sa.Column("code", sa.Text(), nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("notice", sa.Text(), nullable=False),
        sa.Column("joining", sa.Text(), nullable=False),
        sa.Column("created_at", Instant, nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_clubs"),
        sa.UniqueConstraint("code", name="uq_clubs_code"),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "club_members",
        _owned_by("club_members", "club_id", "clubs", Serial),
        _owned_by("club_members", "user_id", "users", sa.Text()),
        sa.Column("role", sa.Text(), nullable=False),
        sa.Column("joined_at", Instant, nullable=False),
        sa.Column("seen_at", Instant, nullable=False),
        sa.PrimaryKeyConstraint("club_id", "user_id", name="pk_club_members"),
    )
    op.create_index("ix_club_members_user_id", "club_members", ["user_id"])
    op.create_table(
        "club_rules",
        _owned_by("club_rules", "club_id", "clubs", Serial),
        sa.Column("game", sa.Text(), nullable=False),
        sa.Column("players", sa.Integer(), nullable=False),
        sa.Column("options", Json, nullable=False),
        sa.PrimaryKeyConstraint("club_id", "game", name="pk_club_rules"),
    )
    op.create_table(
        "club_ratings",
        _owned_by("club_ratings", "club_id", "clubs", Serial),
        sa.Column("game", sa.Text(), nullable=False),
        _owned_by("club_ratings", "user_id", "users", sa.Text()),
        sa.Column("mu", sa.Double(), nullable=False),
        sa.Column("sigma", sa.Double(), nullable=False),
        sa.Column("points", sa.Integer(), nullable=False),
        sa.Column("matches", sa.Integer(), nullable=False),
        sa.PrimaryKeyConstraint("club_id", "game", "user_id", name="pk_club_ratings"),
    )
    op.create_index("ix_club_ratings_user_id", "club_ratings", ["user_id"])
    op.create_table(
        "seasons",
        _owned_by("seasons", "club_id", "clubs", Serial),
        sa.Column("number", sa.Integer(), nullable=False),
        sa.Column("name", sa.Text(), nullable=True),
        sa.Column("started_at", Instant, nullable=False),
        sa.PrimaryKeyConstraint("club_id", "number", name="pk_seasons"),
    )
    op.create_table(
        "events",
        sa.Column("id", sa.Text(), nullable=False),
        _owned_by("events", "club_id", "clubs", Serial),
        sa.Column("version", sa.Integer(), nullable=False),
        sa.Column("state", sa.Text(), nullable=False),
        sa.Column("status", sa.Text(), nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("format", sa.Text(), nullable=False),
        sa.Column("game", sa.Text(), nullable=False),
        sa.Column("starts_at", Instant, nullable=True),
        sa.Column("due_at", sa.Double(), nullable=True),
        sa.PrimaryKeyConstraint("id", name="pk_events"),
    )
    op.create_index("ix_events_club_id_status_starts_at", "events", ["club_id", "status", "starts_at"])
    _partial_index("ix_events_due_at", "events", ["due_at"])
    for table in ("rooms", "matches"):
        op.add_column(table, sa.Column("club_id", sa.BigInteger(), nullable=True))
        op.add_column(table, sa.Column("event_id", sa.Text(), nullable=True))
    op.add_column("matches", sa.Column("sealed", sa.Boolean(), server_default=sa.false(), nullable=False))
    _partial_index("ix_rooms_club_id_active_at", "rooms", ["club_id", "active_at"])
    _partial_index("ix_matches_club_id_started_at_id", "matches", ["club_id", "started_at", "id"])
