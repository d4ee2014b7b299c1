"""The owner, removal, one person under several ids, and who may start a match."""

import pytest

from app.protocol.internal import DeleteUser, JoinQuickTable, Merge
from app.protocol.writes import HolderAdded, RowScored
from tests.rooms.model.simulation import Simulation


def waiting_room(*people, **rules):
    room = Simulation(**rules)
    room.connect("ann", *people)
    for seat, user in enumerate(people, 1):
        room.do(user, "sit", seat=seat)
    return room


def written(room, kind):
    return [write for step in room.steps for write in step.writes if isinstance(write, kind)]


def test_a_member_acts_as_host_while_the_owner_is_away_and_no_longer():
    room = waiting_room("bob", "cat")
    room.disconnect("ann")
    room.wait(59)
    assert room.state.host == "ann"
    room.wait(1)
    assert (room.state.host, room.state.owner) == ("bob", "ann")
    room.do("bob", "remove", user="cat")
    assert room.refused("bob", "remove", user="ann") == "room.remove-owner"
    for type, fields in [("relink", {}), ("readmit", {"user": "cat"}), ("configure", {"public": True})]:
        assert room.refused("bob", type, **fields) == "room.owner-only"
    room.do("bob", "host", user="bob")
    room.connect("ann")
    assert (room.state.host, room.state.owner) == ("ann", "ann")


def test_the_owner_gives_the_room_away_for_good():
    room = waiting_room("bob")
    room.do("ann", "host", user="bob")
    assert room.refused("ann", "relink") == "room.host-only"


def test_a_seated_friend_can_start_a_full_table_but_a_stranger_cannot():
    for public in (False, True):
        room = waiting_room("bob", game="deberts", players=2, public=public)
        assert room.allowed("bob").start is not public


def test_a_removed_guest_stays_out_under_the_account_that_they_sign_in_to():
    room = waiting_room("bob")
    room.do("ann", "remove", user="bob")
    room.submit(Merge("account", ("bob",)))
    assert room.refused("account", "sit", seat=1) == "room.removed"
    room.do("ann", "readmit", user="account")
    room.do("account", "sit", seat=1)


def test_a_deleted_account_leaves_the_room_to_its_longest_standing_member():
    room = waiting_room("bob", "cat")
    room.do("bob", "stand")
    room.submit(DeleteUser("ann"))
    assert (room.state.owner, room.state.host, room.state.people) == ("bob", "bob", ["cat"])
    assert room.submit(DeleteUser("ann")) is None


@pytest.mark.parametrize(("public", "status"), [(False, "playing"), (True, "over")])
def test_a_deleted_account_leaves_its_seat_to_a_bot_and_forfeits_in_public(public, status):
    room = Simulation.playing("deberts", "ann bob", players=2, public=public)
    room.submit(DeleteUser("bob"))
    assert (room.state.status, room.state.seats[1].bot, room.state.people) == (status, "normal", ["ann"])


def test_nobody_gets_a_second_hand_in_a_deal_by_signing_in():
    room = Simulation.playing(people="ann bob")
    room.disconnect("bob")
    room.wait(60)
    room.connect("eve", "account")
    room.do("eve", "propose", what="substitute", seat=1)
    room.agree("ann")
    room.do("account", "propose", what="substitute", seat=2)
    room.submit(Merge("account", ("bob",)))
    assert room.state.proposal is None
    assert room.refused("account", "propose", what="substitute", seat=2) == "vote.two-seats"


def test_a_browser_whose_seat_was_reclaimed_takes_no_second_seat():
    room = waiting_room("bob")
    room.disconnect("bob")
    room.connect("new")
    room.do("new", "propose", what="reclaim", seat=1)
    room.agree("ann")
    room.connect("bob")
    assert room.refused("bob", "sit", seat=2) == "room.seated-elsewhere"
    room.do("new", "stand")
    room.do("bob", "sit", seat=2)
    assert room.refused("new", "sit", seat=1) == "room.seated-elsewhere"


def test_a_new_guest_is_no_way_back_for_a_removed_account():
    room = waiting_room("bob")
    room.do("ann", "remove", user="bob")
    room.do("guest", "sit", seat=1)
    room.submit(Merge("bob", ("guest",)))
    assert (room.state.people, room.state.removed) == (["ann"], ("bob",))


def test_a_private_match_is_no_way_to_a_public_one_that_nobody_asked_for():
    room, _, _ = Simulation.duel(public=True)
    room.do("ann", "resign")
    room.do("ann", "configure", public=False)
    room.do("ann", "start")
    room.do("ann", "resign")
    room.do("ann", "configure", public=True)
    room.do("ann", "start")
    assert room.state.status == "waiting"
    room.do("bob", "rematch")
    assert room.state.status == "playing"


def test_a_stranger_is_asked_again_when_the_game_is_changed():
    room = waiting_room("bob", game="deberts", players=2, public=True)
    room.do("ann", "configure", game="durak", players=2)
    room.do("ann", "start")
    assert room.state.status == "waiting"
    room.do("bob", "rematch")
    assert room.state.status == "playing"


def test_a_merge_of_two_players_leaves_one_seat_and_no_rating():
    room = Simulation.playing(public=True)
    room.submit(Merge("ann", ("bob",)))
    assert (room.state.people, room.state.match.rated) == (["ann", "cat", "dan"], False)


@pytest.mark.parametrize(("moved", "turns"), [(False, [0]), (True, [0, 1])])
def test_a_stand_in_is_named_on_a_deal_only_if_it_moved(moved, turns):
    room = Simulation.playing(people="ann", options={"target": 1, "passing": "left"})
    room.do("ann", "propose", what="bot", seat=0)
    room.wait(1 if moved else 0)
    room.do("ann", "back")
    room.play_out()
    assert written(room, RowScored)[0].row["holders"][0] == turns
    assert [write.turn for write in written(room, HolderAdded) if write.seat == 0] == turns


def test_in_public_each_asks_for_the_rematch_and_must_be_there_for_it():
    room = Simulation.playing("deberts", "ann bob", players=2, public=True)
    room.do("bob", "resign")
    room.do("ann", "rematch")
    room.do("ann", "start")
    room.disconnect("ann")
    room.do("bob", "rematch")
    assert room.state.status == "over"
    room.connect("ann")
    assert (room.state.status, room.state.match.rated) == ("playing", True)


def test_somebody_on_a_form_is_present_but_no_public_match_starts_without_their_socket():
    room = Simulation.playing("deberts", "ann bob", players=2, public=True)
    room.do("bob", "resign")
    room.do("ann", "rematch")
    room.on_forms.add("ann")
    room.disconnect("ann")
    room.do("bob", "rematch")
    room.wait(130)
    assert (room.state.status, room.state.host, room.state.away) == ("over", "ann", {})


def test_a_rematch_that_was_asked_for_is_not_one_by_other_rules():
    room = Simulation.playing("deberts", "ann bob", players=2, public=True)
    room.do("bob", "resign")
    room.do("bob", "rematch")
    room.do("ann", "configure", clock=1)
    room.do("ann", "start")
    assert room.state.status == "waiting"


def test_somebody_who_was_placed_in_private_is_not_dealt_into_a_public_match():
    room = waiting_room(game="deberts", players=2)
    room.connect("bob")
    room.do("ann", "place", user="bob", seat=1)
    room.do("ann", "configure", public=True)
    room.do("ann", "start")
    assert room.state.status == "waiting"


def test_a_quick_table_gives_up_on_somebody_who_has_closed_the_page():
    room = Simulation("deberts", players=2, public=True, quick=True)
    room.connect("ann")
    room.disconnect("ann")
    room.wait(3)
    room.submit(JoinQuickTable("bob"))
    room.connect("bob")
    room.wait(14)
    assert (room.state.status, room.state.people, room.state.owner) == ("waiting", ["bob"], "bob")
    room.wait(1)
    assert (room.state.status, room.state.people, room.state.match.rated) == ("playing", ["bob"], False)


def test_house_rules_are_kept_by_game():
    room = Simulation("deberts", players=3, options={"target": 301})
    room.do("ann", "configure", game="durak", players=4, options={"deck": 52})
    room.do("ann", "configure", game="deberts")
    assert (room.state.options["target"], len(room.state.seats)) == (301, 3)
    room.do("ann", "configure", game="durak")
    assert room.state.options["deck"] == 52
