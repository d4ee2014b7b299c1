"""Who sends each form, from which page, and with what typed in. A new form needs a line in `FORMS`."""

import json
import re
import secrets
from functools import cached_property
from typing import NamedTuple

from tests.accounts.visiting import PASSWORD, Device, play, unused_login
from tests.support.clubs import Club
from tests.support.operating import Operator, operator_link
from tests.support.pages import Page

CHANGE_NOTHING = {"/replay", "/replay/line", "/parts/presence"}
# These only change or replace rows. Any other form, as it is filled in here, adds or deletes some.
KEEP_THE_COUNTS = {
    "/account/sign-in",
    "/account/rename",
    "/account/face",
    "/account/change",
    "/account/sign-out-everywhere",
    "/account/code",
    "/matches/{id}/share",
    "/c/{code}/settings",
    "/c/{code}/members",
    "/events/{id}/manage",
    "/admin/settings",
}


class Filled(NamedTuple):
    device: Device
    action: str
    fields: dict[str, str]


class Site:
    """What the forms need. Whatever none of them uses up is made once."""

    def __init__(self, server):
        self.server = server

    def stranger(self):
        return Device(self.server)

    def guest(self):
        return Device(self.server, self.server.guest())

    def account(self):
        return self.guest().register()

    @cached_property
    def operator(self):
        return Operator(self.server, self.server.guest())

    @cached_property
    def player(self):
        """The socket of somebody whose match has ended."""
        return play(self.server, [self.server.guest()])[0]

    def latest(self, table):
        return self.server.sql(f"SELECT max(id) FROM {table}")[0][0]


def unused_note():
    """A note that already names an invitation makes no second one."""
    return f"Aunt {secrets.token_hex(4)}"


def filled(device, page, action=None, /, **typed):
    """The page must have a form that posts there, unless the action is the page's own address."""
    shown = Page(device.get(page))
    assert shown.status == 200 and shown.key, page
    actions = [each.partition("?")[0] for each in shown.values("action", method="post")]
    assert action is None or action.partition("?")[0] in actions, actions
    return Filled(device, action or page, typed | {"once": shown.key})


def with_its_own_fields(device, page, **typed):
    return filled(device, page, **Page(device.get(page)).fields | typed)


def on_account_page(device, form, **typed):
    return filled(device, "/account", f"/account/{form}", **typed)


def on_match_page(site, page, form, **typed):
    match = f"/matches/{site.player.view['match']}"
    return filled(Device(site.server, site.player.guest), match + page, match + form, **typed)


def on_profile(site, form, *, blocked=False, **typed):
    device, profile = site.guest(), f"/people/{site.server.guest().id}"
    if blocked:
        device.request("POST", f"{profile}/block")
    return filled(device, profile, f"{profile}/{form}", **typed)


def in_a_club(site, page, fill=filled, **typed):
    club = Club(site.server, 2)
    return fill(Device(site.server, club.organiser), f"/c/{club.code}{page}", **typed)


def at_an_event(site, page, *, start, **typed):
    event = Club(site.server, 2).event("round-robin", start=start, pause=600)
    return filled(Device(site.server, event.club.organiser), f"/events/{event.id}{page}", **typed)


def sign_out_everywhere(site):
    form = on_account_page(site.guest(), "sign-out")  # its second button has an action of its own
    return form._replace(action="/account/sign-out-everywhere")


def type_a_code(site):
    code = re.search(r'class="short-code"[^>]*>(.*?)</', site.guest().do("link").text, re.DOTALL)[1]
    return on_account_page(site.guest(), "code", code=code)


def correct_the_totals(site):
    device, page = Device(site.server, site.player.guest), f"/matches/{site.player.view['match']}"
    fields = Page(device.get(page)).fields
    typed = {"do": "propose", "label": "A slip", "total.0": str(int(fields["total.0"]) + 1)}
    return Filled(device, f"{page}/correction", fields | typed)


def leave_a_club(site):
    club = Club(site.server, 2)
    member = club.people[1]
    return filled(Device(site.server, member), f"/c/{club.code}/members", user=member.id, role="left")


def begin_an_evening(site):
    club = Club(site.server, 2)
    club.people[1].get(f"/c/{club.code}")  # which says that they are here
    device = Device(site.server, club.organiser)
    [key] = Page(device.get(f"/c/{club.code}")).values("value", name="key")
    return Filled(device, f"/c/{club.code}/evening", {"game": "durak", "key": key})


def close_a_table(site):
    site.guest().request("POST", "/games/durak/play")
    return filled(site.operator, "/admin/tables", f"/admin/tables/{site.latest('rooms')}/close")


def close_a_report(site):
    site.guest().request("POST", f"/people/{site.server.guest().id}/report", data={"text": "Rude"})
    return filled(site.operator, "/admin/reports", f"/admin/reports/{site.latest('reports')}/close")


def ask_for_a_review(site):
    site.server.sql("DELETE FROM reviews")
    return on_match_page(site, "/review", "/review?seat=0")


def play_on_from_a_file(site):
    device = site.stranger()
    study = Page(device.request("POST", "/replay", data={"text": "(;GM[1]SZ[9];B[cc])"}))
    line = json.dumps({"game": "go", "dealer": 1, "moves": [[0, "place c3"]]})
    return Filled(device, "/replay/play", study.fields | {"line": line, "seat": "1", "level": "easy"})


def accept_an_invitation(site):
    return filled(site.stranger(), f"/i/{site.operator.invite(unused_note())}", name="Таня")


def reset_a_password(site):
    return filled(site.operator, f"/admin/people/{site.account().id}", do="reset-password")


FORMS = {
    "/account/register": lambda site: on_account_page(
        site.stranger(), "register", login=unused_login(), password=PASSWORD
    ),
    "/account/sign-in": lambda site: on_account_page(
        site.guest(), "sign-in", login=site.account().login, password=PASSWORD
    ),
    "/account/rename": lambda site: on_account_page(site.guest(), "rename", name="Таня"),
    "/account/face": lambda site: on_account_page(site.guest(), "face", face="owl"),
    "/account/change": lambda site: on_account_page(
        site.account(), "change", old=PASSWORD, password="new password"
    ),
    "/account/sign-out": lambda site: on_account_page(site.account(), "sign-out"),
    "/account/sign-out-everywhere": sign_out_everywhere,
    "/account/delete": lambda site: on_account_page(site.guest(), "delete", sure="on"),
    "/account/link": lambda site: on_account_page(site.guest(), "link"),
    "/account/code": type_a_code,
    "/account/link/{secret}": lambda site: filled(site.guest(), site.guest().link()),
    "/i/{code}": accept_an_invitation,
    "/games/{id}/play": lambda site: filled(site.stranger(), "/", "/games/durak/play"),
    "/games/{id}/new": lambda site: with_its_own_fields(site.stranger(), "/games/durak/new", do="save"),
    "/quick": lambda site: filled(site.stranger(), "/", "/quick", game="durak"),
    "/daily": lambda site: filled(site.stranger(), "/daily", "/daily", game="durak"),
    "/matches/{id}/share": lambda site: on_match_page(site, "", "/share", shared="true"),
    "/matches/{id}/again": lambda site: on_match_page(site, "/replay", "/again", seat="0", deal="1"),
    "/replay/play": play_on_from_a_file,
    "/matches/{id}/review": ask_for_a_review,
    "/matches/{id}/correction": correct_the_totals,
    "/pads/new": lambda site: with_its_own_fields(site.stranger(), "/pads/new?game=durak", do="save"),
    "/people/{id}/block": lambda site: on_profile(site, "block"),
    "/people/{id}/unblock": lambda site: on_profile(site, "unblock", blocked=True),
    "/people/{id}/report": lambda site: on_profile(site, "report", text="Rude"),
    "/clubs": lambda site: filled(site.stranger(), "/clubs", "/clubs", club="Thursday", name="Таня"),
    "/c/{code}": lambda site: filled(site.stranger(), f"/c/{Club(site.server).code}", name="Таня"),
    "/c/{code}/settings": lambda site: in_a_club(site, "/settings", do="relink"),
    "/c/{code}/members": leave_a_club,
    "/c/{code}/new/{purpose}": lambda site: in_a_club(
        site, "/new/table?game=durak", with_its_own_fields, do="save"
    ),
    "/c/{code}/evening": begin_an_evening,
    "/events/{id}": lambda site: at_an_event(site, "", start=False, do="start"),
    "/events/{id}/manage": lambda site: at_an_event(site, "/manage?round=1", start=True, do="end"),
    "/admin/claim/{secret}": lambda site: filled(site.stranger(), operator_link(site.server), name="Таня"),
    "/admin/invitations": lambda site: filled(site.operator, "/admin/invitations", note=unused_note()),
    "/admin/people/{id}": reset_a_password,
    "/admin/reports/{id}/close": close_a_report,
    "/admin/tables/{id}/close": close_a_table,
    "/admin/settings": lambda site: filled(
        site.operator, "/admin", "/admin/settings", name="access", value="open"
    ),
}
