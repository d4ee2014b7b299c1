import socket

import pytest
from click.testing import CliRunner
from uvicorn.middleware.proxy_headers import ProxyHeadersMiddleware

from app.cli import main, serve
from app.cli._settings import load_settings
from app.settings import Settings


@pytest.fixture
def file(tmp_path, monkeypatch):
    monkeypatch.setenv("KOZYR_SETTINGS_FILE", str(tmp_path / "config" / "kozyr.env"))
    monkeypatch.chdir(tmp_path)
    return tmp_path / "config" / "kozyr.env"


def kozyr(*words):
    return CliRunner().invoke(main, words, catch_exceptions=False)


def test_a_flag_comes_before_a_variable_and_that_before_the_file(file, monkeypatch):
    kozyr("settings", "KOZYR_PORT=1", "KOZYR_HOST=::1")
    assert (load_settings().port, load_settings().source("port")) == (1, "variable")
    monkeypatch.setenv("KOZYR_PORT", "2")
    assert (load_settings().port, load_settings(port=3).port) == (2, 3)
    assert "variable comes first" in kozyr("settings", "KOZYR_HOST=").stdout
    assert load_settings().host == "127.0.0.1"


def test_what_is_saved_means_the_same_from_any_folder(file, tmp_path):
    kozyr(
        "settings",
        "KOZYR_DATABASE=sqlite:///my site.db",
        "KOZYR_BACKUPS=Оля's",
        "KOZYR_PUBLIC_URL=https://A.test/",
    )
    saved = Settings(_env_file=file)
    assert (saved.database, saved.public_url) == (f"sqlite:///{tmp_path}/my site.db", "https://a.test")
    assert saved.backups == tmp_path / "Оля's"
    assert str(tmp_path / "Оля") in file.read_text()


def test_a_password_is_kept_but_not_shown(file):
    url = "postgresql://olya:se#cr$et@localhost/cards?password=secret"
    shown = kozyr("settings", f"KOZYR_DATABASE={url}").stdout
    assert "postgresql://olya:***@localhost/cards?password=***\n" in shown
    assert (load_settings().database, file.stat().st_mode & 0o077) == (url, 0)


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ("KOZYR_BACKUP=x", "Is it KOZYR_BACKUPS?"),
        ("KOZYR_PORT", "Write KOZYR_PORT=VALUE"),
        ("KOZYR_PORT=many", "The setting port is wrong"),
        ("KOZYR_PUBLIC_URL=cards.example.org", "must look like https://"),
        ("KOZYR_DATABASE=kozyr.db", "must look like sqlite:///"),
    ],
)
def test_a_wrong_setting_is_explained_and_nothing_is_saved(file, change, words):
    result = kozyr("settings", "KOZYR_HOST=::1", change)
    assert (result.exit_code, words in result.stderr, file.exists()) == (1, True, False)


def test_the_variables_that_kubernetes_sets_are_not_taken_for_ports(monkeypatch):
    for name in ("KOZYR_PORT", "KOZYR_METRICS_PORT", "KOZYR_PORT_8000_TCP", "KOZYR_REDIS_PORT"):
        monkeypatch.setenv(name, "tcp://10.96.0.7:80")
    assert (Settings().port, Settings().metrics_port) == (8000, None)


def test_a_command_names_the_default_database(file, tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path))
    for words in (["backup", "-"], ["ban", "olya"], ["reset-password", "olya"]):
        assert f"so this is sqlite:///{tmp_path}/kozyr/kozyr.db" in kozyr(*words).stderr


def test_a_service_is_not_printed_without_a_word_about_what_it_would_miss(file, monkeypatch):
    monkeypatch.setenv("KOZYR_DATABASE", "postgresql://olya:secret@localhost/cards")
    result = kozyr("service")
    assert ("KOZYR_DATABASE" in result.stderr, "secret" in result.output) == (True, False)
    assert "KOZYR_PUBLIC_URL" in kozyr("caddyfile").stderr


@pytest.mark.skipif(not socket.has_dualstack_ipv6(), reason="NO IPV6")
def test_listening_on_every_ipv6_address_takes_ipv4_too_and_knows_its_proxy():
    settings = Settings(host="::", port=0)
    trusted = ProxyHeadersMiddleware(None, serve._in_both_families(settings.trusted_proxies)).trusted_hosts
    with (
        serve._listen(settings) as listener,
        socket.create_connection(("127.0.0.1", listener.getsockname()[1])),
    ):
        accepted, (peer, *_) = listener.accept()
        accepted.close()
    assert (peer in trusted, "::ffff:127.0.0.2" in trusted) == (True, False)
