"""The real Caddy on loopback, with a home of its own. Nothing is added to the system's trust store."""

from tests.support.processes import Service, eventually, program

# What keeps a test's own Caddyfile to loopback, and its authority to itself.
OPTIONS = (
    "{\nadmin off\nlocal_certs\nskip_install_trust\ndefault_bind 127.0.0.1\nauto_https disable_redirects\n}\n"
)


class Caddy(Service):
    def __init__(self, config, home, *, port, env=None):
        lines = [line.strip() for line in config.read_text().splitlines()]
        assert "skip_install_trust" in lines or not any(line.startswith("https://") for line in lines)
        env = {"XDG_DATA_HOME": str(home), "XDG_CONFIG_HOME": str(home), **(env or {})}
        command = program("caddy"), "run", "--adapter", "caddyfile", "--config", config
        super().__init__(*command, port=port, env=env)
        home.mkdir(exist_ok=True)
        self._log = home / "caddy.log"
        self.authority = home / "caddy/pki/authorities/local/root.crt"

    def start(self):
        with self._log.open("w") as self.output:
            super().start()

    def log(self):
        return self._log.read_text()

    def await_certificate(self):
        eventually(lambda: "certificate obtained successfully" in self.log())
        eventually(lambda: "releasing lock" in self.log())
