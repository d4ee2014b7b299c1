"""What a viewer is sent."""

import pytest

from app.engine import EVERYONE, NOBODY, Kind, Msg, all_but, only
from app.engine.audience import REPLAY, WATCHER
from app.engine.cards.views import LOG_LINES, advance, events_view
from tests.engine.toy import WHOLE_DEAL, toy
from tests.kit import play, seen


def laid(kind, seen_by, count=2, **shape):
    """A game with a zone called `extra` that holds the ace of clubs, the ten of diamonds and so on."""
    game = toy()
    game.extra = game.table.zone("extra", kind, seen_by, **shape)
    game.table.draw(game.stock, game.extra, count)
    return game


def last_sent(game, viewer):
    return events_view(game.table.events, viewer)[-1]


@pytest.mark.parametrize("kind", [Kind.HAND, Kind.STOCK, Kind.PILE, Kind.ASIDE])
def test_in_a_heap_hidden_cards_are_only_a_count(kind):
    assert laid(kind, only(0)).view(1)["zones"]["extra"] == {"count": 2, "cards": []}


@pytest.mark.parametrize("kind", [Kind.FAN, Kind.ROW, Kind.PAIRS])
def test_in_a_spread_hidden_cards_keep_their_places(kind):
    game = laid(kind, NOBODY)
    game.table.turn(game.extra, [1])
    assert seen(game, 0, "extra") == [None, "TD"]


@pytest.mark.parametrize(
    ("audience", "viewers"),
    [
        (EVERYONE, [0, 1, WATCHER, REPLAY]),
        (only(0), [0, REPLAY]),
        (all_but(0), [1, REPLAY]),
        (NOBODY, []),
    ],
    ids=["everyone", "one seat", "all but one", "nobody"],
)
def test_who_is_in_an_audience(audience, viewers):
    game = laid(Kind.HAND, audience)
    assert [viewer for viewer in (0, 1, WATCHER, REPLAY) if seen(game, viewer, "extra")] == viewers


def test_a_partial_face_goes_to_those_who_do_not_see_the_card_and_does_not_follow_it():
    game = laid(Kind.ROW, NOBODY)
    game.table.turn(game.extra, [0], seen_by=only(0), face="?C")
    assert (seen(game, 0, "extra"), seen(game, 1, "extra")) == (["AC", None], ["?C", None])
    game.table.draw(game.extra, game.hands[0])
    assert (last_sent(game, 1)["cards"], seen(game, 1, "hand:0")) == (["?C"], [])


def test_a_pile_shows_only_as_deep_as_it_may():
    assert seen(play(toy(), "0 play TC, 1 play JC"), 0, "pile") == ["JC"]


def test_a_moving_card_shows_to_whoever_saw_it_leave_or_sees_it_arrive():
    game = toy()
    game.table.move("TC", game.hands[0], game.hands[1])
    assert [last_sent(game, viewer)["cards"] for viewer in (0, 1, WATCHER)] == [["TC"], ["TC"], [None]]


def test_cards_buried_in_a_closed_heap_do_not_show_as_it_is_picked_up():
    game = laid(Kind.PILE, EVERYONE, depth=1)
    game.table.move(game.extra.cards, game.extra, game.hands[0])
    assert [last_sent(game, viewer)["cards"] for viewer in (0, 1)] == [["AC", "TD"], [None, None]]


def test_an_open_card_leaving_a_hand_does_not_tell_its_place_among_the_hidden_ones():
    game = laid(Kind.HAND, only(0), count=3)
    game.table.turn(game.extra, [1])
    game.table.draw(game.extra, game.stock, 3)
    assert last_sent(game, 1)["cards"] == ["TD", None, None]


def test_a_private_mark_is_not_even_an_event_for_the_others():
    events = toy().apply(0, "bet 1 H")
    assert [event["event"] for event in events_view(events, 0)] == ["act", "marks"]
    assert events_view(events, 1) == [{"event": "act", "seat": 0, "verb": "bet"}]


def test_the_log_leaves_out_what_was_transient_or_said_to_another():
    game = toy()
    game.table.say(Msg("to-all"))
    game.table.say(Msg("to-one"), seen_by=only(1))
    game.table.say(Msg("fleeting"), cards=["AS"], transient=True)
    said = [event for event in events_view(game.apply(0, "play TC"), 0) if event["event"] == "say"]
    assert [event["text"]["id"] for event in said] == ["to-all", "fleeting"]
    logs = [[line["text"]["id"] for line in game.view(viewer)["log"]] for viewer in (0, 1)]
    assert logs == [["to-all"], ["to-all", "to-one"]]


@pytest.mark.parametrize("viewer", [0, WATCHER, REPLAY])
def test_an_empty_table_and_a_matchs_events_make_every_later_table_however_long_the_log(viewer):
    game = toy(totals=[3, 4], deals=2)
    table, events = game.empty_view([3, 4]), game.opening
    while True:
        for event in events_view(events, viewer):
            advance(table, event)
        assert table == game.view(viewer)
        if game.over:
            break
        for count in range(LOG_LINES // 2 + 1):
            game.table.note(Msg("line", count=count))
        events = game.apply(game.turn, game.legal()[game.turn][0])
    assert (len(table["log"]), len(table["sheet"])) == (LOG_LINES, 2)


def test_only_the_mover_is_sent_moves_and_a_prompt_and_everybody_whom_the_table_waits_for():
    game = toy()
    assert game.turn_view(0)["prompt"] == Msg("prompt.lead")
    idle = {"legal": [], "prompt": None, "captions": {}, "waiting": [0], "moment": None}
    assert game.turn_view(1) == game.turn_view(WATCHER) == idle
    assert play(game, WHOLE_DEAL).turn_view(0)["waiting"] == []


def test_the_layout_tells_the_table_what_each_verb_takes():
    assert toy().view(0)["layout"]["verbs"]["play"] == {
        "args": [{"kind": "card", "zones": ["hand"]}],
        "to": "pile",
    }


def test_a_bot_remembers_what_its_seat_was_sent_in_this_deal_and_no_more():
    game = toy(deals=2)
    observer = game.observer()
    before = observer.sight(1)
    play(game, "0 play TC")
    assert observer.sight(1).events == events_view(game.history, 1) != before.events
    assert [event["cards"] for event in before.moved("hand")] == [[None, None], ["JC", "KC"]]
    play(game, "1 play JC, 0 play QC, 1 play KC")
    assert observer.sight(1).moved("pile") == []
