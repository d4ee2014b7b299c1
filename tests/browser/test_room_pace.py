"""The page keeps the player's pace, and brings people together."""

import pytest
from playwright.sync_api import expect

from tests.browser.checks import SMALLEST, assert_accessible, assert_fits
from tests.support.clients import on_turn, to_a_summary
from tests.support.server import Server

pytestmark = pytest.mark.browser


@pytest.mark.sweep
def test_the_next_deal_waits_for_the_summary_to_be_dismissed_even_after_a_reload(sqlite_server, new_player):
    mine, theirs = sockets = sqlite_server.table("deberts", 2, players=2, pace="fast")
    me = new_player(mine.guest).open(f"{sqlite_server.url}/r/{mine.code}")
    on_turn(sockets)
    to_a_summary(sockets)
    me.page.reload()
    assert theirs.view["summary"]["waiting"] == [0]
    me.press(me.page.locator("[data-dismiss]"))
    assert mine.reach(theirs.seq + 1).view["change"] == "ready"
    assert me.reach(mine.seq).hand == sorted(mine.hand) != []


@pytest.mark.soak
def test_somebody_who_is_out_skips_the_bots_to_the_end(sqlite_server, new_player):
    while True:
        [mine] = sqlite_server.table("durak", 1, players=4, options={"deck": 24}, pace="fast")
        while mine.view["status"] == "playing" and not mine.allowed.get("skip"):
            mine.ask("move", move=mine.legal[0], seq=mine.seq) if mine.legal else mine.receive()
        if mine.view["status"] == "playing" and mine.ask("propose", what="adjourn")["type"] == "update":
            break
    me = new_player().take_over(mine)
    me.tap("resume", "skip").is_at("result")


@pytest.mark.sweep
def test_links_can_be_tapped_and_pinned_among_friends_and_not_among_strangers(sqlite_server, new_player):
    host, guest = sqlite_server.table(people=2, start=False)
    text = "Call (https://example.org/a?b=1). javascript:alert(1) https://bank.example@evil.example/ <b>"
    guest.do("chat", text=text)
    ann, bob = new_player(size=SMALLEST).take_over(host), new_player().take_over(guest)
    ann.tap("chat").sees(text, ".chat-words")
    [link] = ann.page.locator(".chat-words a").all()
    assert (link.get_attribute("href"), link.get_attribute("target")) == (
        "https://example.org/a?b=1",
        "_blank",
    )
    ann.tap("pin", "save-pin")
    expect(bob.control("pinned")).to_have_attribute("href", "https://example.org/a?b=1")
    assert_accessible(bob.sees("pinned a link: example.org", ".notices").page)

    owner = sqlite_server.connect(host.code, host.guest)
    owner.do("configure", public=True)
    owner.do("chat", text="https://example.org/strangers")
    bob.tap("chat").sees("strangers", ".chat-lines")
    expect(bob.page.locator('.chat a, [data-do="pinned"]:visible')).to_have_count(0)
    owner.do("configure", public=False)  # out of the lobby, for the other tests


def ask_for_a_quick_game(player, server):
    player.page.goto(server.url)
    player.page.get_by_label("The game for quick play").select_option("black-donka")
    player.press(player.page.get_by_role("button", name="Quick play"))
    player.page.wait_for_url("**/r/*")
    return player.reach(0)


@pytest.mark.sweep
def test_people_who_ask_for_a_quick_game_at_different_times_meet(tmp_path, new_player):
    with Server(f"sqlite:///{tmp_path}/kozyr.db", quick_play_seconds=600) as server:
        ann = ask_for_a_quick_game(new_player(server.guest("Ann")), server)
        stranger = new_player().open(ann.page.url).sees("A seat is kept for you", ".waiting-status")
        ann.tap("start-with-bots").is_at("table")

        bob = ask_for_a_quick_game(new_player(server.guest("Bob")), server)
        bob.sees("We have told Ann that you are here", ".notices")
        ann.sees("Bob has come", ".notices").tap("agree")
        expect(bob.page.locator('[data-zone^="hand:"] [data-card]').first).to_be_visible()
        assert [seat["name"] for seat in bob.view["room"]["seats"] if seat["user"]] == ["Ann", "Bob"]

        stranger.tap("join").give_name("Cat")
        ann.sees("Cat has come", ".notices").tap("decline")
        stranger.tap("elsewhere").page.wait_for_url(lambda url: url != ann.page.url)
        assert stranger.sees("Looking for players").view["seat"] == 0


@pytest.mark.sweep
@pytest.mark.parametrize(("game", "players"), [("cheat", 6), ("black-donka", 4)])
def test_the_games_name_stays_in_the_header_of_the_narrowest_phone(sqlite_server, new_player, game, players):
    [host] = sqlite_server.table(game, 1, players=players, name="Неділя в бабусі Олександри")
    host.do("pin", url="https://example.org")
    page = new_player(size=(320, 520), locale="uk").take_over(host).page
    name = page.locator("h1 strong")
    assert name.evaluate("b => b.scrollWidth <= b.clientWidth && b.scrollHeight <= b.clientHeight + 3")
    box = name.bounding_box()
    assert box["y"] >= 0 and box["y"] + box["height"] <= 48
    assert_fits(page)
