"""The face that a person has chosen, and which bots played a match."""

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"


def upgrade() -> None:
    op.add_column("users", sa.Column("face", sa.Text(), nullable=True))
    op.add_column("matches", sa.Column("first_bot", sa.Integer(), nullable=True))
