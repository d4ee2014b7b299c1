"""Games on a board through a real server: frames, bots, files, study and the room's form."""

import json
import re

import pytest

from app.bots.workers import start_workers
from app.games import all_games, write_foreign
from tests.support.clients import on_turn
from tests.support.clubs import Club
from tests.support.pages import Page
from tests.support.room_form import Form

BOARD_GAMES = [id for id, listing in all_games().items() if not listing.has_cards]
OPENINGS = {
    "go": ["place c3", "place g7", "place e5"],
    "renju": ["place h8", "place h9", "place j10"],
    "shogi": ["move 7g 7f", "move 3c 3d", "promote 8h 2b"],
}
SUFFIXES = {"go": "sgf", "renju": "sgf", "shogi": "kif"}


def play(sockets, moves):
    for move in moves:
        on_turn(sockets).move(move)
    on_turn(sockets)


def resigned(server, game):
    """The players of a short game that White has resigned."""
    sockets = server.table(game, 2)
    play(sockets, OPENINGS[game])
    sockets[0].reach(sockets[1].do("resign")["seq"])
    return sockets


def recording(page):
    return json.loads(re.search('id="recording">(.*?)</script>', page.html, re.S)[1])


def line(game, *moves):
    return {"game": game, "dealer": 1, "moves": [[at % 2, move] for at, move in enumerate(moves)]}


def test_a_move_sends_what_changed_and_a_watcher_follows_it(sqlite_server):
    players = sqlite_server.table("go", 2, options={"size": 19})
    watcher = sqlite_server.connect(players[0].code)
    play(players, ["place a2", "place a1", "place q16", "place d4", "place b1"])
    [change] = [
        event for event in watcher.reach(players[0].seq).frames[-1]["events"] if event["event"] == "board"
    ]
    assert change["pieces"] == {"b1": "b", "a1": None}
    assert len(json.dumps(watcher.frames[-1])) < 1000
    assert watcher.view["table"] == sqlite_server.connect(players[0].code).view["table"]


def test_a_tap_on_a_point_that_cannot_be_played_is_told_why(sqlite_server):
    players = sqlite_server.table("go", 2)
    play(players, ["place c3"])
    asked = [players[1].do("why", card=point)["text"]["id"] for point in ("c3", "d4", "i4")]
    assert asked == ["refusal.occupied", "refusal.none", "refusal.not-now"]


def test_the_dead_stones_are_suggested_only_to_a_player_who_is_marking_them(sqlite_server):
    players = sqlite_server.table("go", 2)
    assert players[0].refused("settle")["code"] == "refused"
    walls = [f"place {column}{row}" for row in range(1, 10) for column in "ef"]
    play(players, [*walls, "place j1", "place h2", "pass", "pass"])
    assert players[0].view["negotiating"]
    assert players[1].do("settle")["moves"] == ["mark j1"]
    assert sqlite_server.connect(players[0].code, sqlite_server.guest()).refused("settle")


@pytest.mark.parametrize("game", BOARD_GAMES)
def test_a_bot_answers_and_a_hint_is_a_legal_move(sqlite_server, game):
    guest = sqlite_server.guest()
    me = sqlite_server.connect(guest.open_room(game, bots="easy", pace="instant"), guest)
    me.reach(me.move(OPENINGS[game][0])["seq"] + 1)
    assert me.view["table"]["last"]["seat"] == 1
    assert me.do("hint")["move"] in me.legal


@pytest.mark.parametrize("game", BOARD_GAMES)
def test_an_exported_file_opens_again_as_the_same_game(server, game):
    black, _ = resigned(server, game)
    here, suffix = f"/matches/{black.view['match']}", SUFFIXES[game]
    page = Page(black.guest.get(here))
    assert (f"{here}/record.{suffix}" in page.links, page.unread()) == (True, [])
    file = black.guest.get(f"{here}/record.{suffix}")
    assert file.headers["content-disposition"].endswith(f'.{suffix}"')
    opened = recording(Page(server.http.post("/replay", files={"file": ("game", file.content)})))
    events = [event for step in opened["events"] for event in step]
    assert [event["move"] for event in events if event["event"] == "act"] == OPENINGS[game]
    assert (events[-1]["winners"], opened["people"][1]["name"]) == ([0], "Player 1")


def test_a_file_can_be_the_first_work_of_a_new_worker():
    record = line("go", "place c3") | {"players": 2}
    with start_workers(1) as worker:
        assert b";B[cg]" in worker.submit(write_foreign, record, "sgf").result()


def test_a_file_is_only_for_its_own_game_once_that_is_over_and_for_those_who_may_see_it(sqlite_server):
    black, _ = resigned(sqlite_server, "go")
    here = f"/matches/{black.view['match']}"
    assert black.guest.get(f"{here}/record.kif").status_code == 404
    assert sqlite_server.guest().get(f"{here}/record.sgf").status_code == 404
    assert black.guest.get(f"/matches/{black.do('rematch')['match']}/record.sgf").status_code == 409


def test_a_files_comments_stay_text_and_its_illegal_move_is_named(sqlite_server):
    def upload(text):
        return Page(sqlite_server.http.post("/replay?lang=en", data={"text": text}))

    page = upload("(;GM[1]SZ[9];B[cc]C[</script><b>good];W[gg])")
    assert recording(page)["comments"] == {"1": "</script><b>good"}
    page = upload("(;GM[1]SZ[9];B[cc];W[gg];B[gg])")
    assert (page.status, page.unread()) == (422, [])
    assert re.search("[Mm]ove 3.*stone there already", page.text)


def test_a_line_is_judged_by_the_rules(sqlite_server):
    def ask(asked):
        return sqlite_server.http.post("/replay/line?lang=en", json=asked)

    position = ask(line("shogi", "move 7g 7f") | {"tried": "3c 3e"}).json()
    assert (position["seat"], len(position["turn"]["legal"])) == (1, 30)
    assert position["events"][1]["pieces"] == {"7g": None, "7f": "bP"}
    assert position["why"]["id"].startswith("refusal.")
    refused = ask(line("go", "place c3", "place c3"))
    assert (refused.status_code, refused.json()["detail"]) == (422, "There is a stone there already.")
    for bad in (
        line("durak"),
        line("chess"),
        line("go") | {"options": {"size": 10}},
        line("go", *["pass"] * 1501),
    ):
        assert ask(bad).status_code == 422


def test_a_line_is_played_on_against_a_bot_and_its_record_has_every_move(sqlite_server):
    guest, asked = sqlite_server.guest(), line("renju", "PLACE H8", "place h9", "place j10")
    fields = {"line": json.dumps(asked), "seat": 1, "level": "easy"}
    answer = sqlite_server.http.post("/replay/play", data=fields, headers=guest.headers)
    me = sqlite_server.connect(answer.headers["location"].removeprefix("/r/"), guest)
    assert (me.view["seat"], me.view["table"]["pieces"]) == (1, {"h8": "b", "h9": "w", "j10": "b"})
    assert not me.allowed["propose"].get("takeback")
    me.do("resign")
    assert [
        move for _, move in guest.get(f"/api/matches/{me.view['match']}/record").json()["moves"]
    ] == OPENINGS["renju"]
    events = recording(Page(guest.get(f"/matches/{me.view['match']}/replay")))["events"]
    assert sum(event["event"] == "act" for event in events[0]) == 3


def test_a_line_that_is_over_or_unreadable_opens_no_room(sqlite_server):
    over = line("go", "pass", "pass") | {"options": {"preset": "capture"}}
    for text, words in ((json.dumps(over), "is over"), ("{", "could not be read")):
        page = Page(sqlite_server.http.post("/replay/play?lang=en", data={"line": text, "seat": 0}))
        assert (page.status, words in page.text) == (422, True)


def test_a_public_game_is_rated(sqlite_server):
    players = sqlite_server.table("renju", 2, public=True, bank={"seconds": 300})
    players[0].do("resign")
    sqlite_server.finish_jobs()
    match = players[1].guest.get(f"/api/matches/{players[0].view['match']}").json()
    assert (match["rated"], match["sheet"], match["outcome"]["winners"]) == (True, [[0, 1]], [1])
    ratings = dict(sqlite_server.sql("SELECT user_id, mu FROM ratings WHERE game = 'renju'"))
    assert ratings[players[1].guest.id] > ratings[players[0].guest.id]


def test_a_drawn_game_of_a_swiss_event_is_half_a_point_each(sqlite_server):
    club = Club(sqlite_server, people=2)
    event = club.event("swiss", {"game": "shogi"}, rounds=1)
    one, other = event.begin(club.people)
    other.reach(one.do("propose", what="draw")["seq"])
    other.do("vote", id=other.view["room"]["proposal"]["id"], agree=True)
    assert [entry["points"] for entry in event.until(lambda view: view["status"] == "over")["standings"]] == [
        0.5
    ] * 2


def test_the_form_suggests_half_a_point_of_komi_with_a_handicap_and_keeps_a_chosen_one(sqlite_server):
    form = Form(sqlite_server, "go")
    assert form.send("check", option_handicap="4").fields["option.komi"] == "0.5"
    assert form.send("check", option_handicap="0").fields["option.komi"] == "6.5"
    form.send("check", option_komi="-3,5")
    assert form.room(option_handicap="2")["options"]["komi"] == -3.5


@pytest.mark.parametrize("komi", ["6.25", "401", "nan", "1e1", ""])
def test_komi_is_in_halves(sqlite_server, komi):
    form = Form(sqlite_server, "go", lang="en")
    assert form.send(option_komi=komi).status == 422
    assert "in steps of 0.5" in form.part("refusal")


def test_the_form_offers_byoyomi_and_takes_a_position(sqlite_server):
    form, sfen = Form(sqlite_server, "shogi"), "4k4/9/4P4/9/9/9/9/9/4K4 b G 1"
    assert "600/0/30/3" in form.page.values("value")
    room = form.room(clock="600/0/30/3", option_position=f" {sfen} ")
    assert (room["bank"]["byoyomi"], room["options"]["position"]) == (30, sfen)


def test_a_games_own_drawings_are_served_and_nothing_else_of_its_folder(sqlite_server):
    def get(path):
        return sqlite_server.http.get(f"/static/any/games/shogi/{path}")

    assert get("pieces.svg").headers["content-type"].startswith("image/svg+xml")
    assert [get(path).status_code for path in ("rules.py", "..%2frules.py", "art/pieces.svg")] == [404] * 3
