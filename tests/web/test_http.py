"""What real browsers, proxies and messengers send."""

import http.client
import json
import mimetypes
import time

import pytest
from websockets.exceptions import InvalidStatus

from app.web.http.assets import Assets
from tests.accounts.visiting import Device
from tests.support.server import Server


def test_head_answers_as_get_does(sqlite_server):
    for path in ("/", "/healthz", "/api/games", "/games/durak", "/favicon.ico", "/texts/uk.json", "/nothing"):
        head, get = sqlite_server.http.head(path), sqlite_server.http.get(path)
        assert (head.status_code, head.content) == (get.status_code, b""), path
        assert head.headers["content-type"] == get.headers["content-type"]


def test_a_request_that_offers_http2_keeps_its_body(sqlite_server):
    offer = {"Connection": "Upgrade, HTTP2-Settings", "Upgrade": "h2c", "HTTP2-Settings": "AAMAAABk"}
    connection = http.client.HTTPConnection("127.0.0.1", sqlite_server.port, timeout=30)
    for name in ("Оля", "Борис"):
        body = json.dumps({"name": name})
        connection.request("POST", "/api/guests", body, offer | {"Content-Type": "application/json"})
        assert json.load(connection.getresponse())["name"] == name
    connection.close()


@pytest.mark.sweep
def test_an_idle_connection_is_left_for_the_proxy_to_close(sqlite_server):
    connection = http.client.HTTPConnection("127.0.0.1", sqlite_server.port, timeout=30)
    for pause in (6, 0):
        connection.request("GET", "/healthz")
        assert json.load(connection.getresponse()) == {"status": "ok"}
        time.sleep(pause)
    connection.close()


@pytest.mark.parametrize(
    ("host", "origin", "status"),
    [
        ("example.org:443", "https://example.org", 201),
        ("example.org:80", "http://example.org", 201),
        ("Example.ORG", "https://example.org:443", 201),
        ("[::1]:443", "https://[::1]", 201),
        ("example.org:443", "https://example.org:8443", 403),
        ("example.org:8443", "https://example.org", 403),
        ("example.org", "https://example.org.evil.test", 403),
        ("example.org", "https://evil.test@example.org", 403),
        ("example.org", "http://[", 403),
    ],
)
def test_a_schemes_own_port_may_be_written_or_not(sqlite_server, host, origin, status):
    answer = sqlite_server.http.post(
        "/api/guests", json={"name": "Оля"}, headers={"Host": host, "Origin": origin}
    )
    assert answer.status_code == status
    assert status == 201 or "KOZYR_PUBLIC_URL" in answer.json()["detail"]


def test_a_socket_from_another_site_is_explained_in_the_log(sqlite_server):
    with pytest.raises(InvalidStatus):
        sqlite_server.connect(sqlite_server.guest().open_room(), origin="https://example.org")
    assert "KOZYR_PUBLIC_URL" in sqlite_server.log()


def test_a_link_copied_out_of_a_sentence_opens(sqlite_server):
    guest = sqlite_server.guest()
    device, code = Device(sqlite_server, guest), guest.open_room()
    club = guest.post("/api/clubs", name="Четверг").json()["code"]
    for path in (f"/r/{code}", f"/c/{club}", device.link(), "/games/durak"):
        for end in (".", ").", "!", "»,", "…", "%20"):
            answer = device.get(f"{path}{end}?lang=uk")
            assert (answer.status_code, answer.url.raw_path.decode()) == (200, f"{path}?lang=uk")
    assert device.get(f"/join?code=(https://example.org/r/{code}).").url.path == f"/r/{code}"
    for path in ("/%2Fevil.test.", "/%5Cevil.test."):
        assert sqlite_server.http.get(path).headers["location"] == "/"


def test_a_page_renews_the_cookies_that_are_still_good(sqlite_server):
    def renewed(path, cookies):
        given = sqlite_server.http.get(path, headers={"Cookie": cookies}).headers.get_list("set-cookie")
        return [cookie for cookie in given if not cookie.startswith("browser=")]

    guest = sqlite_server.guest()
    for path in ("/", f"/r/{guest.open_room()}"):
        token, language = renewed(path, f"kozyr={guest.token}; lang=uk")
        assert {f"kozyr={guest.token}", "Max-Age=34560000", "HttpOnly"} <= set(token.split("; "))
        assert {"lang=uk", "Max-Age=34560000"} <= set(language.split("; "))
    assert renewed("/", "kozyr=spent; lang=xx") == []
    assert renewed("/texts/en.json", f"kozyr={guest.token}") == []


@pytest.mark.sweep
def test_a_site_with_an_https_address_still_works_on_its_own_network(tmp_path):
    with Server(f"sqlite:///{tmp_path / 'kozyr.db'}", public_url="https://cards.example/") as server:
        for host, origin, is_secure in [
            ("192.168.1.20:8000", "http://192.168.1.20:8000", False),
            ("192.168.1.20:8000", "https://cards.example", True),
            ("cards.example", "http://cards.example", True),
        ]:
            answer = server.http.post(
                "/api/guests", json={"name": "Оля"}, headers={"Host": host, "Origin": origin}
            )
            assert ("Secure" in answer.headers["set-cookie"]) == is_secure


def test_scripts_keep_their_type_whatever_the_system_says():
    mimetypes.add_type("text/plain", ".js")
    Assets()
    assert mimetypes.guess_type("main.js")[0] == "text/javascript"
