"""Riichi mahjong as Tenhou plays it: riichi itself, dora, furiten, the need for a yaku, and the payments."""

from collections.abc import Iterator, Sequence

from app.engine import Mark, Move, Msg, verb
from app.engine.json_types import Json
from app.games.tiles.mahjong import payments, progress, shapes
from app.games.tiles.mahjong.facts import Meld
from app.games.tiles.mahjong.ledger import Ledger, in_words
from app.games.tiles.mahjong.options import MahjongOptions
from app.games.tiles.mahjong.payments import STICK
from app.games.tiles.mahjong.play import HELD
from app.games.tiles.mahjong.player import Declaration, Player
from app.games.tiles.mahjong.rules import Mahjong
from app.games.tiles.mahjong.simple import Simple
from app.games.tiles.mahjong.tiles import COPIES, ORPHANS, Tile, alike, plain, without
from app.games.tiles.mahjong.value import MANGAN, Hand, Luck, value_of

TILES_FOR_RIICHI = 4  # in the live wall


class Riichi(Mahjong):
    starting_total = progress.START

    @classmethod
    def variant(cls, options: MahjongOptions) -> type[Mahjong]:
        return Simple if options.scoring == "simple" else Riichi

    def deal(self) -> None:
        super().deal()
        self.wall.show_dora(1)

    def waits(self, hand: tuple[Tile, ...]) -> tuple[Tile, ...]:
        return shapes.waits(hand)

    # Declaring riichi, and what follows from it.

    def turn_moves(self, player: Player) -> Iterator[str]:
        yield from super().turn_moves(player)
        if not self._bar_to_riichi(player):
            held = player.tiles
            yield from (f"riichi {tile}" for tile in dict.fromkeys(held) if self.waits(without(held, [tile])))

    def _bar_to_riichi(self, player: Player) -> Msg | None:
        if player.riichi:
            return Msg("no.second-riichi")
        if not player.is_closed:
            return Msg("no.open-riichi")
        if self.totals[player.seat] < STICK:
            return Msg("no.stick", count=STICK)
        return Msg("no.late-riichi") if len(self.wall.live) < TILES_FOR_RIICHI else None

    @verb(HELD, to="offered")
    def on_riichi(self, seat: int, tile: Tile) -> None:
        player = self.at[seat]
        player.riichi = Declaration(len(player.river), is_double=self.is_first_turn(player))
        self.table.say(Msg("call.riichi"), seat, cards=[tile])
        self.discard(player, tile, is_riichi=True)

    def after_safe_discard(self, player: Player) -> None:
        if player.riichi:
            player.riichi.is_staked = True

    def own_kans(self, player: Player) -> list[Tile]:
        if not player.riichi:
            return player.kans()
        hand, drawn = player.hand.cards, player.drawn.top
        three = alike(hand, drawn)
        return (
            [plain(drawn)] if len(three) == 3 and self.waits(without(hand, three)) == self.waits(hand) else []
        )

    def abortive_draw(self) -> Msg | None:
        return Msg("aborted.riichi") if all(player.riichi for player in self.at) else super().abortive_draw()

    # A closed kan shows its dora at once, and any other at the next discard or kan.

    def discard(self, player: Player, tile: Tile, *, is_riichi: bool = False) -> None:
        super().discard(player, tile, is_riichi=is_riichi)
        self.wall.show_dora(1 + len(self.kans))

    def after_meld(self, meld: Meld) -> None:
        for player in self.at:
            if player.riichi:
                player.riichi.is_fresh = False
        if meld.is_kan:
            self.wall.show_dora(len(self.kans) + (not meld.is_open))
        super().after_meld(meld)

    # Winning.

    def can_win(self, player: Player) -> bool:
        return not self._bar_to_win(player)

    def _bar_to_win(self, player: Player) -> Msg | None:
        waits = self.waits(player.hand.cards)
        if plain(self.offer.tile if self.offer else player.drawn.top) not in waits:
            return Msg("no.win")
        if self.offer and (furiten := player.furiten(waits)):
            return Msg(f"furiten.{furiten}")
        return None if value_of(self._winning_hand(player)) else Msg("no.yaku")

    def _hand(self, player: Player, held: tuple[Tile, ...], winning: Tile, *, is_tsumo: bool) -> Hand:
        winds = self.wind_of(player.seat), self.round.wind
        return Hand(held, tuple(player.melds), winning, is_tsumo, *winds, self.options.open_tanyao)

    def _winning_hand(self, player: Player) -> Hand:
        """Without its dora, which make no yaku."""
        winning = self.offer.tile if self.offer else player.drawn.top
        hand = self._hand(player, player.hand.cards, winning, is_tsumo=not self.offer)
        return hand._replace(luck=frozenset(self._luck(player)))

    def _luck(self, player: Player) -> Iterator[Luck]:
        if riichi := player.riichi:
            yield "daburu_riichi" if riichi.is_double else "riichi"
            if riichi.is_fresh:
                yield "ippatsu"
        if self.offer and self.offer.is_kan:
            yield "chankan"
        elif not self.offer and self.is_after_kan:
            yield "rinshan"
        elif not self.wall.live:
            yield "houtei" if self.offer else "haitei"
        elif not self.offer and self.is_first_turn(player):
            yield "tenhou" if player.seat == self.dealer else "chiihou"

    # The end of a hand.

    def end_in_win(self, winners: Sequence[Player]) -> None:
        has_ura = any(winner.riichi for winner in winners)
        if has_ura:
            self.wall.show_ura_dora()
        self.show_hands(winners)
        dora, ura = self.wall.dora_indicators, self.wall.ura_indicators if has_ura else ()
        ledger = self.open_ledger()
        for winner in winners:
            value = value_of(self._winning_hand(winner)._replace(dora_indicators=dora, ura_indicators=ura))
            assert value
            debts = payments.debts(
                value.base,
                winner.seat,
                self.dealer,
                discarder=self.offer.seat if self.offer else None,
                liable=payments.liable_for(winner.melds),
                counters=self.round.counters if winner is winners[0] else 0,
            )
            ledger.note_win(winner, self.offer)
            ledger.list_yaku(winner.seat, value)
            ledger.collect(winner.seat, in_words(value), debts)
        ledger.note_indicators(dora, ura)
        ledger.add(winners[0].seat, Msg("item.sticks"), self._sticks * STICK)
        self._close(ledger, "won", dealer_stays=self.at[self.dealer] in winners)

    def end_exhausted(self) -> None:
        ready = [player for player in self.at if self.waits(player.hand.cards)]
        ledger = self.open_ledger()
        ledger.notes.append(Msg("exhausted"))
        self.table.say(Msg("exhausted"))
        self.show_hands(ready)
        for player in ready:
            ledger.note_ready(player)
        if nagashi := [player for player in self.at if _has_nagashi_mangan(player)]:
            for player in nagashi:
                ledger.notes.append(Msg("shown.nagashi", seat=player.seat, pictures=[list(player.river)]))
                debts = payments.debts(MANGAN, player.seat, self.dealer, discarder=None)
                ledger.collect(player.seat, Msg("item.nagashi"), debts)
        else:
            for seat, points in enumerate(payments.for_readiness([player.seat for player in ready])):
                ledger.add(seat, Msg("ready") if points > 0 else Msg("not-ready"), points)
        self._close(ledger, "exhausted", dealer_stays=self.at[self.dealer] in ready)

    def end_aborted(self, reason: Msg) -> None:
        ledger = self.open_ledger()
        ledger.notes.append(reason)
        self.table.say(reason)
        self.table.rest()
        self._close(ledger, "aborted", dealer_stays=True)

    @property
    def _staked(self) -> list[int]:
        return [player.seat for player in self.at if player.riichi and player.riichi.is_staked]

    @property
    def _sticks(self) -> int:
        return self.round.sticks + len(self._staked)

    def _close(self, ledger: Ledger, ending: progress.Ending, *, dealer_stays: bool) -> None:
        for seat in self._staked:
            ledger.add(seat, Msg("item.stake"), -STICK)
            ledger.count(seat, "riichi")
        sticks = 0 if ending == "won" else self._sticks
        totals = [total + score for total, score in zip(self.totals, ledger.scores, strict=True)]
        leader = progress.standings(totals, self.first_dealer)[0]
        stop = progress.stop_after(
            self.round,
            ending,
            totals,
            length=self.options.length,
            dealer_stays=dealer_stays,
            dealer_leads=leader == self.dealer,
        )
        is_over = stop or self.deals == self.deal_limit
        if is_over:
            ledger.add(leader, Msg("item.left-over"), sticks * STICK)
        self.write(ledger.row())
        if is_over:
            self.stop(Msg("why.bankrupt", seat=totals.index(min(totals))) if stop == "bankrupt" else None)
        else:
            self.round = progress.next_round(self.round, ending, dealer_stays=dealer_stays, sticks=sticks)
            self.next_deal(self.dealer if dealer_stays else self.left_of(self.dealer))

    # What players read.

    def marks(self) -> Iterator[Mark]:
        yield from super().marks()
        for player in self.at:
            if riichi := player.riichi:
                text = Msg("in-riichi", stake=STICK if riichi.is_staked else 0)
                yield Mark(text, player.seat, player.river, riichi.place, "accent")

    def warnings(self, player: Player, hand: tuple[Tile, ...], discard: Tile | None) -> Json:
        """`furiten` says why ron is barred, and `no_yaku` lists the waits on which a ron would have none."""
        waits = self.waits(hand)
        furiten = player.furiten(waits)
        if discard and plain(discard) in waits:
            furiten = "discarded"
        elif discard and furiten == "passed":
            furiten = None
        coming = [tile for tile in waits if not player.riichi and _can_come(tile, hand, player.melds)]
        no_yaku = [tile for tile in coming if not value_of(self._hand(player, hand, tile, is_tsumo=False))]
        return {"furiten": furiten, "no_yaku": no_yaku, "closed": player.is_closed}

    def objection(self, seat: int, move: Move) -> Msg | None:
        player = self.at[seat]
        if move.verb == "riichi" and not self.offer:
            return self._bar_to_riichi(player) or Msg("no.waits")
        if (move.verb == "ron" and self.offer) or (move.verb == "tsumo" and player.drawn):
            return self._bar_to_win(player)
        return super().objection(seat, move)


def _has_nagashi_mangan(player: Player) -> bool:
    return len(player.river) == len(player.discards) and ORPHANS.issuperset(player.discards)


def _can_come(tile: Tile, hand: tuple[Tile, ...], melds: Sequence[Meld]) -> bool:
    return len(alike([*hand, *(each for meld in melds for each in meld.tiles)], tile)) < COPIES
