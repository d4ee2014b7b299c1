"""A script draws the sheet at the table, and a template on a match's page. They must agree."""

import pytest
from playwright.sync_api import expect

from tests.accounts.visiting import agree, seat
from tests.support.clients import on_turn, play_on

pytestmark = pytest.mark.browser

# A line for each element and text. Only a match's page links to the replay, and only a table names the goal.
OUTLINE = """(sheet, goal) => {
  const lines = (node, depth) => {
    if (node.nodeType === Node.TEXT_NODE) return node.data.trim() ? [depth + node.data.trim()] : [];
    if (node.matches(".unprinted")) return [];
    if (node.matches("caption")) return node.textContent.split(" · ").filter((part) => part !== goal);
    const own = [...node.attributes].filter(({ name }) => !["hidden", "aria-expanded"].includes(name));
    const tag = [node.localName, ...own.map(({ name, value }) => `${name}="${value}"`).sort()].join(" ");
    return [`${depth}<${tag}>`, ...[...node.childNodes].flatMap((child) => lines(child, `${depth}  `))];
  };
  sheet.normalize();
  return lines(sheet, "");
}"""


def assert_drawn_alike(new_player, socket, language):
    """The sheet of the match that this socket's room has just played. Returns its outline."""
    site = socket.guest.server.url
    page = new_player(socket.guest, (1440, 900)).open(f"{site}/r/{socket.code}?lang={language}").page
    goal = page.evaluate(
        """async (goal) => {
            const main = document.querySelector("script[src$='room/main.js']").src;
            return goal && (await import(main.replace("room/main", "ui/texts"))).read(goal);
        }""",
        socket.view["table"]["goal"],
    )
    at_the_table = page.locator(".sheet:has([data-winner])").evaluate(OUTLINE, goal)
    page.goto(f"{site}/matches/{socket.view['match']}?lang={language}")
    assert page.locator(".sheet").evaluate(OUTLINE, goal) == at_the_table
    return "\n".join(at_the_table)


def test_partners_with_totals_carried_over_and_a_stand_in(new_player, sqlite_server):
    guests = [sqlite_server.guest(name) for name in ("Оля", "<b>Bob</b>")]
    rules = {"game": "deberts", "players": 4, "totals": [90, -40, 90, -40], "options": {"target": 301}}
    host, other = seat(sqlite_server, guests, **rules)
    agree(other, [host], what="bot", seat=1)
    play_on([host])
    outline = assert_drawn_alike(new_player, host, "ru")
    assert all(part in outline for part in ("Было", "−40", "sheet-role", "<b>Bob</b>, Бот"))


@pytest.mark.sweep
@pytest.mark.parametrize(
    ("game", "options", "language"),
    [("black-donka", {"target": 30}, "uk"), ("durak", {"deck": 24, "draws": False}, "en")],
)
def test_penalty_points_and_fools(new_player, sqlite_server, game, options, language):
    [player] = sqlite_server.table(game, people=1, options=options)
    play_on([player])
    assert "sheet-row" in assert_drawn_alike(new_player, player, language)


@pytest.mark.sweep
def test_a_long_sheet_shows_its_end_at_the_table_and_leads_to_the_rest(new_player, sqlite_server):
    [player] = sqlite_server.table("durak", people=1, players=2, options={"deck": 24, "deals": 99})
    while len(sqlite_server.connect(player.code).view["table"]["sheet"]) < 52:
        sqlite_server.sockets.pop().close()
        play_on([player], 100)
    on_turn([player])
    sheet = sqlite_server.connect(player.code).view["table"]["sheet"]
    me = new_player(size=(1440, 900)).take_over(player)
    expect(me.page.locator(".sheet-row")).to_have_count(50)
    earlier = me.page.locator(".sheet tbody tr").first
    assert earlier.locator("td").all_inner_texts() == [str(total) for total in sheet[-51]["totals"]]
    with me.page.context.expect_page() as opened:
        earlier.get_by_role("link", name="Earlier").click()
    expect(opened.value.locator(".sheet-row")).to_have_count(len(sheet))
