"""Sizes and quotas. Each is well above what people really do; docs/limits.md lists them."""

import re
from itertools import accumulate

from app.core.errors import Malformed
from app.core.messages import Msg

FRAME_BYTES = 65_536
QUERY_BYTES = 8192
BODY_BYTES = 65_536
UPLOAD_BYTES = 1_048_576
JSON_DEPTH = 32
# These are counted by each process for itself.
SOCKETS_PER_USER = 30
SOCKETS_PER_ADDRESS = 300
WATCHERS_PER_ROOM = 100
FRAMES_PER_SECOND = 10
FRAMES_AT_ONCE = 200
LONG_PAGES_AT_ONCE = 4  # being drawn; others wait

_NOT_A_BRACKET = re.compile(r'(?:"(?:[^"\\]++|\\.)*+"?|[^][{}"]++)++', re.DOTALL)
_STEPS = {"[": 1, "{": 1, "]": -1, "}": -1}


def check_nesting(json: str) -> None:
    if json.count("[") + json.count("{") > JSON_DEPTH:
        steps = map(_STEPS.__getitem__, _NOT_A_BRACKET.sub("", json))
        if max(accumulate(steps), default=0) > JSON_DEPTH:
            raise Malformed(Msg("limit.nesting", most=JSON_DEPTH))
