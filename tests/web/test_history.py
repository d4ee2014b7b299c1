import html
import re
from datetime import UTC, datetime

import pytest
from sqlalchemy import update

from app.store.tables import match_seats, matches
from tests.support.clients import play_on
from tests.support.server import connection_to


def listed(answer):
    assert answer.status_code == 200, answer.text
    return re.findall(r'href="/matches/(\w+)"', answer.text)


def begin(guest, game="black-donka", at=None):
    """A match against bots, which stands still since nobody is at the table."""
    guest.open_room(game, bots="easy")
    match = guest.get("/api/matches").json()["items"][0]["id"]
    if at:
        with connection_to(guest.server.database) as connection:
            connection.execute(update(matches).where(matches.c.id == match), {"started_at": at})
            connection.execute(update(match_seats).where(match_seats.c.match_id == match), {"started_at": at})
    return match


def in_zone(guest, zone, **filters):
    return guest.server.http.get("/history", params=filters, headers=guest.headers | {"Cookie": f"tz={zone}"})


def test_my_matches_come_newest_first_and_the_pages_keep_the_filter(server):
    guest, instant = server.guest(), datetime(2026, 1, 1, tzinfo=UTC)
    oldest = begin(guest, "durak", datetime(2025, 1, 1, tzinfo=UTC))
    # Matches that began at the same instant must not be lost or repeated at the edge of a page.
    donkas = sorted((begin(guest, at=instant) for _ in range(22)), reverse=True)
    for filters, expected in [({}, [*donkas, oldest]), ({"game": "black-donka"}, donkas)]:
        first = guest.get("/history", **filters)
        second = guest.get("/history" + html.unescape(re.search(r'rel="next" href="(.*?)"', first.text)[1]))
        assert (listed(first), listed(second)) == (expected[:20], expected[20:])
        assert 'rel="next"' not in second.text
    assert listed(guest.get("/history", game="durak")) == [oldest]


def test_matches_are_found_by_who_else_played(server):
    me, friend = server.table(people=2)
    together = me.view["match"]
    # It begins at the same instant, so that only the seats tell the two apart.
    alone = begin(
        me.guest, at=datetime.fromisoformat(me.guest.get(f"/api/matches/{together}").json()["started_at"])
    )
    page = me.guest.get("/history")
    assert set(listed(page)) == {alone, together}
    assert f'<option value="{friend.guest.id}">Player 1' in page.text
    assert listed(me.guest.get("/history", person=friend.guest.id)) == [together]
    assert listed(friend.guest.get("/history", person=me.guest.id)) == [together]
    assert listed(server.guest().get("/history", person=me.guest.id)) == []


def test_a_guests_matches_join_the_account_that_they_sign_in_to(server):
    owner, guest = server.guest("Owner"), server.guest("Guest")
    earlier, later = begin(owner), begin(guest)
    login = {"login": f"u{owner.id}", "password": "the queen of spades"}
    for who, form in [(owner, "register"), (guest, "sign-in")]:
        assert server.http.post(f"/account/{form}", data=login, headers=who.headers).status_code == 303
    page = owner.get("/history")
    assert listed(page) == [later, earlier]
    assert "<bdi>Guest" not in page.text
    assert owner.get(f"/matches/{later}").status_code == 200


def test_days_and_times_are_the_readers_own(server):
    guest = server.guest()
    # The clocks in Kyiv went back on 25 October 2026, so that day had 25 hours.
    early, late, next_day = (
        begin(guest, at=datetime(2026, 10, day, hour, 30, tzinfo=UTC))
        for day, hour in [(24, 21), (25, 21), (25, 22)]
    )
    day = {"from": "2026-10-25", "to": "2026-10-25"}
    for zone in ("Europe/Kyiv", "Europe/Kiev"):
        answer = in_zone(guest, zone, **day)
        assert listed(answer) == [late, early]
        assert "25 Oct 2026, 00:30<" in answer.text
    for zone in ("", "Mars/Olympus", "../zone", "Europe", "x" * 3000):
        answer = in_zone(guest, zone, **day)
        assert listed(answer) == [next_day, late]
        assert "25 Oct 2026, 21:30 UTC<" in answer.text


def test_unfinished_and_abandoned_matches_are_marked(server):
    (player,) = server.table(people=1)
    assert ">Unfinished<" in player.guest.get("/history").text
    player.do("propose", what="abandon")
    for path in ("/history", f"/matches/{player.view['match']}"):
        assert re.findall(r'class="chip standing".*?>(.*?)<', player.guest.get(path).text) == ["Abandoned"]


def test_only_a_winner_sees_a_match_marked_as_won(sqlite_server):
    players = sqlite_server.table(options={"target": 1})
    play_on(players)
    marked = [
        seat for seat, one in enumerate(players) if 'data-status="won"' in one.guest.get("/history").text
    ]
    assert marked == players[0].view["table"]["winners"]


def test_a_rooms_history_has_matches_that_a_newer_member_missed(server):
    (host,) = server.table(people=1)
    host.do("propose", what="abandon")
    begin(host.guest)
    path, newcomer = f"/r/{host.code}/history", server.connect(host.code, server.guest())
    assert newcomer.guest.get(path).status_code == server.http.get(path).status_code == 404
    host.do("clear", seat=1)
    newcomer.do("sit", seat=1)
    match = host.guest.get("/api/matches").json()["items"][1]["id"]
    assert listed(newcomer.guest.get(path)) == listed(host.guest.get(path, game="black-donka")) == [match]
    assert listed(host.guest.get(path, person=newcomer.guest.id)) == []
    assert listed(host.guest.get(path, game="durak")) == []


def test_a_room_made_public_keeps_its_earlier_matches_private(server):
    (host,) = server.table(people=1)
    private = host.view["match"]
    host.do("propose", what="abandon")
    host.do("configure", public=True)
    host.do("start")
    path = f"/r/{host.code}/history"
    assert listed(server.http.get(path)) == [host.view["match"]]
    assert listed(host.guest.get(path)) == [host.view["match"], private]


def test_a_stranger_has_an_empty_history(sqlite_server):
    begin(sqlite_server.guest())
    answer = sqlite_server.http.get("/history")
    assert listed(answer) == []
    assert "No matches yet" in answer.text


@pytest.mark.parametrize(
    ("query", "cause"),
    [
        ("game=chess", "There is no game called “chess”."),
        ("game=%00%ED%A0%80", "There is no game called"),
        ("person=%00", "Choose a player from the list."),
        ("from=31.12.2026", "“31.12.2026” is not a date"),
        ("from=0001-01-01", "is not a date"),
        ("to=9999-12-31", "is not a date"),
        ("from=2026-02-01&to=2026-01-01", "The first date is later than the second."),
        ("after=" + "9" * 30 + "-a", "of an earlier page"),
    ],
)
def test_a_bad_filter_is_refused_in_words(server, query, cause):
    answer = server.guest().get(f"/history?{query}")
    assert (answer.status_code, cause in answer.text) == (422, True)
