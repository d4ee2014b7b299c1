"""An operator, at the command line and in a browser without the browser."""

import re
from concurrent.futures import ThreadPoolExecutor

from click.testing import CliRunner

from app.cli import main
from tests.accounts.visiting import Device, alert
from tests.support.pages import Page

CLAIM = r"/admin/claim/[\w-]+"


def kozyr(server, *arguments):
    """In a thread, since Playwright keeps an event loop running in this one."""
    with ThreadPoolExecutor() as thread:
        line = [*arguments, "--database", server.database]
        return thread.submit(CliRunner().invoke, main, line, catch_exceptions=False).result()


def operator_link(server):
    return re.search(CLAIM, kozyr(server, "admin").stdout)[0]


class Operator(Device):
    def __init__(self, server, guest=None):
        super().__init__(server, guest)
        link = operator_link(server)
        assert self.post(link, **Page(self.get(link)).fields).url.path == "/admin"

    def post(self, path, **fields):
        return self.request("POST", path, data=fields)

    def act(self, user, do, **fields):
        answer = self.post(f"/admin/people/{user}", do=do, **fields)
        assert answer.status_code == 200, alert(answer)
        return answer

    def read(self, path):
        answer = self.get(path)
        assert answer.status_code == 200, answer.text
        assert not Page(answer).unread()
        return Page(answer)

    def invite(self, note):
        """Returns the code."""
        return Page(self.post("/admin/invitations", note=note)).values("value", name="revoke")[0]

    def close_table_of(self, code):
        [(id,)] = self.server.sql("SELECT id FROM rooms WHERE code = :code", code=code)
        assert f"/admin/tables/{id}/close" in self.read("/admin/tables").values("action")
        self.post(f"/admin/tables/{id}/close")
