"""How processes tell each other that a room has news. A note carries no card, and may be lost."""

from collections.abc import Callable
from typing import Any, TypeAlias

Note: TypeAlias = dict[str, Any]
Listener: TypeAlias = Callable[[int, Note], None]

SITE = 0  # stands for a room in notes that concern every room


class Bus:
    """The bus of a lone process, which has nobody to tell."""

    async def start(self, listener: Listener) -> None:
        """Pass other processes' notes to the listener from now on."""

    def publish(self, room: int, note: Note) -> None:
        """Tell the other processes, without waiting."""

    async def close(self) -> None:
        """Let go of any connection."""
