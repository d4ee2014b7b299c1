"""The openings, each of which takes away some of the first player's advantage."""

from collections.abc import Iterator, Sequence
from typing import Literal

from app.engine import Msg
from app.engine.boards import BLACK, WHITE, Colour, Point, Scene
from app.games.boards.renju.grid import Bit, Bits, each
from app.games.boards.renju.options import RenjuOptions
from app.games.boards.renju.rules import Renju

OFFERS = 10


class Centre(Renju):
    squares = (1, 5, 5)

    @classmethod
    def variant(cls, options: RenjuOptions) -> type[Renju]:
        if options.position:
            return Renju
        return {"centre": Centre, "free": Renju, "swap2": Swap2, "taraguchi": Taraguchi}[options.opening]


class Swap2(Renju):
    """One seat lays out stones of both colours, and the other chooses a colour."""

    def set_up(self) -> None:
        super().set_up()
        self.opener: Colour | None = BLACK  # whose seat acts, until the colours are chosen
        self.choice_at = 3  # stones

    @property
    def is_choosing(self) -> bool:
        return self.opener is not None and self.position.stone_count == self.choice_at

    def may_change_hands(self) -> bool:
        return self.opener is not None

    def waiting(self) -> Sequence[int]:
        return (self.seat_of(self.opener or self.to_move),)

    def moves(self, seat: int) -> Iterator[str]:
        if not self.is_choosing:
            yield from super().moves(seat)
            return
        yield from ("choose black", "choose white")
        if self.choice_at == 3:
            yield "more"

    def on_place(self, seat: int, name: Point) -> None:
        super().on_place(seat, name)
        if self.is_choosing:
            self.opener = self.colour_of(1 - seat)

    def on_more(self, seat: int) -> None:
        self.choice_at = 5
        self.say(Msg("move.more"), seat)

    def on_choose(self, seat: int, word: str) -> None:
        if self.colour_of(seat) != (BLACK if word == "black" else WHITE):
            self.swap_colours()
        self.opener = None
        self.say(Msg(f"move.choose.{word}"), seat)

    def prompt(self, seat: int) -> Msg:
        if self.is_choosing:
            return Msg("prompt.choose-or-more" if self.choice_at == 3 else "prompt.choose")
        if self.opener:
            return Msg(f"prompt.lay-out.{self.position.stone_count + 1}")
        return super().prompt(seat)

    def objection(self, seat: int, verb: str, args: Sequence[str]) -> Msg | None:
        return Msg("refusal.choose-first") if self.is_choosing else super().objection(seat, verb, args)


class Taraguchi(Renju):
    """Taraguchi-10: the colours may be swapped after each of five stones, unless Black offers ten fifths."""

    squares = (1, 3, 5, 7, 9)

    def set_up(self) -> None:
        super().set_up()
        self.due: Literal["stone", "swap", "suggest", "pick"] = "stone"
        self.offered: Bits = 0
        self.alike: dict[Bit, Bit] = {}  # the offer whose position each point would repeat

    def may_change_hands(self) -> bool:
        return self.due == "swap" or (self.due == "stone" and self.position.stone_count < len(self.squares))

    def waiting(self) -> Sequence[int]:
        return (self.seat_of(WHITE if self.due == "pick" else self.to_move),)

    def moves(self, seat: int) -> Iterator[str]:
        match self.due:
            case "stone":
                yield from super().moves(seat)
            case "swap":
                yield from ("swap", "keep", "ten") if self.position.stone_count == 4 else ("swap", "keep")
            case "suggest":
                points = self.position.empty & ~sum(self.alike)
                yield from (f"suggest {name}" for name in self.grid.names(points))
            case "pick":
                yield from (f"pick {name}" for name in self.grid.names(self.offered))

    def on_place(self, seat: int, name: Point) -> None:
        super().on_place(seat, name)
        if self.position.stone_count <= len(self.squares):
            self.due = "swap"

    def on_swap(self, seat: int) -> None:
        self.swap_colours()
        self.due = "stone"
        self.say(Msg("move.swap"), seat)

    def on_keep(self, seat: int) -> None:
        self.due = "stone"
        self.say(Msg("move.keep"), seat)

    def on_ten(self, seat: int) -> None:
        self.due = "suggest"
        self.say(Msg("move.ten"), seat)

    def on_suggest(self, seat: int, name: Point) -> None:
        offer = self.grid.bit[name]
        self.offered |= offer
        self.alike |= dict.fromkeys(each(self.position.twins(BLACK, offer)), offer)
        if self.offered.bit_count() == OFFERS:
            self.due = "pick"

    def on_pick(self, seat: int, name: Point) -> None:
        self.offered, self.alike, self.due = 0, {}, "stone"
        super().on_place(seat, name)

    def scene(self) -> Scene:
        scene = super().scene()
        return scene._replace(signs={**scene.signs, "offered": self.grid.names(self.offered)})

    def prompt(self, seat: int) -> Msg:
        match self.due:
            case "stone":
                return super().prompt(seat)
            case "swap" if self.position.stone_count == 4:
                return Msg("prompt.swap-or-ten")
            case "swap" if self.position.stone_count == 5:
                return Msg("prompt.last-swap")
            case "swap":
                return Msg(f"prompt.swap.{self.to_move}")
            case "suggest":
                return Msg("prompt.suggest", count=OFFERS - self.offered.bit_count())
            case "pick":
                return Msg("prompt.pick")

    def objection(self, seat: int, verb: str, args: Sequence[str]) -> Msg | None:
        if self.due == "stone":
            return super().objection(seat, verb, args)
        if verb != self.due:
            return Msg(f"refusal.first.{self.due}")
        if verb == "pick":
            return Msg("refusal.first.pick")
        point = self.grid.bit[args[0]]
        if point & self.offered:
            return Msg("refusal.offered")
        if point in self.alike:
            return Msg("refusal.alike", point=self.grid.name[self.alike[point]].upper())
        return Msg("refusal.occupied")
