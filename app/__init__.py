"""Kozyr, a card room that anyone can host."""

from pathlib import Path

_HERE = Path(__file__).resolve().parent
# A wheel keeps static/, templates/ and migrations/ inside the package; a checkout keeps them beside it.
DATA = _HERE if (_HERE / "templates").is_dir() else _HERE.parent
