from types import SimpleNamespace

import ifaddr
import pytest
from fastapi import Request

from app.core.origins import ascii_origin, tidy_origin
from app.hosting import addresses
from app.hosting.addresses import likeliest_host, reach_of, site_address
from app.settings import Settings
from app.web.http.context import invitation_address
from tests.accounts.visiting import Device
from tests.support.pages import Page


@pytest.fixture
def at_home(monkeypatch):
    monkeypatch.setattr(addresses, "_network_host", lambda _: "192.168.1.20")


def test_who_can_reach_an_address():
    hosts = {
        "computer": "127.0.0.1 127.8.8.8 ::1 ::ffff:127.0.0.1 0.0.0.0 LocalHost localhost. cards.localhost",
        "network": "192.168.1.20 10.0.0.7 172.20.0.2 100.100.1.1 169.254.3.3 fd00::2 pi pi.local pi.lan",
        "anywhere": "cards.example.org laptop.tail1234.ts.net localhost.example.org",
    }
    for reach, names in hosts.items():
        assert {reach_of(name) for name in names.split()} == {reach}


def test_an_address_has_one_spelling():
    for spelt in ("https://example.org/", " HTTPS://Example.ORG:443// ", "https://example.org:"):
        assert tidy_origin(spelt) == "https://example.org"
    assert tidy_origin("http://[::1]:443") == "http://[::1]:443"
    assert ascii_origin("https://Пример.example") == "https://xn--e1afmkfd.example"
    wrong = "example.org ftp://x https:// https://x/y https://x?y https://x#y https://u@x"
    assert {
        tidy_origin(one)
        for one in [*wrong.split(), "https://x:y", "http://[", "https://a..b", "https://x {", "null"]
    } == {None}


def test_the_home_network_is_chosen_over_virtual_ones():
    def host(contained=False, **interfaces):
        adapters = [ifaddr.Adapter(name, name, [ifaddr.IP(ip, 24, name)]) for name, ip in interfaces.items()]
        return likeliest_host(adapters, contained=contained)

    virtual = {"lo": "127.0.0.1", "docker0": "172.17.0.1", "virbr0": "192.168.122.1", "tun0": "10.8.0.2"}
    assert host(**virtual, eth0="169.254.9.9", wlan0="10.0.0.7") == "10.0.0.7"
    assert host(eth0="172.20.0.2", eth1="10.0.0.7", wlan0="192.168.1.20") == "192.168.1.20"
    assert host(**virtual) is None
    assert (host(eth0="172.20.0.2"), host(eth0="172.20.0.2", contained=True)) == ("172.20.0.2", None)


@pytest.mark.parametrize(
    ("settings", "asked_at", "arrived_at", "offered"),
    [
        ({}, "127.0.0.1:8000", "127.0.0.1", ("http://127.0.0.1:8000", "computer")),
        ({"host": "0.0.0.0"}, "localhost:8000", "127.0.0.1", ("http://192.168.1.20:8000", "network")),
        ({"host": "0.0.0.0"}, "0.0.0.0:8000", "127.0.0.1", ("http://192.168.1.20:8000", "network")),
        ({"host": "::"}, "[::1]:8000", "::1", ("http://192.168.1.20:8000", "network")),
        ({"host": "0.0.0.0"}, "10.0.0.7:8000", "10.0.0.7", ("http://10.0.0.7:8000", "network")),
        # A container's published port, and one forwarded by ssh.
        ({"host": "0.0.0.0"}, "localhost:8000", "172.17.0.2", ("http://localhost:8000", "computer")),
        ({"host": "0.0.0.0"}, "localhost:9000", "127.0.0.1", ("http://localhost:9000", "computer")),
        ({}, "example.org:443", "127.0.0.1", ("https://example.org", "anywhere")),
        (
            {"public_url": "https://example.org/"},
            "127.0.0.1:8000",
            "127.0.0.1",
            ("https://example.org", "anywhere"),
        ),
        (
            {"public_url": "http://localhost:1"},
            "10.0.0.7:8000",
            "10.0.0.7",
            ("http://localhost:1", "computer"),
        ),
    ],
)
def test_the_address_in_an_invitation(at_home, settings, asked_at, arrived_at, offered):
    registry = SimpleNamespace(services=SimpleNamespace(settings=Settings(**settings)))
    scope = {
        "type": "http",
        "scheme": "http",
        "server": (arrived_at, 8000),
        "headers": [(b"host", asked_at.encode())],
    }
    request = Request(scope | {"app": SimpleNamespace(state=SimpleNamespace(registry=registry))})
    assert invitation_address(request) == offered


def test_the_address_that_a_command_prints(at_home):
    assert site_address(Settings(), 81) == ("http://127.0.0.1:81", "computer")
    assert site_address(Settings(host="[::]")) == ("http://192.168.1.20:8000", "network")


def test_every_page_with_a_link_for_others_says_who_can_open_it(sqlite_server):
    [player] = sqlite_server.table(people=1, public=True)
    device = Device(sqlite_server, player.guest)
    club = player.guest.post("/api/clubs", name="Четверг").json()["code"]
    pages = [("GET", f"/r/{player.code}"), ("GET", f"/c/{club}"), ("POST", "/account/link")]
    for method, path in [*pages, ("GET", f"/matches/{player.view['match']}")]:
        for host, words in [
            ("localhost", "only on this computer"),
            ("192.168.1.20", "only on the same Wi-Fi"),
        ]:
            assert words in device.request(method, path, {"Host": host}).text, path
        public = device.request(method, path, {"Host": "cards.example.org"})
        assert "opens only" not in public.text
        assert "http://cards.example.org/" in public.text
        assert not Page(public).unread()
