"""Kozyr runs when it is installed away from its source, and the Docker files hold together."""

import json
import os
import re
import shlex
import shutil
import site
import subprocess
import sys
from pathlib import Path

import httpx
import pytest

from app import DATA
from app.store.database import parse_url
from tests.support.processes import Service, free_port, program
from tests.support.server import Server

pytestmark = pytest.mark.sweep

DOCKERFILE = (DATA / "Dockerfile").read_text()


def run(*command, **options):
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True, **options).stdout


def install(folder, what):
    """Into a new environment, which borrows this one's libraries but not its Kozyr. Returns its Python."""
    run(sys.executable, "-m", "venv", "--without-pip", folder / "env")
    python = folder / "env/bin/python"
    run(sys.executable, "-m", "pip", "--python", python, "install", "--quiet", "--no-deps", what)
    [packages] = folder.glob("env/lib/*/site-packages")
    (packages / "libraries.pth").write_text("\n".join(site.getsitepackages()))
    assert Path(run(python, "-c", "import app; print(app.DATA)", cwd=folder).strip()) == packages / "app"
    return python


def assert_serves(python, folder):
    with Server(
        f"sqlite:///{folder / 'kozyr.db'}", program=(python.with_name("kozyr"),), cwd=folder
    ) as server:
        guest = server.guest()
        code = guest.open_room("deberts", bots="normal", pace="instant")
        server.connect(code, guest).until(lambda view: view["legal"]).move()
        for path in ("/", "/games/karuta?lang=uk", f"/r/{code}", "/docs"):
            page = guest.get(path).raise_for_status().text
            assets = set(re.findall(r'"(/static/[^"]+\.\w+)"', page))
            assert assets
            for asset in assets:
                guest.get(asset).raise_for_status()


def test_from_a_wheel_built_of_what_the_dockerfile_copies(tmp_path):
    source = tmp_path / "source"
    source.mkdir()
    let_in = (DATA / ".dockerignore").read_text().split()
    for line in re.findall(r"^COPY (.+)", DOCKERFILE, re.MULTILINE):
        *names, target = shlex.split(line)
        for name in names:
            assert f"!{name}" in let_in
            (shutil.copytree if (DATA / name).is_dir() else shutil.copy)(DATA / name, source / target)
    run(sys.executable, "-m", "build", "--wheel", "--outdir", tmp_path, source)
    assert_serves(install(tmp_path, *tmp_path.glob("*.whl")), tmp_path)


def test_from_a_git_url(tmp_path):
    assert_serves(install(tmp_path, f"git+{DATA.as_uri()}"), tmp_path)


def test_the_dockerfile_passes_its_linter():
    assert run(program("hadolint"), DATA / "Dockerfile") == ""


def test_compose_publishes_only_the_server_and_the_proxy_and_keeps_the_database_on_a_volume():
    command = program("docker-compose"), "--profile", "cluster", "config", "--format", "json"
    services = json.loads(run(*command, cwd=DATA))["services"]
    assert {name for name, service in services.items() if "ports" in service} == {"kozyr", "proxy"}
    assert services["postgres"]["network_mode"] == "none"
    assert ("volume", "database") in [
        (mount["type"], mount["source"]) for mount in services["postgres"]["volumes"]
    ]
    assert parse_url(services["kozyr"]["environment"]["KOZYR_DATABASE"]).database == "kozyr"
    for service in services.values():
        assert all(
            Path(mount["source"]).exists() for mount in service.get("volumes", ()) if mount["type"] == "bind"
        )
        assert "build" not in service or Path(service["build"]["context"], "Dockerfile").exists()


def test_composes_proxy_serves_an_address_that_ends_with_a_slash(sqlite_server, tmp_path):
    port, command = (
        free_port(),
        (program("docker-compose"), "--profile", "cluster", "config", "--format", "json"),
    )
    site = {"KOZYR_PUBLIC_URL": f"http://127.0.0.1:{port}/"}
    proxy = json.loads(run(*command, cwd=DATA, env=os.environ | site))["services"]["proxy"]
    words = [word.replace("$$", "$").replace("/etc/caddy", str(DATA / "deploy")) for word in proxy["command"]]
    env = proxy["environment"] | {
        "KOZYR_BIND": "127.0.0.1",
        "KOZYR_SERVERS": f"127.0.0.1:{sqlite_server.port}",
    }
    with Service(
        *words, port=port, env=env | {"XDG_DATA_HOME": str(tmp_path), "XDG_CONFIG_HOME": str(tmp_path)}
    ):
        assert httpx.get(f"http://127.0.0.1:{port}/healthz", trust_env=False).text == '{"status":"ok"}'
