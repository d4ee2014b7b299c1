"""The board, played by finger, mouse and keyboard, and studied afterwards."""

import json
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser.board_tapping import point, press, sent
from tests.browser.checks import SMALLEST, assert_accessible
from tests.browser.players import play_on
from tests.support import clients

pytestmark = pytest.mark.browser

DESKTOP = (1440, 900)
SCREENS = [(320, 520), SMALLEST, (390, 664), (390, 844), (844, 390), (568, 320), (768, 1024), DESKTOP]
BISHOPS_MEET = ["move 7g 7f", "move 3c 3d"]
WALLS = [f"place {column}{row}" for row in range(1, 10) for column in "ef"]

# The parts of the table that are off the screen, or that lie over the board.
MISPLACED = """() => {
    const board = document.querySelector(".board").getBoundingClientRect();
    const parts = ".board, .player-plate, .player-hand, .board-words p, .board-bar .button, .tip";
    return [...document.querySelectorAll(parts)].filter(part => {
        const {left, top, right, bottom, width} = part.getBoundingClientRect();
        const off = left < 0 || top < 48 || right > innerWidth || bottom > innerHeight;
        const over = left < board.right && right > board.left && top < board.bottom && bottom > board.top;
        return width && (off || (over && !part.matches(".board")));
    }).map(part => part.className);
}"""


def case(game, name):
    lines = (Path(__file__).parents[1] / "cases" / f"{game}.jsonl").read_text("utf-8").splitlines()
    return next(case for case in map(json.loads, lines) if case["name"] == name)


def table(server, game, moves=(), **rules):
    sockets = server.table(game, 2, **rules)
    for move in moves:
        clients.on_turn(sockets).move(move)
    clients.on_turn(sockets)
    return sockets


def signed(page, look):
    return set(
        page.locator(f'[data-signs~="{look}"]').evaluate_all("all => all.map(one => one.dataset.point)")
    )


def piece_at(page, name, piece):
    expect(page.locator(point(name))).to_have_attribute("data-piece", piece)


def test_a_finger_shows_a_stone_may_move_it_and_then_confirms_it(sqlite_server, new_player):
    black, white = table(sqlite_server, "go", options={"size": 19})
    page = new_player(size=SMALLEST).take_over(black).page
    for name in ("r16", "q16"):
        press(page, point(name))
        assert (page.locator("[data-aimed]").get_attribute("data-point"), sent(page)) == (name, "")
    expect(page.locator(".board-bar .gold")).to_have_text("Play Q16")
    for _ in range(3):  # once to confirm, and twice too many
        press(page, point("q16"))
    piece_at(page, "q16", "b")
    assert (sent(page), signed(page, "last")) == ("1 place q16", {"q16"})
    white.reach(black.seq + 1).move("place d4")
    piece_at(page, "d4", "w")


@pytest.mark.sweep
def test_a_stone_that_was_only_shown_does_not_outlast_a_takeback(sqlite_server, new_player):
    black, white = table(sqlite_server, "go", ["place c3", "place g7"])
    player = new_player().take_over(black)
    press(player.page, point("e5"))
    white.do("propose", what="takeback")
    player.tap("agree")
    expect(player.page.locator("[data-piece]")).to_have_count(1)
    expect(player.page.locator("[data-aimed]")).to_have_count(0)


def test_a_forbidden_point_is_marked_and_says_why(sqlite_server, new_player):
    moves = [move for _, move in case("renju", "f5 is forbidden to Black")["moves"][:-1]]
    player = new_player().take_over(table(sqlite_server, "renju", moves, options={"preset": "free"})[0])
    assert signed(player.page, "forbidden") == {"f5"}
    press(player.page, point("f5"))
    player.sees("two open threes", ".toasts")
    assert_accessible(player.page)


def test_dead_stones_are_found_in_one_tap_and_a_double_tap_marks_once(sqlite_server, new_player):
    black, _ = table(sqlite_server, "go", [*WALLS, "place j1", "place h2", "pass", "pass"])
    player = new_player().take_over(black)
    page = player.tap("settle").page
    expect(page.locator(point("j1"))).to_have_attribute("data-signs", "dead white")
    assert len(signed(page, "black")) == 36
    player.sees("Territory 36", '[data-place="near"]')
    page.wait_for_selector(".felt[data-settled]")
    page.locator(point("h2")).dblclick(delay=40)
    page.wait_for_selector(".felt[data-settled]")
    assert sent(page) == "2 mark h2"


def test_a_piece_shows_its_reach_and_may_promote_and_white_sees_the_board_turned(sqlite_server, new_player):
    sockets = table(sqlite_server, "shogi", BISHOPS_MEET)
    black, white = new_player().take_over(sockets[0]), new_player(size=DESKTOP).take_over(sockets[1])
    assert [player.page.locator(".point").first.get_attribute("data-point") for player in (black, white)] == [
        "9a",
        "1i",
    ]
    press(black.page, point("8h"))
    reach = black.page.locator(".point[data-reach]").evaluate_all("all => all.map(one => one.dataset.point)")
    assert set(reach) == {"7g", "6f", "5e", "4d", "3c", "2b"}
    for _ in range(2):  # the second half of a double tap chooses nothing
        press(black.page, point("2b"))
    assert sent(black.page) == ""
    assert_accessible(black.page)
    black.page.wait_for_selector(".felt[data-settled]")
    black.press(black.page.get_by_role("button", name="Promote", exact=True))
    piece_at(white.page, "2b", "b+B")
    white.page.locator(point("3a")).drag_to(white.page.locator(point("2b")))
    piece_at(black.page, "2b", "wS")
    black.reach(white.view["seq"]).move("drop B 3c")
    expect(white.page.locator(point("5a"))).to_have_attribute("data-signs", "check")
    white.tap("markings")
    assert white.page.locator(f"{point('5a')} use").get_attribute("href").endswith("#moves-K")


def test_a_game_is_played_by_keyboard_and_spoken(sqlite_server, new_player):
    black, white = table(sqlite_server, "go")
    player = new_player(size=DESKTOP).take_over(black)
    page = player.page
    page.locator('.point[tabindex="0"]').focus()
    for key in ("ArrowLeft", "ArrowLeft", "ArrowUp", "Enter"):
        page.keyboard.press(key)
    white.reach(black.seq + 1).move("place g3")
    expect(page.locator(".felt [aria-live]")).to_contain_text("Player 1: 2. G3")
    expect(page.locator(":focus")).to_have_accessible_name("C6, black stone")


@pytest.mark.parametrize(
    ("game", "options", "moves"),
    [
        ("go", {"size": 19}, ["place q16", "place d4", "pass", "pass"]),
        (
            "renju",
            {"preset": "taraguchi"},
            ["place h8", "keep", "place h9", "keep", "place j10", "keep", "place g7"],
        ),
        ("shogi", {}, [*BISHOPS_MEET, "promote 8h 2b", "move 3a 2b"]),
    ],
)
def test_the_whole_table_fits_every_screen(sqlite_server, new_player, game, options, moves):
    sockets = table(sqlite_server, game, moves, options=options, bank={"seconds": 3600})
    page = new_player(locale="uk-UA").take_over(clients.on_turn(sockets)).page
    for width, height in SCREENS:
        page.set_viewport_size({"width": width, "height": height})
        page.evaluate("() => new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)))")
        assert page.evaluate(MISPLACED) == [], (width, height)
        if (width, height) == SMALLEST:
            assert page.locator(".board").bounding_box()["width"] >= 340


@pytest.mark.parametrize(
    ("game", "name"),
    [
        pytest.param("renju", "a five wins", marks=pytest.mark.sweep),
        pytest.param("go", "won by half a point, with dead stones", marks=pytest.mark.sweep),
        pytest.param("shogi", "a random game ends in mate", marks=pytest.mark.soak),
    ],
)
def test_a_game_is_played_to_its_end_by_tapping(sqlite_server, new_player, game, name):
    record = case(game, name)
    players = [
        new_player().take_over(socket) for socket in table(sqlite_server, game, options=record["options"])
    ]
    for seat, move in record["moves"]:
        seq = max(player.view["seq"] for player in players)
        players[seat].reach(seq).move(move)
        players[seat].page.wait_for_selector(".felt:not([data-sending])")
    [winner] = record["expect"]["winners"]
    players[winner].is_at("result").sees("You win", ".result")
    assert players[winner].page.locator(".board-overlay .won").count() == (game == "renju")


@pytest.mark.sweep
def test_on_a_short_screen_the_result_leaves_the_board_in_sight(sqlite_server, new_player):
    black, white = table(sqlite_server, "renju", ["place h8"])
    player = new_player(size=SMALLEST).take_over(black)
    white.do("resign")
    player.is_at("result")
    board, card = (player.page.locator(part).bounding_box() for part in (".board", ".result-card"))
    assert board["y"] + board["height"] <= card["y"]


@pytest.mark.sweep
def test_a_game_is_studied_and_played_on_from_ones_own_line(sqlite_server, new_player):
    black, _ = table(sqlite_server, "go", ["place a2", "place a1", "place b1", "place e5"])
    black.do("resign")
    player = new_player(size=DESKTOP).sign_in(black.guest)
    page = player.page
    page.goto(f"{sqlite_server.url}/matches/{black.view['match']}/replay?move=3")
    assert page.locator("#moves button").all_text_contents() == ["1.A2", "2.A1", "3.B1", "4.E5"]
    page.get_by_label("Number the stones").check()
    assert page.locator(".stone-number").all_text_contents() == ["1", "3"]

    page.get_by_role("button", name="Try a line").click()
    page.wait_for_selector(".point[data-live]")
    press(page, point("a1"))
    expect(page.locator(".toast")).to_be_visible()
    press(page, point("g7"))
    piece_at(page, "g7", "w")
    expect(page.locator("#moves [data-own]")).to_have_text(["G7"])
    assert_accessible(page)
    page.get_by_role("button", name="Back to the game").click()
    page.keyboard.press("End")
    piece_at(page, "e5", "w")

    page.get_by_role("button", name="Try a line").click()  # from where the game was resigned
    page.wait_for_selector(".point[data-live]")
    press(page, point("c7"))
    piece_at(page, "c7", "b")
    page.get_by_label("Against a bot").select_option("easy")
    page.get_by_role("button", name="Play on from here").click()
    page.wait_for_url("**/r/*")
    expect(page.locator('[data-piece="w"]')).to_have_count(2)
    play_on([player], 1)


@pytest.mark.sweep
def test_a_slow_game_shows_the_move_that_was_missed(sqlite_server, new_player):
    black, _ = table(sqlite_server, "shogi", BISHOPS_MEET, slow=True)
    player = new_player().take_over(black)
    piece_at(player.page, "3d", "wP")
    player.move("move 2g 2f")
    piece_at(player.page, "2f", "bP")
