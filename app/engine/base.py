"""What every kind of `Game` has in common: seats, the sheet, the result and the record."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import ClassVar, Generic

from app.core.messages import Msg
from app.engine.game import Json, Moment
from app.engine.options import OptionsT
from app.engine.outcome import Outcome, rank_seats
from app.engine.records.record import FORMAT
from app.engine.sheet import Row


class BaseGame(ABC, Generic[OptionsT]):
    id: ClassVar[str]
    surface: ClassVar[str]  # the folder of static/js/surfaces/ that draws this kind of game
    lowest_wins: bool = False  # a match may set its own, where an option decides it
    unit: str = "points"  # what its scores count, named by the texts under `unit.<unit>`; likewise
    can_be_drawn: ClassVar[bool] = False
    has_colours: ClassVar[bool] = False  # the dealer stands for a colour, which a rematch changes

    def __init__(self, options: OptionsT, players: int, dealer: int, totals: Sequence[int]) -> None:
        self.options = options
        self.players = players
        self.seats = range(players)
        self.dealer = dealer
        self.totals = list(totals)
        self.sheet: list[Json] = []
        self.deals = 0
        self.over = False
        self.winners: list[int] = []
        self.verdict: Json | None = None
        self.moment: Moment | None = None
        self.negotiation: int | None = None
        self.epoch = 0  # rises when a deal or a moment ends: a move meant for an earlier one is stale
        self.too_late: Msg | None = None  # the refusal for a stale move, if `cut_off` gave one

    def is_out(self, seat: int) -> bool:
        """Whether the seat has no more moves in this deal, from public facts alone. Keep it cheap."""
        return False

    def goal(self) -> Msg:
        """What the match is played for, or how far it has come. It is asked before each deal."""
        return Msg("goal.aim")

    def stop_rule(self) -> Msg | None:
        """The limit that stops a deal or a match which does not end by itself."""
        return None

    def cut_off(self, reason: Msg | None) -> None:
        """Make moves that were sent before now stale, since they would now mean something else."""
        self.moment, self.too_late = None, reason
        self.epoch += 1

    def outcome(self) -> Outcome | None:
        if not self.over:
            return None
        sides = self.options.sides(self.players)
        return Outcome(rank_seats(sides, self.totals, self.winners, lowest_wins=self.lowest_wins), "played")

    def notation(
        self, *, dealer: int, totals: Sequence[int] | None, moves: Sequence[tuple[int, str]]
    ) -> Json:
        return {
            "format": FORMAT,
            "game": self.id,
            "players": self.players,
            "options": self.options.listed(),
            "dealer": dealer,
            **({"totals": list(totals)} if totals else {}),
            **self._dealing(),
            "moves": [list(move) for move in moves],
        }

    @abstractmethod
    def _dealing(self) -> Json:
        """The record's fields about decks and deals."""

    def _add_row(self, row: Row) -> Json:
        self.totals = [total + score for total, score in zip(self.totals, row.scores, strict=True)]
        self.sheet.append(row.written(deal=self.deals, dealer=self.dealer, totals=self.totals))
        return self.sheet[-1]

    def _score_layout(self) -> Json:
        return {
            "sides": self.options.sides(self.players),
            "lowest_wins": self.lowest_wins,
            "unit": self.unit,
            "limit": self.stop_rule(),
        }

    def _score_view(self) -> Json:
        return {
            "deal": self.deals,
            "dealer": self.dealer,
            "sheet": list(self.sheet),
            "totals": list(self.totals),
            "over": self.over,
            "winners": self.winners,
            "verdict": self.verdict,
        }

    def _empty_score_view(self, totals: Sequence[int] | None) -> Json:
        return {
            "deal": 0,
            "dealer": self.dealer,
            "sheet": [],
            "totals": list(totals or [0] * self.players),
            "over": False,
            "winners": [],
            "verdict": None,
        }
