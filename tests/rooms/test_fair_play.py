"""The rules of docs/seats.md over real sockets. Their every corner is in `model/`, where time is made up."""

import pytest
from websockets.exceptions import ConnectionClosed

from app.engine.records.record import parse_record
from app.engine.records.referee import judge
from app.games import find_game
from tests.support.clients import on_turn, play_on
from tests.support.processes import eventually


def duel(server, **rules):
    return server.table("deberts", 2, players=2, **rules)


def is_over(view):
    return view["status"] == "over"


def test_a_reload_does_not_let_the_other_abandon_a_rated_match(sqlite_server):
    leader, other = duel(sqlite_server, public=True)
    leader.close()
    other.expect("presence")
    assert other.do("propose", what="abandon")["status"] == "playing"
    back = sqlite_server.connect(leader.code, leader.guest)
    room = back.do("vote", id=back.view["room"]["proposal"]["id"], agree=False)["room"]
    assert (room["rated"], room["decision"]["by"], room["decision"]["result"]) == (
        True,
        other.guest.id,
        "declined",
    )


def test_a_rated_seat_cannot_be_reclaimed(sqlite_server):
    host, _ = duel(sqlite_server, public=True)
    second = sqlite_server.connect(host.code, sqlite_server.guest())
    assert second.view["allowed"] == {"propose": {}}
    assert second.refused("propose", what="reclaim", seat=1)["reason"] == "vote.not-in-public"


def test_a_resignation_is_stored_rated_and_refereed(server):
    quitter, winner = duel(server, public=True)
    update = quitter.do("resign")
    end = update["events"][-1]
    assert (update["legal"], end["event"], end["winners"]) == ([], "end", [1])
    assert quitter.view["table"] == server.connect(quitter.code, quitter.guest).view["table"]
    path = f"/api/matches/{update['match']}"
    stored, record = winner.guest.get(path).json(), winner.guest.get(f"{path}/record").json()
    assert (stored["rated"], stored["winners"]) == (True, [1])
    assert stored["outcome"] == record["outcome"] == {"reason": "resigned", "winners": [1]}
    answer = judge(find_game("deberts"), parse_record(record))
    assert (answer["over"], answer["winners"]) == (True, [1])
    query = "SELECT user_id FROM rating_steps WHERE match_id = :match ORDER BY points"
    assert eventually(lambda: server.sql(query, match=stored["id"])) == [
        (quitter.guest.id,),
        (winner.guest.id,),
    ]


def test_no_rated_match_is_played_in_the_name_of_somebody_who_has_left(sqlite_server):
    host, other = duel(sqlite_server, public=True)
    other.do("resign")
    other.close()
    host.until(is_over).until(lambda view: "start" not in host.allowed)
    assert (host.do("rematch")["status"], host.view["room"]["unconfirmed"]) == ("over", [other.guest.id])
    assert host.refused("start")["reason"] == "room.not-connected"
    host.do("clear", seat=1)
    assert host.refused("place", user=other.guest.id, seat=1)["reason"] == "room.own-seat-only"


def test_back_after_a_time_out_buys_no_time(sqlite_server):
    players = duel(sqlite_server, clock=1)
    slow = on_turn(players)
    slow.until(lambda view: view.get("change") == "time-out").do("back")
    slow.until(
        lambda view: any(
            event["event"] == "act" for frame in slow.frames for event in frame.get("events", ())
        )
    )
    assert [frame.get("change") for frame in slow.frames].count("time-out") == 1


def test_a_stranger_who_stops_moving_forfeits(sqlite_server):
    host, stranger = duel(sqlite_server, public=True, clock=1)
    play_on([host])
    room = stranger.until(is_over).view["room"]
    assert (room["time_outs"][1], room["result"]["reason"], room["result"]["winners"]) == (3, "forfeit", [0])


def test_a_bank_is_shown_and_runs_out(sqlite_server):
    players = duel(sqlite_server, bank={"seconds": 1, "increment": 2})
    slow = on_turn(players)
    seat = slow.view["seat"]
    assert slow.view["room"]["bank"] == {"seconds": 1, "increment": 2, "byoyomi": 0, "periods": 0}
    assert slow.view["banks"][1 - seat] == {"millis": 1000, "periods": 0}
    assert list(slow.view["deadlines"]) == [str(seat)]
    result = slow.until(is_over).view["room"]["result"]
    assert (result["reason"], result["winners"], result["rated"]) == ("time", [1 - seat], False)


@pytest.mark.sweep
def test_somebody_who_stays_away_from_a_public_match_is_counted_down(impatient_server):
    stayer, leaver = duel(impatient_server, public=True)
    leaver.close()
    stayer.until(lambda view: view["room"]["away"])
    assert 0 <= stayer.view["forfeits_in"]["1"] <= 1000
    assert stayer.until(is_over).view["room"]["result"]["winners"] == [0]


def test_the_removed_stay_out_whatever_link_they_find_until_they_are_let_back(sqlite_server):
    host, pest = sqlite_server.table(people=2, public=True, start=False)
    watcher = sqlite_server.connect(host.code, sqlite_server.guest("Watcher"))
    for outsider in (pest, watcher):
        host.do("remove", user=outsider.guest.id)
        with pytest.raises(ConnectionClosed) as closed:
            outsider.reach(host.seq)
        assert (closed.value.rcvd.code, closed.value.rcvd.reason) == (4404, "removed")
    code = host.do("relink")["room"]["code"]
    for outsider in (pest, watcher):
        with pytest.raises(ConnectionClosed):
            sqlite_server.connect(code, outsider.guest)
    host.do("readmit", user=pest.guest.id)
    sqlite_server.connect(code, pest.guest).do("sit", seat=1)


@pytest.mark.sweep
def test_quick_play_starts_no_match_against_somebody_who_has_gone(sqlite_server):
    gone, stayer = sqlite_server.guest("A"), sqlite_server.guest("B")
    code = gone.post("/api/rooms/quick", game="hundred").json()["code"]
    assert stayer.post("/api/rooms/quick", game="hundred").json()["code"] == code
    room = sqlite_server.connect(code, stayer).until(lambda view: view["status"] == "playing").view["room"]
    assert ([seat["name"] for seat in room["seats"] if seat["user"]], room["rated"]) == (["B"], False)


@pytest.mark.sweep
def test_an_idle_opponent_changes_what_is_allowed_without_a_change_of_the_room(impatient_server):
    players = duel(impatient_server)
    idler = on_turn(players)
    [other] = set(players) - {idler}
    seen, seat = other.seq, idler.view["seat"]
    assert seat not in other.allowed["propose"]["bot"]
    other.until(lambda _: seat in other.allowed["propose"]["bot"])
    assert other.seq == seen
    idler.move()
    assert seat not in other.reach(idler.seq).view["allowed"]["propose"]["bot"]


def test_updates_keep_what_is_allowed_true(sqlite_server):
    players = sqlite_server.table("durak", 3, players=3)
    for _ in range(12):
        play_on(players, 1)
        for player in players:
            fresh = sqlite_server.connect(player.code, player.guest)
            assert player.view["allowed"] == fresh.view["allowed"]
            fresh.close()
    assert any(frame.get("allowed", {}).get("propose", {}).get("takeback") for frame in players[0].frames)


def test_the_result_stays_when_a_player_stands_up_and_the_seat_is_on_offer(sqlite_server):
    host, other = duel(sqlite_server, public=True, options={"target": 1})
    play_on([host, other])
    result, table = host.view["room"]["result"], host.view["table"]
    other.do("stand")
    newcomer = sqlite_server.connect(host.code, sqlite_server.guest("Newcomer"))
    assert host.code in [room["code"] for room in host.guest.get("/api/lobby").json()]
    host.reach(newcomer.do("sit", seat=1)["seq"])
    for view in (host.view, sqlite_server.connect(host.code, host.guest).view):
        assert (view["status"], view["room"]["result"], view["table"]) == ("over", result, table)


def test_a_new_holder_of_a_seat_is_not_shown_its_last_hand(sqlite_server):
    host, other = duel(sqlite_server)
    other.do("resign")
    other.do("stand")
    newcomer = sqlite_server.connect(host.code, sqlite_server.guest("Newcomer"))
    newcomer.do("sit", seat=1)
    assert newcomer.hand == sqlite_server.connect(host.code, newcomer.guest).hand == []


def test_making_a_room_public_shows_strangers_no_old_table_tally_or_chat(sqlite_server):
    host, friend = duel(sqlite_server)
    friend.do("chat", text="Between us")
    friend.do("resign")
    host.do("configure", public=True)
    host.do("chat", text="Welcome")
    view = sqlite_server.connect(host.code, sqlite_server.guest("Stranger")).view
    assert [line["text"] for line in view["chat"]] == ["Welcome"]
    assert (view["table"], view["room"]["result"], view["room"]["evening"]["wins"]) == (None, None, {})


def test_a_room_has_a_name(sqlite_server):
    [host] = sqlite_server.table(people=1, start=False, name=" <b>Пятница</b> ")
    assert host.view["room"]["name"] == "<b>Пятница</b>"
    assert host.refused("configure", name="\u3164")["code"] == "refused"
    assert host.do("configure", clock=5)["room"]["name"] == "<b>Пятница</b>"
    assert host.do("configure", name=None)["room"]["name"] is None


def test_chat_and_nudges_are_answered_with_their_ref_to_the_sender_alone(sqlite_server):
    players = duel(sqlite_server)
    slow = on_turn(players)
    [sender] = set(players) - {slow}
    line, nudge = sender.do("chat", text="Well?"), sender.do("nudge", seat=slow.view["seat"])
    for answer in (line, nudge):
        assert slow.expect(answer["type"]) == {key: value for key, value in answer.items() if key != "ref"}
    assert [frame["type"] for frame in sender.frames].count("chat") == 1
