import pytest

from tests.games.tricks.helpers import plays, prompt
from tests.kit import dealt, legal, play, refusal, start

LEADER = "TC 6D 9H 6S 7S 8S 9S"
FOLLOWER = "6C KC 6H QH TS JS 8H"  # the last card makes hearts trumps


@pytest.mark.parametrize(
    ("follow", "lead", "cards"),
    [
        ("suit", "TC", "6C KC"),
        ("suit", "6D", FOLLOWER),
        ("trump", "TC", "6C KC"),
        ("trump", "6D", "6H 8H QH"),
        ("trump", "9H", "6H 8H QH"),
        ("beat", "TC", "KC"),
        ("beat", "6D", "6H 8H QH"),
        ("beat", "9H", "QH"),
    ],
)
def test_what_a_follower_may_play(follow, lead, cards):
    game = play(start("socks", 2, dealt(LEADER, FOLLOWER), follow=follow), f"0 play {lead}")
    assert legal(game, 1) == plays(cards)


def test_nobody_need_beat_in_the_suit_once_the_trick_is_trumped():
    game = start("socks", 3, dealt(LEADER, "7H 7D 8D 9D TD JD QD", FOLLOWER))
    assert legal(play(game, "0 play TC, 1 play 7H"), 2) == plays("6C KC")


def test_a_hand_with_neither_the_suit_nor_trumps_plays_any_card():
    game = start("socks", 3, dealt(LEADER, "AD 7D 8D 9D TD JD QS", FOLLOWER))
    assert legal(play(game, "0 play TC"), 1) == plays("AD 7D 8D 9D TD JD QS")
    assert prompt(game, 1) == "Your turn: play any card"


@pytest.mark.parametrize(
    ("lead", "card", "asked", "reason"),
    [
        ("TC", "TS", "Your turn: beat 10♣", "You must follow clubs."),
        ("TC", "6C", "Your turn: beat 10♣", "You can beat 10♣, so you must."),
        ("6D", "TS", "Your turn: play a trump", "You have no diamonds, so you must play a trump."),
        ("9H", "KC", "Your turn: beat 9♥", "Trumps were led, so you must play a trump."),
        ("6S", "KC", "Your turn: follow spades", "You must follow spades."),
    ],
)
def test_the_prompt_and_the_refusal_name_the_rule(lead, card, asked, reason):
    game = play(start("socks", 2, dealt(LEADER, FOLLOWER)), f"0 play {lead}")
    assert (prompt(game, 1), refusal(game, 1, f"play {card}")) == (asked, reason)
