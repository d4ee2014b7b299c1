"""The files that keep a site running on a Linux machine: a systemd unit, and a Caddyfile for HTTPS."""

from collections.abc import Mapping, Sequence
from urllib.parse import urlsplit

from app.hosting.addresses import Address, own_url
from app.settings import Settings

UNIT = """\
[Unit]
Description=Kozyr, a card room
Wants=network-online.target
After=network-online.target postgresql.service redis-server.service
StartLimitIntervalSec=0

[Service]
User={user}
{environment}
ExecStart={command}
Restart=always
RestartSec=2
# The server stops its own workers.
KillMode=mixed
TimeoutStopSec=20
UMask=0077
NoNewPrivileges=yes
ProtectSystem=full

[Install]
WantedBy=multi-user.target
"""

CADDYFILE = """\
{{
	# With no admin endpoint, a change takes `systemctl restart caddy`, not `reload`.
	admin off
{options}	# A room's address is its key, so no request is quoted in the log.
	log {{
		format filter {{
			wrap json
			fields {{
				request delete
			}}
		}}
	}}
}}

{site} {{
{tls}	reverse_proxy {server} {{
		# While Kozyr restarts, requests wait for it.
		lb_try_duration 10s
	}}
}}
"""


def unit(user: str, command: Sequence[str], environment: Mapping[str, str]) -> str:
    program, *arguments = command
    # Only in a command's arguments does systemd read a dollar as a variable.
    words = [program, *(argument.replace("$", "$$") for argument in arguments)]
    return UNIT.format(
        user=user,
        command=" ".join(map(_quoted, words)),
        environment="\n".join(
            f"Environment={_quoted(f'{name}={value}')}" for name, value in environment.items()
        ),
    )


def _quoted(word: str) -> str:
    for special, escaped in (("\\", "\\\\"), ('"', '\\"'), ("\n", "\\n"), ("%", "%%")):
        word = word.replace(special, escaped)
    return f'"{word}"' if any(letter in word for letter in " \t'\\") else word


def caddyfile(settings: Settings, site: str) -> str:
    """No public authority vouches for a local name, so Caddy's own does, and nothing is told to trust it."""
    url, reach = urlsplit(site), Address.of(site).reach
    is_self_signed = url.scheme == "https" and reach != "anywhere"
    options = {
        "skip_install_trust": is_self_signed,
        "default_bind 127.0.0.1": reach == "computer" and url.hostname != "::1",
        "default_bind [::1]": url.hostname == "::1",
        "auto_https disable_redirects": is_self_signed and url.port is not None,  # which would need port 80
    }
    return CADDYFILE.format(
        options="".join(f"\t{option}\n" for option, is_wanted in options.items() if is_wanted),
        site=site,
        tls="\ttls internal\n" if is_self_signed else "",
        server=own_url(settings.host, settings.port).removeprefix("http://"),
    )
