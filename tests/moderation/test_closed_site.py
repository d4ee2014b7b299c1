import re

import pytest
from websockets.exceptions import ConnectionClosed

from app.settings import Settings
from tests.accounts.visiting import Device, alert, play
from tests.support.clients import Guest
from tests.support.operating import Operator
from tests.support.pages import Page
from tests.support.routes import routes
from tests.support.server import Server
from tests.support.services import new_database

# All that a stranger gets an answer from. Add to it only what says nothing of the site's people or play.
OPEN = re.compile(
    r"/(texts|language|healthz|manifest|favicon|robots|sw\.js|offline)\b.*"
    r"|/api/guests|/admin/claim/.*|/account(/sign-in|/code|/link/.+)?"
)


@pytest.fixture(scope="module", params=["sqlite", pytest.param("postgres", marks=pytest.mark.sweep)])
def operator(request, tmp_path_factory):
    """Of a site that the flag closes."""
    with (
        new_database(request.param, tmp_path_factory.mktemp("closed")) as url,
        Server(url, access="invite") as server,
    ):
        yield Operator(server)
        assert "Traceback" not in server.log()


def knock(server, invite, name="Friend"):
    return server.http.post("/api/guests", json={"name": name, "invite": invite})


def come_in(server, invite):
    answer = knock(server, invite)
    assert answer.status_code == 201, answer.text
    return Guest(server, **answer.json())


def test_a_stranger_gets_the_friendly_page_from_every_route_and_nothing_else(operator):
    server = operator.server
    [player] = play(server, [operator.guest], public=True)
    values = {"match": player.view["match"], "user": operator.id, "game": "durak"}
    tried = [(method, path) for method, path in routes() if not OPEN.fullmatch(path)]
    assert len(tried) > 100
    people = server.sql("SELECT count(*) FROM users")
    for method, path in [*tried, ("GET", "/no-such-page"), ("GET", "/healthz/../history")]:
        kind = "match" if "/matches/" in path else "user" if "/people/" in path else "game"
        answer = server.http.request(method, re.sub(r"\{.+?\}", values[kind], path))
        assert answer.status_code == (401 if path.startswith("/api/") else 403), (method, path)
        assert set(answer.cookies) <= {"browser"}
        if method != "HEAD" and not path.startswith("/api/"):
            assert "A private card room" in answer.text

    for language in ("en", "ru", "uk"):
        page = Page(server.http.get(f"/?lang={language}"))
        assert not page.unread()
        assert all(link.startswith(("#", "/language/")) or link == "/" for link in page.links)
    for path in ("/healthz", "/sw.js", "/offline", "/manifest.webmanifest"):
        assert server.http.get(path).status_code == 200, path
    assert "/account/register" not in server.http.get("/account").text
    assert server.sql("SELECT count(*) FROM users") == people


def test_people_come_in_by_a_rooms_or_a_clubs_code(operator):
    server, host = operator.server, operator.guest
    room, club = host.open_room(), host.post("/api/clubs", name="Family").json()["code"]
    assert server.http.post("/api/guests", json={"name": "Eve"}).status_code == 403
    assert {knock(server, wrong).status_code for wrong in ("", "2222222222", "'; --", "\ud7ff")} == {403}

    for path in (
        f"/r/{room}",
        f"/r/{room}/qr.svg",
        f"/c/{club}",
        f"/games/durak/summary?players=2&options={{}}&invite={room}",
    ):
        assert server.http.get(path).status_code == 200
    assert server.http.get(f"/r/{room}/history").status_code == 403
    server.connect(room)
    friend = come_in(server, room.upper())
    server.connect(room, friend).do("sit", seat=1)
    assert come_in(server, club).get("/history").status_code == 200
    assert Device(server).request("POST", f"/c/{club}", data={"name": "Aunt"}).status_code == 200
    assert Device(server).get(f"/i?code={server.url}/r/{room}").url.path == f"/r/{room}"

    server.connect(room, host).do("relink")
    assert knock(server, room).status_code == 403


def test_a_banned_persons_room_and_a_closed_one_let_nobody_in(operator):
    server = operator.server
    rude = come_in(server, operator.invite("Rude"))
    own, closed = rude.open_room(), operator.guest.open_room()
    operator.act(rude.id, "ban")
    operator.close_table_of(closed)
    for code in (own, closed):
        assert knock(server, code).status_code == server.http.get(f"/r/{code}").status_code == 403
        with pytest.raises(ConnectionClosed):
            server.connect(code)
    assert rude.get("/").status_code == 403


def test_an_invitation_works_until_it_is_withdrawn(operator):
    server, aunt = operator.server, Device(operator.server)
    code = operator.invite("<b>Cousins</b>")
    assert operator.invite("<b>Cousins</b>") == code
    assert "Cousins" not in aunt.get(f"/i/{code}").text
    assert alert(aunt.request("POST", f"/i/{code}", data={"name": ""}))
    assert "Aunt" in aunt.request("POST", f"/i/{code}", data={"name": "Aunt"}).text
    come_in(server, code)
    assert "2 people have come" in operator.read("/admin/invitations").text
    assert "<b>Cousins</b>" in operator.read(f"/admin/people/{aunt.id}").text

    operator.post("/admin/invitations", revoke=code)
    assert knock(server, code).status_code == 403
    assert "withdrawn" in alert(Device(server).request("POST", f"/i/{code}", data={"name": "Eve"}))
    assert aunt.get("/").status_code == 200


def test_a_member_signs_in_from_another_browser_by_password_or_short_code(operator):
    server = operator.server
    member = Device(server, come_in(server, operator.invite("Member"))).register()
    other = Device(server)
    assert "wrong" in alert(other.send("sign-in", login=member.login, password="not the one"))
    assert other.sign_in(member.login).id == member.id

    app = Device(server)
    code = re.search(r'"short-code"[^>]*>(.+?)<', member.do("link").text)[1]
    assert "wrong" in alert(app.send("code", code="2222-2222"))
    asked = app.do("code", code=f" {code.upper()} ")
    app.request("POST", asked.url.path)
    assert app.id == member.id
    assert "wrong" in alert(Device(server).send("code", code=code))


def test_a_variable_decides_a_setting_and_the_page_says_so(operator):
    page = operator.read("/admin")
    assert "Decided by KOZYR_ACCESS on the server" in page.text
    assert "cannot be changed here" in alert(operator.post("/admin/settings", name="access", value="open"))
    assert operator.server.http.get("/").status_code == 403


def test_a_flag_beats_a_variable(monkeypatch):
    monkeypatch.setenv("KOZYR_ACCESS", "open")
    monkeypatch.setenv("KOZYR_PUBLIC_TABLES", "false")
    settings = Settings(access="invite")
    assert (settings.access, settings.public_tables) == ("invite", False)
    assert [*map(settings.source, ("access", "public_tables", "port"))] == ["flag", "variable", "default"]


def test_otherwise_the_page_decides_and_its_choice_outlasts_a_restart(database):
    with Server(database) as server:
        operator, guest = Operator(server), server.guest()
        public, private = guest.open_room(public=True), guest.open_room()
        assert len(guest.get("/api/lobby").json()) == 1
        for name, value in (("access", "invite"), ("public_tables", "false")):
            operator.post("/admin/settings", name=name, value=value)
        assert alert(operator.post("/admin/settings", name="access", value="nobody"))
        server.stop()
        server.start()

        assert server.http.get("/").status_code == 403
        assert "Site closed to strangers" in operator.read("/admin/log").text
        assert guest.get("/api/lobby").json() == []
        assert guest.post("/api/rooms", game="durak", public=True).status_code == 403
        assert guest.post("/api/rooms/quick", game="durak").status_code == 403
        assert (
            server.connect(private, guest).refused("configure", public=True)["reason"]
            == "room.no-public-tables"
        )
        server.connect(public, guest).do("configure", public=False)
        assert "/quick" not in guest.get("/").text
        assert "public" not in Page(guest.get("/games/durak/new")).values("name")


def test_invitations_are_listed_fifty_to_a_page(operator):
    made = [operator.invite(f"Family {number}") for number in range(51)]
    first, second = (operator.read(f"/admin/invitations{query}") for query in ("", "?start=50"))
    assert first.values("value", name="revoke") == made[:0:-1]
    assert "/admin/invitations?start=50" in first.values("href")
    assert second.values("value", name="revoke")[0] == made[0]
    operator.invite("Family 0")
    assert operator.read("/admin/invitations").values("value", name="revoke") == made[:0:-1]
