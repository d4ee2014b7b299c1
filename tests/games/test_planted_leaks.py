"""The kit's own test: each of these games gives cards away, or has a bot that reads texts, and is caught.

The leaks name a copy of the hand made at the deal, which swapping the hidden cards cannot affect.
"""

import dataclasses

import pytest

from app.engine import Card, Fact, Mark, Mentions, Msg, Row, Shows, only
from app.engine.audience import WATCHER
from app.engine.cards import views
from app.games import find_game
from app.games.matching.hundred.rules import Hundred
from tests.kit import CARD_GAMES, start
from tests.kit.audit import Audit
from tests.kit.knowledge import Leak, cards_in

HUNDRED = find_game("hundred")


class Peeking(Hundred):
    def deal(self):
        super().deal()
        self.secret = list(self.hands[1])
        self.leak()

    def leak(self):
        pass

    @property
    def secret_text(self):
        return Msg("hundred", cards=self.secret)


class Held(Fact, frozen=True):
    cards: list[Card]


def audit(**methods):
    listing = dataclasses.replace(HUNDRED, rules=type("Planted", (Peeking,), methods))
    return Audit(listing, 4, {"deals": 2}, seed=1, bots=0.5).run()


def test_every_card_of_every_game_is_recognised_and_nothing_else():
    packs = [start(id, listing.usual_players).pack() for id, listing in CARD_GAMES.items()]
    cards = sorted({"XR", "XB", "U24", *(card for pack in packs for card in pack)})
    assert cards_in({"nested": [" ".join(cards)]}) == cards
    assert cards_in(["?H", "hand:2", "FAST", "12C", "XC", "2R"]) == []


def test_with_nothing_planted_the_audit_passes():
    assert audit().over


ANNOUNCEMENTS = {
    "shown cards": lambda game: game.table.say(Msg("hundred"), cards=game.secret),
    "a message's values": lambda game: game.table.say(game.secret_text),
    "a line of the log": lambda game: game.table.note(game.secret_text),
    "a nested message": lambda game: game.table.note(Msg("hundred", about=[game.secret_text])),
    "inside a string": lambda game: game.table.note(Msg("hundred", about=" ".join(game.secret))),
    "a single card": lambda game: game.table.note(Msg("hundred", card=game.secret[0])),
    "a transient call": lambda game: game.table.say(game.secret_text, 1, transient=True),
    "to watchers only": lambda game: game.table.say(game.secret_text, seen_by=only(WATCHER)),
    "to one other seat": lambda game: game.table.say(game.secret_text, seen_by=only(1, 2)),
    "the stock": lambda game: game.table.note(Msg("hundred", cards=game.table.decks[-1][:1])),
    "only in a later deal": lambda game: game.deals > 1 and game.table.note(game.secret_text),
}


@pytest.mark.parametrize("leak", ANNOUNCEMENTS.values(), ids=ANNOUNCEMENTS)
def test_a_hand_in_an_announcement_is_caught(leak):
    with pytest.raises(Leak, match=r"an announcement \(hundred\) names"):
        audit(leak=leak)


ELSEWHERE = [
    ("a mark", {"marks": lambda game: [Mark(game.secret_text, 1)]}),
    ("a mark", {"marks": lambda game: [Mark(game.secret_text, 1, seen_by=only(WATCHER))]}),
    ("a prompt or caption", {"prompt": lambda game, seat: game.secret_text}),
    ("a prompt or caption", {"captions": lambda game, seat: {"play": game.secret_text}}),
    ("a refusal", {"refusal": lambda game, seat, move: game.secret_text}),
    ("a refusal", {"why_not": lambda game, seat, card: game.secret_text}),
    ("a row", {"leak": lambda game: game.write(Row.of([0] * 4, game.secret_text))}),
    ("a fact", {"facts": lambda game: [Held(game.secret)]}),
    ("a fact", {"leak": lambda game: game.remember(Held(game.secret))}),
]


@pytest.mark.parametrize(("where", "methods"), ELSEWHERE)
def test_a_hand_anywhere_else_is_caught(where, methods):
    with pytest.raises(Leak, match=rf"{where} \(.*\) names"):
        audit(**methods)


def test_a_fact_that_depends_on_a_hidden_card_is_caught():
    with pytest.raises(Leak, match="depends on cards"):
        audit(facts=lambda game: [Held([card[0] for hand in game.hands for card in hand])])


def test_a_view_that_shows_cards_in_flight_to_everybody_is_caught(monkeypatch):
    monkeypatch.setattr(views, "_in_flight", lambda event, _: [spot.card for spot in event.before])
    with pytest.raises(Leak, match="an event"):
        audit()


def test_a_seat_may_be_told_its_own_cards():
    assert audit(leak=lambda game: game.table.say(game.secret_text, seen_by=only(1))).over


def announcing(count, *disclosures, then=None):
    def leak(game):
        game.table.say(Msg("hundred"), cards=game.secret[:count])
        if then:
            game.table.note(Msg(then, count=1, card=game.secret[0]))

    return audit(leak=leak, disclosures=lambda game: disclosures)


def test_a_disclosure_covers_only_its_own_message_and_the_cards_that_it_describes():
    assert announcing(1, Shows("hundred")).over
    with pytest.raises(Leak):
        announcing(2, Shows("hundred"))
    with pytest.raises(Leak):
        announcing(1, Shows("over"))


def test_a_card_that_was_shown_is_known_but_one_that_was_mentioned_is_not():
    assert announcing(1, Shows("hundred"), then="over").over
    with pytest.raises(Leak, match=r"\(over\)"):
        announcing(1, Mentions("hundred"), then="over")


def test_a_card_shuffled_back_in_mid_deal_is_hidden_again():
    def leak(game):
        game.table.move(game.secret, game.hands[1], game.pile)
        game.table.move(game.secret, game.pile, game.stock)
        game.table.shuffle(game.stock)
        game.table.note(Msg("hundred", card=game.stock.top))

    with pytest.raises(Leak, match="an announcement"):
        audit(leak=leak)


@pytest.mark.parametrize(
    "reads",
    [
        lambda sight: sight.table["marks"],
        lambda sight: sight.turn["prompt"],
        lambda sight: [event["marks"] for event in sight.events if event["event"] == "marks"],
    ],
)
def test_a_bot_that_reads_what_is_written_for_people_is_caught(reads):
    def bot(sight, level, random):
        reads(sight)
        return sight.legal[0]

    with pytest.raises(KeyError):
        Audit(dataclasses.replace(HUNDRED, bot=bot), 4, {}, seed=1, bots=1).run()
