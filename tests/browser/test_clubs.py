"""A club's evening as its people live it, each on a phone of their own."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.checks import SMALLEST, assert_accessible, assert_fits
from tests.browser.players import play_on
from tests.support.clubs import Club, ok, send
from tests.support.processes import eventually

pytestmark = pytest.mark.browser

NAMES = ["Olga", "Boris", "Vera", "Gleb", "Dasha", "Zhenya", "Zoya", "Igor"]


def press(player, name):
    player.press(player.page.get_by_role("button", name=name, exact=True))


def at_tables(players):
    """Wait until each has been taken to a table, and return them by table."""
    tables = {}
    for player in players:
        player.page.wait_for_url(re.compile("/r/"))
        player.is_at("table")
        tables.setdefault(player.page.url, []).append(player)
    return list(tables.values())


def play_out(players):
    """A summary holds the table until each has dismissed it."""
    for player in players:
        player.page.evaluate('setInterval(() => document.querySelector("[data-dismiss]")?.click(), 100)')
    play_on(players)


@pytest.mark.sweep
def test_those_at_a_clubs_own_table_are_here_and_are_called(sqlite_server, new_player):
    club = Club(sqlite_server, 2)
    players = [new_player(guest=guest) for guest in club.people]
    sockets = []
    for guest, player in zip(club.people, players, strict=True):
        code = ok(guest.post(f"{club.path}/rooms", game="deberts", players=2))["code"]
        sockets.append(sqlite_server.connect(code, guest))
        player.page.goto(f"{sqlite_server.url}/r/{code}")
    sockets[0].do("bot", seat=1)
    sockets[0].do("start")
    id = club.organiser.id
    sqlite_server.sql("UPDATE club_members SET seen_at = '2001-01-01' WHERE user_id = :id", id=id)
    seen = "SELECT 1 FROM club_members WHERE seen_at > '2002-01-01' AND user_id = :id"
    eventually(lambda: sqlite_server.sql(seen, id=id))
    club.event("swiss")
    players[1].sees("Round 1 · table 1", "h1")
    players[0].sees("is waiting for you").tap("evening").sees("Round 1 · table 1", "h1")


@pytest.mark.sweep
def test_one_tap_seats_whoever_is_here_and_the_next_round_follows(sqlite_server, new_player):
    host, friend = new_player(), new_player()
    host.page.goto(f"{sqlite_server.url}/clubs")
    host.page.get_by_label("The club’s name").fill("<b>Thursdays</b>")
    host.page.get_by_label("Your name").fill("Olga")
    host.page.get_by_role("button", name="Found the club").dblclick()
    press(host, "Seat everybody here")
    host.sees("Nobody else has the club’s page open")
    friend.page.goto(host.page.locator("#link").input_value())
    friend.page.get_by_label("Your name").fill("Boris")
    press(friend, "Join the club")
    host.sees("Boris", "#here").sees("<b>Thursdays</b>", "h1")
    press(host, "Seat everybody here")
    at_tables([host, friend])
    first = host.sees("Round 1 · table 1", "h1").page.url
    friend.tap("menu", "resign").confirm()
    host.sees("On to the standings in").tap("stay")
    friend.tap("event").sees("Round 2 of 3 starts:").sees("Olga", "#standings tbody tr:first-child")
    event = friend.page.url.replace("/events/", "/api/events/")
    started = host.page.request.post(f"{friend.page.url}/manage?round=1", form={"do": "next-round"})
    assert started.ok
    for player in (host, friend):
        player.sees("Round 2 · table 1", "h1")
    assert host.page.url == friend.page.url != first
    assert len(host.page.request.get(event).json()["rounds"]) == 2


@pytest.mark.soak
def test_eight_people_play_a_duplicate_evening(sqlite_server, new_player):
    club = Club(sqlite_server, len(NAMES))
    players = [new_player(guest) for guest in club.people]
    for guest, name in zip(club.people, NAMES, strict=True):
        ok(send(guest, "PATCH", "/api/me", name=name))
    organiser = players[0]
    organiser.page.goto(f"{sqlite_server.url}/c/{club.code}")
    press(organiser, "Plan an evening")
    organiser.page.get_by_label("Name", exact=True).fill("Duplicate night")
    organiser.page.locator("[name=format][value=duplicate]").check()
    organiser.page.locator("[name=players][value='4']").check()
    organiser.sees("Four, if left empty")
    for name, value in {"rounds": "1", "deals": "1"}.items():
        organiser.page.locator(f"[name={name}]").fill(value)
    organiser.press(organiser.page.locator("#table-rules summary"))
    organiser.page.locator("[name=clock]").select_option("300")
    press(organiser, "Plan the evening")
    organiser.sees("When an organiser starts it")
    event = organiser.page.url
    for player, partner in zip(players[::2], NAMES[1::2], strict=True):
        player.page.goto(event)
        player.page.get_by_label("Your partner").select_option(label=partner)
        press(player, "I’m coming")
        player.sees("You are in")
    for player in players[1::2]:
        player.page.goto(f"{sqlite_server.url}/c/{club.code}")
    press(organiser, "Start now")
    quick, slow = at_tables(players)
    hands = [{player.view["seat"]: player.hand for player in table} for table in (quick, slow)]
    assert hands[0] == hands[1]

    play_out(quick)
    quick[0].tap("event").sees("1 table has still to finish").sees("once every table has played them")
    quick[1].page.goto(slow[0].page.url)
    quick[1].sees("Only its players can look at this table")
    play_out(slow)
    quick[0].sees("Finished").press(quick[0].page.get_by_role("link", name="Deal 1"))
    dealt = quick[0].page.locator(".dealt li").first.locator("[data-card]")
    expect(dealt).to_have_count(6)
    assert sorted(dealt.evaluate_all("cards => cards.map(card => card.dataset.card)")) == hands[0][0]
    expect(quick[0].page.locator(".bidding")).to_have_count(2)
    quick[0].press(quick[0].page.get_by_role("link", name="Replay").last)
    expect(quick[0].page.locator(".felt")).to_be_visible()


@pytest.mark.sweep
def test_every_page_fits_a_small_phone_and_is_accessible(sqlite_server, new_player):
    club = Club(sqlite_server, 2, name="Щ" * 60)
    for name in ("Ш" * 40, "Віра Миколаївна", "Гліб"):
        club.join(name)
    duplicate = club.event("duplicate", entrants=club.people[1:], rounds=1, deals=1)
    duplicate.play_round()
    knockout = club.event("knockout", entrants=club.people[1:])
    coming = club.event("swiss", {"game": "deberts", "players": 4}, entrants=club.people[1:3], start=False)
    page = new_player(club.organiser, SMALLEST, locale="uk").page
    own = ["", "/standings", "/history", "/members", "/settings", "/events", "/new/event?game=deberts"]
    events = [f"{event.id}{tail}" for event in (duplicate, knockout, coming) for tail in ("", "/manage")]
    paths = ["/clubs", *(f"/c/{club.code}{tail}" for tail in own), *(f"/events/{tail}" for tail in events)]
    for path in [*paths, f"/events/{duplicate.id}/rounds/1/deals/1"]:
        assert page.goto(sqlite_server.url + path).ok
        assert_fits(page)
        assert_accessible(page)
