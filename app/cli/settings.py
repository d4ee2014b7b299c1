import os
import re
from difflib import get_close_matches
from pathlib import Path

import click
from dotenv import dotenv_values, set_key, unset_key

from app.cli._settings import explaining_errors, settings_file
from app.settings import Settings
from app.store.database import CannotOpen, parse_url

NAMES = {f"KOZYR_{field.upper()}": field for field in Settings.model_fields}
PASSWORD = re.compile(r"(://[^:/@]*:).*(?=@)|(password=)[^&]*")


@click.command("settings")
@click.argument("changes", nargs=-1, metavar="[NAME=VALUE]...")
def command(changes: tuple[str, ...]) -> None:
    """Save settings for the server and every command, and show those saved. NAME= removes one."""
    file = settings_file()
    with explaining_errors():
        for name, value in [_checked(change) for change in changes]:  # all of them, before any is saved
            _save(file, name, value)
        saved = dotenv_values(file)
    click.echo(f"# {file}")
    for name, kept in saved.items():
        note = "  # but this shell's variable comes first" if os.environ.get(name) else ""
        click.echo(f"{name}={_without_password(kept or '')}{note}")
    if changes:
        click.echo("A running server takes these up when it is restarted.", err=True)


def _checked(change: str) -> tuple[str, str]:
    name, is_assignment, value = change.partition("=")
    if name not in NAMES:
        near = get_close_matches(f"KOZYR_{name.upper().removeprefix('KOZYR_')}", NAMES, n=1, cutoff=0.8)
        raise click.ClickException(f"There is no setting {name}." + (f" Is it {near[0]}?" if near else ""))
    if not is_assignment:
        raise click.ClickException(f"Write {name}=VALUE, or {name}= to remove it.")
    if not value:
        return name, value
    trial = Settings.model_construct()  # so that one wrong setting does not stop another from being mended
    setattr(trial, NAMES[name], value)
    tidied = getattr(trial, NAMES[name])
    if name == "KOZYR_DATABASE":
        return name, _from_anywhere(value)
    return name, str(tidied) if isinstance(tidied, str | Path) else value


def _from_anywhere(database: str) -> str:
    """A service starts in another folder, where a relative path would name a new, empty file."""
    try:
        url = parse_url(database)
    except CannotOpen as error:
        raise click.ClickException(str(error)) from None
    is_file = url.get_backend_name() == "sqlite"
    return f"sqlite:///{Path(str(url.database)).expanduser().absolute()}" if is_file else database


def _save(file: Path, name: str, value: str) -> None:
    file.parent.mkdir(parents=True, exist_ok=True)
    file.touch(0o600)  # it may hold the database's password
    if value:
        set_key(file, name, value)
    elif name in dotenv_values(file):
        unset_key(file, name)


def _without_password(value: str) -> str:
    return PASSWORD.sub(lambda found: f"{found[1] or found[2]}***", value)
