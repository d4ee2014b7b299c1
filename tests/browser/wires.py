"""The network between a page and the server, which a test can make lose frames or fall silent."""

import json


class Link:
    """One socket. While it is silent it stays open, and what comes from the server is kept in `held`."""

    def __init__(self, wire, page_end):
        self.wire, self.page_end, self.server_end = wire, page_end, page_end.connect_to_server()
        self.silent, self.held = wire.holds_new_links, []
        page_end.on_message(self._up)
        self.server_end.on_message(self._down)

    def _up(self, text):
        frame = json.loads(text)
        if frame["type"] == self.wire.delays:
            self.wire.delayed.append((self.server_end, text))
        elif not self.silent and not self.wire.loses(frame, "up"):
            self.server_end.send(text)

    def _down(self, text):
        if self.silent:
            self.held.append(text)
        elif not self.wire.loses(json.loads(text), "down"):
            self.page_end.send(text)

    def release(self):
        self.silent = False
        while self.held:
            self._down(self.held.pop(0))

    def cut(self):
        self.page_end.close()
        self.server_end.close()


class Wire:
    """Make it before the page is opened. Frames pass only while the test is in a call to Playwright."""

    def __init__(self, page):
        self.page, self.links, self.lost = page, [], []
        self.holds_new_links = False
        self.delays, self.delayed = None, []  # the type of frame that is kept back until `deliver`
        self._losing = None
        page.route_web_socket("**/ws/rooms/*", lambda page_end: self.links.append(Link(self, page_end)))

    def lose_next(self, direction, **fields):
        """Lose one frame that goes this way and has these fields."""
        self._losing = direction, fields

    def loses(self, frame, direction):
        if not self._losing or self._losing[0] != direction or not self._losing[1].items() <= frame.items():
            return False
        self._losing = None
        self.lost.append(frame)
        return True

    def deliver(self):
        self.delays = None
        for server_end, text in self.delayed:
            server_end.send(text)

    def until(self, condition):
        for _ in range(1200):
            if condition():
                return
            self.page.wait_for_timeout(25)
        raise AssertionError("the wire never saw it")
