import json
import subprocess
import sys

import httpx
import pytest

from app import DATA
from app.hosting.service_files import caddyfile, unit
from app.settings import Settings
from tests.deploy.manual import assert_is_a_sound_unit
from tests.support.caddy import Caddy
from tests.support.processes import eventually, free_port, program


def test_systemd_finds_a_program_in_an_awkward_folder(tmp_path):
    python = tmp_path / "Оля 100% $HOME" / "python"
    python.parent.mkdir()
    python.symlink_to(sys.executable)
    file = tmp_path / "kozyr.service"
    file.write_text(unit("nobody", [str(python), "-m", "app", "serve"], {"KOZYR_SETTINGS_FILE": '/a "b" %c'}))
    assert_is_a_sound_unit(file)
    python.unlink()
    with pytest.raises(AssertionError):
        assert_is_a_sound_unit(file)


def test_a_public_name_gets_a_public_certificate(tmp_path):
    """Only read by Caddy: running it would ask an authority for one."""
    (tmp_path / "Caddyfile").write_text(
        caddyfile(Settings(host="0.0.0.0", port=81), "https://cards.example.org")
    )
    adapted = subprocess.run(
        [program("caddy"), "adapt"], cwd=tmp_path, capture_output=True, text=True, check=True
    )
    assert "warn" not in adapted.stderr
    assert "tls" not in json.loads(adapted.stdout)["apps"]
    for part in ('"listen":[":443"]', '"host":["cards.example.org"]', '"dial":"127.0.0.1:81"'):
        assert part in adapted.stdout


@pytest.mark.parametrize("which", ["printed", "cluster"])
def test_caddys_log_holds_no_room_code(which, tmp_path):
    port, stopped, config = free_port(), free_port(), tmp_path / "Caddyfile"
    site = f"http://127.0.0.1:{port}"
    printed = caddyfile(Settings(port=stopped), site)
    text = printed if which == "printed" else (DATA / "deploy/Caddyfile").read_text()
    config.write_text(text.replace("lb_try_duration 10s", ""))
    env = {"KOZYR_SITE": site, "KOZYR_BIND": "127.0.0.1", "KOZYR_SERVERS": f"127.0.0.1:{stopped}"}
    with Caddy(config, tmp_path, port=port, env=env) as caddy:
        answer = httpx.get(
            f"{site}/r/abcdefghjk", headers={"Referer": f"{site}/r/abcdefghjk"}, trust_env=False
        )
        assert answer.status_code in (502, 503)
        eventually(lambda: "http.log.error" in caddy.log())
        assert "abcdefghjk" not in caddy.log()
