"""What happens at a table besides the moves."""

import hashlib
import json
import re

import pytest
from playwright.sync_api import expect

from tests.browser import players
from tests.browser.wires import Wire
from tests.support.clients import bot_names, on_turn, play_on

pytestmark = pytest.mark.browser

PASSING = {"passing": "left"}  # so that the table waits for everybody at once


def agree(socket, what):
    socket.until(lambda view: (view["room"]["proposal"] or {}).get("what") == what)
    socket.do("vote", id=socket.view["room"]["proposal"]["id"], agree=True)


@pytest.mark.sweep
def test_a_whole_deal_is_played_by_keyboard(sqlite_server, new_player):
    [socket] = sqlite_server.table(people=1, options={"target": 1}, start=False)
    me = new_player(size=(1100, 700)).take_over(socket)
    keys = me.page.keyboard

    def is_on(selector):
        return me.page.evaluate("selector => document.activeElement.matches(selector)", selector)

    def press_enter_on(selector):
        for _ in range(40):
            if is_on(selector):
                return keys.press("Enter")
            keys.press("ArrowRight" if is_on("[data-mine] .card") else "Tab")
        raise AssertionError(f"the keyboard does not reach {selector}")

    press_enter_on('[data-do="start"]')
    me.is_at("table")
    while players.on_turn([me]):
        seq = me.view["seq"]
        press_enter_on(".card[data-live]")
        me.reach(seq + 1)
    first = me.is_at("result").view["match"]
    press_enter_on('[data-do="rematch"]')
    assert me.is_at("table").view["match"] != first


@pytest.mark.sweep
def test_a_move_is_taken_back_only_if_the_other_agrees(sqlite_server, new_player):
    sockets = sqlite_server.table(people=2)
    mine = on_turn(sockets)
    [other] = set(sockets) - {mine}
    me = new_player().take_over(mine)
    hand = me.hand
    me.move()
    other.until(lambda view: view["table"]["zones"][f"hand:{mine.view['seat']}"]["count"] == 12)
    me.tap("menu", "takeback").sees(f"Yet to answer: {other.guest.name}")
    other.until(lambda view: view["room"]["proposal"])
    other.do("vote", id=other.view["room"]["proposal"]["id"], agree=False)
    assert len(me.reach(other.seq).hand) == 12
    me.tap("menu", "takeback")
    agree(other, "takeback")
    assert me.reach(other.seq).hand == hand


@pytest.mark.sweep
def test_when_somebody_leaves_a_bot_plays_and_the_sheet_says_so(impatient_server, new_player):
    mine, leaver = impatient_server.table(people=2, options=PASSING)
    me = new_player().take_over(mine)
    leaver.close()
    me.sees("Player 1 has left", ".notices").tap("stand-in")
    expect(me.page.locator('[data-seat="1"]')).to_have_attribute("aria-label", re.compile("Player 1, bot"))
    program = impatient_server.connect(mine.code, mine.guest)
    while not program.view["table"]["sheet"]:
        play_on([program], 1)
    me.reach(program.seq).tap("sheet").press(me.page.locator("dialog .sheet-row"))
    me.sees(f"Played by: Player 1, {bot_names(program.view)[1]}", "dialog")


@pytest.mark.sweep
def test_a_watcher_substitutes_for_one_who_left(impatient_server, new_player):
    host, leaver = impatient_server.table(people=2, options=PASSING)
    leaver.close()
    me = new_player().open(f"{impatient_server.url}/r/{host.code}")
    me.tap("my-seat", "substitute-1").give_name("Nina")
    agree(host, "substitute")
    assert me.reach(host.seq).hand == sorted(leaver.hand)


@pytest.mark.sweep
def test_a_player_steps_away_comes_back_adjourns_and_abandons(sqlite_server, new_player):
    mine, other = sqlite_server.table(people=2, options=PASSING)
    me = new_player().take_over(mine)
    me.tap("menu", "stand-in")
    agree(other, "bot")
    me.sees("A bot is playing for you.", ".notices").page.reload()
    me.sees("A bot is playing for you.", ".notices").tap("back")
    other.until(lambda view: not view["room"]["seats"][0]["bot"]).do("propose", what="adjourn")
    me.sees("Player 1 suggests adjourning", ".notices").tap("agree").sees("The match is adjourned.")
    me.page.reload()
    me.reach(0).tap("resume", "menu", "abandon").confirm()
    agree(other, "abandon")
    me.sees("The match was abandoned", ".result")


@pytest.mark.sweep
def test_phrases_are_read_in_each_language_and_the_muted_are_left_out(sqlite_server, new_player):
    mine, other, third = sqlite_server.table(people=3, options=PASSING)
    me = new_player(locale="ru").take_over(mine)
    other.send("chat", phrase="good-luck")
    expect(me.control("chat")).to_have_attribute("data-unread", "1")
    other.send("nudge", seat=0)
    me.sees("Player 1 напоминает: ваш ход.").tap("chat").sees("Удачи!", ".chat-lines").tap("nudge-2")
    while (nudge := third.expect("nudge"))["by"] != 0:
        pass
    assert nudge["seat"] == 2
    me.tap("menu", "people", "player-1", "mute")
    expect(me.page.locator("dialog")).to_have_count(1)
    me.close_dialog()
    other.send("chat", text="Unheard")
    while third.expect("chat")["text"] != "Unheard":
        pass
    third.send("chat", text="Heard")
    expect(me.tap("chat").page.locator(".chat-words")).to_have_text(["Heard"])


@pytest.mark.sweep
def test_a_hint_marks_a_legal_move_and_the_table_is_told(sqlite_server, new_player):
    mine, other = sqlite_server.table(people=2, options=PASSING, hints=True)
    me = new_player().take_over(mine).tap("hint")
    card = me.page.locator(".card[data-suggested]").get_attribute("data-card")
    assert any(card in move for move in mine.legal)
    expect(me.page.locator(".toast .hint-reason")).to_contain_text(".")
    assert other.expect("hinted")["seat"] == 0
    other.send("hint")
    me.sees("Player 1 has asked for a hint.")


@pytest.mark.sweep
def test_two_taps_on_the_rematch_make_one_match_with_new_partners(sqlite_server, new_player):
    sockets = sqlite_server.table("deberts", people=2, players=4, totals=[490, 490, 490, 490])
    pages = [new_player(socket.guest) for socket in sockets]
    wires = [Wire(one.page) for one in pages]
    for one in pages:
        one.open(f"{sqlite_server.url}/r/{sockets[0].code}")
    play_on(sockets)
    winner = sockets[0].view["table"]["winners"][0]
    pages[winner].sees("You win!", ".result").sees("in 1 match", ".result .tally")
    for one, wire in zip(pages, wires, strict=True):
        wire.delays = "rematch"
        one.tap("rotate")
        wire.until(lambda wire=wire: wire.delayed)
    for wire in wires:
        wire.deliver()
    assert [one.is_at("table").view["seat"] for one in pages] == [0, 3]
    assert len(sockets[0].guest.get("/api/matches").json()["items"]) == 2


@pytest.mark.sweep
def test_the_page_adds_its_own_bytes_and_remembers_the_hash_shown_before_the_deal(sqlite_server, new_player):
    [socket] = sqlite_server.table(people=1, options={"target": 1}, start=False)
    me = new_player(socket.guest).open(f"{sqlite_server.url}/r/{socket.code}")
    shown = me.page.locator("[data-commitment]").text_content()
    me.reach(socket.until(lambda view: view["room"]["fairness"]["added"]).seq)
    socket.do("start")
    play_on([socket])
    match = me.is_at("result").view["match"]
    fairness = socket.guest.get(f"/api/matches/{match}/record").json()["fairness"]
    kept = json.loads(me.page.evaluate("key => localStorage[key]", f"kozyr.fair.{match}"))
    assert kept == {"commitment": shown, "entropy": fairness["entropy"][0]}
    assert hashlib.sha256(bytes.fromhex(fairness["seed"])).hexdigest() == shown
    assert len(kept["entropy"]) == 32


@pytest.mark.sweep
def test_whoever_comes_after_a_match_finds_the_waiting_room(sqlite_server, new_player):
    [socket] = sqlite_server.table(people=1, options={"target": 1})
    play_on([socket])
    me = new_player().take_over(socket).is_at("waiting")
    me.tap("last-result").is_at("result").tap("seats").is_at("waiting")
    me.tap("start").is_at("table")


@pytest.mark.sweep
def test_a_match_that_the_rules_cannot_go_on_with_is_offered_from_its_totals(sqlite_server, new_player):
    [socket] = sqlite_server.table(people=1)
    play_on([socket], 15)
    totals, seq = socket.view["totals"], socket.seq
    sqlite_server.sql(
        "INSERT INTO journal (room_id, seq, entry) SELECT id, :seq, :entry FROM rooms WHERE code = :code",
        seq=seq + 1,
        entry=json.dumps({"type": "move", "seat": 0, "move": "no longer legal"}),
        code=socket.code,
    )
    me = new_player().take_over(socket).sees("The score sheet is kept", ".waiting-status")
    assert me.tap("start").is_at("table").view["totals"] == totals != [0] * 4
