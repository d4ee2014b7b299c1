"""How each match and each deal ended, in the game's words. Earlier ones have none."""

import sqlalchemy as sa
from alembic import op

revision = "0005"
down_revision = "0004"

Json = sa.JSON(none_as_null=True)


def upgrade() -> None:
    op.add_column("matches", sa.Column("verdict", Json, nullable=True))
    op.add_column("sheet_rows", sa.Column("occasion", Json, nullable=True))
