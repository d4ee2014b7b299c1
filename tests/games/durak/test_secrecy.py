"""What must stay hidden does, and the kit would notice if it did not."""

import json
import re
from dataclasses import replace
from random import Random

import pytest

from app.engine import Mark, Msg, rank, suit
from app.engine.audience import WATCHER
from app.engine.cards.views import events_view
from app.engine.shuffles import Seeded
from app.games import find_game
from app.games.durak.durak.blind import Blind
from app.games.durak.durak.bluff import Bluff
from app.games.durak.durak.rules import PlainDurak
from tests.games.durak.tables import deal, position
from tests.kit import play, seen
from tests.kit.audit import Audit
from tests.kit.secrecy import learnable

DURAK = find_game("durak")
TRIES = ["pass", "take", "done", "play 7D", "play 7S", "play 8S", "beat 7C 8C", "transfer 7H"]


def all_sent(game, moves, viewer):
    """Everything that the viewer is sent or could learn by trying, after each of these moves."""
    sent = []
    for entry in moves.split(", "):
        seat, move = entry.split(maxsplit=1)
        sent += [events_view(game.apply(int(seat), move), viewer), learnable(game, viewer, TRIES)]
    return sent


@pytest.mark.parametrize("viewer", [0, 1, 3, WATCHER])
@pytest.mark.parametrize("answer", ["beat 7C 8C", "take"])
@pytest.mark.parametrize("order", ["attacker-first", "clockwise", "free"])
def test_nothing_shows_whether_a_seat_holds_a_card_to_throw_in(order, answer, viewer):
    moves = f"0 play 7C, 1 {answer}, 0 pass, 2 pass, 3 pass"
    with_one, without = (
        all_sent(position("7C 7D", "8C 7H AS", hand, "QC QD", throw_order=order), moves, viewer)
        for hand in ("7S 8S", "KC KD")
    )
    assert with_one == without


def test_nothing_shows_whether_the_defender_could_beat_or_transfer():
    can, cannot = (
        all_sent(position("7C 7D AC", hand, transfer="yes"), "0 play 7C, 1 take, 0 pass", 0)
        for hand in ("8C 7H", "6C 6D")
    )
    assert can == cannot


def test_a_seat_with_nothing_to_throw_in_is_waited_for_and_has_a_pass_that_may_be_sent_for_it():
    game = play(position("7C AC", "8C AS"), "0 play 7C, 1 beat 7C 8C")
    assert (game.turn_view(1)["waiting"], dict(game.legal())) == ([0], {0: ["pass"]})
    assert game.view(0)["layout"]["verbs"]["pass"]["routine"]


def test_a_blind_hand_is_seen_by_the_other_seats_but_not_by_its_owner_or_a_watcher():
    game = deal(twist="blind")
    assert seen(game, 1, "hand:0") == ["6H", "7C", "7D", "9S", "TS", "KD"]
    assert seen(game, 0, "hand:0") == seen(game, WATCHER, "hand:0") == [None] * 6


# What each variant keeps from seat 0, stated without asking the zones who sees what.
KEPT = {
    "invisible": lambda game: game.stock.cards if len(game.stock) > 1 else (),
    "secret": lambda game: game.trumps.secret.cards if game.stock else (),
    "reversed": lambda game: game.hands[0].cards,
    "magadan": lambda game: game.locked[0].cards,
}


@pytest.mark.parametrize("preset", KEPT)
@pytest.mark.parametrize("seed", range(3))
def test_a_card_is_never_named_to_a_seat_while_it_is_kept_from_it(preset, seed):
    game, random = DURAK.start(3, {"preset": preset}, Seeded(seed)), Random(seed)
    events, never_out = game.opening, set(KEPT[preset](game))
    assert never_out
    while not game.over and (never_out := never_out.intersection(KEPT[preset](game))):
        sent = json.dumps([events_view(events, 0), game.view(0), game.turn_view(0)])
        assert never_out.isdisjoint(re.findall(r"\b[6-9TJQKA][CDHS]\b", sent))
        seat = random.choice(list(game.legal()))
        events = game.apply(seat, random.choice(game.legal()[seat]))
        # A blind card that is laid on the table may be back in the hand by the end of the same move.
        laid = [event for event in events_view(events, 0) if event.get("to") == "table"]
        never_out -= {card for event in laid for card in event["cards"]}


@pytest.mark.parametrize("viewer", [0, 2, WATCHER])
@pytest.mark.parametrize("ending", ["0 pass, 2 pass", "0 play 7D, 1 take, 0 pass, 2 pass"])
def test_an_honest_cover_and_a_bluff_look_alike_to_the_end_of_the_bout(ending, viewer):
    honest, bluff = (
        all_sent(
            position("7C 7D AC", "8C 6S AS KS", "QS", twist="bluff"),
            f"0 play 7C, 1 cover 7C {card}, 0 believe, {ending}",
            viewer,
        )
        for card in ("8C", "6S")
    )
    assert honest == bluff


def test_the_others_learn_that_two_cards_were_changed_but_not_which():
    one, other = (
        all_sent(position("7C 7D", "6C 6D 6S", stock="AC AD 9H", twist="poker"), f"0 play 7C, {swaps}", 0)
        for swaps in ("1 swap 6C, 1 swap 6D", "1 swap 6S, 1 swap 6C")
    )
    assert one == other


# Rules that leak on purpose, each in a way that names no card.


class WaitsOnlyForWhoCanThrow(PlainDurak):
    def active_throwers(self):
        return [seat for seat in super().active_throwers() if any(map(self.may_throw, self.hands[seat]))]


class TellsTheHiddenTrumpsRank(PlainDurak):
    def marks(self):
        return [*super().marks(), *(Mark(Msg("a-rank", rank=rank(card))) for card in self.stock.cards[-1:])]


class TellsTheSecretSuit(PlainDurak):
    def marks(self):
        return [*super().marks(), Mark(Msg("trump", suit=suit(self.trumps.secret.top)))]


class OpensTheRankOfACover(Bluff):
    def open_ranks(self):
        return set(map(rank, self.pairs))


class OffersRightPositionsFirst(Blind):
    def offer(self, seat, move, fits):
        right = [f"{move} {position}" for position, card in enumerate(self.hands[seat]) if fits(card)]
        return [*right, *super().offer(seat, move, fits)]


@pytest.mark.parametrize(
    ("preset", "rules"),
    [
        ("throw-in", WaitsOnlyForWhoCanThrow),
        ("invisible", TellsTheHiddenTrumpsRank),
        ("secret", TellsTheSecretSuit),
        ("dont-believe", OpensTheRankOfACover),
        ("reversed", OffersRightPositionsFirst),
    ],
)
def test_the_kit_catches_a_leak(preset, rules):
    leaky = replace(DURAK, rules=rules)
    with pytest.raises(AssertionError, match="a leak to viewer"):
        for players in (2, 3, 4, 5):  # the very matches that the real rules are held to
            Audit(leaky, players, {"preset": preset}, seed=players, bots=0.5).run()
