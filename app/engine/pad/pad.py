"""A pad drives the game's own class with no cards in it, so one piece of code scores every deal."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from functools import cache
from typing import Any, ClassVar, Generic, TypeVar

from app.core.messages import Msg, Refused
from app.engine.cards.game import AnyCardGame
from app.engine.options import Options
from app.engine.pad.forms import Entry, Field, Form
from app.engine.verdict import Verdict

GameT = TypeVar("GameT", bound=AnyCardGame)

# Every pad can put the dealer right, end the match as it stands, or stop it with no winner.
COMMON_FORMS = Form("dealer", [Field("dealer", "seat")]), Form("finish"), Form("stop"), Form("online")


class Pad(ABC, Generic[GameT]):
    """One match. After a refusal it may be half changed, so start again from the entries."""

    house_rules: ClassVar[Sequence[str]] = ()  # the options that bear on scoring

    def __init__(self, rules: type[GameT], options: Options, players: int, totals: Sequence[int]) -> None:
        self.game: GameT = _without_cards(rules.variant(options))(options, players, list, 0, totals)
        self.sides = options.sides(players)
        self.is_stopped = False

    @classmethod
    def suits(cls, options: Options) -> bool:
        """Under rules that it does not suit, the players get a pad that takes plain numbers."""
        return True

    @abstractmethod
    def deal_forms(self) -> Sequence[Form]:
        """The ways in which a deal can end, the usual one first."""

    @abstractmethod
    def write(self, entry: Entry) -> None:
        """Score an entry of one of the `deal_forms`, or raise `Refused` if it cannot have happened."""

    def goal(self) -> Msg | None:
        return self.game.goal()

    def reminders(self) -> Sequence[Msg]:
        """What the next deal inherits."""
        return ()

    def forms(self) -> Sequence[Form]:
        return [*self.deal_forms(), *COMMON_FORMS]

    def read(self, entry: Entry) -> dict[str, Any]:
        """The entry with every field filled in, or `Refused` with the reason."""
        forms = self.forms()
        if form := next((form for form in forms if form.kind == entry.get("kind", forms[0].kind)), None):
            return form.read(entry, self.game.players, len(self.sides))
        raise Refused(Msg("pad.unknown-kind", choices=[form.kind for form in forms]))

    def enter(self, entry: Entry) -> None:
        """For an entry that has been `read`."""
        game = self.game
        if game.over:
            raise Refused(Msg("pad.over"))
        match entry["kind"]:
            case "dealer":
                game.dealer = entry["dealer"]
            case "finish":
                self._finish()
            case "stop" | "online" as kind:
                self.is_stopped = True
                game.finish((), Verdict(Msg(f"pad.why.{kind}"), Msg("pad.unfinished")))
            case _:
                self.write(entry)

    def _finish(self) -> None:
        game = self.game
        if not game.sheet:
            raise Refused(Msg("pad.nothing-written"))
        best = min(game.totals) if game.lowest_wins else max(game.totals)
        game.finish(
            (seat for seat in game.seats if game.totals[seat] == best), Verdict(Msg("pad.why.finish"))
        )


@cache
def _without_cards(rules: type[AnyCardGame]) -> Any:
    def begin_deal(game: AnyCardGame, dealer: int) -> None:
        game.deals, game.dealer = game.deals + 1, dealer

    return type(rules.__name__, (rules,), {"begin_deal": begin_deal, "marks": lambda _: ()})
