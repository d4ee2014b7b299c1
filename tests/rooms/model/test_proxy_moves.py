"""An ended match says which moves its players did not make themselves, so that a review can skip them."""

from app.protocol.writes import MatchEnded
from tests.rooms.model.simulation import Simulation


def stored(room):
    """After a reload, since who moved must follow from the journal."""
    room.load()
    room.do(room.state.people[0], "resign")
    [ended] = [write for write in room.steps[-1].writes if isinstance(write, MatchEnded)]
    return ended.proxy_moves


def made(room, seat, since=0):
    return [index for index, (mover, _) in enumerate(room.model.match.moves) if mover == seat][since:]


def play(room, seat, count):
    room.play_until(lambda: len(made(room, seat)) == count)


def test_a_bot_at_its_own_seat_and_a_move_taken_back_are_no_proxies():
    room = Simulation.playing("deberts", "ann", players=2)
    play(room, 0, 5)
    room.play_until(lambda: room.mover and room.model.match.game.takers)
    room.move()
    room.do("ann", "propose", what="takeback")
    assert room.changes[-1] == "takeback"
    assert stored(room) == []


def test_a_move_made_for_somebody_out_of_time_is_a_proxy():
    room, slow, _ = Simulation.duel(clock=20, public=True)
    room.wait(25)
    play(room, room.seat(slow), 3)
    assert stored(room) == [0]


def test_a_stand_ins_moves_are_proxies_until_the_player_is_back():
    room = Simulation.playing("deberts", "ann bob", players=2)
    play(room, 1, 2)
    room.do("bob", "propose", what="bot", seat=1)
    room.agree("ann")
    play(room, 1, 4)
    room.do("bob", "back")
    play(room, 1, 6)
    assert stored(room) == made(room, 1)[2:4]


def test_a_substitute_is_a_proxy_and_the_same_person_in_another_browser_is_not():
    for what, proxies in (("substitute", 2), ("reclaim", 0)):
        room = Simulation.playing("deberts", "ann bob", players=2)
        play(room, 1, 2)
        room.disconnect("bob")
        room.connect("eve")
        room.wait(61)
        room.do("eve", "propose", what=what, seat=1)
        room.agree("ann")
        play(room, 1, 4)
        assert stored(room) == made(room, 1, since=4 - proxies)
