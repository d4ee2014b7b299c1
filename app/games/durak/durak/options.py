"""Durak's house rules, and those that cannot be played together."""

from collections.abc import Iterator
from typing import Literal

from app.engine import Msg
from app.games.durak.durak.presets import PRESETS
from app.games.durak.fool_game import FoolOptions
from app.games.parts.seats import partnerships

TRUMPS_OF_THE_STOCK = ("hidden", "changing", "secret")
TWISTS_OF_THE_STOCK = ("albanian", "armenian", "empty", "magadan", "poker", "recycle")


class DurakOptions(FoolOptions):
    presets = PRESETS

    deck: Literal[20, 24, 36, 52] = 36
    packs: Literal[1, 2] = 1
    hand: Literal[5, 6] = 6
    teams: bool = False
    deal: Literal["stock", "all", "hands-only", "gather"] = "stock"
    trump: Literal[
        "turned", "hidden", "own", "changing", "secret", "none", "clubs", "diamonds", "hearts", "spades"
    ] = "turned"
    spades: Literal["plain", "guarded", "never-trump"] = "plain"
    first: Literal["lowest-trump", "dealer-left", "nine"] = "lowest-trump"
    later: Literal["from-fool", "at-fool", "first-out", "same"] = "from-fool"
    lead: Literal["one", "pair", "rank", "five", "odd", "english", "three"] = "one"
    throw_in: Literal["all", "neighbours", "attacker", "none"] = "all"
    throw_order: Literal["attacker-first", "clockwise", "free"] = "attacker-first"
    throw_ranks: Literal["table", "attack"] = "table"
    after_take: bool = True
    limit: Literal[6, 0] = 6
    first_five: bool = False
    transfer: Literal["no", "yes", "any"] = "no"
    first_transfer: bool = True
    refusal: bool = False
    pass_card: bool = False
    partial: bool = False
    draws: bool = True
    scoring: Literal["fool", "points", "epaulettes"] = "fool"
    twist: Literal[
        "none",
        "albanian",
        "armenian",
        "blind",
        "bluff",
        "boring",
        "chinese",
        "circular",
        "empty",
        "magadan",
        "poker",
        "recycle",
        "royal",
    ] = "none"

    def sides(self, players: int) -> list[list[int]]:
        return partnerships(players) if self.teams else super().sides(players)

    def irrelevant(self, players: int) -> set[str]:
        names = set()
        if self.deals == 1:
            names.add("later")
        if self.deal in ("all", "gather"):
            names.add("hand")
        if self.transfer == "no":
            names |= {"first_transfer", "refusal"}
        # Where it would be refused it stays in sight, or nobody could turn it off.
        if (self.transfer == "no" or self.trump == "none") and not self._hiding_rule():
            names.add("pass_card")
        if self.throw_in == "none":
            names |= {"throw_order", "throw_ranks", "after_take"}
        if self.throw_in == "none" and self.transfer == "no":
            names |= {"limit", "first_five"}  # no lead is longer than five
        if self.throw_in == "attacker" or players == 2:
            names.add("throw_order")
        if self.twist == "chinese":
            names.add("partial")
        return names

    def objection(self, players: int) -> Msg | None:
        return next(self._clashes(), None) or next(self._misfits(players), None)

    def _clashes(self) -> Iterator[Msg]:
        """Rules that do not go together at any table."""
        if self.deal != "stock":
            if self.packs == 2:
                yield Msg("clash.two-packs")
            if self.trump in TRUMPS_OF_THE_STOCK:
                yield Msg("clash.trump-needs-stock", rule=Msg(f"option.trump.{self.trump}"))
            if self.spades == "never-trump":
                yield Msg("clash.spades-need-stock")
            if self.twist in TWISTS_OF_THE_STOCK:
                yield Msg("clash.twist-needs-stock", rule=Msg(f"option.twist.{self.twist}"))
        if self.deal == "gather" and self.trump != "turned":
            yield Msg("clash.ring-needs-trump")
        if self.deal == "gather" and self.twist != "none":
            yield Msg("clash.ring-and-twist")
        if self.spades == "never-trump" and self.trump != "turned":
            yield Msg("clash.spades-need-trump")
        if self.twist == "boring" and self.lead not in ("one", "pair", "rank"):
            yield Msg("clash.boring-lead")
        if self.twist == "blind" and self.lead != "one":
            yield Msg("clash.blind-lead")
        if self.pass_card and (rule := self._hiding_rule()):
            yield Msg("clash.pass-card", rule=rule)

    def _hiding_rule(self) -> Msg | None:
        """The rule, if any, that hides a player's own cards or the trump."""
        if self.twist in ("blind", "magadan"):
            return Msg(f"option.twist.{self.twist}")
        return Msg(f"option.trump.{self.trump}") if self.trump in ("hidden", "secret") else None

    def _misfits(self, players: int) -> Iterator[Msg]:
        """Rules that do not suit so many players."""
        cards, dealt = self.deck * self.packs, players * self.hand
        if self.teams and players not in (4, 6):
            yield Msg("clash.teams")
        if self.deal in ("stock", "hands-only") and dealt > cards:
            yield Msg("clash.too-few-cards", players=players, needed=dealt, count=cards)
        if self.trump == "secret" and cards - dealt < 2:
            yield Msg("clash.no-secret-card")
