"""A socket may ask for only the end of a sheet. One that does not is sent all of it."""

import pytest

from tests.support.clients import on_turn, play_on

ROWS = 5


@pytest.fixture
def host(sqlite_server):
    """At a table that has scored a few deals, and waits for this player."""
    [socket] = sqlite_server.table("durak", people=1, players=2, options={"deals": 99})
    while len(socket.view["table"]["sheet"]) < ROWS:
        play_on([socket], 1)
    return on_turn([socket])


def test_every_table_that_is_sent_has_the_rows_that_were_asked_for(sqlite_server, host):
    queries = "", "?rows=2", "?rows=1000", "?rows=0", "?rows=-1", "?rows=many"
    whole, short, *others = (sqlite_server.connect(host.code, None, query=query) for query in queries)
    sheet = whole.view["table"]["sheet"]
    assert sheet == host.view["table"]["sheet"] and "earlier_rows" not in whole.view["table"]
    assert short.view["table"] == whole.view["table"] | {"sheet": sheet[-2:], "earlier_rows": len(sheet) - 2}
    assert all(other.view["table"] == whole.view["table"] for other in others)

    while not on_turn([host]).allowed["propose"].get("takeback"):
        host.move()
    seq = host.do("propose", what="takeback")["seq"]
    sheet = whole.reach(seq).frames[-1]["table"]["sheet"]
    assert len(sheet) >= ROWS and short.reach(seq).frames[-1]["table"]["sheet"] == sheet[-2:]

    sqlite_server.http.patch("/api/me", json={"name": "Null \\u0000"}, headers=host.guest.headers)
    renamed = short.expect("state")["table"]
    assert renamed["sheet"] == whole.expect("state")["table"]["sheet"][-2:]
    assert renamed["sheet"][0]["holders"][0][0]["name"] == "Null \\u0000"
