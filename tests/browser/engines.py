"""Firefox and WebKit, with as much of Playwright's `Page` as tapping at a table needs."""

import json
import os
import shutil
import signal
import socket
import subprocess
import time
from contextlib import contextmanager
from types import SimpleNamespace

import httpx

from tests.support.processes import PATIENCE, eventually, free_port, is_listening, program

EVALUATE = """const [argument, done] = arguments;
Promise.resolve().then(() => ({})(argument))
    .then(value => done({{value: value ?? null}}), error => done({{error: String(error)}}));"""
# A name that is not localhost makes the page an insecure context, as on a home network.
PLAIN_HOST = "cards.test"
FIREFOX_PREFERENCES = {
    "network.dns.localDomains": PLAIN_HOST,
    "network.dns.native-is-localhost": True,  # no look-up leaves this machine
    "network.trr.mode": 5,
    "network.proxy.type": 0,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "datareporting.policy.dataSubmissionEnabled": False,
    "services.settings.server": "data:,",
    "app.normandy.enabled": False,
    "dom.push.connection.enabled": False,
    "fission.autostart": False,
    "dom.ipc.processPrelaunch.enabled": False,
    "ui.prefersReducedMotion": 1,
}


class Page:
    """`command` sends one of WebDriver's commands by Marionette's name for it."""

    def __init__(self, command):
        self.command = command
        self.mouse = SimpleNamespace(click=self._click)
        self.keyboard = SimpleNamespace(type=self._type)

    def goto(self, url):
        self.command("Navigate", url=url)

    def evaluate(self, function, argument=None):
        answer = self.command("ExecuteAsyncScript", script=EVALUATE.format(function), args=[argument])
        assert "error" not in answer, answer["error"]
        return answer["value"]

    def wait_for_function(self, function, arg=None):
        eventually(lambda: self.evaluate(f"argument => !!({function})(argument)", arg), function)

    def wait_for_timeout(self, millis):
        time.sleep(millis / 1000)

    def cookies(self):
        return self.command("GetCookies")

    def _click(self, x, y):
        to = {"type": "pointerMove", "x": round(x), "y": round(y), "duration": 0}
        steps = [to, {"type": "pointerDown", "button": 0}, {"type": "pointerUp", "button": 0}]
        self.command("PerformActions", actions=[{"type": "pointer", "id": "mouse", "actions": steps}])

    def _type(self, text):
        steps = [{"type": kind, "value": letter} for letter in text for kind in ("keyDown", "keyUp")]
        self.command("PerformActions", actions=[{"type": "key", "id": "keys", "actions": steps}])


@contextmanager
def firefox(folder):
    port = free_port()
    preferences = FIREFOX_PREFERENCES | {"marionette.port": port}
    lines = (f"user_pref({json.dumps(name)}, {json.dumps(value)});\n" for name, value in preferences.items())
    (folder / "user.js").write_text("".join(lines))
    path = shutil.which("firefox") or program("firefox-esr")
    with (
        _running([path, "--headless", "--marionette", "--no-remote", "--profile", folder], port, folder),
        socket.create_connection(("127.0.0.1", port), PATIENCE) as line,
        line.makefile("rb") as incoming,
    ):

        def receive():
            length = b"".join(iter(lambda: incoming.read(1) or b":", b":"))
            return json.loads(incoming.read(int(length)))

        def command(name, **parameters):
            message = json.dumps([0, 1, f"WebDriver:{name}", parameters]).encode()
            line.sendall(b"%d:%s" % (len(message), message))
            _, _, error, result = receive()
            assert not error, error
            return result.get("value", result) if isinstance(result, dict) else result

        receive()
        command("NewSession")
        command("SetWindowRect", width=500, height=930)
        yield Page(command)


@contextmanager
def webkit(folder):
    routes = {
        "Navigate": ("POST", "url"),
        "ExecuteAsyncScript": ("POST", "execute/async"),
        "PerformActions": ("POST", "actions"),
        "GetCookies": ("GET", "cookie"),
    }
    port = free_port()
    driver = [
        program("xvfb-run"),
        "-a",
        "-s",
        "-screen 0 1280x1024x24",
        program("WebKitWebDriver"),
        f"--port={port}",
    ]
    with (
        _running(driver, port, folder, WEBKIT_DISABLE_COMPOSITING_MODE="1"),
        httpx.Client(base_url=f"http://127.0.0.1:{port}", timeout=PATIENCE, trust_env=False) as http,
    ):
        session = http.post("/session", json={"capabilities": {}}).json()["value"]["sessionId"]

        def command(name, **parameters):
            method, path = routes[name]
            answer = http.request(method, f"/session/{session}/{path}", json=parameters or None)
            assert answer.is_success, answer.text
            return answer.json()["value"]

        yield Page(command)


@contextmanager
def _running(command, port, home, **variables):
    """In a process group of its own, so that the display and the browser end with it."""
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    env = os.environ | {"HOME": str(home), "TMPDIR": str(home), **variables}
    with subprocess.Popen(command, env=env, start_new_session=True, **quiet) as process:
        try:
            eventually(lambda: is_listening(port) or process.poll() is not None, command[0])
            yield
        finally:
            os.killpg(process.pid, signal.SIGTERM)
