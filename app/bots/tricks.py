"""What a card played to a trick tells about the hand that it came from."""

from typing import Protocol

from app.bots.masks import Mask, each


class TrickWorld(Protocol):
    turn: int
    hands: list[Mask]

    def legal(self) -> Mask: ...


def ruled_out(world: TrickWorld, card: Mask, among: Mask) -> Mask:
    """The cards that the seat on turn cannot hold, since the rules would then have forbidden this one."""
    hand, barred = world.hands[world.turn], 0
    for other in each(among & ~card):
        world.hands[world.turn] = card | other
        if not world.legal() & card:
            barred |= other
    world.hands[world.turn] = hand
    return barred
