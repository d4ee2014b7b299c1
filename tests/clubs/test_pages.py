"""The pages and forms of clubs and events, as a browser without scripts uses them."""

import csv
from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

import icalendar
import pytest

from tests.accounts.visiting import Device
from tests.clubs.test_clubs import play_in_club
from tests.support.clubs import Club, ok, send
from tests.support.pages import Page

MARKUP = "<script>alert(1)</script>"
NEXT_YEAR = datetime.now(UTC) + timedelta(days=200)


@pytest.fixture
def club(sqlite_server):
    return Club(sqlite_server, 2)


def post(club, guest, path, headers=None, **fields):
    path = path if path.startswith("/events/") else f"/c/{club.code}{path}"
    return Device(club.server, guest).request("POST", path, headers, data=fields)


def read(club, path, guest=None):
    return Page(
        (guest or club.organiser).get(path if path.startswith("/events/") else f"/c/{club.code}{path}")
    )


def plan(club, zone="UTC", **fields):
    form = read(club, "/new/event?game=deberts").fields | {"title": "Evening", "do": "save"} | fields
    cookie = {"Cookie": f"kozyr={club.organiser.token}; tz={zone}"}
    return post(club, club.organiser, "/new/event?game=deberts", cookie, **form)


def test_a_stranger_learns_only_a_clubs_name_and_size(club):
    ok(send(club.organiser, "PATCH", club.path, notice="The key is under the mat"))
    event, stranger = club.event("swiss", start=False), club.server.guest()
    door = read(club, "", stranger).text
    assert "2 members" in door and "under the mat" not in door and "Player 1" not in door
    for path in ("/members", "/standings", "/standings.csv", "/history", "/events", "/new/table?game=durak"):
        assert read(club, path, stranger).status == 403
    for path in ("", "/calendar.ics", "/manage"):
        assert read(club, f"/events/{event.id}{path}", stranger).status == 404
    assert stranger.get(f"/parts/clubs/{club.code}").status_code == 403


def test_only_an_organiser_runs_a_club(club):
    event, member = club.event("swiss", start=False), club.people[1]
    for path in ("/settings", "/new/event?game=durak", "/new/rules?game=durak", f"/events/{event.id}/manage"):
        assert read(club, path, member).status == post(club, member, path, do="relink").status_code == 403
    assert post(club, member, "/evening", game="durak").status_code == 403
    assert post(club, member, f"/events/{event.id}", do="start").status_code == 403
    assert post(club, member, "/members", user=member.id, role="organiser").status_code == 403


def test_a_replaced_link_is_dead_and_members_find_the_new_one(club):
    moved = post(club, club.organiser, "/settings", do="relink").url.path
    assert read(club, "").status == 404
    assert moved in Page(club.people[1].get("/clubs")).links


def test_the_clubs_house_rules_fill_its_forms_and_its_events(club):
    form = read(club, "/new/rules?game=deberts").fields | {"option.target": "301", "players": "3"}
    assert "301" in post(club, club.organiser, "/new/rules?game=deberts", **form).text
    table = read(club, "/new/table?game=deberts", club.people[1]).fields
    assert (table["option.target"], table["players"]) == ("301", "3")
    room = club.event("social", {"game": "deberts"}).sit(club.organiser).view["room"]
    assert (room["options"]["target"], len(room["seats"])) == (301, 3)


def test_a_members_table_is_listed_for_the_others(club):
    form = read(club, "/new/table?game=durak").fields
    room = post(club, club.people[1], "/new/table?game=durak", **form).url.path
    assert room.startswith("/r/") and room in read(club, "").links


def test_an_event_is_planned_by_the_organisers_clock_once_and_goes_into_a_calendar(club):
    when = f"{NEXT_YEAR:%Y-%m-%d}T19:00"
    first, again = (plan(club, "Europe/Kyiv", when=when, weekly="true", key="tap").url.path for _ in range(2))
    assert first == again and len(ok(club.organiser.get(club.path))["events"]) == 1
    local = datetime.fromisoformat(when).replace(tzinfo=ZoneInfo("Europe/Kyiv"))
    seen = club.server.http.get(first, headers={"Cookie": f"kozyr={club.people[1].token}; tz=Asia/Tokyo"})
    assert f"{local.astimezone(ZoneInfo('Asia/Tokyo')):%H:%M}" in Page(seen).text
    calendar = icalendar.Calendar.from_ical(club.organiser.get(f"{first}/calendar.ics").content)
    (entry,) = calendar.events
    assert (
        entry.start == local
        and entry["DTSTART"].params["TZID"] == calendar.timezones[0].tz_name == "Europe/Kyiv"
    )
    assert entry["RRULE"]["FREQ"] == ["WEEKLY"]


def test_one_week_can_be_cancelled_or_all_of_them(club):
    def coming():
        return ok(club.organiser.get(club.path))["events"]

    plan(club, when=f"{NEXT_YEAR:%Y-%m-%d}T19:00", weekly="true")
    (first,) = coming()
    post(club, club.organiser, f"/events/{first['id']}/manage", do="end")
    (second,) = coming()
    assert datetime.fromisoformat(second["starts_at"]) - datetime.fromisoformat(
        first["starts_at"]
    ) == timedelta(7)
    post(club, club.organiser, f"/events/{second['id']}/manage", do="end-series")
    assert coming() == []


@pytest.mark.parametrize(
    ("fields", "words"),
    [
        ({"when": "Thursday"}, "not a date"),
        ({"when": "0001-01-01T00:00"}, "already passed"),
        ({"rounds": "many"}, "Rounds"),
        ({"deals": "0"}, "Deals in a round"),
        ({"pause": "-1"}, "Between rounds"),
        ({"format": "knockout", "players": "3"}, "two sides"),
        ({"format": "\0"}, "Format"),
    ],
)
def test_a_refused_plan_says_why_and_keeps_what_was_typed(club, fields, words):
    page = Page(plan(club, "Asia/Tokyo", **fields | {"title": MARKUP}))
    assert page.status == 422 and words in page.html.partition('id="refusal"')[2]
    assert page.fields["title"] == MARKUP and MARKUP not in page.html


def test_a_season_has_standings_and_a_file_and_the_next_begins_empty(club):
    ok(send(club.people[1], "PATCH", "/api/me", name="=1+1"))
    view = play_in_club(club, *club.people)
    winner = ["Player 0", "'=1+1"][view["room"]["result"]["winners"][0]]
    for _ in range(2):
        post(club, club.organiser, "/settings", do="season", number="2", season="Spring")
    assert "No match has been finished" in read(club, "/standings").text
    assert read(club, "/standings?season=3").status == 404
    file = club.organiser.get(f"/c/{club.code}/standings.csv", season=1).content.decode("utf-8-sig")
    heads, first, second = csv.reader(file.splitlines())
    assert heads == ["Place", "Player", "Matches", "Wins", "Rating"]
    assert first[:4] == ["1", winner, "1", "1"] and int(first[4]) > int(second[4])
    assert f"/matches/{view['match']}" in read(club, "/history").links


def test_an_event_is_directed_from_its_page_and_what_people_type_stays_text(club):
    club.join(MARKUP)
    club.join(MARKUP)
    event = club.event("round-robin", name=MARKUP, pause=600)
    manage = f"/events/{event.id}/manage?round=1"
    ruling = {"do": "result", "table": "1", "place.0": "1", "place.1": ""}
    refused = Page(post(club, club.organiser, manage, **ruling))
    assert refused.status == 422 and "Say why" in refused.text
    assert "The result is set" in post(club, club.organiser, manage, **ruling, note=MARKUP).text
    post(club, club.organiser, manage, do="end-round")
    event.until(lambda view: view["rounds"][0]["over"])
    assert "moved on" in post(club, club.organiser, manage, do="end-round", once="another tab").text
    for language in ("en", "ru", "uk"):
        for path in (f"/events/{event.id}", f"/events/{event.id}/manage", "", "/members"):
            page = read(club, f"{path}?lang={language}")
            assert MARKUP in page.text and MARKUP not in page.html and not page.unread()
    assert f"{MARKUP} (2)" in read(club, f"/events/{event.id}").text


def test_a_duplicate_deal_is_shown_only_when_every_table_has_played_it(club):
    event = club.event("duplicate", rounds=1, deals=1)
    deal = f"/events/{event.id}/rounds/1/deals/1"
    assert read(club, deal).status == 409
    event.play_round()
    page = read(club, deal)
    assert len(page.values("data-card")) == 12 and sum("/replay?deal=1" in link for link in page.links) == 2
    assert read(club, f"/events/{event.id}/rounds/1/deals/2").status == 404


def test_the_page_is_sent_again_only_when_it_has_changed(club):
    event = club.event("swiss", start=False)
    (stamp,) = read(club, f"/events/{event.id}").values("data-stamp")
    assert club.organiser.get(f"/parts/events/{event.id}", stamp=stamp).status_code == 204
    event.order("start")
    part = Page(club.organiser.get(f"/parts/events/{event.id}", stamp=stamp))
    assert part.values("data-table") == [event.view()["table"]]
