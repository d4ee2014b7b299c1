"""What all tables share."""

import zlib
from datetime import UTC, datetime
from typing import Any

import orjson
from sqlalchemy import (
    JSON,
    BigInteger,
    DateTime,
    Dialect,
    Integer,
    LargeBinary,
    MetaData,
    Text,
    TypeDecorator,
    text,
)

from app.texts.typed import visible_name

metadata = MetaData(
    naming_convention={
        "pk": "pk_%(table_name)s",
        "fk": "fk_%(table_name)s_%(column_0_name)s",
        "uq": "uq_%(table_name)s_%(column_0_N_name)s",
        "ix": "ix_%(table_name)s_%(column_0_N_name)s",
    }
)

Serial = BigInteger().with_variant(Integer(), "sqlite")
Json = JSON(none_as_null=True)

HAS_DUE_AT = text("due_at IS NOT NULL")
IN_A_CLUB = text("club_id IS NOT NULL")

FOREVER = datetime(9000, 1, 1, tzinfo=UTC)


class Instant(TypeDecorator[datetime]):
    """A time in UTC. SQLite would drop an offset without converting."""

    impl = DateTime(timezone=True)
    cache_ok = True

    def process_bind_param(self, value: datetime | None, dialect: Dialect) -> datetime | None:
        return value and value.astimezone(UTC)

    def process_result_value(self, value: datetime | None, dialect: Dialect) -> datetime | None:
        return value and (value.astimezone(UTC) if value.tzinfo else value.replace(tzinfo=UTC))


class PersonName(TypeDecorator[str]):
    """Earlier releases stored names that draw nothing. They stay as stored, and read as a placeholder."""

    impl = Text
    cache_ok = True

    def process_result_value(self, value: str | None, dialect: Dialect) -> str | None:
        return value and visible_name(value)  # a deleted account's name is empty, and stays so


class CompressedJson(TypeDecorator[Any]):
    """Earlier releases stored plain JSON, which never begins as zlib's output does."""

    impl = LargeBinary
    cache_ok = True

    @staticmethod
    def compress(value: object) -> bytes:
        return zlib.compress(orjson.dumps(value))

    def process_bind_param(self, value: Any, dialect: Dialect) -> bytes | None:
        return None if value is None else self.compress(value)

    def process_result_value(self, value: bytes | None, dialect: Dialect) -> Any:
        return value and orjson.loads(zlib.decompress(value) if value[:1] == b"x" else value)


def now() -> datetime:
    return datetime.now(UTC)
