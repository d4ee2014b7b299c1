import pytest

from tests.support.clients import on_turn, play_on
from tests.support.packing import stored_deals


def agree(*voters, to):
    for voter in voters:
        answer = voter.reach(to.seq).do("vote", id=to.view["room"]["proposal"]["id"], agree=True)
    to.reach(answer["seq"])


def leave(leaver, witness):
    leaver.close()
    while any(person["id"] == leaver.guest.id for person in witness.expect("presence")["people"]):
        pass


def go_away(leaver, witness):
    leaver.close()
    witness.until(lambda view: leaver.guest.id in view["room"]["away"])


def settled(sockets):
    """Past the presence frames of everybody's arrival."""
    for socket in sockets:
        socket.send("ping")
        socket.expect("pong")
    return sockets


def test_a_takeback_needs_everybody_and_leaves_the_record_playable(server):
    players = server.table(options={"target": 1})
    mover = on_turn(players)
    others = [player for player in players if player is not mover]
    hand, seen = list(mover.hand), mover.seq
    mover.move(mover.legal[-1])
    mover.do("propose", what="takeback")
    agree(*others[:2], to=mover)
    assert mover.hand != hand
    agree(others[2], to=mover)
    assert mover.hand == hand == server.connect(mover.code, mover.guest).hand
    assert mover.refused("move", move=mover.legal[0], seq=seen + 1)["code"] == "stale"
    play_on(players)
    assert len(mover.guest.get(f"/api/matches/{mover.view['match']}/record").json()["moves"]) == 52


def test_one_no_or_the_next_move_closes_the_question(sqlite_server):
    players = sqlite_server.table()
    mover = on_turn(players)
    mover.move()
    follower = on_turn(players)
    asked = mover.do("propose", what="takeback")["room"]["proposal"]["id"]
    assert follower.do("vote", id=asked, agree=False)["room"]["proposal"] is None
    asked = mover.do("propose", what="takeback")["room"]["proposal"]["id"]
    assert follower.move()["room"]["proposal"] is None
    assert follower.refused("vote", id=asked, agree=True)["code"] == "stale"


def test_a_takeback_reaches_back_over_other_peoples_moves_when_all_agree(sqlite_server):
    players = sqlite_server.table()
    mover = on_turn(players)
    hands = [list(player.hand) for player in players]
    play_on(players, 3)
    mover.do("propose", what="takeback")
    agree(*(player for player in players if player is not mover), to=mover)
    assert on_turn(players) is mover
    assert [player.hand for player in players] == hands
    assert mover.refused("propose", what="takeback")["reason"] == "vote.cannot-take-back"


def test_no_takeback_once_a_card_from_the_deck_has_been_shown(sqlite_server):
    players = sqlite_server.table("deberts", people=2, players=2)
    maker = on_turn(players)
    maker.move("take")
    assert "a new card has been shown" in maker.refused("propose", what="takeback")["message"]


def test_among_bots_a_takeback_is_at_once_and_undoes_their_replies(sqlite_server):
    [me] = sqlite_server.table(people=1)
    hand = list(on_turn([me]).hand)
    me.move()
    on_turn([me])
    me.do("propose", what="takeback")
    assert (me.hand, bool(me.legal)) == (hand, True)


def test_a_bot_stands_in_for_one_who_left_until_they_are_back(impatient_server):
    server = impatient_server
    stayer, leaver = settled(server.table(people=2))
    assert stayer.refused("propose", what="bot", seat=1)["message"] == "Somebody is playing that seat."
    go_away(leaver, stayer)
    stayer.do("propose", what="bot", seat=1)
    while not stayer.view["table"]["sheet"]:
        play_on([stayer], 1)
    back = server.connect(stayer.code, leaver.guest)
    assert back.view["room"]["seats"][1] == {"user": leaver.guest.id, "name": "Player 1", "bot": None}
    stored = stayer.guest.get(f"/api/matches/{stayer.view['match']}").json()["rows"][0]
    assert [holder["name"] or holder["bot"] for holder in stored["holders"][1]] == ["Player 1", "normal"]
    assert stored["holders"] == stayer.view["table"]["sheet"][0]["holders"]


def test_a_question_about_an_empty_seat_ends_when_its_owner_returns(sqlite_server):
    asker, other, leaver = settled(sqlite_server.table(people=3))
    leave(leaver, asker)
    assert asker.do("propose", what="bot", seat=2)["room"]["proposal"]["voters"] == [other.guest.id]
    assert sqlite_server.connect(asker.code, leaver.guest).view["room"]["proposal"] is None


def test_two_friends_may_let_a_bot_play_for_a_third_who_dozes(sqlite_server):
    asker, other, dozer = settled(sqlite_server.table(people=3, options={"passing": "left"}))
    asker.do("propose", what="bot", seat=2)
    dozer.reach(asker.seq).move()
    assert asker.reach(dozer.seq).view["room"]["proposal"] is None
    asker.do("propose", what="bot", seat=2)
    agree(other, to=asker)
    assert asker.view["room"]["seats"][2]["bot"] == "normal"
    assert asker.do("propose", what="adjourn")["room"]["proposal"]["voters"] == [other.guest.id]


def test_strangers_cannot_vote_a_bot_into_a_seat_that_is_being_played(sqlite_server):
    asker, *_ = settled(sqlite_server.table(people=3, public=True, options={"passing": "left"}))
    assert asker.refused("propose", what="bot", seat=2)["message"] == "Somebody is playing that seat."


def test_one_who_was_replaced_gets_the_seat_back_if_the_substitute_agrees(impatient_server):
    host, leaver = settled(impatient_server.table(people=2))
    go_away(leaver, host)
    substitute = impatient_server.connect(host.code, impatient_server.guest("Substitute"))
    substitute.do("propose", what="substitute", seat=1)
    agree(host, to=substitute)
    stranger = impatient_server.connect(host.code, impatient_server.guest("Stranger"))
    assert (
        stranger.refused("propose", what="substitute", seat=1)["message"] == "Somebody is playing that seat."
    )
    returned = impatient_server.connect(host.code, leaver.guest)
    returned.do("propose", what="substitute", seat=1)
    agree(host, to=returned)
    assert returned.view["seat"] is None
    agree(substitute, to=returned)
    assert returned.view["seat"] == 1


def test_a_seat_that_runs_out_of_time_is_played_by_a_bot(sqlite_server):
    [me] = sqlite_server.table(people=1, clock=1, options={"target": 1})
    on_turn([me])
    assert 0 < me.view["deadlines"]["0"] <= 1000
    me.until(lambda view: view["status"] == "over")
    assert [frame["change"] for frame in me.frames if frame.get("change") == "time-out"] == ["time-out"]
    assert me.do("rematch")["room"]["seats"][0]["bot"] is None


def test_a_watcher_substitutes_but_never_holds_two_seats_in_a_deal(impatient_server):
    host, leaver = settled(impatient_server.table(people=2))
    on_turn([host, leaver])
    go_away(leaver, host)
    watcher = impatient_server.connect(host.code, impatient_server.guest("Watcher"))
    assert "A match is being played" in watcher.refused("sit", seat=1)["message"]
    watcher.do("propose", what="substitute", seat=1)
    assert watcher.view["table"]["zones"]["hand:1"]["cards"] == []
    agree(host, to=watcher)
    assert (watcher.view["seat"], watcher.hand) == (1, leaver.hand)
    returned = impatient_server.connect(host.code, leaver.guest)
    assert returned.view["seat"] is None
    assert "another hand in this deal" in returned.refused("propose", what="substitute", seat=2)["message"]


@pytest.mark.sweep
def test_a_seat_is_given_back_in_a_new_browser_only_by_consent(sqlite_server):
    host, old, third = sqlite_server.table(people=3)
    on_turn([host, old, third])
    hand = list(old.hand)
    new = sqlite_server.connect(host.code, sqlite_server.guest("Player 1"))
    asked = new.do("propose", what="reclaim", seat=1)["room"]["proposal"]["id"]
    assert new.view["seat"] is None
    assert new.refused("vote", id=asked, agree=True)["code"] == "forbidden"
    agree(host, to=new)
    assert (new.view["seat"], old.reach(new.seq).view["allowed"]["decline"]) == (None, True)
    new.until(lambda view: not view["room"]["proposal"])
    assert (new.view["seat"], new.hand) == (1, hand)
    assert (old.reach(new.seq).view["seat"], old.view["table"]["zones"]["hand:1"]["cards"]) == (None, [])


def test_with_nobody_there_to_agree_a_stranger_gets_no_seat(sqlite_server):
    owner = sqlite_server.guest()
    stranger = sqlite_server.connect(owner.open_room(bots="easy"), sqlite_server.guest())
    for what in ("reclaim", "substitute"):
        assert "Nobody is here to say yes" in stranger.refused("propose", what=what, seat=0)["message"]


def test_an_adjourned_match_waits_until_it_is_resumed(sqlite_server):
    players = sqlite_server.table(people=2)
    mover = on_turn(players)
    move = mover.legal[0]
    mover.do("propose", what="adjourn")
    agree(*(player for player in players if player is not mover), to=mover)
    assert mover.legal == []
    assert "adjourned" in mover.refused("move", move=move, seq=mover.seq)["message"]
    mover.do("resume")
    mover.move(move)


def test_an_abandoned_match_keeps_its_sheet_and_has_no_winner(server):
    [me] = server.table(people=1)
    play_on([me], 14)
    assert me.do("propose", what="abandon")["status"] == "over"
    match = me.guest.get(f"/api/matches/{me.view['match']}").json()
    assert (match["status"], match["winners"], len(match["sheet"])) == ("abandoned", [], 1)
    assert list(stored_deals(server, match["id"])) == [1, 2]
    me.do("rematch")
