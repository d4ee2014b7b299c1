from tests.accounts.visiting import Device, level, seat
from tests.support.clients import play_on
from tests.support.pages import Page


def block(guest, other):
    return guest.server.http.put(f"/api/blocks/{other}", headers=guest.headers)


def unblock(guest, other):
    return guest.server.http.delete(f"/api/blocks/{other}", headers=guest.headers)


def said(socket):
    return [frame["text"] for frame in socket.frames if frame["type"] == "chat"]


def test_a_blocked_persons_chat_and_nudges_do_not_arrive(server):
    host, anna, rude = level(*server.table("black-donka", 3, options={"preset": "hearts"}))
    rude.do("chat", text="before")
    assert {block(anna.guest, rude.guest.id).status_code for _ in range(2)} == {204}
    rude.do("chat", text="after")
    assert anna.legal  # everybody passes cards at once
    rude.do("nudge", seat=1)
    host.do("chat", text="last")
    anna.do("chat", text="mine")

    assert said(host)[:3] == [*said(rude), "last"] == ["before", "after", "last"]
    assert said(anna) == ["before", "last", "mine"]
    assert "nudge" not in [frame["type"] for frame in anna.frames]
    assert [line["text"] for line in server.connect(anna.code, anna.guest).frames[0]["chat"]] == [
        "last",
        "mine",
    ]

    assert anna.guest.get("/api/blocks").json() == [{"id": rude.guest.id, "name": "Player 2"}]
    unblock(anna.guest, rude.guest.id)
    rude.do("nudge", seat=1)
    assert anna.expect("nudge")["by"] == 2


def test_a_blocked_person_gets_no_seat_in_my_rooms_by_any_way(server):
    anna, rude = server.guest("Anna"), server.guest("Rude")
    code = anna.open_room("durak", players=2)
    owner, other = server.connect(code, anna), server.connect(code, rude)
    other.do("sit", seat=1)
    level(owner, other)
    block(anna, rude.id)
    owner.until(lambda view: not view["room"]["seats"][1]["user"])

    assert other.refused("sit", seat=1)["reason"] == "room.blocked"
    assert owner.refused("place", seat=1, user=rude.id)["reason"] == "room.blocked-other"
    owner.do("bot", seat=1)
    owner.do("start")
    assert other.refused("propose", what="substitute", seat=1)["reason"] == "room.blocked"
    assert other.refused("propose", what="reclaim", seat=0)["reason"] == "room.blocked"
    server.connect(rude.open_room(), anna).do("sit", seat=1)


def test_a_match_in_play_is_finished_but_there_is_no_rematch(sqlite_server):
    anna, rude = seat(sqlite_server, [sqlite_server.guest("Anna"), sqlite_server.guest("Rude")])
    block(anna.guest, rude.guest.id)
    play_on([anna, rude])
    assert anna.view["room"]["result"]["seats"][1]["user"] == rude.guest.id
    assert rude.refused("rematch")["reason"] == "room.not-seated"


def test_quick_play_keeps_the_two_apart_whoever_blocked(server):
    anna, rude, third = (server.guest(name) for name in ("Anna", "Rude", "Third"))
    block(anna, rude.id)
    for game, first, second in (("hundred", anna, rude), ("nine", rude, anna)):
        tables = [
            guest.post("/api/rooms/quick", game=game).json()["code"] for guest in (first, second, third)
        ]
        assert tables[0] == tables[2] != tables[1]
        assert tables[0] not in [room["code"] for room in second.get("/api/lobby").json()]


def test_a_block_follows_both_people_into_their_accounts(server):
    anna, rude = (Device(server, server.guest(name)) for name in ("Anna", "Rude"))
    anna.request("POST", f"/people/{rude.id}/block")
    for device in (anna, rude):
        device.sign_in(Device(server).register().login)
    assert [person["id"] for person in anna.get("/api/blocks").json()] == [rude.id]
    assert anna.get("/account/data").json()["blocks"] == [{"blocked_id": rude.id}]

    [form] = [action for action in Page(anna.get("/account")).values("action") if "unblock" in action]
    anna.request("POST", form)
    assert anna.get("/api/blocks").json() == []


def test_bad_blocks_and_reports_are_refused(sqlite_server):
    anna, boris = sqlite_server.guest(), sqlite_server.guest()
    assert [block(anna, id).status_code for id in (anna.id, "nobody", "%00")] == [422, 404, 404]
    for status, body in (
        (422, {"user": boris.id}),
        (422, {"user": boris.id, "text": "x" * 1001}),
        (422, {"user": anna.id, "text": "Myself"}),
        (404, {"user": boris.id, "room": "2222222222"}),
    ):
        assert anna.post("/api/reports", **body).status_code == status
