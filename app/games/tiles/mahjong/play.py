"""The play of a hand, which is the same however it is scored: draws, discards, calls and kans."""

from abc import abstractmethod
from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from app.engine import Arg, CardGame, Fact, Kind, Mark, Move, Msg, Zone, verb
from app.games.tiles.mahjong import calls
from app.games.tiles.mahjong.facts import Discard, Meld, Offer
from app.games.tiles.mahjong.options import MahjongOptions
from app.games.tiles.mahjong.player import Player
from app.games.tiles.mahjong.tiles import HAND_ORDER, ORPHANS, WINDS, Tile, alike, all_tiles, name_of, plain
from app.games.tiles.mahjong.wall import MOST_KANS, Wall

HAND_SIZE = 13
ORPHANS_TO_ABORT = 9
HELD = Arg.card("hand", "drawn")


class Play(CardGame[MahjongOptions]):
    stock_kind = Kind.ASIDE

    @abstractmethod
    def can_win(self, player: Player) -> bool:
        """On the tile that is on offer, or else on the one that it has drawn."""

    @abstractmethod
    def end_in_win(self, winners: Sequence[Player]) -> None:
        """The winners are in turn from the discarder."""

    @abstractmethod
    def end_exhausted(self) -> None: ...

    @abstractmethod
    def end_aborted(self, reason: Msg) -> None: ...

    def pack(self) -> list[Tile]:
        return all_tiles(red=self.options.red)

    def lay_out(self) -> None:
        self.wall = Wall(self.table, self.stock)
        self.at = [Player(self.table, seat) for seat in self.seats]
        self.table.sort([player.hand for player in self.at], HAND_ORDER)

    def deal(self) -> None:
        for player in self.at:
            player.begin_hand()
        self.offer: Offer | None = None
        self.answers: dict[int, Move] = {}
        self.table.deal(self.stock, [self.at[seat].hand for seat in self.clockwise(self.dealer)], HAND_SIZE)
        self.wall.break_off_dead_wall()
        self.begin_turn(self.dealer)

    def begin_turn(self, seat: int) -> None:
        self.turn, self.is_after_kan = seat, False
        self.wall.draw(self.at[seat].drawn)

    # What everybody knows.

    @property
    def melds(self) -> list[Meld]:
        return [meld for player in self.at for meld in player.melds]

    @property
    def kans(self) -> list[Meld]:
        return [meld for meld in self.melds if meld.is_kan]

    @property
    def has_room_for_kan(self) -> bool:
        return bool(self.wall.live) and len(self.kans) < MOST_KANS

    def wind_of(self, seat: int) -> Tile:
        return WINDS[(seat - self.dealer) % self.players]

    def is_first_turn(self, player: Player) -> bool:
        """With no call or kan before it."""
        return not player.discards and not self.melds

    def abortive_draw(self) -> Msg | None:
        """Why the hand is void, unless somebody wins on the last discard."""
        kans, discards = self.kans, [player.discards for player in self.at]
        if len(kans) == MOST_KANS and len({kan.seat for kan in kans}) > 1:
            return Msg("aborted.kans")
        if not self.melds and any(discards == [[wind]] * self.players for wind in WINDS):
            return Msg("aborted.winds")
        return None

    @property
    def is_last_discard(self) -> bool:
        return not self.wall.live or self.abortive_draw() is not None

    def waiting(self) -> Sequence[int]:
        if self.offer:
            return [seat for seat in self.seats if seat != self.offer.seat and seat not in self.answers]
        return (self.turn,)

    def is_answering(self) -> bool:
        return self.offer is not None

    def facts(self) -> Iterator[Fact]:
        yield from super().facts()
        yield from self.melds
        if self.offer:
            yield self.offer

    def marks(self) -> Iterator[Mark]:
        for player in self.at:
            for slot, meld in enumerate(player.melds):
                source = player.seat if meld.source is None else meld.source
                yield Mark(Msg(f"set.{meld.kind}", seat=source), player.seat, player.sets, slot)

    # The legal moves.

    def moves(self, seat: int) -> Iterator[str]:
        player = self.at[seat]
        return self.answers_to(self.offer, player) if self.offer else self.turn_moves(player)

    def turn_moves(self, player: Player) -> Iterator[str]:
        yield from (f"discard {tile}" for tile in player.discardable())
        if not player.drawn:
            return  # it has just called
        if self.has_room_for_kan:
            yield from (f"kan {kind}" for kind in self.own_kans(player))
        if self.can_win(player):
            yield "tsumo"
        if self.is_first_turn(player) and len(ORPHANS.intersection(player.tiles)) >= ORPHANS_TO_ABORT:
            yield "abort"

    def own_kans(self, player: Player) -> list[Tile]:
        return player.kans()

    def answers_to(self, offer: Offer, player: Player) -> Iterator[str]:
        yield "pass"
        if self.can_win(player):
            yield "ron"
        if offer.is_kan or player.riichi or self.is_last_discard:
            return
        hand = player.hand.cards
        if len(alike(hand, offer.tile)) == 3 and self.has_room_for_kan:
            yield f"kan {plain(offer.tile)}"
        yield from (f"pon {one} {other}" for one, other in calls.pons(hand, offer.tile))
        if player.seat == self.left_of(offer.seat):
            yield from (f"chi {one} {other}" for one, other in calls.chis(hand, offer.tile))

    # A seat's own turn.

    @verb(HELD, to="offered")
    def on_discard(self, seat: int, tile: Tile) -> None:
        self.discard(self.at[seat], tile)

    def discard(self, player: Player, tile: Tile, *, is_riichi: bool = False) -> None:
        self._lay_down([tile], player, player.offered)
        player.note_discard(tile)
        self.remember(Discard(player.seat, tile, is_riichi))
        self.offer = Offer(player.seat, tile)

    @verb(HELD)
    def on_kan(self, seat: int, kind: Tile) -> None:
        if self.offer:
            return self._answer(seat, Move("kan", tuple(alike(self.at[seat].hand, kind))))
        player = self.at[seat]
        tiles = alike(player.tiles, kind)
        self.table.say(Msg("call.kan"), seat, cards=tiles)
        if player.pon_of(kind):
            self._lay_down(tiles, player, player.added)
            self.offer = Offer(seat, tiles[0], is_kan=True)
        else:
            self._lay_down(tiles, player, player.sets, slot=len(player.melds))
            player.melds.append(Meld(seat, "closed-kan", tuple(tiles)))
            self.after_meld(player.melds[-1])
        return None

    @verb()
    def on_tsumo(self, seat: int) -> None:
        self.table.say(Msg("call.tsumo"), seat, cards=self.at[seat].drawn)
        self.end_in_win([self.at[seat]])

    @verb(confirm=True)
    def on_abort(self, seat: int) -> None:
        self.show_hands([self.at[seat]])
        self.end_aborted(Msg("aborted.orphans", seat=seat))

    # The answers to a tile on offer.

    @verb(idle=True)
    def on_pass(self, seat: int) -> None:
        self._answer(seat, Move("pass", ()))

    @verb()
    def on_ron(self, seat: int) -> None:
        self._answer(seat, Move("ron", ()))

    @verb(HELD, HELD)
    def on_pon(self, seat: int, *tiles: Tile) -> None:
        self._answer(seat, Move("pon", tiles))

    @verb(HELD, HELD)
    def on_chi(self, seat: int, *tiles: Tile) -> None:
        self._answer(seat, Move("chi", tiles))

    def _answer(self, seat: int, answer: Move) -> None:
        assert self.offer
        self.answers[seat] = answer
        if not self.waiting():
            in_turn = [(self.at[other], self.answers[other]) for other in self.clockwise(self.offer.seat)[1:]]
            self.answers = {}
            if winners := [player for player, move in in_turn if move.verb == "ron"]:
                self._win_on(self.offer, winners)
            else:
                self._go_on(self.offer, [(player, move) for player, move in in_turn if move.verb != "pass"])

    def _win_on(self, offer: Offer, winners: Sequence[Player]) -> None:
        for winner in winners:
            self.table.say(Msg("call.ron"), winner.seat, cards=[offer.tile])
        if len(winners) < self.players - 1:
            return self.end_in_win(winners)
        self.show_hands(winners)
        return self.end_aborted(Msg("aborted.rons"))

    def _go_on(self, offer: Offer, callers: Sequence[tuple[Player, Move]]) -> None:
        """Nobody has won on the tile."""
        self.offer, giver = None, self.at[offer.seat]
        for player in self.at:
            if player is not giver:
                player.passed.add(plain(offer.tile))
        if offer.is_kan:
            return self._add_to_pon(giver, offer.tile)
        self.after_safe_discard(giver)
        if callers:
            return self._call(offer, *min(callers, key=lambda caller: caller[1].verb == "chi"))
        self.table.move(offer.tile, giver.offered, giver.river)
        if reason := self.abortive_draw():
            return self.end_aborted(reason)
        return self.begin_turn(self.left_of(giver.seat)) if self.wall.live else self.end_exhausted()

    def _call(self, offer: Offer, player: Player, call: Move) -> None:
        tiles, slot = (*call.args, offer.tile), len(player.melds)
        self.table.say(Msg(f"call.{call.verb}"), player.seat, cards=tiles)
        self.table.move(call.args, player.hand, player.sets, slot=slot)
        self.table.move(offer.tile, self.at[offer.seat].offered, player.sets, slot=slot)
        if call.verb == "kan":
            meld = Meld(player.seat, "open-kan", tiles, offer.seat)
        else:
            meld = Meld(player.seat, "chi" if call.verb == "chi" else "pon", tiles, offer.seat)
            player.barred = calls.swaps(call.args, offer.tile)
        player.melds.append(meld)
        self.after_meld(meld)

    def _add_to_pon(self, player: Player, tile: Tile) -> None:
        pon = player.pon_of(tile)
        assert pon
        slot = player.melds.index(pon)
        self.table.move(tile, player.added, player.sets, slot=slot)
        player.melds[slot] = replace(pon, kind="added-kan", tiles=(*pon.tiles, tile))
        self.after_meld(player.melds[slot])

    def after_safe_discard(self, player: Player) -> None:
        """Nobody has won on it, though it may yet be called."""

    def after_meld(self, meld: Meld) -> None:
        self.turn, self.is_after_kan = meld.seat, meld.is_kan
        if meld.is_kan:
            self.wall.draw_replacement(self.at[meld.seat].drawn)

    # Moving tiles.

    def _lay_down(self, tiles: Sequence[Tile], player: Player, target: Zone, slot: int | None = None) -> None:
        """Of two alike, the one just drawn goes. If it stays, it joins the hand."""
        from_hand = list(tiles)
        if player.drawn and player.drawn.top in tiles:
            from_hand.remove(player.drawn.top)
            self.table.draw(player.drawn, target, slot=slot)
        self.table.move(from_hand, player.hand, target, slot=slot)
        self.table.draw(player.drawn, player.hand)

    def show_hands(self, players: Sequence[Player]) -> None:
        self.table.show(zone for player in players for zone in (player.hand, player.drawn))

    def prompt(self, seat: int) -> Msg | None:
        verbs = {move.partition(" ")[0] for move in self.legal()[seat]}
        if not self.offer:
            return Msg("prompt.tsumo") if "tsumo" in verbs else Msg("prompt.discard")
        if verbs == {"pass"}:
            return None
        asked = "rob" if self.offer.is_kan else "ron" if "ron" in verbs else "call"
        return Msg(f"prompt.{asked}", seat=self.offer.seat, tile=name_of(self.offer.tile))
