import sys

import click

from app.cli._operating import database_option, run
from app.cli._settings import load_settings
from app.hosting.doctor import examine
from app.texts import Reader

COLOURS = {"ok": "green", "warning": "yellow", "fault": "red"}
INDENT = 9


@click.command("doctor")
@click.argument("url", required=False)
@database_option
def command(url: str | None, database: str) -> None:
    """Check the database, the backups and the site at URL, by default KOZYR_PUBLIC_URL. Exit 1 on a fault."""
    findings, t = run(examine(load_settings(database=database), url)), Reader("en")
    for finding in findings:
        level = click.style(finding.level.ljust(INDENT), fg=COLOURS[finding.level])
        click.echo(f"{level}{t(f'doctor.check.{finding.check}')}: {_printable(t.read(finding.message))}")
        if finding.remedy:
            click.echo(" " * INDENT + _printable(t.read(finding.remedy)))
    sys.exit(int(any(finding.level == "fault" for finding in findings)))


def _printable(text: str) -> str:
    """A finding may quote another server, which must not get to steer the terminal."""
    return "".join(letter if letter.isprintable() else "?" for letter in text)
