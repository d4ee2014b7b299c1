"""The moves that a review leaves out, and those that it praises."""

import sqlalchemy as sa
from alembic import op

revision = "0011"
down_revision = "0010"

Json = sa.JSON(none_as_null=True)


def upgrade() -> None:
    op.add_column("matches", sa.Column("proxy_moves", Json))
    op.add_column("reviews", sa.Column("good_moves", Json))
