"""The log: a line of JSON for each entry, on standard error."""

import logging

from pythonjsonlogger.orjson import OrjsonFormatter


def start_logging(level: str) -> None:
    names = {"levelname": "level", "name": "logger", "exc_info": "traceback"}
    handler = logging.StreamHandler()
    handler.setFormatter(
        OrjsonFormatter(["levelname", "name", "message"], rename_fields=names, timestamp="time")
    )
    # Libraries stay at warnings: below that they log addresses and frames, which hold room codes and cards.
    logging.basicConfig(level=logging.WARNING, handlers=[handler])
    logging.getLogger("app").setLevel(level.upper())
    logging.captureWarnings(True)
