import html
import json
import re

import pytest
from hypothesis import given

from app.engine.cards.views import advance
from tests.engine.samples import DONKA, FILES, FINISHED_BY_A_BOT, NASTY, QUICK, RESIGNED, fair_record
from tests.support.clients import play_on
from tests.support.server import Server


def recording(answer):
    """What the page's script is given, with the events in one list."""
    assert answer.status_code == 200, answer.text
    given = json.loads(re.search(r'id="recording">(.*?)</script>', answer.text, re.DOTALL)[1])
    return given | {"events": [event for events in given["events"] for event in events]}


def upload(server, data):
    return server.http.post("/replay", files={"file": ("match.json", data)})


def complaint(answer):
    assert answer.status_code == 422, answer.text
    return html.unescape(re.search(r'role="alert">(.*?)</div>', answer.text, re.DOTALL)[1])


@pytest.mark.parametrize(("game", "options"), [("deberts", {"target": 301}), ("durak", {})])
def test_the_stored_replay_is_the_same_as_that_of_the_exported_record(server, game, options):
    (player,) = server.table(game, people=1, options=options)
    play_on([player])
    path = f"/matches/{player.view['match']}"
    stored, exported = recording(player.guest.get(f"{path}/replay")), player.guest.get(f"{path}/record.json")
    uploaded = recording(upload(server, exported.content))
    assert stored["events"] == uploaded["events"]
    assert [person["name"] for person in uploaded["people"]] == exported.json()["names"]
    assert uploaded["people"][1]["face"] == f"bots/{uploaded['people'][1]['name'].split()[1].lower()}"
    acts = [[event["seat"], event["verb"]] for event in stored["events"] if event["event"] == "act"]
    assert acts == [[seat, move.split()[0]] for seat, move in exported.json()["moves"]]
    table = stored["opening"]
    for event in stored["events"]:
        advance(table, event)
        assert all(len(zone["cards"]) == zone["count"] for id, zone in table["zones"].items() if "hand" in id)
    assert (table["totals"], table["over"]) == (player.view["totals"], True)


def test_during_a_match_only_finished_deals_are_shown(server):
    (player,) = server.table(people=1)
    path = f"/matches/{player.view['match']}/replay"
    play_on([player], 12)
    assert player.guest.get(path).status_code == 409
    play_on([player], 5)
    assert player.view["table"]["deal"] == 2
    page = player.guest.get(path)
    events = recording(page)["events"]
    assert ([event["deal"] for event in events if "deal" in event], events[-1]["event"]) == ([1], "row")
    assert "Play this deal again" not in page.text


def test_a_replay_runs_no_rules(server):
    (player,) = server.table(people=1, options={"target": 1})
    play_on([player])
    path = f"/matches/{player.view['match']}/replay"
    before = recording(player.guest.get(path))
    server.sql("UPDATE matches SET game = 'gone', record = '{}' WHERE id = :id", id=player.view["match"])
    assert recording(player.guest.get(path)) == before


@pytest.mark.parametrize("name", ["</script><!--", "\ud800", "\0", 7])
def test_a_name_in_a_record_stays_text_or_gives_way_to_the_seats_number(sqlite_server, name):
    people = recording(upload(sqlite_server, json.dumps(DONKA | {"names": [name, "Оля"]})))["people"]
    shown = name if name == "</script><!--" else "Seat 0"
    assert [person["name"] for person in people] == [shown, "Оля", "Seat 2", "Seat 3"]


def test_a_record_opens_alike_however_it_was_saved_or_typed(sqlite_server):
    plain = json.dumps(DONKA, indent=2)
    typed = plain.replace("TH", "10h").replace("QS", "q♠").replace("2C", "2c").replace("\n", "\r\n")
    opened = [upload(sqlite_server, typed.encode(encoding)) for encoding in ("utf-8-sig", "utf-16")]
    opened.append(sqlite_server.http.post("/replay", data={"text": typed}))
    assert list(map(recording, opened)) == [recording(upload(sqlite_server, plain))] * 3


def test_a_slip_is_named_in_the_readers_language_and_the_text_is_kept(sqlite_server):
    text = """
        {"game": "black-donka", "players": 4, "name": "</textarea>",
         "moves": [[1, "play 2c"],
                   [2, "play 3d"]]}"""
    answer = sqlite_server.http.post("/replay?lang=uk", data={"text": text})
    assert re.fullmatch(r"Рядок 4, хід 1 \(місце 2, «play 3D»\): [А-Я].*", complaint(answer))
    assert html.unescape(re.search(r"<textarea.*?>\n(.*?)</textarea>", answer.text, re.DOTALL)[1]) == text


@pytest.mark.parametrize(
    ("record", "words"),
    [
        (RESIGNED, "a player resigned"),
        (RESIGNED | {"moves": []}, "a player resigned"),
        (FINISHED_BY_A_BOT, "played to the end"),
    ],
)
def test_an_uploaded_record_ends_with_the_winners_of_its_outcome(sqlite_server, record, words):
    page = upload(sqlite_server, json.dumps(record))
    ends = [event["winners"] for event in recording(page)["events"] if event["event"] == "end"]
    assert ends == [record["outcome"]["winners"]]
    assert words in page.text


def test_an_uploaded_records_bad_outcome_is_named_with_its_line(sqlite_server):
    text = json.dumps(DONKA)[:-1] + ',\n"outcome": {"reason": "time", "winners": [4]}}'
    assert complaint(upload(sqlite_server, text)).startswith("Line 2: The outcome’s “winners” must be seats")


def test_the_first_of_several_records_is_said_to_be_so(sqlite_server):
    line = json.dumps(DONKA) + "\n"
    assert ["This is the first." in upload(sqlite_server, line * count).text for count in (1, 2)] == [
        False,
        True,
    ]


def test_an_empty_form_asks_for_a_record(sqlite_server):
    assert complaint(sqlite_server.http.post("/replay")) == "Choose a file, or paste a record."
    assert complaint(upload(sqlite_server, b"")) == "The file holds no record."


@pytest.mark.sweep
def test_a_record_without_end_is_refused(sqlite_server):
    passes = [[1, "pass"], [0, "pass"]] * 2 + [[0, "pass"], [1, "pass"]] * 2
    for endless in ({"moves": passes * 5000}, {"decks": [""] * 100_000}):
        answer = upload(sqlite_server, json.dumps({"game": "deberts", "players": 2} | endless))
        assert "too long to open here" in complaint(answer)


@pytest.mark.sweep
def test_uploads_are_limited(tmp_path):
    with Server(f"sqlite:///{tmp_path / 'kozyr.db'}", no_rate_limits=False) as server:
        statuses = [upload(server, json.dumps(fair_record("janken"))).status_code for _ in range(62)]
    assert set(statuses[:30]) == {200}
    assert 429 in statuses


@pytest.mark.parametrize("name", NASTY)
def test_a_nasty_file_is_refused_with_its_line(sqlite_server, name):
    assert "line 1" in complaint(upload(sqlite_server, NASTY[name])).lower()


@QUICK
@given(data=FILES)
def test_any_file_opens_or_is_refused_in_words(sqlite_server, data):
    answer = upload(sqlite_server, data)
    assert recording(answer) if answer.is_success else complaint(answer)
