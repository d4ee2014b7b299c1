"""Whatever befalls the connection, the page says so, gets the true table back, and makes each move once."""

import json

import pytest
from playwright.sync_api import expect

from tests.browser.players import Player
from tests.browser.tapping import tap
from tests.browser.wires import Wire
from tests.support.clients import on_turn
from tests.support.server import Server

pytestmark = pytest.mark.browser


def about_to_lead(server):
    """Two players of Deberts: the one who is to lead a card, and the other."""
    sockets = server.table("deberts", people=2, players=2)
    while not a_card(mover := on_turn(sockets)):
        mover.move(next((move for move in mover.legal if move != "pass"), None))
    return mover, next(socket for socket in sockets if socket is not mover)


def a_card(socket):
    return next((move for move in socket.legal if move.startswith("play ")), None)


def moves_in(socket):
    """How many moves this socket has heard of, once it has heard all."""
    socket.send("ping")
    socket.expect("pong")
    return sum(frame.get("change") == "move" for frame in socket.frames)


def wired(player, socket):
    wire = Wire(player.page)
    player.take_over(socket)
    wire.until(lambda: socket.guest.id in player.view["room"]["fairness"]["added"])
    player.reach(player.view["seq"])
    return wire


def on_the_table(player, move):
    return player.page.locator(f'[data-zone="trick"] [data-card="{move.split()[1]}"]')


def stop_the_clock(page):
    page.clock.pause_at(page.evaluate("() => Date.now() / 1000 + 1"))


@pytest.mark.sweep
def test_a_silent_connection_is_noticed_within_seconds_and_takes_no_move(sqlite_server, new_player):
    mine, other = about_to_lead(sqlite_server)
    me, move, before = new_player(), a_card(mine), moves_in(other)
    me.page.clock.install()
    wire = wired(me, mine)
    wire.holds_new_links = wire.links[-1].silent = True
    stop_the_clock(me.page)
    me.page.clock.run_for(5100)
    me.sees("Reconnecting…", "#line")
    for _ in range(2):
        tap(me.page, f'[data-card="{move.split()[1]}"]')
    assert me.page.locator(".felt").get_attribute("data-sent") is None
    wire.holds_new_links = False
    me.page.clock.resume()
    me.reach(0)
    expect(me.page.locator("#line")).to_be_empty()
    assert moves_in(other) == before
    me.move(move)
    expect(on_the_table(me, move)).to_be_visible()


def test_a_phone_that_wakes_shows_the_true_table_in_two_seconds(sqlite_server, new_player):
    leader, mine = about_to_lead(sqlite_server)
    me = new_player()
    me.page.clock.install()
    wire = wired(me, mine)
    stop_the_clock(me.page)
    wire.links[-1].silent = True
    leader.move(move := a_card(leader))
    me.page.evaluate("() => document.dispatchEvent(new Event('visibilitychange'))")
    me.page.clock.run_for(1500)
    expect(on_the_table(me, move)).to_be_visible()


@pytest.mark.sweep
@pytest.mark.parametrize(
    ("direction", "frame"), [("up", {"type": "move"}), ("down", {"change": "move"})], ids=["move", "answer"]
)
def test_a_move_is_made_once_though_a_frame_is_lost(sqlite_server, new_player, direction, frame):
    mine, other = about_to_lead(sqlite_server)
    me, move, before = new_player(), a_card(mine), moves_in(other)
    wire = wired(me, mine)
    wire.lose_next(direction, **frame)
    me.move(move)
    wire.until(lambda: wire.lost)
    me.reach(me.view["seq"])
    assert moves_in(other) == before + 1
    expect(on_the_table(me, move)).to_be_visible()
    assert move.split()[1] not in me.hand
    assert me.page.locator(".felt [role=alert]").inner_text() == ""


@pytest.mark.sweep
def test_a_move_that_the_database_may_have_missed_is_sent_again(sqlite_server, new_player):
    mine, other = about_to_lead(sqlite_server)
    me, move, before = new_player(), a_card(mine), moves_in(other)
    wire = wired(me, mine)
    wire.lose_next("up", type="move")
    me.move(move)
    wire.until(lambda: wire.lost)
    unsure = {"type": "error", "code": "unsure", "message": "Not saved.", "ref": wire.lost[0]["ref"]}
    wire.links[-1].page_end.send(json.dumps(unsure))
    me.reach(wire.lost[0]["seq"] + 1)
    assert moves_in(other) == before + 1
    assert me.page.locator(".felt [role=alert]").inner_text() == ""


def test_a_move_that_lands_during_a_reconnection_is_shown(sqlite_server, new_player):
    leader, mine = about_to_lead(sqlite_server)
    me = new_player()
    wire = wired(me, mine)
    wire.holds_new_links = True
    (old := wire.links[-1]).cut()
    wire.until(lambda: wire.links[-1] is not old and wire.links[-1].held)
    leader.move(move := a_card(leader))
    wire.holds_new_links = False
    wire.links[-1].release()
    expect(on_the_table(me, move)).to_have_count(1)
    me.reach(leader.seq).move()
    leader.reach(leader.seq + 1)


@pytest.mark.sweep
def test_a_gap_in_the_updates_brings_a_fresh_state(sqlite_server, new_player):
    leader, mine = about_to_lead(sqlite_server)
    me = new_player()
    wire = wired(me, mine)
    wire.lose_next("down", change="move")
    leader.move(move := a_card(leader))
    leader.do("entropy", hex="00")
    expect(on_the_table(me, move)).to_be_visible()
    assert wire.lost


@pytest.mark.sweep
def test_the_first_pongs_are_echoed_so_that_the_server_can_time_the_round_trip(sqlite_server, new_player):
    mine, _ = about_to_lead(sqlite_server)
    wire = wired(new_player(), mine)
    wire.lose_next("up", type="pong")
    wire.links[-1].cut()
    wire.until(lambda: wire.lost)
    assert isinstance(wire.lost[0]["id"], int)


@pytest.mark.sweep
def test_a_second_tab_has_the_same_hand_and_is_the_same_person(sqlite_server, new_player):
    mine, _ = about_to_lead(sqlite_server)
    first = new_player().take_over(mine)
    second = Player(first.page.context.new_page()).open(first.page.url)
    assert first.hand == second.hand == sorted(mine.hand)
    move = second.move(a_card(mine))
    expect(on_the_table(first, move)).to_be_visible()
    first.tap("menu").sees("Who is here: 2", "dialog")


@pytest.mark.sweep
def test_a_move_made_as_the_server_is_killed_is_there_when_it_returns(tmp_path, new_player):
    with Server(f"sqlite:///{tmp_path / 'kozyr.db'}") as server:
        mine, other = about_to_lead(server)
        me, move = new_player(), a_card(mine)
        wire = wired(me, mine)
        wire.lose_next("up", type="move")
        wire.holds_new_links = True
        me.move(move)
        server.kill()
        me.sees("Reconnecting…", "#line")
        server.start()
        wire.holds_new_links = False
        me.reach(wire.lost[0]["seq"] + 1)
        assert me.hand == sorted(set(mine.hand) - {move.split()[1]})
        assert server.connect(other.code, other.guest).view["table"]["zones"]["trick"]["cards"] == [move[5:]]
