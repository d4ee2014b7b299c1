"""Events through a real server, with their tables played over sockets."""

from datetime import UTC, datetime, timedelta

import pytest
from websockets.exceptions import ConnectionClosed

from app.engine.fairness import verify
from app.engine.records.record import parse_record
from app.games import find_game
from tests.support.clients import on_turn, play_on
from tests.support.clubs import ONE_DEAL, Club, ok, send
from tests.support.processes import eventually

PAIRS = {"game": "deberts", "players": 4, "pace": "instant"}
DONKA = {"game": "black-donka", "pace": "instant", "options": {"preset": "hearts", "target": 1}}


def soon(seconds):
    return (datetime.now(UTC) + timedelta(seconds=seconds)).isoformat()


def test_a_swiss_runs_from_entry_to_standings(server):
    club = Club(server, 5)
    event = club.event("swiss", rounds=2)
    event.play_round()
    view = event.play_round()
    assert (view["status"], view["table"]) == ("over", None)
    expected = dict.fromkeys((guest.id for guest in club.people), 0)
    for round in view["rounds"]:
        expected[round["byes"][0]] += 1
        for table in round["tables"]:
            match = ok(club.organiser.get(f"/api/matches/{table['match']}"))
            assert match["rated"] and [seat[0]["user"] for seat in match["seats"]] == table["seats"]
            expected[table["seats"][match["winners"][0]]] += 1
    assert event.points == expected
    assert list(event.points.values()) == sorted(expected.values(), reverse=True)


def test_an_events_table_has_no_host_and_keeps_the_rules_for_strangers(sqlite_server):
    club = Club(sqlite_server, 3)
    event = club.event("swiss", entrants=club.people[:2])
    first = event.sit(club.organiser)
    room = first.view["room"]
    assert (first.view["status"], room["clock"], room["event"]["round"]) == ("waiting", 45, 1)
    assert first.view["no_shows_in"] > 100_000 and not first.allowed.keys() - {"propose"}
    for command in ("stand", "start", "rematch", "relink", "configure"):
        first.refused(command)
    sockets = [first, event.sit(club.people[1])]
    watcher = sqlite_server.connect(first.code, club.people[2])
    first.until(lambda view: view["match"])
    assert first.refused("propose", what="adjourn")["reason"] == "room.event-table"
    assert watcher.refused("propose", what="substitute", seat=0)["reason"] == "vote.not-in-public"
    assert first.refused("hint")["reason"] == "room.no-hints"
    play_on(sockets)
    assert first.refused("rematch")["reason"] == "room.event-table"
    assert first.code not in [room["code"] for room in ok(club.organiser.get("/api/rooms"))]


@pytest.mark.sweep
@pytest.mark.parametrize("rules", [PAIRS, DONKA], ids=["deberts", "donka"])
def test_duplicate_tables_play_the_same_deals_and_nobody_learns_them_early(server, rules):
    club = Club(server, 9)
    *players, bystander = club.people
    event = club.event("duplicate", rules, entrants=players, rounds=1, deals=2)
    quick, slow = event.tables()
    early = event.sit(quick[0])
    early.do("entropy", hex="ab")
    sockets = [early, *event.begin(quick[1:])]
    for outsider in (bystander, slow[0], None):
        with pytest.raises(ConnectionClosed, match="players-only"):
            server.connect(early.code, outsider)
    play_on(sockets)
    id = early.view["match"]
    event.until(lambda view: view["rounds"][0]["tables"][0]["match"])
    assert set(event.points.values()) == {0} and early.view["room"]["event"]["done"]
    for page in ("/api/matches/{}", "/matches/{}", "/matches/{}/sheet.csv", "/matches/{}/replay"):
        assert slow[0].get(page.format(id)).status_code == bystander.get(page.format(id)).status_code == 404
    for page in (
        "/api/matches/{}/record",
        "/matches/{}/record.json",
        "/matches/{}/replay",
        "/matches/{}/review",
    ):
        assert quick[0].get(page.format(id)).status_code == 409
    for form, fields in {
        "again": {"deal": 1, "seat": 0},
        "share": {"shared": True},
        "review?seat=0": {},
    }.items():
        assert server.http.post(
            f"/matches/{id}/{form}", data=fields, headers=quick[0].headers
        ).is_client_error
    assert quick[0].get("/account/data").json()["matches"][0]["record"] is None
    assert quick[0].get(f"/matches/{id}").status_code == 200

    late = event.begin(slow)
    while mover := on_turn(late):
        mover.move(mover.legal[-1])
    view = event.until(lambda view: view["status"] == "over")
    one, other = (
        ok(bystander.get(f"/api/matches/{table['match']}/record")) for table in view["rounds"][0]["tables"]
    )
    assert one["decks"] == other["decks"] and len(one["decks"]) == 2 and one["moves"] != other["moves"]
    assert one["dealer"] == other["dealer"] and verify(find_game(rules["game"]), parse_record(one)).over
    assert bystander.get(f"/matches/{id}/replay").status_code == 200
    assert [event.points[a.id] + event.points[b.id] for a, b in zip(quick, slow, strict=True)] == [2] * 4


def test_each_duplicate_round_has_deals_of_its_own(sqlite_server):
    club = Club(sqlite_server, 2)
    event = club.event("duplicate", ONE_DEAL, rounds=2, deals=1)
    event.play_round()
    rounds = event.play_round()["rounds"]
    decks = [
        {
            ok(club.organiser.get(f"/api/matches/{table['match']}/record"))["decks"][0]
            for table in round["tables"]
        }
        for round in rounds
    ]
    assert len(decks[0]) == len(decks[1]) == 1 and decks[0] != decks[1]


@pytest.mark.sweep
def test_a_no_show_forfeits_and_is_withdrawn_until_they_return(impatient_server):
    club = Club(impatient_server, 4)
    event = club.event("swiss", rounds=3, pause=600)
    (present, absent), nobody = event.tables()
    socket = event.sit(present).until(lambda view: view["status"] == "over")
    assert socket.view["room"]["result"]["winners"] == [0] and not socket.view["room"]["result"]["rated"]
    view = event.until(lambda view: view["rounds"][0]["over"])
    assert [table["points"] for table in view["rounds"][0]["tables"]] == [[1, 0], [0, 0]]
    match = ok(present.get(f"/api/matches/{socket.view['match']}"))
    assert match["outcome"]["reason"] == "forfeit" and match["seats"][1][0]["user"] == absent.id
    ok(absent.post(f"{event.path}/entries"))
    attendance = {row["users"][0]: row["attendance"] for row in event.view()["standings"]}
    assert attendance == {present.id: "in", absent.id: "in", nobody[0].id: "absent", nobody[1].id: "absent"}


@pytest.mark.sweep
def test_a_latecomer_who_opens_their_table_has_returned(impatient_server):
    club = Club(impatient_server, 2)
    event = club.event("swiss", pause=600)
    came, late = club.people
    event.sit(came)
    event.until(lambda view: view["rounds"][0]["over"])
    for query, attendance in (("", "absent"), ("?late=true", "in")):
        ok(late.get(f"/parts/events/{event.id}/table{query}"))
        assert event.view()["standings"][1]["attendance"] == attendance


def test_a_program_that_missed_a_social_evenings_start_is_put_back_by_asking(sqlite_server):
    club = Club(sqlite_server, 3)
    event, late = club.event("social", start=False, pause=None), club.people[2]
    sqlite_server.sql("UPDATE club_members SET seen_at = '2001-01-01' WHERE user_id = :id", id=late.id)
    event.order("start")
    for guest, absent in ((club.organiser, 1), (late, 0)):
        assert [row["attendance"] for row in event.view(guest)["standings"]].count("absent") == absent


def test_a_weekly_series_can_be_ended(sqlite_server):
    club = Club(sqlite_server)
    club.event("social", starts_at=soon(3600), weekly=True, start=False).order("end?series=true")
    assert not ok(club.organiser.get(club.path))["events"]


@pytest.mark.sweep
def test_on_a_social_evening_a_bot_takes_a_no_shows_seat(impatient_server):
    club = Club(impatient_server, 3)
    event = club.event("social", PAIRS, rounds=1, deals=1)
    ((*came, absent),) = event.tables()
    sockets = event.begin(came)
    assert sum(bool(seat["bot"]) for seat in sockets[0].view["room"]["seats"]) == 2
    play_on(sockets)
    event.until(lambda view: view["status"] == "over")
    assert event.points[absent.id] == 0


def test_the_organiser_adds_time_replaces_a_player_and_sets_a_result(server):
    club = Club(server, 5)
    *players, spare = club.people
    event = club.event("swiss", ONE_DEAL | {"bank": {"seconds": 300}}, entrants=players, rounds=1)
    first, second = event.tables()
    sockets = event.begin(first)
    assert send(spare, "POST", f"{event.path}/rounds/1/time", seconds=60).status_code == 403
    event.order("rounds/1/time", seconds=600)
    sockets[0].until(lambda view: min(bank["millis"] for bank in view["banks"]) > 800_000)
    waiting = event.sit(second[0])
    waiting.until(lambda view: view["no_shows_in"] > 600_000)
    event.order("replacements", user=first[1].id, by=spare.id)
    sockets[1].until(lambda view: view["seat"] is None)
    play_on([sockets[0], event.sit(spare)])
    event.order("rounds/1/tables/2/result", "PUT", places=[2, 1], note="Played on real cards")
    waiting.until(lambda view: view["room"]["event"]["closed"])
    view = event.until(lambda view: view["status"] == "over")
    assert view["rounds"][0]["tables"][1]["note"] == "Played on real cards"
    assert first[1].id not in event.points and event.points[first[0].id] + event.points[spare.id] == 1
    assert [event.points[guest.id] for guest in second] == [0, 1]


def test_a_round_that_is_ended_is_scored_as_it_stands(sqlite_server):
    club = Club(sqlite_server, 2)
    event = club.event("swiss", ONE_DEAL | {"options": {"obliged": True}}, rounds=1)
    sockets = event.begin(*event.tables())
    while len(set((mover := on_turn(sockets)).view["totals"])) == 1:
        mover.move()
    event.order("rounds/1/end")
    sockets[0].until(lambda view: view["status"] == "over")
    totals = sockets[0].view["totals"]
    table = event.until(lambda view: view["status"] == "over")["rounds"][0]["tables"][0]
    assert table["points"] == [total == max(totals) for total in totals]


def test_a_knockouts_undecided_match_is_played_again(sqlite_server):
    club = Club(sqlite_server, 2)
    event = club.event("knockout")
    one, other = event.begin(*event.tables())
    other.do("vote", id=one.do("propose", what="abandon")["room"]["proposal"]["id"], agree=True)
    event.until(lambda view: len(view["rounds"][0]["tables"]) == 2)
    event.begin(event.tables()[1])[0].do("resign")
    event.until(lambda view: view["status"] == "over")
    assert [event.points[socket.guest.id] for socket in (one, other)] == [0, 1]


def test_a_weekly_event_starts_by_itself_and_leaves_the_next(sqlite_server):
    club = Club(sqlite_server, 2)
    event = club.event("social", starts_at=soon(2), weekly=True, start=False)
    began = event.until(lambda view: view["table"])
    _, following = eventually(lambda: ok(club.organiser.get(club.path))["events"])
    starts = (datetime.fromisoformat(each["starts_at"]) for each in (following, began))
    assert following["status"] == "open" and next(starts) - next(starts) == timedelta(weeks=1)


def test_a_round_of_so_many_deals_outlasts_a_games_own_number(sqlite_server):
    club = Club(sqlite_server, 2)
    event = club.event("swiss", {"game": "durak", "players": 2, "pace": "instant"}, rounds=1, deals=2)
    match = event.play_round()["rounds"][0]["tables"][0]["match"]
    assert len(ok(club.organiser.get(f"/api/matches/{match}"))["sheet"]) == 2


@pytest.mark.parametrize(
    ("format", "fields", "words"),
    [
        ("duplicate", {"rules": {"game": "durak"}}, "cannot be played as duplicate"),
        ("knockout", {"rules": {"game": "black-donka"}}, "two sides"),
        ("swiss", {"rules": {"game": "chess"}}, "chess"),
        ("swiss", {"rules": {"game": "deberts", "options": {"target": 0}}}, "target"),
        ("swiss", {"rules": {"game": "deberts", "totals": [5, 0]}}, "no totals"),
        ("swiss", {"starts_at": "2001-01-01T19:00:00Z"}, "already passed"),
        ("swiss", {"starts_at": "9999-12-31T23:59:59-23:00"}, "a year ahead"),
        ("swiss", {"starts_at": "2030-01-01T19:00"}, "starts_at"),
        ("swiss", {"weekly": True}, "a day and a time"),
        ("swiss", {"zone": "../etc/passwd"}, "not a time zone"),
        ("swiss", {"rounds": 0}, "rounds"),
        ("swiss", {"name": "\u3164"}, "visible"),
        ("ladder", {}, "format"),
    ],
)
def test_a_bad_plan_is_refused_with_the_reason(sqlite_server, format, fields, words):
    answer = Club(sqlite_server).plan(format, **fields)
    assert answer.status_code == 422 and words in answer.json()["detail"]


def test_an_event_is_its_clubs_own_business(sqlite_server):
    club, stranger = Club(sqlite_server, 2), sqlite_server.guest()
    event = club.event("swiss", entrants=[club.organiser], start=False)
    assert stranger.get(event.path).status_code == stranger.post(f"{event.path}/entries").status_code == 404
    assert sqlite_server.http.get(event.path).status_code == 401
    assert club.people[1].post(f"{event.path}/start").status_code == 403
    assert "at least 2 players" in club.organiser.post(f"{event.path}/start").json()["detail"]
