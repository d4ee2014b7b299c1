"""What an operator can set. Each setting is a `KOZYR_*` variable, and the usual ones are flags too."""

from typing import Literal

from platformdirs import user_data_path
from pydantic import Field
from pydantic_settings import BaseSettings, SettingsConfigDict


def _default_database() -> str:
    return f"sqlite:///{user_data_path('kozyr', appauthor=False) / 'kozyr.db'}"


class Settings(BaseSettings):
    model_config = SettingsConfigDict(env_prefix="KOZYR_", extra="ignore", env_ignore_empty=True)

    host: str = "127.0.0.1"
    port: int = Field(8000, ge=0, le=65535)
    database: str = Field(default_factory=_default_database)
    redis: str | None = Field(None, pattern="^rediss?://")
    no_rate_limits: bool = False
    public_url: str | None = Field(None, pattern="^https?://[^/]+/?$")  # the address that players use
    trusted_proxies: str = "127.0.0.1,::1"  # whose X-Forwarded-For and -Proto are believed
    metrics_host: str = "127.0.0.1"
    metrics_port: int | None = Field(None, ge=1, le=65535)
    log_level: Literal["info", "warning", "error"] = "warning"
    bot_workers: int = Field(2, ge=1)
    away_seconds: float = Field(60, gt=0)  # with no socket; twice as long forfeits a public match
    idle_seconds: float = Field(120, gt=0)  # with no move
    host_away_seconds: float | None = None  # until a member acts as host; `away_seconds` unless set
    no_show_seconds: float = Field(180, gt=0)  # for which an event's table waits for its players
    quick_play_seconds: float = 15
    daily_playouts: int = Field(2000, ge=1)  # the expert's budget for a move of the daily deal
