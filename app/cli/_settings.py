"""Reading the settings, for any command."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import click
from platformdirs import user_config_path
from pydantic import ValidationError

from app.settings import Settings

FILE_VARIABLE = "KOZYR_SETTINGS_FILE"


def settings_file() -> Path:
    named = os.environ.get(FILE_VARIABLE)
    return Path(named).absolute() if named else user_config_path("kozyr", appauthor=False) / "kozyr.env"


def load_settings(**flags: Any) -> Settings:
    """A flag that was given comes before a variable, and that before the settings file."""
    given = {name: value for name, value in flags.items() if value is not None}
    with explaining_errors():
        return Settings(_env_file=settings_file(), **given)


@contextmanager
def explaining_errors() -> Iterator[None]:
    try:
        yield
    except ValidationError as invalid:
        error = invalid.errors()[0]
        name, why = str(error["loc"][0]), error["msg"].removeprefix("Value error, ")
        raise click.ClickException(f"The setting {name} is wrong: {why} (KOZYR_{name.upper()}).") from None
    except (OSError, UnicodeError) as error:
        raise click.ClickException(f"The settings file {settings_file()} cannot be used: {error}") from None
