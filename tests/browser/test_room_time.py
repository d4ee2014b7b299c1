"""Clocks, absence, forfeits and the public rematch, as the room's page shows them."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.checks import SMALLEST, assert_accessible, assert_fits
from tests.support.clients import on_turn
from tests.support.server import Server

pytestmark = pytest.mark.browser

PASSING = {"passing": "left"}  # so that the table waits for everybody at once


def two_players(server, **rules):
    """The one who is to move, and the other."""
    sockets = server.table("deberts", people=2, players=2, **rules)
    mover = on_turn(sockets)
    return mover, next(socket for socket in sockets if socket is not mover)


def plate(player, socket):
    return player.page.locator(f'.seat[data-seat="{socket.view["seat"]}"]')


def test_a_rated_match_is_resigned_and_each_asks_for_the_rematch(sqlite_server, new_player):
    mine, other = sqlite_server.table("deberts", people=2, players=2, public=True, start=False)
    me = new_player(size=SMALLEST).take_over(mine)
    me.sees("The match counts for ratings. 45 seconds for a move", ".waiting-next").tap("start")
    me.is_at("table").sees("Rated", "h1").tap("menu")
    expect(me.control("stand-in")).to_have_count(0)
    me.tap("resign").sees("it counts for your rating", "dialog").confirm()
    me.sees("Player 1 wins", ".result").sees("You resigned. The match counted for ratings.", ".result")
    me.tap("rematch").sees("Ready: Player 0. Waiting for Player 1.", ".result")
    expect(me.control("rematch")).to_have_count(0)
    assert_accessible(me.page)
    other.do("rematch")
    me.is_at("table")


@pytest.mark.sweep
def test_a_public_match_waits_for_a_player_with_no_page_open(sqlite_server, new_player):
    mine, other = sqlite_server.table("deberts", people=2, players=2, public=True, start=False)
    me = new_player().take_over(mine)
    other.close()
    me.sees("Waiting for Player 1 to come back.", ".waiting-status").sees("offline", '[data-do="seat-1"]')
    expect(me.control("start")).to_have_count(0)
    sqlite_server.connect(other.code, other.guest)
    me.tap("start").is_at("table")


@pytest.mark.sweep
def test_somebody_placed_before_the_room_was_made_public_says_they_are_ready(sqlite_server, new_player):
    owner, guest = sqlite_server.guest("Olya"), sqlite_server.guest("Ivan")
    host = sqlite_server.connect(owner.open_room("deberts", players=2), owner)
    me = new_player(guest).open(f"{sqlite_server.url}/r/{host.code}")
    host.do("place", seat=1, user=guest.id)
    host.do("configure", public=True)
    host.do("start")
    me.sees("Ready: Olya. Waiting for Ivan.", ".waiting-status").sees("I’m ready", ".waiting-next")
    me.tap("start").is_at("table")


@pytest.mark.sweep
def test_one_who_leaves_a_rated_match_is_offline_then_away_and_then_forfeits(tmp_path, new_player):
    with Server(f"sqlite:///{tmp_path / 'kozyr.db'}", away_seconds=5) as server:
        leaver, mine = two_players(server, public=True)
        me = new_player(mine.guest).open(f"{server.url}/r/{mine.code}")
        leaver.close()
        expect(plate(me, leaver)).to_contain_text("offline")
        expect(plate(me, leaver)).to_contain_text("away")
        expect(me.page.locator('[data-notice="forfeits-in"]')).to_contain_text(re.compile("in 0:0[12] "))
        me.sees("You win!", ".result").sees(f"{leaver.guest.name} forfeited", ".result")
        new_player().take_over(leaver).sees("You forfeited by staying away.", ".result")


@pytest.mark.sweep
def test_a_time_out_is_counted_for_the_one_who_was_late(sqlite_server, new_player):
    mine, other = sqlite_server.table("deberts", people=2, players=2, public=True, clock=4, start=False)
    me = new_player().take_over(mine).tap("start")

    def time_outs():
        return other.view["room"]["time_outs"]

    while other.until(lambda view: view["legal"] or any(time_outs())) and not any(time_outs()):
        other.move()
    me.sees("You ran out of time, so a bot moved for you.").sees("Time-out 1 of 3.")
    expect(plate(me, mine)).to_contain_text("late 1/3")


@pytest.mark.sweep
def test_a_bot_finishes_for_one_of_four_who_resigns(sqlite_server, new_player):
    mine, quitter, *_ = sqlite_server.table(people=4, options=PASSING)
    me, them = new_player().take_over(mine), new_player().take_over(quitter)
    them.tap("menu", "resign").confirm()
    them.sees("You resigned.", ".stage .notices")
    expect(them.control("back")).to_have_count(0)
    me.sees("Player 1 resigned.").sees("A bot finishes the match in that seat").tap("dismiss")
    expect(me.page.locator("[data-notice]")).to_have_count(0)
    expect(plate(me, quitter)).to_contain_text("resigned")


@pytest.mark.sweep
def test_a_bank_runs_only_for_the_seat_that_is_waited_for(sqlite_server, new_player):
    bank = {"seconds": 300, "increment": 5, "byoyomi": 30, "periods": 3}
    mover, mine = two_players(sqlite_server, bank=bank)
    me = new_player(size=SMALLEST).take_over(mine)
    theirs, own = (plate(me, socket).get_by_role("timer") for socket in (mover, mine))
    expect(theirs).not_to_have_text(theirs.inner_text())
    expect(theirs).to_have_text(re.compile(r"^4:\d\d$"))
    expect(own).to_have_text("5:00")
    assert_fits(me.page)
    assert_accessible(me.page)
    mover.move("pass")
    expect(own).to_have_text(re.compile(r"^4:5\d$"))
    me.tap("menu", "rules").sees("5 minutes for the match. Every move adds 5 seconds.", "dialog")
    me.sees("3 periods of 30 seconds", "dialog")


@pytest.mark.sweep
def test_byo_yomi_periods_are_used_up_and_the_match_is_lost_on_time(sqlite_server, new_player):
    bank = {"seconds": 1, "byoyomi": 2, "periods": 2}
    sockets = sqlite_server.table("deberts", people=2, players=2, bank=bank, start=False)
    me = new_player().take_over(sockets[0]).tap("start")
    running = me.page.locator(".seat-bank[data-running]")
    for periods in (2, 1):
        expect(running).to_have_text(re.compile(f"^0:0[12]×{periods}$"))
    me.sees("ran out of time.", ".result")


@pytest.mark.sweep
def test_a_bot_is_offered_for_an_open_page_only_once_it_is_idle(tmp_path, new_player):
    with Server(f"sqlite:///{tmp_path / 'kozyr.db'}", idle_seconds=6) as server:
        idler, mine = two_players(server)
        me = new_player().take_over(mine).tap("menu", "people", f"player-{idler.view['seat']}")
        assert (me.control("nudge").count(), me.control("stand-in").count()) == (1, 0)
        expect(me.control("stand-in")).to_be_visible()
        me.page.reload()
        me.sees("has been thinking for a while.", ".stage .notices").tap("stand-in")
        expect(plate(me, idler)).to_contain_text("bot plays")


@pytest.mark.sweep
def test_a_lost_connection_is_explained_and_offers_no_bot_yet(sqlite_server, new_player):
    leaver, mine = two_players(sqlite_server)
    me = new_player().take_over(mine)
    leaver.close()
    me.sees("has lost the connection.").sees("once they have been gone for a minute")
    expect(me.control("stand-in")).to_have_count(0)
    expect(me.tap("wait").page.locator("[data-notice]")).to_have_count(0)
