"""What every page of a club is given."""

from functools import partial
from typing import Any

from fastapi import Request

from app.clubs.membership import Membership
from app.web.http.local_time import time_element
from app.web.views.forms import NO_REFUSAL, Refusal


def club_frame(request: Request, own: Membership, refusal: Refusal = NO_REFUSAL) -> dict[str, Any]:
    return {
        "club": own.club,
        "own": own,
        "home": f"/c/{own.club.code}",
        "refusal": refusal,
        "when": partial(time_element, request, weekday=True),
    }
