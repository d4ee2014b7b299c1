"""Two players throw in at once, and there is a place for only one card."""

import pytest

from app.engine import of_rank
from tests.support.clients import on_turn

# Eight cards of each rank, three in four of them with the throwers, and five places.
RULES = {"deck": 20, "packs": 2, "first_five": True, "throw_order": "free"}
PLACES = 5


def catch_up(players):
    newest = max(player.seq for player in players)
    for player in players:
        player.reach(newest)


def one_place_left(server, *, taking):
    """All the players, then the attacker and the follower, then a throw that each of these two can make."""
    for _ in range(50):
        players = server.table("durak", people=6, players=6, options=RULES)
        first = on_turn(players).view["seat"]
        attacker, defender, follower, *others = players[first:] + players[:first]
        for rank in "TJQKA":
            own, rival = of_rank(attacker.hand, rank), of_rank(follower.hand, rank)
            spare = [(attacker, card) for card in own[1:]] + [(follower, card) for card in rival[1:]]
            spare += [(other, card) for other in others for card in of_rank(other.hand, rank)]
            if len(own) < 2 or not rival or len(spare) < PLACES - 1:
                continue
            for thrower, card in spare[: PLACES - 1]:
                thrower.move(f"play {card}")
                catch_up(players)
            if taking:
                defender.move("take")
                catch_up(players)
            return players, (attacker, follower), (f"play {own[0]}", f"play {rival[0]}")
        server.hang_up()
    raise AssertionError("no deal had six cards of a rank in the right hands")


def answer_to(player, ref):
    while (frame := player.receive()).get("ref") != ref:
        pass
    return frame


def test_of_two_cards_for_the_last_place_one_counts_and_the_other_is_told_why_not(server):
    players, racers, throws = one_place_left(server, taking=False)
    seen, sizes = players[0].seq, [len(racer.hand) for racer in racers]
    for racer, throw in zip(racers, throws, strict=True):
        racer.send("move", move=throw, seq=seen, ref="race")
    answers = [answer_to(racer, "race") for racer in racers]
    [lost] = [answer for answer in answers if answer["type"] == "error"]
    assert lost["code"] == "illegal"
    assert lost["message"] == "The last place on the table is taken: no more cards fit in this bout."
    catch_up(players)
    assert (players[0].seq, players[0].view["table"]["zones"]["table"]["count"]) == (seen + 1, PLACES)
    for racer, size, answer in zip(racers, sizes, answers, strict=True):
        assert len(racer.hand) == size - (answer is not lost)


@pytest.mark.parametrize(("loser", "code"), [(0, "illegal"), (1, "stale")], ids=["attacker", "follower"])
def test_a_card_that_misses_the_bout_is_told_so_and_never_becomes_the_next_lead(sqlite_server, loser, code):
    players, racers, throws = one_place_left(sqlite_server, taking=True)
    seen = players[0].seq
    racers[1 - loser].move(throws[1 - loser])
    lost = racers[loser].refused("move", move=throws[loser], seq=seen)
    assert (lost["code"], lost["message"]) == (
        code,
        "Another card took the last place, and the bout is over.",
    )
    catch_up(players)
    assert on_turn(players) is racers[1]
    assert players[0].view["table"]["zones"]["table"]["count"] == 0
    assert throws[loser].removeprefix("play ") in racers[loser].hand
