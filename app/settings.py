"""What an operator can set. Each setting is a `KOZYR_*` variable, and the usual ones are flags too."""

from pathlib import Path
from typing import Any, Literal, TypeAlias

from platformdirs import user_data_path
from pydantic import Field, ValidationInfo, field_validator
from pydantic_settings import BaseSettings, SettingsConfigDict

from app.core.command_lines import split_command
from app.core.origins import tidy_origin

Access: TypeAlias = Literal["open", "invite"]


def _default_database() -> str:
    return f"sqlite:///{user_data_path('kozyr', appauthor=False) / 'kozyr.db'}"


class Settings(BaseSettings):
    model_config = SettingsConfigDict(
        env_prefix="KOZYR_",
        extra="ignore",
        env_ignore_empty=True,
        env_file_encoding="utf-8",
        validate_assignment=True,
    )

    host: str = "127.0.0.1"
    port: int = Field(8000, ge=0, le=65535)
    database: str = Field(default_factory=_default_database)
    redis: str | None = Field(None, pattern="^rediss?://")
    access: Access | None = None  # unless these two are set, operators choose them on their page
    public_tables: bool | None = None
    no_rate_limits: bool = False
    public_url: str | None = None  # the address that players use
    trusted_proxies: str = "127.0.0.1,::1"  # whose X-Forwarded-For and -Proto are believed
    backups: Path | None = None  # the folder for nightly backups
    backups_kept: int = Field(7, ge=1)
    metrics_host: str = "127.0.0.1"
    metrics_port: int | None = Field(None, ge=1, le=65535)
    log_level: Literal["info", "warning", "error"] = "warning"
    stall_seconds: float = Field(0.25, ge=0.01)  # the event loop's lag from which it is logged
    bot_workers: int = Field(2, ge=1)
    gtp_engine: str | None = None  # a command line, or `off`; otherwise the usual program is looked for
    usi_engine: str | None = None
    away_seconds: float = Field(60, gt=0)  # with no socket; twice as long forfeits a public match
    idle_seconds: float = Field(120, gt=0)  # with no move
    host_away_seconds: float | None = None  # until a member acts as host; `away_seconds` unless set
    no_show_seconds: float = Field(180, gt=0)  # for which an event's table waits for its players
    quick_play_seconds: float = 15
    push_hosts: str = ""  # push services besides the browsers' own, with commas between
    push_seconds: float = Field(10, gt=0)  # for a push service to answer
    daily_playouts: int = Field(2000, ge=1)  # the expert's budget for a move of the daily deal

    _flags: frozenset[str]

    def __init__(self, **flags: Any) -> None:
        super().__init__(**flags)
        self._flags = frozenset(flags)

    def source(self, name: str) -> Literal["flag", "variable", "default"]:
        return "flag" if name in self._flags else "variable" if name in self.model_fields_set else "default"

    @property
    def push_origins(self) -> list[str]:
        return self.push_hosts.split(",") if self.push_hosts else []

    @field_validator("push_hosts")
    @classmethod
    def _as_origins(cls, hosts: str) -> str:
        given = [host.strip() for host in hosts.split(",") if host.strip()]
        origins = [tidy_origin(host if "://" in host else f"https://{host}") or "" for host in given]
        if not all(origins):
            raise ValueError("each must look like push.example.org or https://push.example.org:8443")
        return ",".join(origins)

    @field_validator("port", "metrics_port", mode="before")
    @classmethod
    def _ignore_service_links(cls, value: object, info: ValidationInfo) -> object:
        """Kubernetes sets KOZYR_PORT=tcp://… in every pod beside a service that is named kozyr."""
        is_link = isinstance(value, str) and value.startswith(("tcp://", "udp://", "sctp://"))
        return cls.model_fields[str(info.field_name)].default if is_link else value

    @field_validator("host", "metrics_host")
    @classmethod
    def _without_brackets(cls, host: str) -> str:
        return host.strip().removeprefix("[").removesuffix("]")

    @field_validator("public_url")
    @classmethod
    def _as_an_origin(cls, url: str | None) -> str | None:
        if url and not tidy_origin(url):
            raise ValueError("it must look like https://cards.example.org, with no path")
        return url and tidy_origin(url)

    @field_validator("gtp_engine", "usi_engine")
    @classmethod
    def _as_a_command(cls, line: str | None) -> str | None:
        try:
            return line.strip() if line and split_command(line) else None
        except ValueError:
            raise ValueError("it must be a command line whose quotes are closed, or off") from None

    @field_validator("backups")
    @classmethod
    def _from_the_root(cls, folder: Path | None) -> Path | None:
        return folder and folder.expanduser().absolute()
