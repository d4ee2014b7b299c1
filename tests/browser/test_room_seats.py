"""From an invitation to a seat, and what a host does between matches."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.wires import Wire
from tests.support.clients import bot_names

pytestmark = pytest.mark.browser


def opened(server, game="deberts", **rules):
    """The host's socket in a new room, and the room's link."""
    guest = server.guest("Olya")
    code = guest.open_room(game, **rules)
    return server.connect(code, guest), f"{server.url}/r/{code}"


def names_at(player):
    return player.page.locator(".chair bdi")


@pytest.mark.sweep
def test_of_five_who_ask_for_the_last_seat_one_gets_it_and_four_are_told(sqlite_server, new_player):
    host, url = opened(sqlite_server, players=2)
    people = [new_player(sqlite_server.guest(f"Guest {number}")) for number in range(5)]
    wires = [Wire(person.page) for person in people]
    for person in people:
        person.open(url)
    # Nobody hears of another's request before making their own.
    for person, wire in zip(people, wires, strict=True):
        wire.delays = "sit"
        person.tap("take-seat")
        wire.until(lambda wire=wire: wire.delayed)
    for wire in wires:
        wire.deliver()
    people[0].reach(1)
    sitter = host.reach(1).view["room"]["seats"][1]["name"]
    for number, person in enumerate(people):
        expect(names_at(person)).to_have_text(["Olya", sitter])
        if sitter != f"Guest {number}":
            person.sees("Every seat is taken", ".waiting-status")
    assert [person.view["seat"] for person in people].count(1) == 1


def test_a_name_and_a_message_are_shown_as_typed(sqlite_server, new_player):
    name, words = "<b>Оля</b>", "<img src=x> {name} & <i>so</i>"
    host, url = opened(sqlite_server, players=2)
    me = new_player().open(url)
    me.give_name("я" * 41)
    me.sees("A name holds 1 to 40 characters.", ".naming [role=alert]")
    expect(me.page.locator(".naming input")).to_have_value("я" * 41)
    me.give_name(name)
    expect(names_at(me)).to_have_text(["Olya", name])
    host.until(lambda view: view["room"]["seats"][1]["user"]).do("start")
    me.is_at("table").sees(name, '[data-seat="1"]')
    me.tap("sheet").sees(name, "dialog thead").close_dialog()
    me.tap("chat").page.get_by_role("textbox").fill(words)
    me.page.keyboard.press("Enter")
    me.sees(name, ".chat-who").sees(words, ".chat-words")
    expect(me.page.get_by_role("textbox")).to_have_value("")
    assert me.page.locator("b:text-is('Оля'), .chat img, .chat i").count() == 0


@pytest.mark.sweep
def test_the_host_seats_swaps_and_removes_people_and_hands_over(sqlite_server, new_player):
    socket, _ = opened(sqlite_server, players=4, totals=[120, 80, 120, 80])
    host = new_player().take_over(socket)
    ivan, nina = (sqlite_server.connect(socket.code, sqlite_server.guest(name)) for name in ("Ivan", "Nina"))
    host.sees("Without a seat: Ivan, Nina").sees("goes on from 120\u00a0:\u00a080")
    host.tap("seat-1", f"place-{ivan.guest.id}", "seat-2", "bot-expert", "seat-3", f"place-{nina.guest.id}")
    bots = bot_names(ivan.view)
    host.sees(f"Olya + {bots[2]} against Ivan + Nina").sees("expert", '[data-do="seat-2"]')
    host.tap("seat-1", "swap", "swap-2").sees(f"Olya + Ivan against {bots[1]} + Nina")
    host.tap("seat-3", "remove").confirm()
    expect(names_at(host)).to_have_text(["Olya", bots[1], "Ivan", "Free seat"])
    host.tap("seat-2", "host").confirm()
    host.sees("host", '[data-do="seat-2"]')
    expect(host.control("start-with-bots")).to_have_count(0)
    host.tap("seat-3")
    expect(names_at(host)).to_have_text(["Free seat", bots[1], "Ivan", "Olya"])


@pytest.mark.sweep
def test_a_new_link_keeps_the_members_and_shows_out_the_rest(sqlite_server, new_player):
    socket, url = opened(sqlite_server)
    host = new_player(permissions=["clipboard-read", "clipboard-write"]).take_over(socket)
    stranger = new_player().open(url)
    host.tap("relink").confirm()
    stranger.sees("The host may have replaced it.")
    expect(host.page).not_to_have_url(url)
    code = host.page.url.rpartition("/")[2]
    host.sees(f"{code[:5]}-{code[5:]}".upper(), ".code").tap("copy").sees("The link is copied")
    assert host.page.evaluate("() => navigator.clipboard.readText()") == host.page.url


@pytest.mark.sweep
def test_the_host_picks_another_game_and_a_guests_page_follows(sqlite_server, new_player):
    socket, url = opened(sqlite_server)
    host = new_player().take_over(socket)
    guest = new_player(locale="uk").open(url)
    host.tap("change-game").press(host.page.locator('.tile[data-game="durak"] h4 a').first)
    host.press(host.page.locator('button[value="save"]'))
    expect(host.page).to_have_url(url)
    host.sees("Durak", ".gathering h2")
    expect(guest.page).to_have_title(re.compile("^Дурень"))


@pytest.mark.sweep
def test_a_seat_is_given_back_in_another_browser_when_the_host_agrees(sqlite_server, new_player):
    hosts, olds = sqlite_server.table("deberts", people=2, players=2)
    host, old = new_player().take_over(hosts), new_player().take_over(olds)
    new = new_player().open(host.page.url)
    assert new.page.locator('[data-zone^="hand"] [data-card]').count() == 0
    new.tap("my-seat", "reclaim-1").give_name()
    new.sees("Yet to answer: Player 0")
    host.sees("says they are Player 1").tap("agree")
    old.sees("You are watching")
    assert new.reach(old.view["seq"]).hand == sorted(olds.hand)
    assert old.page.locator('[data-zone^="hand"] [data-card]').count() == 0


@pytest.mark.sweep
def test_a_quick_table_counts_down_and_starts_with_bots(sqlite_server, new_player):
    guest = sqlite_server.guest()
    me = new_player(guest)
    me.page.add_init_script(
        """new MutationObserver(() => {
            window.counted ||= document.querySelector(".waiting-status")?.textContent;
        }).observe(document, {childList: true, subtree: true})"""
    )
    me.open(guest.post("/api/rooms/quick", game="black-donka").json()["url"]).is_at("table")
    assert re.search(r"Bots take the free seats in [01]\ss", me.page.evaluate("() => window.counted"))
