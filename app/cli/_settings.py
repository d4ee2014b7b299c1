"""Reading the settings, for any command."""

from typing import Any

import click
from pydantic import ValidationError

from app.settings import Settings


def load_settings(**flags: Any) -> Settings:
    """A flag that was given comes before a variable, and that before the settings file."""
    try:
        return Settings(**{name: value for name, value in flags.items() if value is not None})
    except ValidationError as invalid:
        error = invalid.errors()[0]
        name, why = str(error["loc"][0]), error["msg"].removeprefix("Value error, ")
        raise click.ClickException(f"The setting {name} is wrong: {why} (KOZYR_{name.upper()}).") from None
    except (OSError, UnicodeError) as error:
        raise click.ClickException(f"The settings file cannot be read: {error}") from None
