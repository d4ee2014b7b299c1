"""Whole matches, from the home page to the history, by tapping alone."""

import pytest
from playwright.sync_api import expect

from tests.browser.checks import SMALLEST
from tests.browser.players import on_turn, play_on

pytestmark = pytest.mark.browser

RANKS = "23456789TJQKA"


def open_a_room(host, server, game, seats, *, name=None, preset=None):
    page = host.page
    page.goto(server.url)
    host.press(page.get_by_role("link", name=f"With friends: {game}"))
    page.wait_for_url("**/new")
    page.goto(f"{page.url}?pace=instant")  # the form offers people only paces at which bots pause
    if name:
        page.get_by_label("Your name").fill(name)
    if preset:
        host.press(page.locator(f'label:has([name="preset"][value="{preset}"])'))
    host.press(page.locator(f'label:has([name="players"][value="{seats}"])'))
    host.press(page.locator('button[value="save"]'))
    page.wait_for_url("**/r/*")
    return host.reach(0).page.get_by_label("The room’s link").input_value()


def start(host, guest, button="start"):
    host.sees(guest, ".chairs").tap(button).is_at("table")


def unevenly(player):
    """The host passes and plays low while the guest bids and plays high, so that a match is short."""
    legal = player.view["legal"]
    if player.view["seat"] == 0:
        return "pass" if "pass" in legal else min(legal, key=lambda move: RANKS.find(move[-2]))
    return max(legal, key=lambda move: (move != "pass", RANKS.find(move[-2])))


def figures(page, within):
    return page.locator(f"{within} :is(.sheet-figure, .sheet tfoot b)").all_inner_texts()


def result_of(players):
    """The match's id, its totals, and the figures on its sheet, on which all the players agree."""
    sheets = []
    for player in players:
        sheets.append(figures(player.is_at("result").tap("sheet").page, "dialog"))
        player.close_dialog()
    assert all(sheet == sheets[0] for sheet in sheets)
    return players[0].view["match"], players[0].view["totals"], sheets[0]


@pytest.mark.soak
def test_friends_play_deberts_and_black_donka_and_find_both_sheets(postgres_server, new_player):
    olya, ivan = both = new_player(size=SMALLEST), new_player(size=SMALLEST)

    ivan.join(open_a_room(olya, postgres_server, "Deberts", 2, name="Olya"), "Ivan")
    for player in both:
        player.tap("menu", "settings").press(player.page.get_by_label("Play a card with one tap"))
        player.close_dialog()
    start(olya, "Ivan")
    while len(on_turn(both).hand) != 7:
        play_on(both, 1, unevenly)
    hand = ivan.hand
    ivan.page.reload()
    assert ivan.reach(olya.view["seq"]).hand == hand
    play_on(both, choose=unevenly)
    deberts = result_of(both)
    assert olya.view["room"]["options"]["target"] == 501

    ivan.open(open_a_room(olya, postgres_server, "Black Donka", 4)).tap("take-seat")
    start(olya, "Ivan", "start-with-bots")
    play_on(both, choose=unevenly)
    donka = result_of(both)
    assert max(donka[1]) >= olya.view["room"]["options"]["target"] == 101

    for match, _, sheet in (deberts, donka):
        ivan.page.goto(postgres_server.url)
        ivan.press(ivan.page.get_by_role("link", name="History", exact=True))
        expect(ivan.page.locator(".matches h2")).to_contain_text(["Black Donka", "Deberts"])
        ivan.press(ivan.page.locator(f'.matches [href="/matches/{match}"]'))
        ivan.page.wait_for_url(f"**/matches/{match}")
        assert figures(ivan.page, "main") == sheet
        assert len(sheet) > 4


@pytest.mark.soak
def test_four_seat_transfer_durak_is_played_to_the_end_on_a_phone(sqlite_server, new_player):
    me = new_player()
    open_a_room(me, sqlite_server, "Durak", 4, name="Olya", preset="transfer")
    me.tap("start-with-bots").is_at("table")

    def rather_not_take(player):
        order = ["transfer", "beat", "attack"]
        legal = player.view["legal"]
        return next((move for verb in order for move in legal if move.startswith(verb)), legal[0])

    play_on([me], choose=rather_not_take)
    match, _, _ = result_of([me])
    stored = me.page.request.get(f"{sqlite_server.url}/api/matches/{match}/record").json()
    assert (stored["game"], stored["players"], stored["options"]["transfer"]) == ("durak", 4, "yes")
    assert me.page.locator(".standing li").count() == 4
