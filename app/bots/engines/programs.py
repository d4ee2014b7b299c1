"""Which program speaks each protocol on this machine."""

import logging
import shutil
from dataclasses import dataclass
from functools import cache

from app.core.command_lines import split_command
from app.engine.outside import OutsideEngine, ProtocolName

OFF = "off"
GAMES_FOLDER = "/usr/games"  # where Debian puts engines; it is not on a service's PATH

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class EngineSettings:
    """For each protocol a command line, `OFF`, or none for the game's usual program."""

    gtp: str | None = None
    usi: str | None = None
    is_patient: bool = False  # no table is waiting, so a move may wait for its engine to start


_settings = EngineSettings()


def configure(settings: EngineSettings) -> None:
    """For this process, and the workers that it starts from now on."""
    global _settings
    _settings = settings
    _find.cache_clear()


def configured() -> EngineSettings:
    return _settings


def command_for(engine: OutsideEngine) -> tuple[str, ...] | None:
    """The disk is searched only once, since rooms ask on the event loop."""
    return _find(engine.protocol, engine.usual)


@cache
def _find(protocol: ProtocolName, usual: tuple[str, ...]) -> tuple[str, ...] | None:
    named = {"gtp": _settings.gtp, "usi": _settings.usi}[protocol]
    if named and named.lower() == OFF:
        return None
    program, *arguments = split_command(named) if named else usual
    if found := shutil.which(program) or shutil.which(program, path=GAMES_FOLDER):
        return found, *arguments
    if named:
        log.warning("KOZYR_%s_ENGINE names %s, which is no program here", protocol.upper(), program)
    return None
