"""A bout in words: who is who, what is wanted of a seat, and why a move is refused."""

from collections.abc import Iterator, Mapping

from app.engine import RANKS, Card, Mark, Move, Msg, rank
from app.games.durak.durak.bout import Bout, is_guarded
from app.games.durak.trump_game import why_weaker


class ExplainedBout(Bout):
    def roles(self) -> Iterator[Mark]:
        """One word for each seat that has a part in the bout."""
        roles = dict.fromkeys(self.active_throwers(), "thrower") | dict.fromkeys(self.passed, "passed")
        if self.leading or self.attacker not in self.passed:
            roles[self.attacker] = "attacker"
        roles[self.defender] = "taker" if self.taking else "defender"
        for seat, role in sorted(roles.items()):
            yield Mark(Msg(f"role.{role}"), seat, style="accent" if seat == self.defender else "plain")

    def prompt(self, seat: int) -> Msg:
        verbs = {move.partition(" ")[0] for move in self.legal()[seat]}
        if self.leading:
            return self._lead_prompt(verbs)
        if seat == self.defender:
            if "transfer" in verbs:
                return Msg("prompt.defend-or-transfer") if "beat" in verbs else Msg("prompt.transfer")
            if "show" in verbs:
                return Msg("prompt.defend-or-show") if "beat" in verbs else Msg("prompt.show")
            return Msg("prompt.defend") if "beat" in verbs else Msg("prompt.cannot-beat")
        if "play" not in verbs:
            return Msg("prompt.nothing-to-throw")
        return Msg("prompt.throw-after", seat=self.defender) if self.taking else Msg("prompt.throw")

    def _lead_prompt(self, verbs: set[str]) -> Msg:
        if "pass" in verbs:
            return Msg("prompt.no-pair")
        if not self.pairs:
            return Msg(f"lead.{self.lead().name}", seat=self.defender)
        if "play" not in verbs:
            return Msg("prompt.close-lead")
        return Msg("prompt.add-or-close") if "done" in verbs else Msg("prompt.add")

    def captions(self, seat: int) -> Mapping[str, Msg]:
        captions = {}
        for move in self.legal()[seat]:
            match move.split():
                case ["pass"]:
                    captions[move] = self.pass_call()
                case ["transfer", _]:
                    captions[move] = Msg("caption.transfer", seat=self.follower)
                case ["beat" | "cover" as name, attack, _]:
                    captions[move] = Msg(f"caption.{name}", card=attack)
        return captions

    def refusal(self, seat: int, move: str) -> Msg:
        if self.over or seat not in self.in_play or seat in self.movers():
            return super().refusal(seat, move)
        return self.why_wait(seat)

    def why_wait(self, seat: int) -> Msg:
        """Why a seat in play has no move. It follows from public facts."""
        if self.leading:
            return Msg("wait.lead", seat=self.attacker)
        if seat == self.defender:
            return Msg("wait.taking") if self.taking else Msg("wait.all-beaten")
        if seat not in self.throwers():
            return Msg(f"no-throw.{self.options.throw_in}")
        if self.room() <= 0:
            full = len(self.attacks()) >= self.limit()
            return Msg("no-room.limit") if full else Msg("no-room.hand", seat=self.defender)
        if seat in self.passed:
            return Msg("wait.passed")
        word = self.active_throwers()
        return Msg("wait.word", seat=word[0]) if word else Msg("refusal.not-your-turn")

    def objection(self, seat: int, move: Move) -> Msg | None:
        if self.leading:
            adds_to_lead = move.verb == "play" or (move.verb == "done" and self.pairs)
            return Msg(f"bad-lead.{self.lead().name}") if adds_to_lead else Msg("you-lead")
        if seat == self.defender:
            return self._objection_to_answer(move)
        match move:
            case Move("play"):
                ranks = sorted(self.open_ranks(), key=RANKS.index)
                return Msg("wrong-rank", ranks=[Msg("a-rank", rank=open) for open in ranks])
            case Move("pass"):
                return Msg("wait.answer", seat=self.defender)
            case Move("done"):
                return Msg("lead-is-closed")
        return Msg("not-defending", seat=self.defender)

    def _objection_to_answer(self, move: Move) -> Msg:
        unbeaten = self.unbeaten()
        match move:
            case Move("beat" | "cover", (attack, _)) if attack not in unbeaten:
                return Msg("needs-no-beating", card=attack)
            case Move("beat", (attack, str(card))):
                if len(unbeaten) > 1 and not any(self.may_beat(other, card) for other in unbeaten):
                    return Msg("no-beat.any", card=card)
                if is_guarded(attack, card, self.options):
                    return Msg("no-beat.spade")
                return self.what_beats(attack)
            case Move("transfer"):
                return self.bar_to_transfer() or Msg("no-transfer.rank", rank=rank(unbeaten[0]))
            case Move("show", (str(card),)):
                return self._objection_to_showing(card)
        return Msg("you-defend")

    def _objection_to_showing(self, card: Card) -> Msg:
        if not self.options.pass_card:
            return Msg("no-show.off")
        if bar := self.bar_to_showing():
            return bar
        if card in self.pass_cards:
            return Msg("no-show.again", card=card)
        return Msg("no-show.card", rank=rank(self.unbeaten()[0]))

    def what_beats(self, attack: Card) -> Msg:
        return why_weaker(attack, self.trump_of(self.defender))

    def why_not(self, seat: int, card: Card) -> Msg:
        if self.leading or seat != self.defender or self.is_quiet():
            return self.refusal(seat, f"play {card}")
        attack = self.unbeaten()[0]
        meant_to_transfer = self.options.transfer != "no" and card[:1] == rank(attack)
        return self.refusal(seat, f"transfer {card}" if meant_to_transfer else f"beat {attack} {card}")
