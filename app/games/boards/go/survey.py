"""What many playouts say about a position: who ends up with each point, and which points matter."""

from operator import add
from random import Random

from app.engine.boards import Colour
from app.games.boards.go.board import Board
from app.games.boards.go.grid import Points
from app.games.boards.go.playout import FOE, NOWHERE, OWN, Playout

EARLY_SHARE = 0.4  # of a playout's moves; the later ones follow from its result, and do not cause it
DOUBT = 30  # imagined playouts with an average result, which temper the worth of a point seldom tried


class Survey:
    """From one colour's side."""

    def __init__(self, board: Board, colour: Colour) -> None:
        self.playouts = 0
        self._grid = board.grid
        self._own, self._foe = board.sides(colour)
        self._start = Playout(board.grid, self._own, self._foe)
        self._owned = [0] * board.grid.length
        # By side and index: how often that side was the first to play there, and the leads that followed.
        self._tries = {side: [0] * board.grid.length for side in (OWN, FOE)}
        self._leads = {side: [0] * board.grid.length for side in (OWN, FOE)}

    def play_out(self, random: Random, side: int = OWN, last: Points = 0) -> int:
        """Add one playout, and return its length."""
        playout = self._start.branch()
        played = playout.run(side, max(last.bit_length() - 1, NOWHERE), random.random)
        owners = playout.owners()
        self.playouts += 1
        self._owned = list(map(add, self._owned, owners))
        lead, seen = sum(owners), {NOWHERE}
        for point in played[: int(len(played) * EARLY_SHARE)]:
            if point not in seen:
                seen.add(point)
                self._tries[side][point] += 1
                self._leads[side][point] += lead
            side = -side
        return len(played)

    @property
    def lead(self) -> float:
        """By how much of the board we are ahead in the end, on average."""
        return sum(self._owned) / max(self.playouts, 1)

    def ownership(self, points: Points) -> float:
        """Of a point or a chain: from 1 if it is always ours in the end, to -1 if always the opponent's."""
        return self._owned[points.bit_length() - 1] / max(self.playouts, 1)

    def vitality(self, chain: Points) -> float:
        """From 1 if it always lives, to -1 if it always dies. Chains in a seki live."""
        return self.ownership(chain) if chain & self._own else -self.ownership(chain)

    def held(self, side: int, share: float) -> Points:
        """The points whose ownership is beyond `share` on that side."""
        least = share * self.playouts
        return sum(1 << index for index, owned in enumerate(self._owned) if owned * side > least)

    def dead(self, share: float = 0) -> Points:
        grid = self._grid
        own, foe = self._own & self.held(FOE, share), self._foe & self.held(OWN, share)
        return grid.flood(own, self._own) | grid.flood(foe, self._foe)

    def urgencies(self) -> list[float]:
        """By index: how many points better we did when we played there first than when the opponent did."""
        usual = self.lead

        def gains(side: int) -> list[float]:
            results = zip(self._leads[side], self._tries[side], strict=True)
            return [(leads - usual * tries) / (tries + DOUBT) for leads, tries in results]

        return [ours - theirs for ours, theirs in zip(gains(OWN), gains(FOE), strict=True)]
