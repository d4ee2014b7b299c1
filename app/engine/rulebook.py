"""Starts a match, from house rules or from a record."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import TypeAlias

from app.core.messages import Msg, Refused
from app.engine.boards.game import AnyBoardGame, BoardGame
from app.engine.cards.game import AnyCardGame, CardGame
from app.engine.options import Options
from app.engine.records.record import BadField, Record
from app.engine.shuffles import Scripted, Shuffler, stacked

AnyGame: TypeAlias = AnyCardGame | AnyBoardGame


@dataclass(frozen=True, kw_only=True)
class Rulebook:
    rules: type[AnyGame]
    options: type[Options]

    @property
    def id(self) -> str:
        return self.rules.id

    @property
    def has_cards(self) -> bool:
        return issubclass(self.rules, CardGame)

    def resolve(self, players: int, given: Mapping[str, object]) -> Options:
        """The full house rules for this table, or `Refused` with the reason."""
        options = self.options.resolve(given)
        options.check(players)
        return options

    def is_real_time(self, options: Options) -> bool:
        return self.rules.variant(options).is_real_time(options)

    def start(
        self,
        players: int,
        given: Mapping[str, object],
        shuffler: Shuffler,
        *,
        dealer: int = 0,
        totals: Sequence[int] | None = None,
        deal_limit: int | None = None,
        fixed_dealers: bool = False,
    ) -> AnyGame:
        options = self.resolve(players, given)
        if not 0 <= dealer < players:
            raise Refused(Msg("record.bad-dealer", last=players - 1))
        totals = [0] * players if totals is None else totals
        options.check_totals(players, totals)
        if issubclass(self.rules, BoardGame):
            return self.rules.variant(options)(options, dealer, totals)
        game = self.rules.variant(options)(options, players, shuffler, dealer, totals, deal_limit)
        game.fixed_dealers = fixed_dealers
        return game

    def start_like(self, record: Record, shuffler: Shuffler) -> AnyGame:
        """A match that begins as the record's did, whatever its decks."""
        return self.start(
            record.players,
            self.options.as_meant(record.options),
            shuffler,
            dealer=record.dealer,
            totals=record.totals,
            deal_limit=record.deal_limit,
            fixed_dealers=record.fixed_dealers,
        )

    def stacks(self, record: Record) -> list[list[str]]:
        if issubclass(self.rules, CardGame):
            return [self.rules.tidy_deck(deck) for deck in record.decks]
        if any(deck.strip() for deck in record.decks):
            raise BadField(Msg("record.no-decks"), ("decks",))
        return []

    def set_up(self, record: Record) -> AnyGame:
        """The record's match before its first move."""
        stacks = self.stacks(record)
        game = self.start_like(record, Scripted(stacks))
        if isinstance(game, CardGame):
            for number, named in enumerate(stacks):
                stacked(named, game.pack(), number)  # reports a bad deck even if the moves never reach it
        return game


def with_cards(game: AnyGame) -> AnyCardGame:
    """For what makes sense only where something is shuffled."""
    if not isinstance(game, CardGame):
        raise Refused(Msg("record.no-decks"))
    return game
