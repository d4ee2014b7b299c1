"""Outside engines, for the commands in which bots play."""

from app.bots.engines import EngineSettings, configure
from app.cli._settings import load_settings


def use_the_servers_engines() -> None:
    settings = load_settings()
    configure(EngineSettings(settings.gtp_engine, settings.usi_engine, is_patient=True))
