from tests.support.clients import on_turn, play_on
from tests.support.server import Server


def test_after_kill_9_everyone_is_back_at_the_same_table_with_the_same_hand(database):
    with Server(database) as server:
        players = server.table(options={"target": 30, "passing": "rotate"})
        play_on(players, 70)
        mover = on_turn(players)
        seen, move = mover.seq, mover.legal[0]
        mover.move(move)
        on_turn(players)
        server.kill()
        server.start()
        back = [server.connect(player.code, player.guest) for player in players]
        for before, after in zip(players, back, strict=True):
            same = ("seq", "seat", "legal", "table", "room")
            assert {key: after.view[key] for key in same} == {key: before.view[key] for key in same}
        assert back[mover.view["seat"]].refused("move", move=move, seq=seen)["code"] == "stale"
        play_on(back)
        stored = back[0].guest.get(f"/api/matches/{back[0].view['match']}").json()
        assert stored["sheet"] == [row["scores"] for row in back[0].view["table"]["sheet"]]
