"""Where a rule leaves cards to the players' memory, the deal's log must not remember for them."""

import json
import re

from tests.kit import dealt, play, start


def named_to(game, viewer):
    """Every card that the viewer's table names now: in a zone, a mark or the log."""
    return set(re.findall(r"\b[2-9TJQKA][CDHS]\b", json.dumps(game.view(viewer))))


def test_only_its_owner_can_look_through_a_millers_heap():
    game = play(start("millers", 2, dealt("9C 9D AS", "6C KC 7S")), "0 play 9C, 1 play KC")
    assert {"9C", "KC"} <= named_to(game, 1)
    assert not {"9C", "KC"} & named_to(game, 0)


def test_a_capture_in_casino_is_forgotten_with_the_next():
    game = start("casino", 2, "9S 5D 3C 6D 3D KD KH QC 9H 4S QD QH")
    play(game, "0 capture 9S, 0 add 9H, 0 done")
    assert {"9S", "9H"} <= named_to(game, 1)
    play(game, "1 capture 3D, 1 add 3C, 1 done")
    assert not {"9S", "9H"} & named_to(game, 1)


def test_a_pair_won_from_the_gypsys_ring_is_hidden_in_the_hand():
    game = play(start("gypsy", 2, "8H JH"), "1 pull 0, 0 pull 0")
    assert {"8H", "JH"} <= named_to(game, 0)
    assert not {"8H", "JH"} & named_to(game, 1)


def test_where_ranks_are_named_from_memory_the_last_claim_is_shown_nowhere():
    game = play(start("cheat", 3, "AC 7D", slips=True), "0 name A, 0 lay AC, 0 done")
    assert "so-many.A" in json.dumps(game.view(1))
    play(game, "2 doubt")
    assert "so-many.A" not in json.dumps(game.view(1))
    assert "AC" not in named_to(game, 1)
