import pytest

from tests.support.clients import on_turn


def test_chat_reaches_everyone_as_typed_and_is_there_on_return(server):
    one, other = server.table(people=2, start=False)
    seen = one.seq
    one.send("chat", text="<b>Оля</b>'; --")
    one.send("chat", phrase="well-played")
    first, second = other.expect("chat"), other.expect("chat")
    assert (first["name"], first["text"], second["phrase"]) == ("Player 0", "<b>Оля</b>'; --", "well-played")
    again = server.connect(one.code, other.guest).view
    assert (again["chat"], again["seq"]) == ([first, second], seen)


@pytest.mark.parametrize("text", ["", "  ", "x" * 501, "a\x00b", "a\nb", "\ud800"], ids=ascii)
def test_a_line_that_is_not_plain_text_of_the_right_length_is_refused(sqlite_server, text):
    [me] = sqlite_server.table(people=1, start=False)
    me.send("chat", text=text)
    assert me.expect("error")["message"]
    assert sqlite_server.connect(me.code).view["chat"] == []


def test_presence_counts_a_person_and_not_a_tab(sqlite_server):
    [host] = sqlite_server.table(people=1, start=False)
    ivan = sqlite_server.guest("Ivan")
    tabs = [sqlite_server.connect(host.code, ivan) for _ in range(2)]
    for tab in tabs:
        tab.close()
    seen = [[person["name"] for person in host.expect("presence")["people"]] for _ in range(2)]
    assert seen == [["Player 0", "Ivan"], ["Player 0"]]


def test_only_the_seat_on_turn_can_be_nudged(sqlite_server):
    players = sqlite_server.table()
    slow = on_turn(players)
    seat = slow.view["seat"]
    other = players[seat - 1]
    assert "not waiting" in other.refused("nudge", seat=(seat + 1) % 4)["message"]
    other.send("nudge", seat=seat)
    assert slow.expect("nudge") == {"type": "nudge", "seat": seat, "by": other.view["seat"]}


def test_hints_are_for_one_among_bots_unless_the_host_allows_more_and_the_table_is_told(sqlite_server):
    alone = on_turn(sqlite_server.table("hundred", people=1))
    hint = alone.do("hint")
    assert hint["move"] in alone.legal and hint["reason"].endswith(".")
    assert "Hints are off" in on_turn(sqlite_server.table("hundred", people=2)).refused("hint")["message"]
    rated = sqlite_server.table("hundred", people=3, players=3, hints=True, public=True)
    assert "Hints are off" in on_turn(rated).refused("hint")["message"]
    players = sqlite_server.table("hundred", people=2, hints=True)
    asker = on_turn(players)
    asker.do("hint")
    assert players[1 - asker.view["seat"]].expect("hinted") == {"type": "hinted", "seat": asker.view["seat"]}
