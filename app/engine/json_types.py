"""The type of the plain data that views, sheets and records are made of."""

from typing import Any, TypeAlias

Json: TypeAlias = dict[str, Any]
