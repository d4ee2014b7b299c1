"""Deberts on real cards: what the pad asks about a deal, and how it hands that to the game."""

from collections.abc import Iterator, Sequence

from app.engine import Msg, Refused
from app.engine.pad import Entry, Field, Form, Pad
from app.games.tricks.deberts import pad_checks
from app.games.tricks.deberts.base import ALL_POINTS, DebertsBase
from app.games.tricks.deberts.cards import LAST_TRICK
from app.games.tricks.deberts.fifty import FiftyGame
from app.games.tricks.deberts.melds import FIFTY, TERZ, Run
from app.games.tricks.deberts.rules import Deberts
from app.games.tricks.deberts.short import ShortGame
from app.games.tricks.deberts.sides import Side

HIGHEST_STAKE = 4096

BID = Field("maker", "seat"), Field("trump", "suit")
WHO = Field("who", "seat")


class DebertsPad(Pad[DebertsBase]):
    house_rules = (
        *("mode", "target", "deals", "partners", "deck", "next_dealer", "claim", "both_out", "short_bait"),
        *("meld_trick", "shared_melds", "seven_wins", "four_sevens", "bait_split", "hanging"),
        *("bait_penalty", "bait_charged", "no_trick_penalty", "no_trick_charged"),
    )

    def deal_forms(self) -> Sequence[Form]:
        game, options = self.game, self.game.options
        is_whole_deck = game.players == 4
        points = Field("points", "numbers", high=ALL_POINTS, total=ALL_POINTS if is_whole_deck else None)
        stake = [Field("stake", "number", 1, HIGHEST_STAKE, default=1)] if isinstance(game, ShortGame) else []
        melds, rare = self._meld_fields(), Field("empty_trick", "counts", rare=True)
        played = [*BID, *melds, points, *stake, *self._last_trick_fields(), rare]
        forms = [
            Form("played", played, Msg("pad.note.whole-deck" if is_whole_deck else "pad.note.part-deck"))
        ]
        if not (options.obliged or options.forced_suit):
            forms.append(Form("passed"))
        if isinstance(game, Deberts) and options.claim != "off":
            so_far = Field("points", "numbers", high=ALL_POINTS - LAST_TRICK)
            forms.append(Form("claim", [WHO, *BID, *melds, so_far, rare], Msg("pad.note.claim")))
        if stake and options.dave != "off":
            forms.append(Form("resigned", [WHO, *BID, *stake], Msg("pad.note.resigned")))
        if isinstance(game, FiftyGame):
            forms.append(Form("bought-off", [WHO, *BID], Msg("pad.note.bought-off")))
        if options.four_sevens and not stake and options.deck == 32:
            forms.append(Form("four-sevens", [WHO]))
        if options.seven_wins and options.deck == 32:
            forms.append(Form("seven", [WHO]))
        return forms

    def _meld_fields(self) -> list[Field]:
        most = 3 * len(self.sides[0])
        return [
            Field("terz", "counts", high=most),
            Field("fifty", "counts", high=most),
            Field("bella", "counts"),
        ]

    def _last_trick_fields(self) -> Iterator[Field]:
        """They come out of the fold once two sides are within a deal of the target."""
        game = self.game
        runner_up = sorted(game.totals[side[0]] for side in self.sides)[-2]
        reach = 2 if isinstance(game, ShortGame) else ALL_POINTS
        rare = not self._last_trick_decides or runner_up + reach < game.options.target
        yield Field("last_trick", "side", optional=True, rare=rare)
        if len(self.sides) > 2:
            yield Field("later_trick", "side", optional=True, rare=True)

    @property
    def _last_trick_decides(self) -> bool:
        options = self.game.options
        return options.both_out == "last-trick" and "both_out" not in options.irrelevant(self.game.players)

    def reminders(self) -> Sequence[Msg]:
        hanging = self.game.account.hanging
        return [Msg("hanging", lots=list(hanging))] if hanging else []

    def write(self, entry: Entry) -> None:
        game, kind = self.game, entry["kind"]
        self._lay_out(entry)
        if kind == "played":
            pad_checks.check_deal(game, is_whole=True)
            game.played_out()
            self._check_decided(entry)
        elif kind == "passed":
            game.next_deal(game.left_of(game.dealer))
        elif kind == "four-sevens":
            game.write_four_sevens(entry["who"])
        elif kind == "seven":
            game.win_by_seven(entry["who"])
        elif isinstance(game, ShortGame):
            game.resigned_to(entry["who"])
        elif isinstance(game, FiftyGame):
            game.on_accept(entry["who"])
        elif isinstance(game, Deberts):
            pad_checks.check_deal(game, is_whole=False)
            pad_checks.check_claim(game, entry["who"])
            game.on_claim(entry["who"])

    def _lay_out(self, entry: Entry) -> None:
        """Put the game in the state that playing the deal would have left it in."""
        game = self.game
        game.sides = [Side(seats, game.options.meld_trick) for seats in self.sides]
        if "maker" in entry:
            game.maker, game.ranking = entry["maker"], game.ranking_with(entry["trump"])
        if isinstance(game, ShortGame):
            game.stake = entry.get("stake", 1)
        for number, points in enumerate(entry.get("points", ())):
            side = game.sides[number]
            side.last_trick = entry.get("last_trick") == number
            side.card_points = points - LAST_TRICK * side.last_trick
            side.tricks = int(points > 0 or entry["empty_trick"][number])
            side.runs = [Run(FIFTY, ())] * entry["fifty"][number] + [Run(TERZ, ())] * entry["terz"][number]
            side.bella = bool(entry["bella"][number])
        order = [*range(len(self.sides)), entry.get("later_trick"), entry.get("last_trick")]
        game.takers = [self.sides[n][0] for n in order if n is not None and game.sides[n].tricks]

    def _check_decided(self, entry: Entry) -> None:
        game = self.game
        out = [
            n
            for n, side in enumerate(game.sides)
            if side.tricks and game.total_of(side) >= game.options.target
        ]
        if len(out) > 1 and self._last_trick_decides and entry["last_trick"] not in out:
            if entry["last_trick"] is None:
                raise Refused(Msg("pad.ask-last-trick", target=game.options.target))
            if entry.get("later_trick") not in out:
                raise Refused(Msg("pad.ask-later-trick", target=game.options.target))
