"""The manual's recipes and commands, typed as they stand."""

import json
import re
import ssl

import httpx
import pytest
from websockets.sync.client import connect

from app import DATA
from app.cli import main
from tests.deploy.manual import Machine
from tests.support.processes import eventually
from tests.support.services import postgres_database


def browser_at(machine):
    tls = ssl.create_default_context(cafile=machine.caddy.authority)
    headers = {"Origin": machine.site}
    return tls, httpx.Client(base_url=machine.site, headers=headers, verify=tls, trust_env=False, timeout=30)


@pytest.mark.parametrize(
    "recipe",
    [
        pytest.param("A small server with Caddy", marks=pytest.mark.sweep),
        pytest.param("A home computer with a tunnel", marks=pytest.mark.soak),
    ],
)
def test_a_recipe_ends_with_a_friend_at_the_table(recipe, tmp_path):
    with Machine(tmp_path) as machine:
        machine.follow("hosting.md", "Installing")
        machine.follow("hosting.md", recipe)
        tls, browser = browser_at(machine)
        machine.callback(browser.close)
        cookie = browser.post("/api/guests", json={"name": "Оля"}).headers["set-cookie"]
        assert "Secure" in cookie
        room = browser.post("/api/rooms", json={"game": "durak", "bots": "normal"}).json()
        assert room["url"] == f"{machine.site}/r/{room['code']}"
        eventually(lambda: list(tmp_path.glob("kozyr-backups/*.backup")))

        said = machine.follow("hosting.md", "Checking it")
        for check in ("Database", "Schema", "Backups", "HTTPS", "Forwarded headers"):
            assert re.search(rf"^ok +{check}:", said, re.MULTILINE), said
        assert re.search(
            rf"^{'warning' if 'tunnel' in recipe else 'ok'} +Websocket: It opens", said, re.MULTILINE
        )
        assert browser.get(re.search(rf"{machine.site}/admin/\S+", said)[0]).status_code == 200
        stranger = httpx.post(
            f"{machine.site}/api/guests", json={"name": "Хтось"}, verify=tls, trust_env=False
        )
        assert stranger.status_code == 403
        address = f"{machine.site.replace('https', 'wss')}/ws/rooms/{room['code']}?lang=uk"
        headers = {"Cookie": cookie.partition(";")[0]}
        with connect(address, ssl=tls, origin=machine.site, additional_headers=headers, proxy=None) as socket:
            assert json.loads(socket.recv(30))["table"]["zones"]["hand:0"]["cards"]


@pytest.mark.sweep
def test_backing_up_and_moving_to_postgres_from_a_default_install(tmp_path):
    with Machine(tmp_path) as machine, postgres_database() as postgres:
        machine.replacements |= {"postgresql:///kozyr": postgres, "createdb": "true"}
        machine.type(f"kozyr restore {DATA / 'tests/cli/schema-0001.backup'}")
        default = f"sqlite:///{tmp_path}/.local/share/kozyr/kozyr.db"
        said = machine.follow("operating.md", "Backups")
        assert f"The source was {default}" in said
        assert "Restored: users 5" in said
        assert "Restored: users 5" in machine.follow("operating.md", "Moving between SQLite and Postgres")
        assert "The source was postgresql://" in machine.type("kozyr backup site.backup")


def test_every_command_that_the_manual_names_exists_with_its_flags():
    pages = " ".join(page.read_text("utf-8") for page in [DATA / "README.md", *DATA.glob("docs/*.md")])
    mentions = re.findall(r"(?:^ *|`|\| )kozyr ([a-z][\w-]*)([^`|#\n]*)", pages, re.MULTILINE)
    assert {"serve", "doctor"} <= {name for name, _ in mentions} <= set(main.list_commands(None))
    for name, rest in mentions:
        flags = {flag for option in main.get_command(None, name).params for flag in option.opts}
        assert set(re.findall(r"--[\w-]+", rest)) <= flags | {"--help"}, (name, rest)
