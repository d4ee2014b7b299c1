"""A deal's summary, skipping the bots, and quick play's ways of meeting."""

import pytest

from app.protocol.internal import AwaitNewcomer
from app.rooms.model import queries
from tests.rooms.model.simulation import Simulation


def at_a_summary(people="ann bob", readers=None, **rules):
    room = Simulation.playing("deberts", people, players=2, **{"pace": "normal"} | rules)
    room.read_summaries(*(people if readers is None else readers).split())
    room.play_until(lambda: room.game.sheet)
    return room


def shown(room, step):
    return [event["event"] for event in room.game.replay_view(step.events)]


def test_the_next_deal_is_shown_once_everybody_has_dismissed_the_summary():
    room = at_a_summary()
    assert "row" in shown(room, room.steps[-1])
    assert "deal" not in shown(room, room.steps[-1])
    assert room.refused(room.mover, "move", move="pass", seq=room.model.seq) == "room.summary"
    assert shown(room, room.do("ann", "ready", row=1)) == []
    assert room.refused("ann", "ready", row=1) == "room.no-summary"
    assert room.refused("bob", "ready", row=0) == "room.no-summary"
    assert shown(room, room.do("bob", "ready", row=1))[0] == "deal"
    room.move()


@pytest.mark.parametrize("limit", [{"clock": 5}, {"bank": {"seconds": 5}}], ids=["clock", "bank"])
def test_a_stranger_is_waited_for_briefly_and_at_no_cost_in_time(limit):
    room = at_a_summary(public=True, **limit)
    room.wait(room.state.summary.shown_at - room.now + 11.9)
    room.disconnect("bob")
    room.connect("bob")
    room.read_summaries("bob")
    assert room.state.summary
    room.wait(0.1)
    assert not room.state.summary
    assert list(room.model.match.clocks.deadlines().values()) == [room.now + 1 + 5]  # a second to deal


def test_alone_with_bots_there_is_no_limit_and_the_summary_outlasts_a_reload_a_night_and_a_restart():
    room = at_a_summary("ann")
    moves = len(room.model.match.moves)
    for interrupt in (lambda: room.wait(2), lambda: room.wait(40_000), lambda: room.restart(60)):
        room.wait(1000)
        room.disconnect("ann")
        interrupt()
        room.connect("ann")
        room.wait(1)
        room.read_summaries("ann")
    assert (room.state.summary.seats, len(room.model.match.moves)) == ((0,), moves)
    assert shown(room, room.do("ann", "ready", row=1))[0] == "deal"


def test_a_closed_page_is_not_waited_for_nor_a_program_that_takes_its_place():
    room = at_a_summary()
    room.do("ann", "ready", row=1)
    room.disconnect("bob")
    room.wait(5)
    assert not room.state.summary
    alone = at_a_summary("ann")
    alone.disconnect("ann")
    alone.connect("ann")
    alone.wait(5)
    assert not alone.state.summary


def test_only_those_who_asked_are_waited_for_and_nobody_at_the_instant_pace():
    assert at_a_summary(readers="bob").state.summary.seats == (1,)
    assert at_a_summary(readers="").state.summary is None
    assert at_a_summary(pace="instant").state.summary is None


def test_a_match_that_ends_during_a_summary_still_shows_every_event():
    room = at_a_summary()
    events = shown(room, room.do("bob", "resign"))
    assert (events[0], events[-1], room.state.summary) == ("deal", "end", None)


def durak_with_ann_out(people):
    for seed in range(50):
        room = Simulation.playing("durak", people, players=4, pace="normal", seed=seed)
        assert room.refused("ann", "skip") == "room.still-playing"
        room.play_until(lambda room=room: room.game.is_out(0) or room.game.over)
        if not room.game.over and not room.game.is_out(1):
            return room
    raise AssertionError("Ann never went out early")


def test_somebody_who_is_out_skips_the_bots_but_not_a_person():
    assert not durak_with_ann_out("ann bob").allowed("ann").skip
    room = durak_with_ann_out("ann")
    assert room.allowed("ann").skip
    slow = queries.bot_turns(room.model)
    room.do("ann", "skip")
    quick = queries.bot_turns(room.model)
    assert quick.keys().isdisjoint(slow), "the bot on turn would sit out its pause"
    assert all(turn.is_skipped for turn in quick.values())
    room.play_until(lambda: room.game.sheet)
    assert not room.state.skipping


def quick_table():
    room = Simulation("deberts", players=2, public=True, quick=True, seeking=True)
    room.connect("ann")
    return room


def test_a_quick_table_waits_for_a_newcomer_to_give_a_name_but_not_for_ever():
    room = quick_table()
    for _ in range(3):
        room.wait(14)
        room.submit(AwaitNewcomer())
    room.wait(29)
    assert (room.submit(AwaitNewcomer()), room.state.status) == (None, "waiting")
    room.wait(1)
    assert room.state.status == "playing"


def bob_comes_to_ann_and_a_bot():
    room = quick_table()
    room.wait(20)
    room.connect("bob")
    room.do("bob", "propose", what="join")
    return room


def test_leaving_the_bots_for_a_person_costs_nothing():
    room = bob_comes_to_ann_and_a_bot()
    room.agree("ann")
    assert [step.outcome.reason for step in room.steps if step.outcome] == ["abandoned"]
    state = room.state
    assert (state.status, state.people, state.match.rated) == ("playing", ["ann", "bob"], True)
    assert (state.matches, state.is_seeking) == (0, False)


def test_a_table_that_says_no_is_not_asked_again():
    room = bob_comes_to_ann_and_a_bot()
    room.do("ann", "vote", id=room.state.proposal.id, agree=False)
    assert room.refused("bob", "propose", what="join") == "vote.not-seeking"


def test_the_offer_goes_with_a_newcomer_who_has_left_and_the_table_stays_listed():
    room = bob_comes_to_ann_and_a_bot()
    room.disconnect("bob")
    room.wait(10)
    assert (room.state.proposal, room.state.status, room.state.is_seeking) == (None, "playing", True)


def test_a_room_with_free_seats_does_not_promise_hints():
    room = Simulation("deberts", players=2)
    assert not room.state.allows_hints
    room.do("ann", "bot", seat=1)
    assert room.state.allows_hints


@pytest.mark.parametrize(
    "url",
    [
        "javascript:alert(1)",
        "//a.org",
        "https://",
        "https://a.org@b.org",
        "https://a.org/a b",
        "http://[",
        "",
        "https://a.org:x",
        "https://a.org\\.b.org",
        "https://a.org/\u202e",
        "https://a.org/" + "x" * 500,
    ],
    ids=lambda url: ascii(url[:24]),
)
def test_only_a_plain_web_address_is_pinned(url):
    assert Simulation().refused("ann", "pin", url=url) == "typed.link"


def test_the_host_pins_a_link_and_strangers_never_see_it():
    room = Simulation()
    assert room.refused("bob", "pin", url="https://example.org") == "room.host-only"
    room.do("ann", "pin", url=" https://example.org/семья?a=1 ")
    assert room.state.pinned == "https://example.org/семья?a=1"
    room.do("ann", "configure", public=True)
    assert room.state.pinned is None
    assert room.refused("ann", "pin", url="https://example.org") == "room.no-public-links"
