"""Choosing a stone in a game for territory: shape and reading propose, and playouts decide."""

from collections import defaultdict
from itertools import islice
from random import Random
from typing import NamedTuple

from app.engine import Level
from app.engine.boards import Colour, other
from app.engine.thinking import Allowance
from app.games.boards.go.counting import count
from app.games.boards.go.fates import fates
from app.games.boards.go.grid import Points, each
from app.games.boards.go.options import GoOptions
from app.games.boards.go.playout import FOE, OWN
from app.games.boards.go.reading import Reading
from app.games.boards.go.rules import Position
from app.games.boards.go.shape import Shape
from app.games.boards.go.survey import Survey


class Style(NamedTuple):
    playouts: int  # at most
    noise: float  # the most that chance adds to a move's worth
    urgency: float  # the weight of what playouts say of a move on 9×9; less on a larger board
    reads: bool  # otherwise it sees only ataris


EASY = Style(playouts=20, noise=7.0, urgency=0, reads=False)
NORMAL = Style(playouts=250, noise=0.5, urgency=0.4, reads=True)

FEWEST_PLAYOUTS = 12  # fewer say nothing
SURVEY_SHARE, TRIAL_SHARE = 0.35, 0.85  # of the allowance, at which each stops
FEWEST_FOR_TRIALS = 60  # playouts in the survey; where so many do not fit, trials would be all noise
FINALISTS = 6
MOST_TRIALS = 100  # of one move
TRIAL_DOUBT = 40  # after so many playouts, half of a move's advantage in them is believed
STEPS_PER_MOVE = 2
FAR = 4  # a region that reaches further from any stone may be nobody's yet
CROWDED = 0.4  # the share of points with a stone, at which a game is no longer young
# Degrees of ownership.
DOUBTFUL, LIKELY, CERTAIN = 0.2, 0.45, 0.8
# A chain's worth in a fight.
PER_CHAIN, PER_STONE = 5.0, 2.0


class TerritoryBot:
    """For one move."""

    def __init__(self, options: GoOptions, position: Position, colour: Colour, level: Level) -> None:
        self._options, self._position, self._colour = options, position, colour
        self._style = EASY if level == "easy" else NORMAL
        self._board, self._grid = position.board, position.board.grid
        self._own, self._foe = position.board.sides(colour)
        self._survey = Survey(position.board, colour)
        self._reading = Reading(self._grid)

    def choose(self, playable: Points, random: Random, allowance: Allowance) -> Points:
        """One of the points, or none to pass."""
        self._look_ahead(random, allowance)
        grid, survey = self._grid, self._survey
        dead = survey.dead(LIKELY)
        if self._position.passes:
            judged = fates(self._board, survey)
            dead |= judged.dead & judged.likely
        fights = self._fights(dead)
        to_clear = grid.around(dead & self._foe) if self._must_capture(dead) else 0
        useful = self._open_points(dead) | to_clear | sum(fights)
        at_stake = grid.all & ~survey.held(OWN, CERTAIN) & ~survey.held(FOE, CERTAIN)
        lost = survey.dead(CERTAIN)
        shape = Shape(grid, self._own & ~lost, self._foe & ~lost, self._position.last & ~lost, at_stake)
        urgencies, weight = survey.urgencies(), self._style.urgency * (9 / grid.size) ** 2
        worths = {
            point: shape.worth(point)
            + fights.get(point, 0)
            + weight * urgencies[point.bit_length() - 1]
            + self._style.noise * random.random()
            for point in each(useful & playable)
            if not grid.is_eye(point, self._own, self._foe)
        }
        ranked = sorted(worths, key=worths.__getitem__, reverse=True)
        sound = (point for point in ranked if point in fights or self._is_safe(point))
        if finalists := list(islice(sound, FINALISTS if survey.playouts >= FEWEST_FOR_TRIALS else 1)):
            return self._best_in_trials({point: worths[point] for point in finalists}, random, allowance)
        # Stones with one eye can be taken only by giving some up inside it.
        return min((point for point in ranked if point & to_clear), key=self._chain_size, default=0)

    def _look_ahead(self, random: Random, allowance: Allowance) -> None:
        survey = self._survey
        while survey.playouts < self._style.playouts:
            if allowance.used() >= (SURVEY_SHARE if survey.playouts >= FEWEST_FOR_TRIALS else TRIAL_SHARE):
                break
            allowance.steps += STEPS_PER_MOVE * survey.play_out(random, last=self._position.last)
        if survey.playouts < FEWEST_PLAYOUTS:
            self._survey = Survey(self._board, self._colour)

    def _best_in_trials(self, worths: dict[Points, float], random: Random, allowance: Allowance) -> Points:
        """Playouts after each move show what shape cannot: that a group lives or dies by it."""
        boards = {point: self._board.after(self._colour, point) for point in worths}
        trials = {point: Survey(board, self._colour) for point, board in boards.items() if board}
        rounds = 0
        while len(trials) > 1 and rounds < MOST_TRIALS and allowance.used() < TRIAL_SHARE:
            rounds += 1
            for point, trial in trials.items():
                allowance.steps += STEPS_PER_MOVE * trial.play_out(random, FOE, point)
        trust = rounds / (rounds + TRIAL_DOUBT)
        return max(trials, key=lambda point: worths[point] + trust * trials[point].lead)

    def _open_points(self, dead: Points) -> Points:
        """Where a stone could still change the count."""
        grid, survey, cleared = self._grid, self._survey, self._board.without(dead)
        ours, theirs = cleared.territory(self._colour), cleared.territory(other(self._colour))
        has_passed = self._position.passes > 0
        neutral = cleared.empty & ~ours & ~theirs
        if has_passed and self._options.counting == "japanese":
            # A point between both colours is worth nothing, unless it leads to others.
            dame = grid.around(cleared.black) & grid.around(cleared.white)
            neutral = grid.flood(~dame, neutral)
        roomy = grid.flood(~grid.spread(cleared.occupied, FAR), ours | theirs)
        if not survey.playouts:
            return neutral | roomy | self._unclaimed(theirs)
        hopeless = survey.held(FOE, CERTAIN) & ~grid.around(cleared.stones(self._colour))
        unsettled = ours & ~survey.held(OWN, LIKELY) | theirs & ~survey.held(FOE, LIKELY)
        if has_passed:
            # The opponent thinks that the game is over. Only a group in danger is reason to differ.
            in_danger = cleared.occupied & ~survey.held(OWN, DOUBTFUL) & ~survey.held(FOE, DOUBTFUL)
            unsettled &= roomy | grid.flood(grid.around(in_danger), ours | theirs)
        return neutral & ~hopeless | unsettled | self._unclaimed(theirs)

    def _unclaimed(self, theirs: Points) -> Points:
        """Early on, as against a handicap, most of the board may touch only the opponent. It plays on."""
        points = self._grid.size**2
        crowded = CROWDED / 2 if self._position.passes else CROWDED
        if self._board.occupied.bit_count() > crowded * points:
            return 0
        return sum(region for region in self._grid.parts(theirs) if region.bit_count() > points / 2)

    def _must_capture(self, dead: Points) -> bool:
        """If no marking will follow; or to prove its own claim, where that cannot cost it the game."""
        position = self._position
        if not position.will_mark or self._colour not in position.resumed:
            return not position.will_mark
        cost = self._grid.liberties(dead & self._foe, self._board.occupied).bit_count()
        lead = count(self._options, self._board, dead, position.prisoners).lead(self._colour)
        return self._options.counting == "chinese" or lead > cost

    def _fights(self, dead: Points) -> dict[Points, float]:
        """The moves that save or catch a chain whose fate is open, each with its worth."""
        worths: dict[Points, float] = defaultdict(float)
        for chain in self._board.chains():
            liberties = self._grid.liberties(chain, self._board.occupied)
            vitality = self._survey.vitality(chain)
            if liberties.bit_count() > 3 or (chain & dead and self._is_shut_in(chain, dead)):
                continue
            worth = (PER_CHAIN + PER_STONE * chain.bit_count()) * min(1.0, 1.2 + vitality)
            moves = self._rescues(chain, liberties) if chain & self._own else self._attacks(chain, liberties)
            for point in moves:
                worths[point] += worth
        return dict(worths)

    def _is_shut_in(self, chain: Points, dead: Points) -> bool:
        """Whether a dead chain has no living friend to reach, and no weak neighbour to take."""
        grid, cleared = self._grid, self._board.without(dead)
        friends = (self._own if chain & self._own else self._foe) & ~dead
        if grid.around(grid.flood(chain, cleared.empty)) & friends:
            return self._survey.vitality(chain) < -CERTAIN
        walls = grid.parts(cleared.occupied & ~friends, grid.around(chain))
        return all(self._survey.vitality(wall) > LIKELY for wall in walls)

    def _rescues(self, chain: Points, liberties: Points) -> list[Points]:
        if not self._style.reads:
            return [liberties] if liberties.bit_count() == 1 and self._is_safe(liberties) else []
        if not self._reading.can_catch(self._foe, self._own, chain):
            return []
        return list(self._reading.escapes(self._own, self._foe, chain))

    def _attacks(self, chain: Points, liberties: Points) -> list[Points]:
        if liberties.bit_count() == 1:
            return (
                [liberties]
                if not self._style.reads or self._is_safe(liberties) or self._is_ko(liberties)
                else []
            )
        if not self._style.reads:
            return []
        if liberties.bit_count() == 2 and not any(self._reading.escapes(self._foe, self._own, chain)):
            return []  # it is caught already
        return list(self._reading.traps(self._own, self._foe, chain))

    def _is_ko(self, capture: Points) -> bool:
        return self._chain_size(capture) == 1

    def _is_safe(self, point: Points) -> bool:
        if not (after := self._grid.place(self._own, self._foe, point)):
            return False
        own, foe = after
        if self._style.reads:
            return not self._reading.can_catch(foe, own, point)
        return self._grid.liberties(self._grid.flood(point, own), own | foe).bit_count() > 1

    def _chain_size(self, point: Points) -> int:
        return self._grid.flood(point, self._own | point).bit_count()
