"""A match of mahjong: what both ways of scoring share, beside the play of a hand."""

from abc import abstractmethod
from collections.abc import Iterator, Sequence

from app.engine import Disclosure, Fact, Mark, Mentions, Move, Msg, Verdict, only
from app.engine.json_types import Json
from app.engine.outcome import Outcome
from app.games.tiles.mahjong import progress, refusals
from app.games.tiles.mahjong.facts import Round
from app.games.tiles.mahjong.ledger import Ledger
from app.games.tiles.mahjong.play import Play
from app.games.tiles.mahjong.player import Player
from app.games.tiles.mahjong.tiles import Tile, without


class Mahjong(Play):
    id = "mahjong"
    surface = "tiles"
    unit = "points"
    starting_total = 0

    @abstractmethod
    def waits(self, hand: tuple[Tile, ...]) -> tuple[Tile, ...]: ...

    def warnings(self, player: Player, hand: tuple[Tile, ...], discard: Tile | None) -> Json:
        """What stands between a ready hand and a win, as values for a message."""
        return {}

    def lay_out(self) -> None:
        super().lay_out()
        self.totals = self._to_start_from(self.totals)
        self.first_dealer = self.dealer
        self.round = Round()

    def empty_view(self, totals: Sequence[int] | None) -> Json:
        return super().empty_view(self._to_start_from(totals))

    def _to_start_from(self, totals: Sequence[int] | None) -> list[int]:
        return list(totals) if totals and any(totals) else [self.starting_total] * self.players

    def facts(self) -> Iterator[Fact]:
        yield from super().facts()
        yield self.round

    # The end of a hand, and of the match.

    def open_ledger(self) -> Ledger:
        return Ledger(self._round_name())

    def stop(self, why: Msg | None = None) -> None:
        leader = progress.standings(self.totals, self.first_dealer)[0]
        if why is None and self.totals.count(self.totals[leader]) > 1:
            why = Msg("why.nearer")
        self.finish([leader], Verdict(why) if why else None)

    def outcome(self) -> Outcome | None:
        if not self.over:
            return None
        order = progress.standings(self.totals, self.first_dealer)
        places = [seat for seat in order if seat not in self.winners]
        ranks = (0 if seat in self.winners else len(self.winners) + places.index(seat) for seat in self.seats)
        return Outcome(tuple(ranks), "played")

    # What players read.

    def goal(self) -> Msg:
        hands = progress.HANDS[self.options.length]
        if hands == 1:
            return Msg("goal.hand")
        if self.round.passes >= hands:
            return Msg("goal.extra", count=progress.TARGET)
        return Msg("goal.hand-of", number=self.round.passes + 1, last=hands)

    def _round_name(self) -> Msg:
        return Msg(f"round.{self.round.passes // self.players}", number=self.round.number)

    def marks(self) -> Iterator[Mark]:
        name, now = self._round_name(), self.round
        yield Mark(Msg("standing", round=name, counters=now.counters, sticks=now.sticks))
        yield from super().marks()
        for player in self.at:
            # The tile just drawn is left out. A hand that has just called waits for nothing yet.
            if len(player.hand) % 3 == 1 and (ready := self._readiness(player, player.hand.cards)):
                yield Mark(ready, player.seat, seen_by=only(player.seat))

    def captions(self, seat: int) -> dict[str, Msg]:
        """What each discard would leave the hand waiting for."""
        player = self.at[seat]
        if self.offer:
            return {}
        held = player.tiles
        left = {tile: self._readiness(player, without(held, [tile]), tile) for tile in player.discardable()}
        return {f"discard {tile}": ready for tile, ready in left.items() if ready}

    def _readiness(self, player: Player, hand: tuple[Tile, ...], discard: Tile | None = None) -> Msg | None:
        waits = self.waits(hand)
        return Msg("waits", tiles=list(waits), **self.warnings(player, hand, discard)) if waits else None

    def disclosures(self) -> Iterator[Disclosure]:
        yield Mentions("waits", bool)

    def objection(self, seat: int, move: Move) -> Msg | None:
        return refusals.objection(self, self.at[seat], move)

    def why_not(self, seat: int, card: Tile) -> Msg:
        return self.refusal(seat, f"discard {card}")

    # Spelling. The cards' own would make a five of spades of `5s`.

    @classmethod
    def tidy_move(cls, typed: str) -> str:
        return " ".join(cls.tidy_deck(typed))

    @classmethod
    def tidy_deck(cls, text: str) -> list[Tile]:
        return text.lower().replace(",", " ").split()

    def read_move(self, seat: int, typed: str) -> str:
        return self.tidy_move(typed)
