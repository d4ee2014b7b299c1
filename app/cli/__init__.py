"""The `kozyr` command."""

import importlib
import pkgutil

import click


class Commands(click.Group):
    """Each public module here is the command of its name, imported only when it is used."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        names = (module.name for module in pkgutil.iter_modules(__path__))
        return sorted(name.replace("_", "-") for name in names if not name.startswith("_"))

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in self.list_commands(ctx):
            return None
        command: click.Command = importlib.import_module(f"{__name__}.{cmd_name.replace('-', '_')}").command
        return command


@click.group(cls=Commands)
@click.version_option(package_name="kozyr")
def main() -> None:
    """Kozyr, a card room that anyone can host."""
