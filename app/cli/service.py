import getpass
import os
import sys

import click

from app.cli._settings import FILE_VARIABLE, load_settings, settings_file
from app.hosting.service_files import unit


@click.command("service")
def command() -> None:
    """Print a systemd unit that runs this Kozyr as you, with what `kozyr settings` has saved."""
    load_settings()  # better refused now than in a service that restarts for ever
    environment = {FILE_VARIABLE: str(settings_file())}
    if data := os.environ.get("XDG_DATA_HOME"):
        environment["XDG_DATA_HOME"] = data  # the default database is there
    user = getpass.getuser()
    click.echo(unit(user, [sys.executable, "-m", "app", "serve"], environment), nl=False)
    if unsaved := sorted(name for name in os.environ if name.startswith("KOZYR_") and name != FILE_VARIABLE):
        names = ", ".join(unsaved)
        click.echo(f"The service will not see this shell's {names}. Use: kozyr settings NAME=VALUE", err=True)
    if user == "root":
        click.echo(
            "This unit runs Kozyr as root. It is safer to install and run it as an ordinary user.", err=True
        )
