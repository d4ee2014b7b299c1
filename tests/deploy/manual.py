"""Types a page's commands into a shell, on a pretend machine in a folder.

`kozyr` is real. What would change the real machine or reach the internet has a stand-in here, and a command
that has none fails the test.
"""

import os
import re
import shlex
import subprocess
import sys
from contextlib import ExitStack
from urllib.parse import urlsplit

import httpx

from app import DATA
from tests.support.caddy import OPTIONS, Caddy
from tests.support.processes import Service, eventually, free_port, program

INSTALLING = (
    "sudo apt install ",
    "pipx ",
    "curl -fsSL https://tailscale.com/install.sh",
    "sudo tailscale up",
)
PUBLIC_NAMES = r"https://(cards\.example\.org|laptop\.tail1234\.ts\.net)"
# Funnel ends TLS, replaces the forwarded headers, and is reported to drop a websocket's query.
TUNNEL = """{site} {{
@socket header Upgrade websocket
rewrite @socket {{path}}?
reverse_proxy 127.0.0.1:{port}
}}
"""


def commands(page, heading):
    """The lines of the `sh` blocks under a heading."""
    text = (DATA / "docs" / page).read_text("utf-8")
    section = re.search(rf"^## {heading}\n(.*?)(?=^## |\Z)", text, re.MULTILINE | re.DOTALL)[1]
    lines = [
        line.strip()
        for block in re.findall(r"```sh\n(.*?)```", section, re.DOTALL)
        for line in block.splitlines()
    ]
    assert lines
    return [line for line in lines if line]


class Machine(ExitStack):
    def __init__(self, home):
        super().__init__()
        self.home, self.port, self.site = home, free_port(), f"https://localhost:{free_port()}"
        self.server = self.caddy = None
        self.replacements = {"sudo tee /etc/": f"tee {home}/etc/"}
        for folder in ("etc/systemd/system", "etc/caddy", ".config/kozyr"):
            (home / folder).mkdir(parents=True)
        # The one thing that the manual does not say, since port 8000 may be taken.
        (home / ".config/kozyr/kozyr.env").write_text(f"KOZYR_PORT={self.port}\n")
        self.env = {
            "HOME": str(home),
            "PATH": os.environ["PATH"],
            "PYTHONPATH": str(DATA),
            "LOGNAME": "nobody",
        }

    def follow(self, page, heading):
        """Returns all that was printed."""
        return "".join(self.type(line) or "" for line in commands(page, heading))

    def type(self, line):
        if line.startswith(INSTALLING):
            return None
        match line.split():
            case ["sudo", "systemctl", "enable", "--now", "kozyr"] | [
                "sudo",
                "systemctl",
                "restart",
                "kozyr",
            ]:
                return self.start_unit()
            case ["sudo", "systemctl", "restart", "caddy"]:
                return self._start_caddy(self.home / "etc/caddy/Caddyfile")
            case ["sudo", "tailscale", "funnel", "--bg", "8000"]:
                config = self.home / "tunnel"
                config.write_text(OPTIONS + TUNNEL.format(site=self.site, port=self.port))
                return self._start_caddy(config)
        return self._run(line)

    def _run(self, line):
        line = re.sub(PUBLIC_NAMES, self.site, line)
        for real, pretend in self.replacements.items():
            line = line.replace(real, pretend)
        assert all(part.split()[0] in ("kozyr", "tee", "true") for part in line.split("|")), line
        assert "://" not in re.sub(r"sqlite://|\w+://(\w+@)?(localhost|127\.0\.0\.1):", "", line), line
        script = f'kozyr() {{ {shlex.quote(sys.executable)} -m app "$@"; }}; set -o pipefail; {line}'
        done = subprocess.run(
            ["bash", "-c", script], cwd=self.home, env=self.env, capture_output=True, text=True
        )
        assert done.returncode == 0, (line, done.stdout, done.stderr)
        return done.stdout + done.stderr

    def start_unit(self):
        """As systemd would: in the root folder, with nothing of the shell's."""
        file = self.home / "etc/systemd/system/kozyr.service"
        assert_is_a_sound_unit(file)
        unit = file.read_text()
        variables = dict(
            shlex.split(one)[0].split("=", 1) for one in re.findall(r"^Environment=(.+)", unit, re.M)
        )
        variables |= {name: self.env[name] for name in ("HOME", "PYTHONPATH")}
        command = shlex.split(re.search(r"^ExecStart=(.+)", unit, re.M)[1])
        self.stop_unit()
        bare = (
            "env",
            "--ignore-environment",
            "--chdir=/",
            *(f"{name}={value}" for name, value in variables.items()),
        )
        self.server = Service(*bare, *command, port=self.port)
        self.callback(self.stop_unit)
        self.server.start()
        eventually(self._is_healthy)

    def stop_unit(self):
        if self.server:
            self.server.process.terminate()
            self.server.process.wait(30)

    def _is_healthy(self):
        return httpx.get(f"http://127.0.0.1:{self.port}/healthz", trust_env=False, timeout=60).is_success

    def _start_caddy(self, config):
        assert "default_bind 127.0.0.1" in config.read_text()
        self.caddy = self.enter_context(Caddy(config, self.home / "caddy", port=urlsplit(self.site).port))
        self.caddy.await_certificate()
        self.env["SSL_CERT_FILE"] = str(self.caddy.authority)


def assert_is_a_sound_unit(file):
    checked = subprocess.run([program("systemd-analyze"), "verify", file], capture_output=True, text=True)
    # It also remarks on the machine's own units, and on a service that runs as nobody.
    remarks = [
        line for line in checked.stderr.splitlines() if file.name in line and "user nobody" not in line
    ]
    assert (checked.returncode, remarks) == (0, [])
