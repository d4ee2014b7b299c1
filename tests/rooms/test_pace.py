"""A deal's summary and quick play, through real sockets."""

from app.games import find_game
from tests.support.clients import on_turn, to_a_summary


def test_a_program_that_did_not_ask_follows_a_summary_by_updates_alone(sqlite_server):
    reader, program = players = sqlite_server.table("deberts", 2, players=2, pace="normal")
    assert reader.do("summaries")["type"] == "done"
    on_turn(players)
    to_a_summary(players)
    assert (program.view["summary"]["waiting"], program.view["table"]["deal"]) == ([0], 1)
    assert (program.legal, reader.legal, program.view["waiting"]) == ([], [], [])

    reloaded = sqlite_server.connect(reader.code, reader.guest)
    table = reloaded.view["table"]
    assert (reloaded.hand, len(table["sheet"]), reloaded.allowed["ready"]) == ([], 1, True)
    seq = reloaded.do("ready", row=1)["seq"]
    reloaded.expect("state")
    for socket in (reader, program, reloaded):
        assert (
            socket.reach(seq).view["table"] == sqlite_server.connect(socket.code, socket.guest).view["table"]
        )
    on_turn(players).move()


def quick_play(guest, **fields):
    answer = guest.server.http.post("/quick", data={"game": "oink", **fields}, headers=guest.headers)
    return answer.headers["location"].removeprefix("/r/")


def test_who_plays_bots_stays_listed_and_is_offered_the_person_who_comes(sqlite_server):
    ann, bob, program = (sqlite_server.guest(name) for name in ("Ann", "Bob", "Program"))
    code = quick_play(ann)
    first = sqlite_server.connect(code, ann).until(lambda view: view["status"] == "playing")
    assert code in bob.get("/parts/lobby").text
    assert code not in program.get("/api/lobby").text, "a program would find no seat there"

    assert quick_play(bob) == code
    second, bots_match = sqlite_server.connect(code, bob), first.view["match"]
    asked = first.until(lambda view: view["room"]["proposal"]).view["room"]["proposal"]
    assert (asked["what"], asked["by"]) == ("join", bob.id)
    first.do("vote", id=asked["id"], agree=True)
    second.until(lambda view: view["match"] != bots_match)
    assert (second.view["status"], second.view["seat"]) == ("playing", 1)
    left = ann.get(f"/api/matches/{bots_match}").json()
    assert (left["status"], left["rated"], left["winners"]) == ("abandoned", False, [])
    assert bob.id not in str(left)


def test_a_visitor_with_no_name_yet_puts_a_quick_table_s_countdown_back(sqlite_server):
    ann = sqlite_server.guest("Ann")
    code = ann.post("/api/rooms/quick", game="durak").json()["code"]
    visitor = sqlite_server.connect(code)
    assert visitor.do("coming")["starts_in"] > 20_000
    sqlite_server.connect(code, ann).do("configure", public=False)  # out of the lobby, for the other tests
    assert visitor.do("coming")["type"] == "done"


def test_a_persons_quick_table_plays_the_short_form_of_a_long_game(sqlite_server):
    ann = sqlite_server.guest("Ann")
    room = sqlite_server.connect(quick_play(ann, game="goat")).view["room"]
    assert room["options"]["preset"] == find_game("goat").short_form is not None
