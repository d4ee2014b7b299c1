from typing import Literal, NamedTuple

from app.core.messages import Msg

Level = Literal["ok", "warning", "fault"]


class Finding(NamedTuple):
    check: str  # database, schema, backup, address, https, forwarding or websocket; named by `doctor.check.*`
    level: Level
    message: Msg
    remedy: Msg | None = None
