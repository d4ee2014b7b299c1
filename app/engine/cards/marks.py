"""Small labels that stand on the table: the trump suit, the bidder, a pot."""

from typing import Literal, NamedTuple

from app.core.messages import Msg
from app.engine.audience import EVERYONE, Audience
from app.engine.cards.zones import Zone


class Mark(NamedTuple):
    """A label at a seat, at a zone (or one of its slots), or else on the table as a whole."""

    text: Msg
    seat: int | None = None
    zone: Zone | None = None
    slot: int | None = None
    style: Literal["plain", "accent", "loud", "chips"] = "plain"
    seen_by: Audience = EVERYONE
    of_side: bool = False  # it is given at every seat of a side, and the table shows it at one of them
