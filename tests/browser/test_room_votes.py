"""Votes, their outcomes, and who may come in, as the room's page shows them."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.checks import SMALLEST, assert_accessible, assert_fits
from tests.browser.wires import Wire
from tests.support.clients import play_on

pytestmark = pytest.mark.browser

PASSING = {"passing": "left"}  # so that the table waits for everybody at once


def answer(socket, *, agree):
    socket.until(lambda view: view["room"]["proposal"])
    socket.do("vote", id=socket.view["room"]["proposal"]["id"], agree=agree)


def notice(player, key):
    return player.page.locator(f'[data-notice^="{key}"]')


def test_a_vote_is_answered_over_the_chat_and_hides_no_other_notice(sqlite_server, new_player):
    mine, other, third = sqlite_server.table(people=3, options=PASSING)
    me = new_player(size=SMALLEST).take_over(mine)
    other.do("propose", what="adjourn")
    me.tap("agree")
    answer(third, agree=True)
    me.sees("The match is adjourned.", ".stage .notices")
    me.tap("chat").page.get_by_role("textbox").fill("One moment")
    other.do("propose", what="abandon")
    expect(notice(me, "vote")).to_contain_text(re.compile(r"Time to answer: (1:00|0:5\d)"))
    assert_fits(me.page)
    assert_accessible(me.page)
    vote, chat = notice(me, "vote").bounding_box(), me.page.locator("dialog").bounding_box()
    assert vote["y"] + vote["height"] <= chat["y"]
    me.tap("agree")
    expect(me.page.get_by_role("textbox")).to_have_value("One moment")
    me.close_dialog()
    me.sees("Yet to answer: Player 2", ".stage .notices")
    for key in ("vote", "adjourned"):
        notice(me, key).click(trial=True)  # which fails if anything covers it


def test_whoever_comes_back_is_told_once_what_became_of_a_proposal(sqlite_server, new_player):
    mine, asker, refuser = sqlite_server.table(people=3, options=PASSING)
    mine.close()
    asker.do("propose", what="abandon")
    answer(refuser, agree=False)
    me = new_player().take_over(mine)
    expect(notice(me, "decision")).to_contain_text("Player 1 suggested abandoning the match.")
    expect(notice(me, "decision")).to_contain_text("Player 2 refused.")
    expect(notice(me.tap("dismiss"), "decision")).to_have_count(0)
    me.page.reload()
    expect(notice(me.reach(0), "decision")).to_have_count(0)


@pytest.mark.sweep
def test_the_old_browser_is_told_of_a_reclaim_and_refuses(sqlite_server, new_player):
    hosts, olds = sqlite_server.table("deberts", people=2, players=2)
    old = new_player().take_over(olds)
    thief = new_player().open(old.page.url)
    thief.tap("my-seat", "reclaim-1").give_name()
    answer(hosts, agree=True)
    old.sees("says they are you", ".stage .notices").sees("Time to refuse: 0:", ".stage .notices")
    expect(old.control("agree")).to_have_count(0)
    old.tap("decline")
    expect(notice(thief, "decision")).to_contain_text("refused.")
    assert old.reach(thief.view["seq"]).hand == sorted(olds.hand)
    assert thief.view["seat"] is None


def test_a_guest_alone_with_bots_is_told_how_to_get_in_from_another_browser(sqlite_server, new_player):
    [socket] = sqlite_server.table(people=1, options=PASSING)
    me = new_player().open(f"{sqlite_server.url}/r/{socket.code}")
    expect(me.tap("my-seat").control("other-browser")).to_be_visible()
    expect(me.control("reclaim-0")).to_have_count(0)
    me.tap("other-browser").sees(f"open {sqlite_server.url}/account and choose", "dialog")


@pytest.mark.sweep
def test_a_watcher_is_removed_told_so_and_let_back(sqlite_server, new_player):
    [socket] = sqlite_server.table(people=1, options=PASSING)
    host = new_player().take_over(socket)
    guest = sqlite_server.guest("Nina")
    watcher = new_player(guest).open(host.page.url)
    host.tap("menu", "people", f"person-{guest.id}", "remove").confirm()
    watcher.sees("You have been removed from this room").tap("retry").sees("Only the room’s owner")
    assert_accessible(watcher.page)
    host.tap(f"readmit-{guest.id}")
    expect(host.control(f"readmit-{guest.id}")).to_have_count(0)
    watcher.tap("retry").is_at("table").sees("You are watching")


@pytest.mark.sweep
def test_an_acting_host_is_named_and_offered_less_than_the_owner(impatient_server, new_player):
    owner, mine = impatient_server.table(people=2, start=False)
    me = new_player().take_over(mine)
    owner.close()
    me.sees("you · acting host", '[data-do="seat-1"]').sees("owner · away", '[data-do="seat-0"]')
    expect(me.control("change-rules")).to_be_visible()
    expect(me.control("relink")).to_have_count(0)
    expect(me.tap("seat-0").control("mute")).to_be_visible()
    expect(me.control("remove")).to_have_count(0)
    me.close_dialog()
    impatient_server.connect(owner.code, owner.guest)
    me.sees("Player 0 is the host again.")
    expect(me.control("change-rules")).to_have_count(0)


def test_the_result_stays_when_people_stand_up_and_change_seats(sqlite_server, new_player):
    loser, mine = sqlite_server.table("deberts", people=2, players=2)
    me = new_player().take_over(mine)
    loser.do("resign")
    me.sees("You win!", ".result").sees("Player 0 resigned.", ".result")
    loser.do("stand")
    loser.do("swap", seats=[0, 1])
    me.reach(loser.seq).sees("1 seat is free now", ".result").sees("You win!", ".result")
    assert me.view["seat"] == 0
    expect(me.page.locator(".standing bdi")).to_have_text(["Player 1", "Player 0"])
    expect(me.control("rematch")).to_have_count(0)


@pytest.mark.sweep
def test_a_friendly_rematch_warns_of_whoever_is_missing(sqlite_server, new_player):
    sockets = leaver, mine = sqlite_server.table(people=2, options={"target": 1})
    me = new_player(mine.guest).open(f"{sqlite_server.url}/r/{mine.code}")
    play_on(sockets)
    leaver.close()
    expect(me.is_at("result").page.locator('[data-seat="0"]')).to_have_attribute("data-away", "")
    me.tap("rematch").sees("Not here just now: Player 0.", "dialog").confirm()
    me.is_at("table")


@pytest.mark.sweep
def test_a_lost_message_stays_in_the_input(sqlite_server, new_player):
    mine, other = sqlite_server.table(people=2, options=PASSING)
    me = new_player()
    wire = Wire(me.page)
    me.take_over(mine).tap("chat").page.get_by_role("textbox").fill("Still here")
    wire.lose_next("up", type="chat")
    me.page.keyboard.press("Enter")
    me.sees("There is no connection just now.")
    expect(me.reach(0).page.get_by_role("textbox")).to_have_value("Still here")
    me.page.keyboard.press("Enter")
    expect(me.page.get_by_role("textbox")).to_have_value("")
    assert other.expect("chat")["text"] == "Still here"


def test_a_rooms_name_is_in_the_header_the_tab_and_the_preview(sqlite_server, new_player):
    name = "<i>Friday</i> & {game}"
    [socket] = sqlite_server.table("deberts", people=1, name=name, start=False)
    me = new_player().take_over(socket).sees(name, "h1").sees("Not rated", "h1")
    expect(me.page).to_have_title(f"{name} · Deberts · Kozyr")
    preview = me.page.locator('[property="og:title"]').get_attribute("content")
    assert preview == f"Player 0 invites you to “{name}”: Deberts"
