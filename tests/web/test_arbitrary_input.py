"""Whatever is sent, the answer is a refusal in words: never a 500, a traceback or a dropped socket."""

import json

import pytest
from hypothesis import HealthCheck, example, given, settings
from hypothesis import strategies as st

from app.games import all_games
from app.protocol.commands import _FRAME

QUICK = settings(
    max_examples=80, derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)

SHAPES = [shape["properties"] for shape in _FRAME.json_schema()["$defs"].values()]
WORDS = ["\0", "\ud800", "", "play QS", "time", "takeback", "reclaim", "expert", "preset", "target", "00"]

texts = st.sampled_from([*WORDS, *all_games()]) | st.text(max_size=8)
leaves = (
    st.none() | st.booleans() | st.integers(-2, 5) | st.integers() | st.just(10**40) | st.floats() | texts
)
values = st.recursive(
    leaves, lambda inner: st.lists(inner, max_size=4) | st.dictionaries(texts, inner), max_leaves=6
)


def frames_of(shape):
    type = st.sampled_from(shape["type"].get("enum") or [shape["type"]["const"]])
    return st.fixed_dictionaries(
        {"type": type}, optional=dict.fromkeys(sorted(shape.keys() - {"type"}), values)
    )


frames = st.one_of(*(frames_of(shape) for shape in SHAPES if "type" in shape))  # a bank is no frame


@pytest.mark.sweep
def test_arbitrary_frames(server):
    sockets = [server.table(people=1, start=start, pace="normal")[0] for start in (False, True)]

    @QUICK
    @given(st.lists((frames | values).map(json.dumps) | st.text() | st.binary(), min_size=3, max_size=3))
    def answered(sent):
        for socket in sockets:
            for frame in sent:
                socket.raw.send(frame)
            socket.refused("sit", seat=-1)

    answered()


def test_arbitrary_bodies(server):
    headers = server.guest().headers | {"Content-Type": "application/json"}
    rules = dict.fromkeys(["name", "players", "options", "clock", "totals", "bots", "pace"], values)
    bodies = st.fixed_dictionaries({"game": texts}, optional=rules) | values

    @QUICK
    @given(
        st.sampled_from(["guests", "rooms", "rooms/check", "rooms/quick"]),
        bodies.map(json.dumps) | st.binary(),
    )
    @example("rooms/quick", json.dumps({"game": "\0"}))
    def answered(route, body):
        answer = server.http.post(f"/api/{route}", content=body, headers=headers)
        assert answer.is_success or (answer.is_client_error and isinstance(answer.json()["detail"], str))

    answered()
