import pytest

from app.engine import deck
from app.engine.audience import WATCHER
from tests.games.family.arranging import rows, sent
from tests.kit import dealt, legal, play, seen, start


def paired_but(*hands, fans=(), pack, **options):
    """A match in which the seats keep these cards, since all the others are dealt in pairs."""
    held = [hand.split() for hand in hands]
    rest = sorted(card for card in pack if not any(card in hand for hand in held))
    for seat, hand in enumerate(held):
        while len(hand) < len(pack[seat :: len(hands)]):
            hand += [rest.pop(), rest.pop()]
    return start("witch", len(hands), dealt(*map(" ".join, held)), *fans, **options)


USUAL = [card for card in deck(36) if card != "QC"]


def three(*fans, **options):
    return paired_but("7C 8C", "8D 9S", "7S 9C QS", fans=fans, pack=USUAL, **options)


@pytest.mark.parametrize(
    ("players", "options", "size", "left_out"),
    [
        (6, {}, 36, {"QC"}),
        (7, {}, 52, {"QC"}),
        (2, {"preset": "akulina"}, 32, set()),
        (2, {"preset": "fofan"}, 36, set()),
        (3, {"preset": "black-peter"}, 52, {"AC"}),
        (3, {"odd": "AC"}, 36, {"AS"}),
    ],
)
def test_the_deck(players, options, size, left_out):
    assert set(start("witch", players, **options).pack()) == set(deck(size)) - left_out


def test_of_three_alike_the_first_two_in_the_standard_order_go():
    game = paired_but("7S 7C 7H 8C", "7D 8D QS", pack=USUAL)
    assert set(game.hands[0]) == {"7S", "8C"}


def test_the_eldest_draws_by_position_from_the_shuffled_hand_on_its_right():
    game = three("QS 9C 7S")
    assert game.legal() == {0: ["draw 0", "draw 1", "draw 2"]}
    assert (seen(game, 0, "fan"), seen(game, 2, "fan")) == ([None] * 3, ["QS", "9C", "7S"])
    events = game.apply(0, "draw 1")
    assert ["9C" in sent(game, viewer, events) for viewer in (0, 1, 2, WATCHER)] == [True, False, True, False]
    assert legal(game, 1) == {"draw 0", "draw 1", "draw 2"}


def test_a_card_that_pairs_is_seen_by_all():
    assert seen(play(three("7S"), "0 draw 0"), 1, "discard")[-2:] == ["7C", "7S"]


def test_a_seat_with_no_cards_is_skipped_and_the_last_with_a_card_loses():
    game = play(three("7S", "8C", "9S"), "0 draw 0, 1 draw 0, 2 draw 0")
    assert (rows(game), game.winners) == ([[1, 1, 0]], [0, 1])
    assert game.table.decks[2:] == [["8C"], ["9S"]]


def test_in_akulina_the_odd_card_does_not_pair_and_the_loser_keeps_another_queen():
    game = paired_but("QS 7C", "QH 7D", fans=["QH", "7C"], pack=deck(32), preset="akulina")
    assert set(play(game, "0 draw 0").fan.zone) == {"QS", "QH", "7C"}
    assert play(game, "1 draw 0").winners == [1]


def test_in_fofan_the_top_card_is_put_away_until_the_end():
    game = start("witch", 2, "9H", preset="fofan", max_turns=1)
    assert seen(game, 0, "put-away") == [None]
    assert seen(play(game, "0 draw 0"), 0, "put-away") == ["9H"]


def test_at_the_limit_all_who_have_cards_lose_and_nothing_more_is_shuffled():
    game = play(three("7S", "8C", max_turns=2), "0 draw 0, 1 draw 0")
    assert (rows(game), len(game.table.decks)) == ([[1, 0, 0]], 3)
