"""Go: play, and then the marking of dead stones."""

from collections.abc import Iterable, Iterator, Sequence
from typing import ClassVar

from app.engine import Fact, Msg
from app.engine.boards import BLACK, WHITE, BoardGame, Colour, Geometry, Label, Point, Scene, Verb, other
from app.games.boards.go.board import Board
from app.games.boards.go.counting import Count, count, plain
from app.games.boards.go.grid import Points, each, grid_of
from app.games.boards.go.ko import SimpleKo, Superko
from app.games.boards.go.options import GoOptions

COLOURS = (BLACK, WHITE)


class Position(Fact, frozen=True):
    board: Board
    prisoners: dict[Colour, int]  # taken by each colour
    last: Points  # the stone just placed
    passes: int  # in a row
    resumed: frozenset[Colour]
    will_mark: bool  # otherwise two passes end the game with every stone alive


class Marking(Fact, frozen=True):
    dead: Points


class Go(BoardGame[GoOptions]):
    id = "go"
    verbs: ClassVar = {
        "place": Verb(("point",)),
        "pass": Verb(),
        "mark": Verb(("point",), numbered=False, at_once=True),
        "agree": Verb(numbered=False),
        "resume": Verb(numbered=False, confirm=True),
    }

    @classmethod
    def geometry(cls, options: GoOptions) -> Geometry:
        return grid_of(options.size).geometry

    def set_up(self) -> None:
        self.board = self.options.first_board()
        self.to_move = self.options.setup().to_move
        rule = Superko if self.options.counting == "chinese" else SimpleKo
        self.ko = rule(self.board, self.to_move)
        self.banned: Points = 0  # by the ko rule, for the colour to move
        self.prisoners = dict.fromkeys(COLOURS, 0)
        self.last: Points = 0
        self.passes = 0
        self.dead: Points = 0
        self.agreed: set[Colour] = set()
        self.resumed: set[Colour] = set()
        self.will_mark = True
        self.is_counted = False

    @property
    def is_marking(self) -> bool:
        return self.negotiation is not None

    def count(self) -> Count:
        return count(self.options, self.board, self.dead, self.prisoners)

    # Who may do what.

    def waiting(self) -> Sequence[int]:
        if self.is_marking:
            return [seat for seat in self.seats if self.colour_of(seat) not in self.agreed]
        return super().waiting()

    def movers(self) -> Sequence[int]:
        return self.seats if self.is_marking else self.waiting()

    def moves(self, seat: int) -> Iterator[str]:
        grid, colour = self.board.grid, self.colour_of(seat)
        if self.is_marking:
            yield from [f"mark {point}" for point in grid.names(self.board.occupied)]
            if colour not in self.agreed:
                yield "agree"
            if colour not in self.resumed:
                yield "resume"
        else:
            yield from [f"place {point}" for point in grid.names(self._playable())]
            yield "pass"

    def _playable(self) -> Points:
        empty = self.board.empty
        enclosed = empty & ~self.board.grid.around(empty)
        suicides = sum(point for point in each(enclosed) if not self.board.after(self.to_move, point))
        return empty & ~suicides & ~self.banned

    def objection(self, seat: int, verb: str, args: Sequence[str]) -> Msg | None:
        if self.is_marking:
            return Msg(f"refusal.marking.{verb}")
        if verb != "place":
            return Msg("refusal.not-marking")
        point = self.board.grid.bit[args[0]]
        if point & self.board.occupied:
            return Msg("refusal.occupied")
        if point & self.banned:
            return Msg(f"refusal.ko.{self.options.counting}")
        return Msg("refusal.suicide")

    # Play.

    def on_place(self, seat: int, point: Point) -> None:
        colour, before = self.to_move, self.board
        self.last, self.passes = before.grid.bit[point], 0
        after = before.after(colour, self.last)
        assert after
        self.board = after
        self.pass_turn()
        self.ko.note_stone(after, self.to_move)
        self.banned = self.ko.banned(self.to_move)
        if taken := (before.occupied & ~after.occupied).bit_count():
            self.prisoners[colour] += taken
            self.say(Msg("captures", count=taken), seat)
        if taken and self.options.goal == "capture":
            self.finish(colour, Msg("why.capture"))
        elif self.ko.is_drawn:
            self.finish(None, Msg("why.repetition"))

    def on_pass(self, seat: int) -> None:
        self.say(Msg("passes"), seat)
        self.last = 0
        self.passes += 1
        self.pass_turn()
        self.ko.note_pass()
        self.banned = self.ko.banned(self.to_move)
        if self.passes < 2:
            return
        if self.options.goal == "capture":
            self.finish(None, Msg("why.no-capture"))
        elif self.will_mark:
            self.begin_negotiation()
        else:
            self._finish_by_count()

    # Marking.

    def on_mark(self, seat: int, point: Point) -> None:
        self.dead ^= self.board.chain(self.board.grid.bit[point])
        self.agreed.clear()
        self.cut_off(Msg("refusal.marks-changed"))

    def on_agree(self, seat: int) -> None:
        self.agreed.add(self.colour_of(seat))
        if len(self.agreed) == len(COLOURS):
            self._finish_by_count()

    def on_resume(self, seat: int) -> None:
        self.end_negotiation()
        self.resumed.add(self.colour_of(seat))
        self.say(Msg("resumes"), seat)
        self._play_on(will_mark=len(self.resumed) < len(COLOURS))

    def on_time(self) -> None:
        self._play_on(will_mark=False)

    def _play_on(self, *, will_mark: bool) -> None:
        """After two passes the turn is already back with whoever passed first."""
        self.dead, self.passes, self.will_mark = 0, 0, will_mark
        self.agreed.clear()
        if not will_mark:
            self.say(Msg("no-more-marking"))

    def _finish_by_count(self) -> None:
        self.is_counted = True
        result = self.count()
        if winner := result.winner:
            totals = {"more": result.total(winner), "less": result.total(other(winner))}
            why = Msg(f"why.count.{winner}", points=result.lead(winner), **totals)
        else:
            why = Msg("why.equal", points=result.total(BLACK))
        self.finish(winner, why, count={colour: result.items(colour) for colour in COLOURS})

    # What players and bots are told.

    def goal(self) -> Msg:
        return Msg("goal.capture" if self.options.goal == "capture" else "goal.aim")

    def caption(self, seat: int, verb: str, args: Sequence[str]) -> Msg:
        if verb == "mark" and self.board.grid.bit[args[0]] & self.dead:
            return Msg("move.unmark", point=args[0].upper())
        return super().caption(seat, verb, args)

    def prompt(self, seat: int) -> Msg:
        if self.is_marking:
            if self.colour_of(seat) in self.agreed:
                return Msg("prompt.agreed")
            return Msg("prompt.check" if self.agreed else "prompt.mark")
        if self.options.goal == "capture":
            return Msg("prompt.capture-passed" if self.passes else "prompt.capture")
        if not self.will_mark:
            return Msg("prompt.last-pass" if self.passes else "prompt.play-out")
        return Msg("prompt.passed" if self.passes else "prompt.place")

    def scene(self) -> Scene:
        names = self.board.grid.names
        pieces = {point: colour for colour in COLOURS for point in names(self.board.stones(colour))}
        if self.is_marking or self.is_counted:
            result = self.count()
            signs = {"dead": self.dead, "black": result.territory[BLACK], "white": result.territory[WHITE]}
            labels = list(self._count_labels(result))
        else:
            signs = {"last": self.last, "ko": 0 if self.over else self.banned}
            labels = list(self._play_labels())
        return Scene(pieces, {name: names(points) for name, points in signs.items()}, labels=labels)

    def _play_labels(self) -> Iterator[Label]:
        if self.options.goal == "territory":
            for colour in COLOURS:
                yield Label(Msg("label.prisoners", count=self.prisoners[colour]), colour)
            if self.options.komi:
                yield Label(Msg("label.komi", points=plain(self.options.komi)), WHITE)

    def _count_labels(self, result: Count) -> Iterator[Label]:
        for colour in COLOURS:
            yield Label(result.line(colour), colour)
            if self.is_marking and colour in self.agreed:
                yield Label(Msg("label.agreed"), colour)
        if self.is_marking:
            leader = result.winner
            yield Label(
                Msg(f"label.leads.{leader}", points=result.lead(leader)) if leader else Msg("label.level")
            )

    def facts(self) -> Iterable[Fact]:
        resumed = frozenset(self.resumed)
        yield Position(self.board, dict(self.prisoners), self.last, self.passes, resumed, self.will_mark)
        if self.is_marking:
            yield Marking(self.dead)
