import pytest

from app.rooms.live.room_view import room_view
from tests.rooms.model.simulation import Simulation


@pytest.mark.parametrize(("hours_ago", "matches"), [(1, 1), (7 * 24, 0)])
def test_the_evenings_tally_is_gone_by_next_week(hours_ago, matches):
    room, one, _ = Simulation.duel()
    room.do(one, "resign")
    assert room_view(room.model, {}, room.now + hours_ago * 3600).evening.matches == matches


@pytest.mark.parametrize(
    ("rules", "people", "rated"),
    [
        ({"public": True}, "ann bob", True),
        ({"public": False}, "ann bob", False),
        ({"public": True}, "ann", False),
        ({"public": True, "totals": [100, 0]}, "ann bob", False),
    ],
)
def test_the_table_says_before_the_first_card_whether_the_match_is_rated(rules, people, rated):
    room = Simulation("deberts", players=2, **rules)
    room.connect(*people.split())
    room.do("bob", "sit", seat=1) if "bob" in people else room.do("ann", "bot", seat=1)
    assert room_view(room.model, {}, room.now).rated is rated
    room.do("ann", "start")
    assert room_view(room.model, {}, room.now).rated is room.state.match.rated is rated
