"""Durak on real cards."""

from collections.abc import Sequence

from app.engine import Msg, Options
from app.engine.pad import Entry, Field, Form, Pad
from app.games.durak.durak.rules import PlainDurak

ENDLESS = 10**6  # deals


class DurakPad(Pad[PlainDurak]):
    """One deal needs no pad, so a match of one goes on until the players finish it."""

    house_rules = ("deals", "teams")

    def __init__(
        self, rules: type[PlainDurak], options: Options, players: int, totals: Sequence[int]
    ) -> None:
        self._is_endless = options.listed()["deals"] == 1
        super().__init__(
            rules, options.model_copy(update={"deals": ENDLESS} if self._is_endless else {}), players, totals
        )
        self.game.gone_out = []

    @classmethod
    def suits(cls, options: Options) -> bool:
        return bool(options.listed()["scoring"] == "fool")

    def goal(self) -> Msg | None:
        return None if self._is_endless else super().goal()

    def deal_forms(self) -> Sequence[Form]:
        """Even where the rules have no draws, a deal that goes round in circles ends in one."""
        return [Form("played", [Field("fool", "seat")]), Form("drawn")]

    def write(self, entry: Entry) -> None:
        self.game.end_with_fool(entry.get("fool"))
