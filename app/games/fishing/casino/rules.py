"""Casino: capture table cards by matching and adding up, or build them into heaps to capture later."""

from collections.abc import Iterator, Mapping

from app.engine import (
    EVERYONE,
    HAND_CARD,
    NOBODY,
    Arg,
    Card,
    Fact,
    Kind,
    Mark,
    Move,
    Msg,
    Row,
    Verdict,
    in_units,
    verb,
)
from app.games.fishing.casino.builds import Build, Opening, covers, openings
from app.games.fishing.casino.options import CasinoOptions
from app.games.fishing.casino.score import points_in_deal, score_side
from app.games.fishing.turn import HIGH, FishingGame
from app.games.fishing.values import uses
from app.games.parts.seats import seats_with


class Adding(Fact, frozen=True):
    """The turn in progress gathers groups of table cards."""

    value: int  # what each group adds up to
    need: int  # what the unfinished group lacks, or else the value of a new one


class Sweeps(Fact, frozen=True):
    by_seat: tuple[int, ...]


class Casino(FishingGame[CasinoOptions]):
    id = "casino"
    unit = "points"
    building = False  # the turn in progress leaves a build, and captures nothing

    def lay_out(self) -> None:
        self.heaps = self.table.zone("builds", Kind.GROUPS)  # a build's slot is its value
        super().lay_out()
        self.last_capture = self.table.seat_zones("last-capture", Kind.REVIEW, EVERYONE)
        self.won = self.table.seat_zones("won", Kind.ASIDE, NOBODY)
        self.values = self.options.card_values()
        self.sides = self.options.sides(self.players)

    def deal(self) -> None:
        self.builds: dict[int, Build] = {}
        self.sweeps = [0] * self.players
        self.last_taker: int | None = None
        self._deal_hands(pairs_to_table=2)

    def _deal_hands(self, pairs_to_table: int = 0) -> None:
        *others, dealer = [self.hands[seat] for seat in self.deal_order()]
        for pair in range(2 if self.players == 3 else self.options.hand // 2):
            table = [self.loose] if pair < pairs_to_table else []
            self.table.deal(self.stock, [*others, *table, dealer], 2, packet=2)
        if not self.stock:
            self.table.say(Msg("last-hands"))

    def first_steps(self, seat: int) -> Iterator[str]:
        hand = self.hands[seat]
        for step, card, owned in self._openings(seat):
            if covers([other for other in hand if other != card], owned, self.values):
                yield step
        yield from (f"capture {card}" for card in self.pairing_courts(seat))
        if not self._owns_build(seat):
            yield from (f"trail {card}" for card in hand)
        if self.options.claims and self.totals[seat] >= self.options.target - points_in_deal(self.options):
            yield "claim"

    def _openings(self, seat: int) -> Iterator[Opening]:
        return openings(self.hands[seat].cards, self.loose.cards, self.builds, seat, self.values)

    def _owns_build(self, seat: int) -> bool:
        return any(build.owner == seat for build in self.builds.values())

    def takes_more(self) -> bool:
        return bool(self.value)

    @verb(HAND_CARD, to="table")
    def on_trail(self, seat: int, card: Card) -> None:
        self.table.move(card, self.hands[seat], self.loose)
        self._pass_turn()

    def on_capture(self, seat: int, card: Card, high: str = "") -> None:
        self.building = False
        super().on_capture(seat, card, high)
        self._lift(self.value, slot=1)

    @verb(HAND_CARD, Arg("number"), HIGH, optional=1, to="chosen")
    def on_build(self, seat: int, card: Card, value: int, high: str = "") -> None:
        self.building = True
        # A build that is joined comes first, since the group in progress is always the last heap.
        self._lift(value, slot=0)
        self.begin_turn(seat, card, value, value - self.value_of(card, high))

    @verb(HAND_CARD, Arg("number"), to="chosen")
    def on_raise(self, seat: int, card: Card, value: int) -> None:
        self.building = True
        self.begin_turn(seat, card, value + self.value_of(card))
        self._lift(value, slot=0)
        self._lift(self.value, slot=1)

    def _lift(self, value: int, slot: int) -> None:
        """The build of this value, if there is one, becomes part of the turn."""
        if self.builds.pop(value, None):
            self.table.move(self.heaps.at(value), self.heaps, self.chosen, slot=slot)

    def end_turn(self, seat: int) -> None:
        if self.building:
            self.builds[self.value] = Build(seat, single=self.heaps_chosen() == 1)
            self.table.say(Msg("builds", count=self.value), seat)
            self.table.move(self.chosen.cards, self.chosen, self.heaps, slot=self.value)
        else:
            self._take_chosen(seat)
        self._pass_turn()

    def _take_chosen(self, seat: int) -> None:
        self.last_taker = seat
        self.table.rest()
        self.table.note(Msg("captures", seat=seat, count=len(self.chosen)))
        for last, won in zip(self.last_capture, self.won, strict=True):
            self.table.move(last.cards, last, won)
        self.table.move(self.chosen.cards, self.chosen, self.last_capture[seat])
        if self.options.sweeps and not self.loose and not self.heaps:
            self.sweeps[seat] += 1
            self.table.say(Msg("sweep"), seat)

    def _pass_turn(self) -> None:
        self.turn = self.left_of(self.turn)
        if any(self.hands):
            return
        if self.stock:
            self._deal_hands()
            return
        if self.last_taker is not None and self.loose:
            self.table.say(Msg("takes-rest", seat=self.last_taker), cards=self.loose.cards)
            self.table.move(self.loose.cards, self.loose, self.last_capture[self.last_taker])
        row = self._row()
        best = max(self.deal_order(), key=row.scores.__getitem__)
        self.end_deal(row, dealer=best if self.options.winner_deals else None)

    @verb(confirm=True)
    def on_claim(self, seat: int) -> None:
        self.table.say(Msg("claims"), seat)
        self.write(self._row(claimant=seat))
        side = self._side_of(seat)
        rivals = [other for other in self.seats if other not in side]
        best = max(self.totals[other] for other in rivals)
        made = self.totals[seat] >= self.options.target
        self.table.say(Msg("claim-made") if made else Msg("claim-failed"))
        id = "why.true-claim" if made else "why.false-claim"
        why = Msg(id, seat=seat, total=self.totals[seat], target=self.options.target)
        self.finish(side if made else [other for other in rivals if self.totals[other] == best], Verdict(why))

    def is_last_deal(self) -> bool:
        best = max(self.totals)
        reached = best >= self.options.target and seats_with(best, self.totals) in self.sides
        return reached or len(self.sheet) >= self.options.max_deals

    def goal(self) -> Msg:
        return Msg("goal.to", count=self.options.target)

    def stop_rule(self) -> Msg:
        return Msg("stop.deals", count=self.options.max_deals)

    def reason(self) -> Msg:
        best, target = max(self.totals), self.options.target
        if best < target or self.winners not in self.sides:
            return super().reason()
        return Msg("why.reached", target=target, score=in_units(self.unit, best))

    def _side_of(self, seat: int) -> list[int]:
        return next(side for side in self.sides if seat in side)

    def _pile(self, side: list[int]) -> list[Card]:
        return [card for seat in side for card in (*self.won[seat], *self.last_capture[seat])]

    def _sweeps(self, side: list[int]) -> int:
        return sum(self.sweeps[seat] for seat in side)

    def _row(self, claimant: int | None = None) -> Row:
        cells = []
        for side in map(self._side_of, self.seats):
            rivals = (
                [self._pile(other) for other in self.sides if other != side] if claimant is None else None
            )
            cells.append(score_side(self._pile(side), self._sweeps(side), self.options, rivals))
        return Row(cells, [] if claimant is None else [Msg("claimed", seat=claimant)])

    def aim(self) -> Msg:
        return Msg("building", count=self.value) if self.building else super().aim()

    def marks(self) -> list[Mark]:
        marks = super().marks()
        for value, (owner, single) in self.builds.items():
            text = Msg("build.single" if single else "build.multiple", count=value, seat=owner)
            marks.append(Mark(text, zone=self.heaps, slot=value, style="accent"))
        for seat in self.seats:
            side = self._side_of(seat)
            if cards := len(self._pile(side)):
                marks.append(Mark(Msg("captured", count=cards), seat, of_side=True))
            if sweeps := self._sweeps(side):
                marks.append(Mark(Msg("sweeps", count=sweeps), seat, of_side=True))
        return marks if self.stock else [*marks, Mark(Msg("last-hands"))]

    def facts(self) -> Iterator[Fact]:
        yield from super().facts()
        yield Sweeps(tuple(self.sweeps))
        if self.chosen and self.value:
            yield Adding(self.value, self.lacking or self.value)

    def prompt(self, seat: int) -> Msg:
        if self.chosen:
            return super().prompt(seat)
        verbs = {step.partition(" ")[0] for step in self.legal()[seat]}
        captures, builds = "capture" in verbs, not verbs.isdisjoint(("build", "raise"))
        if self._owns_build(seat):
            return Msg("prompt.owner") if builds else Msg("prompt.owner-captures")
        if captures:
            return Msg("prompt.play") if builds else Msg("prompt.capture")
        return Msg("prompt.build") if builds else Msg("prompt.trail")

    def captions(self, seat: int) -> Mapping[str, Msg]:
        captions = {}
        for step in self.legal()[seat]:
            match step.split():
                case ["raise", card, value]:
                    captions[step] = Msg(
                        "caption.raise", old=int(value), new=int(value) + self.value_of(card)
                    )
                case ["build", card, value, *high]:
                    captions[step] = self._naming_value(Msg("caption.build", count=int(value)), card, *high)
                case ["capture" | "add" as name, card, *high]:
                    captions[step] = self._naming_value(Msg(f"verb.{name}"), card, *high)
        return captions

    def _naming_value(self, action: Msg, card: Card, high: str = "") -> Msg:
        if len(self.values[card]) < 2:
            return action
        return Msg("caption.as", action=action, card=card, count=self.value_of(card, high))

    def objection(self, seat: int, move: Move) -> Msg | None:
        if self.chosen or move.verb in ("add", "done"):
            return super().objection(seat, move)
        if move.verb == "claim":
            least = self.options.target - points_in_deal(self.options)
            return Msg("claim-too-soon", count=least) if self.options.claims else Msg("no-claims")
        if move.verb == "trail":
            return Msg("owner-may-not-trail")
        step = " ".join(map(str, [move.verb, *move.args]))
        held = {use.value for use in uses(self.hands[seat], self.values)}
        allowed = any(opening.step == step for opening in self._openings(seat))
        if allowed or (move.verb == "build" and move.args[1] not in held):
            return Msg("no-cover")
        if move.verb == "capture":
            return super().objection(seat, move)
        return Msg("cannot-raise") if move.verb == "raise" else Msg("cannot-build", count=move.args[1])
