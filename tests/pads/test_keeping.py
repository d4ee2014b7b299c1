"""Writing on a pad, and putting it right."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from app.pads.keeping import MOST_ENTRIES
from tests.accounts.visiting import figures
from tests.pads.keeping import BAIT, MADE, Pad
from tests.support.clients import play_on
from tests.support.clubs import ok
from tests.support.pages import Page

FOUR = ["Аня", "Boris", "Вера", "Gleb"]


def test_deberts_works_out_baits_hanging_points_the_dealer_and_the_winner(server):
    pad = Pad(server.guest(), options={"target": 301})
    pad.write(MADE | {"terz": [1, 0]}, BAIT, {"maker": 1, "trump": "D", "points": [51, 51]})
    assert [row["scores"] for row in pad.state["sheet"]] == [[82, 40], [0, 100], [51, 0]]
    assert [row["dealer"] for row in pad.state["sheet"]] == [0, 0, 1]
    assert pad.state["reminders"] == [{"id": "hanging", "lots": [51]}]
    pad.write({"maker": 1, "trump": "C", "points": [20, 120]})
    stored = pad.stored()
    assert (stored["totals"], stored["winners"], stored["status"]) == ([153, 311], [1], "over")
    assert stored["real_cards"] and not stored["rated"]
    assert [holder["name"] for [holder] in stored["seats"]] == ["Аня", "Boris"]
    assert pad.refusal(MADE) == "The match is already over."


def test_what_is_left_is_worked_out_and_an_injection_is_noticed(sqlite_server):
    keeper = sqlite_server.guest()
    pairs, donka = Pad(keeper, players=FOUR), Pad(keeper, "black-donka", FOUR)
    pairs.write({"maker": 2, "trump": "H", "points": [None, 60]})
    assert pairs.state["totals"] == [102, 60, 102, 60]
    donka.write({"donka": 1, "hearts": [2, 0, 5, None]}, {"donka": 2, "hearts": [None, None, 13, None]})
    usual, injection = donka.state["sheet"]
    assert usual["scores"] == [2, 13, 5, 6]
    assert (injection["occasion"]["kind"], injection["occasion"]["seats"]) == ("injection", [2])


def test_durak_and_plain_numbers_go_on_until_the_players_end_them(sqlite_server):
    keeper = sqlite_server.guest()
    durak, other = Pad(keeper, "durak"), Pad(keeper, "other", lowest_wins=True, title="Домино")
    durak.write({"fool": 0}, {"kind": "drawn"}, {"fool": 1}, {"fool": 0})
    other.write({"scores": [-5, 20]}, {"scores": [7, 0]})
    for pad, winner in ((durak, 1), (other, 0)):
        assert pad.state["status"] == "playing"
        pad.write({"kind": "finish"})
        assert pad.stored()["winners"] == [winner]
    for path in (f"/matches/{other.match}", "/history?game=other", f"/p/{other.code}"):
        page = Page(keeper.get(path))
        assert "Домино" in page.text and (path.startswith("/p/") or not page.unread())


@pytest.mark.parametrize(
    ("game", "players", "facts", "reason"),
    [
        ("deberts", 2, MADE | {"points": [150, 100]}, "add up to 250, but the cards of a deal hold"),
        ("deberts", 2, MADE | {"points": [1, 90]}, "No cards add up to one point"),
        ("deberts", 2, MADE | {"points": [62, None]}, "type a number for each side"),
        ("deberts", 2, MADE | {"bella": [1, 1]}, "only one bella"),
        ("deberts", 2, MADE | {"terz": [1, 1]}, "Only the side with the best run"),
        ("deberts", 2, MADE | {"terz": [1, 0], "fifty": [2, 0]}, "cannot hold so many runs"),
        ("deberts", 2, MADE | {"trump": "X"}, "“Trumps” is not written in the way"),
        ("deberts", 2, MADE | {"maker": True}, "Maker: a whole number from 0 to 1"),
        ("deberts", 2, {"trump": "H", "points": [62, 40]}, "“Maker” is not filled in"),
        ("deberts", 2, MADE | {"fool": 1}, "has no field “fool”"),
        ("deberts", 2, {"kind": ["played"]}, "kind must be one of"),
        ("deberts", 2, {"kind": "finish"}, "No deal has been written down yet"),
        ("deberts", 4, MADE, "add up to 102, and there are 162 in all"),
        ("deberts", 4, MADE | {"points": [170, None]}, "from 0 to 162"),
        ("black-donka", 4, {"donka": 0, "hearts": [7, 7, 0, None]}, "add up to 14, and there are 13"),
        ("black-donka", 4, {"donka": 0, "hearts": [7, None, 0, None]}, "only one can be left"),
        ("durak", 2, {"fool": 2}, "from 0 to 1"),
        ("other", 2, {"scores": [1.5, 10**30]}, "a whole number from −100000 to 100000"),
    ],
)
def test_impossible_figures_are_refused_with_the_reason(sqlite_server, game, players, facts, reason):
    assert reason in Pad(sqlite_server.guest(), game, FOUR[:players]).refusal(facts)


def test_later_rows_follow_a_change_or_a_removal_and_the_sheet_shows_both(server):
    pad = Pad(server.guest())
    first, second, _ = (pad.write(facts) for facts in (MADE, BAIT, MADE))
    pad.do("PUT", f"/entries/{first}", facts=BAIT)
    assert [row["cells"][0]["marks"] for row in pad.state["sheet"][:2]] == [
        [{"id": "pencil.bait", "count": count}] for count in (1, 2)
    ]
    pad.do("DELETE", f"/entries/{second}")
    rows = pad.stored()["rows"]
    assert [(row["totals"], row["amendment"]) for row in rows] == [
        ([0, 100], "changed"),
        ([62, 140], "changed"),
    ]
    for shown in (f"/matches/{pad.match}", f"/matches/{pad.match}/sheet.csv"):
        text = pad.keeper.get(shown).text
        assert "changed. It read: 62, 40" in text and "removed. It read: 0, 100" in text
    assert pad.do("PUT", f"/entries/{second}", facts=BAIT)["totals"] == [62, 240]


def test_a_result_follows_the_sheet_into_the_tallies_and_out_again(server):
    keeper = server.guest()
    pad = Pad(keeper, players=[keeper, "Boris"], options={"target": 100})

    def counted():
        shown = figures(keeper.get(f"/people/{keeper.id}"), "deberts")
        return shown and (shown["Matches"], shown["Wins"])

    first, last = pad.write(MADE), pad.write(MADE)
    assert counted() == ("1", "1")
    pad.do("PUT", f"/entries/{first}", facts=BAIT)
    assert counted() == ("1", "0")
    assert pad.state["entries"][1]["refusal"] == "The match is already over."
    pad.do("DELETE", f"/entries/{first}")
    assert (counted(), pad.stored()["status"], pad.stored()["ended_at"]) == (None, "playing", None)
    assert [entry["key"] for entry in pad.state["entries"] if entry["scored"]] == [last]


def test_a_row_that_a_change_has_made_impossible_holds_up_the_sheet_until_it_is_put_right(sqlite_server):
    pad = Pad(sqlite_server.guest(), options={"target": 130, "both_out": "last-trick"})
    close = {"maker": 0, "trump": "H", "points": [72, 70]}
    first, second = pad.write({"maker": 0, "trump": "H", "points": [40, 30]}), pad.write(close)
    pad.do("PUT", f"/entries/{first}", facts=close)
    assert "mark who took the last trick" in pad.state["entries"][1]["refusal"]
    assert pad.state["totals"] == [72, 70]
    assert "earlier entry must be changed" in pad.refusal(MADE)
    assert pad.do("PUT", f"/entries/{second}", facts=close | {"last_trick": 1})["winners"] == [1]


def test_what_is_sent_twice_or_at_once_is_written_once_each(server):
    keeper = server.guest()
    pad = Pad(keeper, "other", [keeper, "Boris"], key="evening")
    assert Pad(keeper, "other", key="evening").code == pad.code
    with ThreadPoolExecutor(6) as pool:
        keys = [f"deal-{number % 3}" for number in range(6)]
        for answer in pool.map(
            lambda key: pad.ask("POST", "/entries", key=key, facts={"scores": [2, 1]}), keys
        ):
            ok(answer)
        for answer in pool.map(
            lambda _: pad.ask("POST", "/entries", key="end", facts={"kind": "finish"}), keys
        ):
            ok(answer)
    assert pad.stored()["totals"] == [6, 3]
    assert figures(keeper.get(f"/people/{keeper.id}"), "other")["Matches"] == "1"


def test_a_watcher_follows_by_the_link_and_can_change_nothing(sqlite_server):
    pad, watcher = Pad(sqlite_server.guest()), sqlite_server.guest()
    assert sqlite_server.http.get(pad.path, params={"version": 0}).status_code == 204
    key = pad.write(MADE)
    seen = ok(watcher.get(pad.path, version=0))
    assert (seen["totals"], seen["may_keep"], seen["match"], seen["members"]) == ([62, 40], False, None, {})
    attempts = [("POST", "/entries"), ("PUT", f"/entries/{key}"), ("DELETE", f"/entries/{key}")]
    for method, path in [*attempts, ("PUT", "/players"), ("POST", "/online")]:
        assert pad.ask(method, path, watcher, facts=BAIT, players=["a", "b"]).status_code == 403
    assert watcher.get(f"/matches/{pad.match}").status_code == 404
    assert pad.keeper.post(f"/matches/{pad.match}/share").status_code == 422
    sqlite_server.http.post(f"/matches/{pad.match}/share", data={"shared": 1}, headers=pad.keeper.headers)
    shared = watcher.get(f"/matches/{pad.match}")
    assert shared.status_code == 200 and pad.code not in shared.text


def test_a_full_pad_can_still_be_ended(sqlite_server):
    pad = Pad(sqlite_server.guest(), "other")
    entries = ", ".join(f'{{"key": "{n}", "facts": {{"scores": [1, 0]}}}}' for n in range(MOST_ENTRIES))
    sqlite_server.sql("UPDATE pads SET entries = :all WHERE code = :code", all=f"[{entries}]", code=pad.code)
    assert "holds 300 entries" in pad.refusal({"scores": [1, 0]})
    pad.write({"kind": "finish"})
    assert pad.stored()["totals"] == [MOST_ENTRIES, 0]


def test_it_is_carried_on_online_from_its_totals_and_back(sqlite_server):
    keeper = sqlite_server.guest()
    pad = Pad(keeper, players=["Аня", keeper], options={"target": 1001, "obliged": True})
    pad.write(MADE)
    room = ok(pad.ask("POST", "/online"))["code"]
    assert ok(pad.ask("POST", "/online"))["code"] == pad.read()["room"] == room
    assert pad.stored()["status"] == "abandoned"
    socket = sqlite_server.connect(room, keeper)
    socket.do("configure", pace="instant")
    socket.do("bot", seat=0)
    socket.do("start")
    assert (socket.view["seat"], socket.view["table"]["totals"]) == (1, [62, 40])
    while not socket.view["table"]["sheet"]:
        play_on([socket], moves=1)

    address = f"/pads/new?match={socket.view['match']}"
    assert address in Page(keeper.get(f"/matches/{socket.view['match']}")).links
    form = Page(keeper.get(address))
    sent = sqlite_server.http.post(form.values("action")[-1], data=form.fields, headers=keeper.headers)
    again = ok(keeper.get(sent.headers["location"].replace("/p/", "/api/pads/")))
    assert (again["totals"], again["options"]) == (socket.view["table"]["totals"], pad.state["options"])
    assert [player["user"] for player in again["players"]] == [None, keeper.id]
