"""What a bot learns from a pass."""

from collections.abc import Iterator
from typing import Any

from app.engine import Card, Sight


def passes(sight: Sight[Any], zone: str) -> Iterator[tuple[int, Card]]:
    """Each pass of this deal: the seat, and the last card played to the zone, which it could not follow."""
    last = ""
    for event in sight.events:
        if event.get("to") == zone:
            last = event["cards"][0]
        elif event.get("verb") == "pass":
            yield event["seat"], last
