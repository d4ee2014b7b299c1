import re
from html import unescape

from tests.support.clients import Guest
from tests.support.pages import Page


class Form:
    """The room form in a browser with no script."""

    def __init__(self, server, game, guest=None, **query):
        self.server, self.guest, self.headers = server, guest, guest.headers if guest else {}
        self.page = Page(server.http.get(f"/games/{game}/new", params=query, headers=self.headers))

    def send(self, do="save", **typed):
        """`option_target` stands for the field `option.target`."""
        typed = {
            name.replace("option_", "option.").replace("total_", "total."): text
            for name, text in typed.items()
        }
        [action] = self.page.values("action", id="room-form")
        fields = self.page.fields | typed | {"do": do}
        self.answer = self.server.http.post(action, data=fields, headers=self.headers)
        self.page = Page(self.answer)
        return self.page

    def room(self, do="save", **typed):
        """Send it, and look into the room as its host."""
        assert self.send(do, **typed).status == 303, self.page.text
        guest = self.guest or Guest(self.server, "", "", self.answer.cookies["kozyr"])
        return self.server.connect(self.answer.headers["location"].removeprefix("/r/"), guest).view["room"]

    def part(self, id):
        """The text of a notice."""
        html = self.page.html.partition(f'id="{id}"')[2].partition(">")[2].partition("</p>")[0]
        return " ".join(unescape(re.sub("<[^>]*>", "", html)).split())
