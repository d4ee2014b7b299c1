import time

import pytest

from app.protocol.commands import HouseRules
from app.rooms.live.frames import room_view
from app.rooms.model.seating import new_room


@pytest.mark.parametrize(("hours_ago", "matches"), [(1, 2), (7 * 24, 0)])
def test_the_evenings_tally_is_gone_by_next_week(hours_ago, matches):
    played = {
        "status": "over",
        "matches": 2,
        "wins": {"olya": 2},
        "last_start": time.time() - hours_ago * 3600,
    }
    state = new_room("olya", HouseRules(game="durak")).but(**played)
    assert room_view(state, {})["evening"]["matches"] == matches
