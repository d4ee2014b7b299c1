"""A person at a room's page, with a browser of their own, who does everything by tapping."""

import json

from playwright.sync_api import Error, expect

from tests.browser import board_tapping
from tests.browser.tapping import NoControl, make_move

# Resolves once the page has taken in a change, shown it, and has no move on its way.
LEVEL_WITH = """seq => document.body.dataset.line === "up" && Number(document.body.dataset.seq) >= seq &&
    (document.body.dataset.scene !== "table" || !!document.querySelector(".felt[data-settled]"))"""


class Player:
    """`view` is what the page has been sent: its last state, under the fields of every later update."""

    def __init__(self, page):
        self.page = page
        self.view = {}
        self.has_touch = page.evaluate("() => navigator.maxTouchPoints > 0")
        page.on("websocket", lambda socket: socket.on("framereceived", self.hear))

    def hear(self, text):
        if "seq" in (frame := json.loads(text)):
            self.view |= frame

    def sign_in(self, guest):
        self.page.context.add_cookies([{"name": "kozyr", "value": guest.token, "url": guest.server.url}])
        return self

    def open(self, url):
        self.page.goto(url)
        return self.reach(0)

    def take_over(self, socket):
        """Open the page of the room that a program has set up, which then hangs up."""
        self.sign_in(socket.guest).open(f"{socket.guest.server.url}/r/{socket.code}")
        socket.close()
        return self

    def reach(self, seq):
        if not self.page.evaluate(LEVEL_WITH, seq):  # which costs far less than a wait that ends at once
            self.page.wait_for_function(LEVEL_WITH, arg=seq)
        return self

    def control(self, name):
        """The control with this `data-do`: the open dialog's, if there is one."""
        return self.page.locator(
            f'body:not(:has(dialog)) [data-do="{name}"], dialog [data-do="{name}"]'
        ).locator("visible=true")

    def tap(self, *names):
        for name in names:
            self.press(self.control(name))
        return self

    def press(self, locator):
        locator.tap() if self.has_touch else locator.click()

    def confirm(self):
        self.press(self.page.locator("[data-confirm]"))

    def close_dialog(self):
        self.press(self.page.locator("dialog [data-close]"))
        expect(self.page.locator("dialog")).to_have_count(0)

    def give_name(self, name=None):
        form = self.page.locator(".naming").locator("visible=true").last
        if name is not None:
            form.get_by_role("textbox").fill(name)
        self.press(form.get_by_role("button"))

    def join(self, url, name):
        """Open an invitation as a stranger, and take whatever seat is free."""
        self.open(url).give_name(name)
        expect(self.page.locator(".chair, .waiting-next .link").filter(has_text=name).first).to_be_visible()
        return self

    def sees(self, text, where="body"):
        expect(self.page.locator(where)).to_contain_text(text, use_inner_text=True)
        return self

    def is_at(self, scene):
        expect(self.page.locator("body")).to_have_attribute("data-scene", scene)
        return self

    @property
    def hand(self):
        cards = self.page.locator(f'[data-zone="hand:{self.view["seat"]}"] [data-card]')
        return sorted(cards.evaluate_all("cards => cards.map(card => card.dataset.card)"))

    @property
    def must_tap(self):
        """A pass that is no choice is made by the page."""
        legal = self.view["legal"]
        return len(legal) > 1 or (
            legal and not self.view["table"]["layout"]["verbs"][legal[0].split()[0]].get("idle")
        )

    def move(self, move=None):
        """Make a move by tapping, without waiting for its answer."""
        move = move or self.view["legal"][0]
        layout = self.view["table"]["layout"]
        (board_tapping.make_move if "board" in layout else make_move)(self.page, layout, move)
        return move


def on_turn(players):
    """Bring the pages level and return one that has a move, once one has; none if the match is over."""
    seq = max(player.view["seq"] for player in players)
    while True:
        for player in players:
            player.reach(seq)
        seen = {player.view["seq"] for player in players}
        if seen != {seq}:
            seq = max(seq, *seen)
        elif players[0].view["status"] != "playing":
            return None
        elif movers := [player for player in players if player.must_tap]:
            return movers[0]
        else:
            seq += 1


def play_on(players, moves=10_000, choose=lambda player: None):
    """Tap out moves, so many or until the match is over."""
    for _ in range(moves):
        if (mover := on_turn(players)) is None:
            return
        seq = mover.view["seq"]
        try:
            mover.move(choose(mover))
        except (NoControl, Error):
            # Where several seats move at once, a bot may have got in first.
            if mover.reach(seq).view["seq"] == seq:
                raise
        mover.reach(seq + 1)
