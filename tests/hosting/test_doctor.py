"""The doctor, pointed only at servers and proxies that these tests start."""

import asyncio
import socket
import sqlite3

import pytest
from click.testing import CliRunner

from app.cli import main
from app.hosting.doctor import examine, from_outside
from app.settings import Settings
from app.store.migrate import migrate
from app.texts import LANGUAGES, Reader
from tests.support.caddy import OPTIONS, Caddy
from tests.support.processes import free_port
from tests.support.server import Server, connection_to

# A proxy's directives, and the faults that they make.
PROXIES = {
    "sound": ("reverse_proxy SERVER", {}),
    "no websockets": ("reverse_proxy SERVER {\nheader_up -Upgrade\n}", {"websocket": "fails"}),
    "no client": ("reverse_proxy SERVER {\nheader_up -X-Forwarded-For\n}", {"forwarding": "no-client"}),
    "no scheme": (
        "reverse_proxy SERVER {\nheader_up -X-Forwarded-Proto\n}",
        {"address": "other-links", "forwarding": "no-scheme"},
    ),
    "credulous": (
        "@claims header X-Forwarded-For *\nreverse_proxy @claims SERVER {\n"
        "header_up X-Forwarded-For {header.X-Forwarded-For}\n}\nreverse_proxy SERVER",
        {"forwarding": "forgeable"},
    ),
    "its own host": ("reverse_proxy SERVER {\nheader_up Host SERVER\n}", {"address": "foreign"}),
    "an empty page": ("respond 200", {"address": "not-kozyr"}),
    "a redirect": ("redir * /elsewhere", {"address": "redirects"}),
}


def faults(database, url=None, **settings):
    findings = asyncio.run(examine(Settings(database=database, **settings), url))
    for finding in findings:
        for t in map(Reader, LANGUAGES):
            said = [t(f"doctor.check.{finding.check}"), *map(t.read, filter(None, finding[2:]))]
            assert not [text for text in said if text.startswith("doctor.") or "{" in text]
        assert finding.level == "ok" or finding.remedy
    return {one.check: one.message["id"].rpartition(".")[2] for one in findings if one.level == "fault"}


def test_a_server_with_no_proxy(sqlite_server):
    result = CliRunner().invoke(
        main, ["doctor", f"{sqlite_server.url}/", "--database", sqlite_server.database]
    )
    assert result.exit_code == 0, result.output
    assert "ok       Websocket" in result.output
    assert "warning  HTTPS" in result.output


def test_each_mistake_in_a_proxy_is_named(sqlite_server, tmp_path, monkeypatch):
    server, config = sqlite_server, tmp_path / "Caddyfile"
    ports = set()
    while len(ports) < len(PROXIES):
        ports.add(free_port())
    sites = {name: f"https://localhost:{port}" for name, port in zip(PROXIES, ports, strict=True)}
    blocks = "".join(f"{sites[name]} {{\n{rules}\n}}\n" for name, (rules, _) in PROXIES.items())
    config.write_text(OPTIONS + blocks.replace("SERVER", f"127.0.0.1:{server.port}"))
    with Caddy(config, tmp_path, port=max(ports)) as caddy:
        caddy.await_certificate()
        from_outside._tls.cache_clear()
        assert faults(server.database, sites["sound"]) == {"https": "fails"}
        monkeypatch.setenv("SSL_CERT_FILE", str(caddy.authority))
        from_outside._tls.cache_clear()
        found = {name: faults(server.database, site) for name, site in sites.items()}
    from_outside._tls.cache_clear()
    assert found == {name: wanted for name, (_, wanted) in PROXIES.items()}


@pytest.mark.sweep
def test_a_proxy_that_is_not_trusted_and_a_public_address_that_is_another(tmp_path):
    port, config = free_port(), tmp_path / "Caddyfile"
    settings = {"trusted_proxies": "127.0.0.2", "public_url": "http://localhost:1", "access": "invite"}
    with Server(f"sqlite:///{tmp_path / 'kozyr.db'}", **settings) as server:
        config.write_text(f"{OPTIONS}http://127.0.0.1:{port} {{\nreverse_proxy 127.0.0.1:{server.port}\n}}\n")
        with Caddy(config, tmp_path, port=port):
            found = faults(server.database, f"http://127.0.0.1:{port}")
        assert found == {"address": "other-links", "forwarding": "untrusted"}


def test_an_address_that_refuses_or_never_answers(sqlite_server, monkeypatch):
    monkeypatch.setattr(from_outside, "PATIENCE", 0.2)
    with socket.socket() as mute:
        mute.bind(("127.0.0.1", 0))
        url = f"http://127.0.0.1:{mute.getsockname()[1]}"
        assert faults(sqlite_server.database, public_url=url) == {"address": "silent"}
        mute.listen()
        assert faults(sqlite_server.database, url) == {"address": "silent"}
    assert faults(sqlite_server.database, "not an address") == {"address": "malformed"}


def test_the_schema_is_judged_and_left_alone(database):
    assert faults(database) in ({"database": "missing"}, {"schema": "none"})
    asyncio.run(migrate(database, "0007"))
    assert [faults(database), faults(database)] == [{"schema": "older"}] * 2
    asyncio.run(migrate(database))
    assert faults(database) == {}
    with connection_to(database) as connection:
        connection.exec_driver_sql("UPDATE alembic_version SET version_num = '9999'")
    assert faults(database) == {"schema": "newer"}
    assert CliRunner().invoke(main, ["doctor", "--database", database]).exit_code == 1


def test_a_database_that_cannot_be_used(tmp_path, sqlite_server, monkeypatch):
    (tmp_path / "notes.txt").write_text("Not a database at all. " * 9)
    for url in ("mysql://kozyr", f"sqlite:///{tmp_path / 'notes.txt'}"):
        assert faults(url) == {"database": "unusable"}
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 34, 1))
    assert faults(sqlite_server.database) == {"database": "old-sqlite"}


def test_the_echo_repeats_only_what_the_caller_sent(sqlite_server):
    assert sqlite_server.http.get("/healthz/echo", headers={"Host": "cards.example.org"}).json() == {
        "direct": False,
        "secure": False,
        "own_origin": True,
        "links": "http://cards.example.org",
        "forwarded_for": 0,
        "client": None,
    }
