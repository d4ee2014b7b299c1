import json
import re

import pytest

from app.engine.records.record import parse_record
from app.engine.records.referee import judge
from app.games import all_games, find_game
from tests.support.clients import on_turn, play_on

ONE_DEAL = {"target": 1}


def test_a_match_is_played_stored_and_found_again(server):
    players = server.table(options={"target": 30})
    play_on(players)
    view, guest = players[0].view, players[2].guest
    assert view["status"] == "over"
    match = guest.get(f"/api/matches/{view['match']}").json()
    assert match["over"]
    assert match["sheet"] == [row["scores"] for row in view["table"]["sheet"]]
    assert (match["totals"], match["winners"]) == (view["totals"], view["table"]["winners"])
    assert [seat[0]["name"] for seat in match["rows"][0]["holders"]] == [f"Player {n}" for n in range(4)]
    assert [item["id"] for item in guest.get("/api/matches").json()["items"]] == [view["match"]]
    record = guest.get(f"/api/matches/{view['match']}/record").json()
    assert all(len(deck.split()) == 52 for deck in record["decks"])
    answer = judge(find_game("black-donka"), parse_record(record))
    assert (answer["sheet"], answer["winners"]) == (match["sheet"], match["winners"])


def test_a_first_state_plus_its_updates_is_the_last_state(sqlite_server):
    players = sqlite_server.table(options={"preset": "hearts"})
    play_on(players, 70)
    for player in players:
        fresh = sqlite_server.connect(player.code, player.guest).view
        same = ("seq", "legal", "seat", "status", "match", "totals", "table", "room", "prompt", "waiting")
        assert {key: fresh[key] for key in same} == {key: player.view[key] for key in same}


def test_no_frame_names_a_card_before_its_viewer_may_see_it(sqlite_server):
    players = sqlite_server.table()
    watcher = sqlite_server.connect(players[0].code)
    dealt = [set(player.hand) for player in players]
    play_on(players, 10)
    played = set().union(*dealt) - {card for player in players for card in player.hand}
    for viewer, own in zip([*players, watcher.reach(players[0].seq)], [*dealt, set()], strict=True):
        assert set(re.findall(r"\b[2-9TJQKA][CDHS]\b", json.dumps(viewer.frames))) == own | played
        assert "seed" not in json.dumps(viewer.frames)
    assert (watcher.view["seat"], watcher.legal) == (None, [])


def test_a_move_sent_twice_is_made_once(server):
    mover = on_turn(server.table())
    seen, move = mover.seq, mover.legal[0]
    mover.move(move)
    assert mover.refused("move", move=move, seq=seen)["code"] == "stale"
    assert (mover.seq, len(mover.hand)) == (seen + 1, 12)


def test_others_moves_do_not_spoil_mine_but_it_must_have_been_legal_all_the_while(sqlite_server):
    players = sqlite_server.table(options={"passing": "left"})
    seen = players[0].seq
    for player in players:
        player.do("move", move=player.legal[0], seq=seen)
    play_on(players, 8)
    leader = on_turn(players)
    follower = players[(leader.view["seat"] + 1) % 4]
    early = follower.seq
    leader.move()
    move = follower.reach(leader.seq).legal[0]
    assert follower.refused("move", move=move, seq=early)["code"] == "stale"
    assert follower.refused("move", move=move, seq=early + 5)["code"] == "stale"
    follower.move(move)


def test_an_illegal_move_is_explained_to_its_sender_alone(sqlite_server):
    players = sqlite_server.table()
    mover = on_turn(players)
    other = players[(mover.view["seat"] + 1) % 4]
    error = other.refused("move", move=f"play {other.hand[0]}", seq=other.seq)
    assert (error["code"], error["message"]) == ("illegal", "It is not your turn.")
    error = mover.refused("move", move=f"play {other.hand[0]}", seq=mover.seq)
    assert error["message"] == "You do not hold that card."
    russian = sqlite_server.connect(
        other.code, other.guest, additional_headers=other.guest.headers | {"Accept-Language": "ru"}
    )
    assert russian.refused("move", move="play QS", seq=other.seq)["message"] == "Сейчас не ваш ход."
    assert other.do("why", card=other.hand[0])["text"] == {"id": "refusal.not-your-turn"}
    seen = mover.seq
    assert mover.move()["seq"] == seen + 1
    bystander = players[(mover.view["seat"] + 2) % 4].reach(mover.seq)
    assert not any(
        frame["type"] == "error" or (frame.get("seq") == seen + 1 and "ref" in frame)
        for frame in bystander.frames
    )


@pytest.mark.parametrize(
    "frame",
    [
        "",
        "hello",
        "[]",
        "{}",
        '{"type": "fly"}',
        '{"type": "move"}',
        '{"type": "sit", "seat": "1"}',
        b"\x00",
        "[" * 9000,
    ],
    ids=lambda frame: repr(frame[:30]),
)
def test_a_malformed_frame_gets_a_message_and_the_socket_stays_open(sqlite_server, frame):
    [host] = sqlite_server.table(people=1, start=False)
    seen = host.seq
    host.raw.send(frame)
    assert host.expect("error")["code"] == "malformed"
    assert host.do("start")["seq"] == seen + 1


def test_a_second_tab_is_the_same_seat(sqlite_server):
    players = sqlite_server.table()
    mover = on_turn(players)
    tab = sqlite_server.connect(mover.code, mover.guest)
    assert (tab.hand, tab.legal) == (mover.hand, mover.legal)
    assert len(tab.view["people"]) == 4
    tab.move()
    assert mover.reach(tab.seq).hand == tab.hand


def test_however_many_ask_for_a_rematch_there_is_one(server):
    players = server.table(options=ONE_DEAL)
    play_on(players)
    first, promised = players[0].view["match"], players[0].view["room"]["fairness"]["next"]
    assert players[0].view["room"]["evening"]["matches"] == 1
    for player in players:
        player.send("rematch", rotate=True)
    for player in players:
        player.until(lambda view: view["status"] == "playing")
    assert [player.view["seat"] for player in players] == [0, 3, 1, 2]
    assert players[0].view["room"]["fairness"]["match"] == promised
    assert [item["id"] for item in players[1].guest.get("/api/matches").json()["items"]] == [
        players[0].view["match"],
        first,
    ]


def test_the_seed_and_the_players_bytes_are_revealed_at_the_end(sqlite_server):
    players = sqlite_server.table(people=2, options=ONE_DEAL, start=False)
    promised = players[0].view["room"]["fairness"]["next"]
    players[1].do("entropy", hex="C0FFEE")
    players[0].do("start")
    path = f"/api/matches/{players[0].view['match']}/record"
    assert players[0].guest.get(path).status_code == 409
    play_on(players)
    fairness = players[0].guest.get(path).json()["fairness"]
    assert (fairness["commitment"], fairness["entropy"]) == (promised, ["", "c0ffee", "", ""])


def test_a_match_can_start_from_totals_on_paper(sqlite_server):
    players = sqlite_server.table(people=1, totals=[100, 0, 100, 100])
    assert players[0].view["totals"] == [100, 0, 100, 100]
    play_on(players)
    sheet = players[0].view["table"]["sheet"]
    assert sheet[0]["totals"] == [a + b for a, b in zip([100, 0, 100, 100], sheet[0]["scores"], strict=True)]
    assert players[0].do("rematch")["totals"] == [0, 0, 0, 0]


@pytest.mark.sweep
@pytest.mark.parametrize("game", all_games())
def test_bots_and_the_clock_carry_on_every_game_in_a_room(sqlite_server, game):
    guest = sqlite_server.guest()
    me = sqlite_server.connect(guest.open_room(game, bots="normal", pace="instant"), guest)
    while me.seq < 15 and me.view["status"] == "playing":
        if me.legal and me.view["seat"] in me.view["waiting"]:
            answer = me.ask("move", move=me.legal[-1], seq=me.seq)
            assert answer["type"] == "update" or answer["code"] in ("stale", "illegal")
        else:
            me.receive()
    assert me.view["room"]["ended"] is None
