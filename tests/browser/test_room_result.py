"""Each occasion has a look and a sound of its own, and a result can be kept as a picture."""

import pytest
from playwright.sync_api import expect

from tests.browser.checks import assert_accessible, assert_fits
from tests.support.clients import on_turn, play_on

pytestmark = pytest.mark.browser

# Notes the pitch of every tone, and every vibration.
LISTEN = """
window.heard = [];
window.felt = [];
const set = AudioParam.prototype.setValueAtTime;
AudioParam.prototype.setValueAtTime = function (value, at) {
  if (value > 20) heard.push(value);
  return set.call(this, value, at);
};
navigator.vibrate = (pattern) => felt.push(pattern);
"""


def listening(new_player, socket, *, settings='{"autoPass": false}', **options):
    """The page of a person whose moves the test makes through `socket`."""
    player = new_player(socket.guest, **options)
    player.page.add_init_script(f"{LISTEN} localStorage.setItem('kozyr.settings', '{settings}');")
    player.open(f"{socket.guest.server.url}/r/{socket.code}").press(player.page.locator("h1"))
    return player


def heard(player):
    return player.page.evaluate("heard.splice(0)")


@pytest.mark.sweep
def test_the_winner_and_the_fool_are_told_differently_and_a_picture_can_be_saved(sqlite_server, new_player):
    sockets = sqlite_server.table("durak", 2, players=2, options={"deck": 24, "draws": False})
    pages = [listening(new_player, socket, reduced_motion="no-preference") for socket in sockets]
    play_on(sockets)
    [won] = sockets[0].view["room"]["result"]["winners"]
    winner, fool = pages[won].is_at("result"), pages[1 - won].is_at("result")
    winner.sees("You win!", ".result h2").sees(f"Player {1 - won} is the fool", ".result-reason")
    assert [page.page.locator(".result").get_attribute("data-mood") for page in (winner, fool)] == [
        "win",
        "fool",
    ]
    assert [page.page.locator(".confetti").count() for page in (winner, fool)] == [1, 0]
    assert heard(winner)[-4:] == [523, 659, 784, 1047] != heard(fool)[-4:]
    assert winner.page.locator(".standing b, .bar .score").all_inner_texts() == [""] * 3, "a bare 0 : 1"

    with fool.page.expect_download() as download:
        fool.tap("picture", "save-picture")
    picture = download.value.path().read_bytes()
    assert (picture[1:4], int.from_bytes(picture[16:20])) == (b"PNG", 1080)

    winner.tap("fold")
    card, cloth = (winner.page.locator(part).bounding_box() for part in (".result-card", ".cloth"))
    assert card["y"] >= cloth["y"] + cloth["height"] - 1
    winner.page.reload()
    assert (heard(winner.is_at("result")), winner.page.locator(".confetti").count()) == ([], 0)


@pytest.mark.sweep
def test_a_loss_is_silent_and_still_for_those_who_ask_and_a_phone_shares_its_picture(
    sqlite_server, new_player
):
    loser, winner = sqlite_server.table("deberts", 2, players=4)
    sad = listening(new_player, loser, size=(320, 520), locale="uk")
    quiet = listening(new_player, winner, settings='{"sound": false}')
    loser.do("resign")
    expect(sad.page.locator(".result")).to_have_attribute("data-mood", "loss")
    assert heard(sad)[-4:] == [440, 392, 330, 262]
    assert heard(quiet.is_at("result")) == []
    expect(quiet.page.locator(".confetti")).to_be_hidden()
    assert_fits(sad.page)
    assert sad.page.locator(".result-card").evaluate("card => card.scrollWidth <= card.clientWidth")
    assert_accessible(sad.page)

    quiet.page.evaluate("""() => {
      navigator.canShare = () => true;
      navigator.share = async ({files}) => { window.shared = files.map((file) => file.type); };
    }""")
    assert quiet.tap("picture", "share-picture").page.evaluate("shared") == ["image/png"]


@pytest.mark.sweep
def test_a_bait_is_stamped_and_heard(sqlite_server, new_player):
    sockets = sqlite_server.table("deberts", 2, players=2, options={"target": 2001})
    me = listening(new_player, sockets[0])
    me.page.evaluate("""() => new MutationObserver(() => {
      window.stamped ??= document.querySelector('.stamp [data-occasion="bait"]')?.textContent;
    }).observe(document.querySelector(".stamp"), {childList: true})""")
    while not any((row["occasion"] or {}).get("kind") == "bait" for row in sockets[0].view["table"]["sheet"]):
        mover = on_turn(sockets)
        mover.move(next(move for move in (*mover.legal, "pass") if move != "pass" or len(mover.legal) == 1))
    assert "Bait" in me.reach(sockets[0].seq).page.evaluate("window.stamped")
    assert {196, 147} <= set(heard(me))


def test_my_turn_is_heard_felt_and_in_the_tabs_title(sqlite_server, new_player):
    sockets = sqlite_server.table("deberts", 2, players=2)
    mover = on_turn(sockets)
    me = listening(new_player, sockets[1 - mover.view["seat"]])
    assert "Your turn" not in me.page.title()
    me.reach(mover.move("pass")["seq"])
    assert (heard(me), me.page.evaluate("felt")) == ([659, 880], [40])
    assert me.page.title().startswith("● Your turn")
