"""What the Deberts expert reads into the others' play, and what its partner can count on."""

from collections import Counter
from itertools import product
from math import prod
from random import Random

import pytest

from app.bots.budget import Budget
from app.bots.deberts.decisions import Playing
from app.bots.deberts.memory import Memory
from app.bots.deberts.suits import Holder, SuitDealer
from app.bots.masks import BIT, SUIT_MASKS, each, mask_of
from app.bots.sampling import NoDeal
from tests.bots.tables import expert_moves, sight
from tests.games.tricks.helpers import deberts_deck
from tests.kit import play, start


def table(*hands, moves):
    """Hearts are turned up, and the last seat deals."""
    return play(start("deberts", len(hands), deberts_deck(*hands, upcard="8H"), exchange=False), moves)


def how_often(game, seat, holder, card):
    memory, random = Memory(sight(game, seat)), Random(0)
    return sum(bool(memory.imagine(random, Budget())[holder] & BIT[card]) for _ in range(300)) / 300


def test_it_doubts_that_a_seat_holds_the_ace_with_which_it_did_not_take_a_ten():
    hands = "JH 9H AH TH KH QH TD TS AC", "7S 8S KS 7C 8C KC 7D 8D KD"
    game = table(*hands, moves="0 take, 0 play TD, 1 play 7D")
    assert how_often(game, 0, 1, "AD") < how_often(game, 0, 1, "KD") / 3


PAIRS = (
    "AS 7S QS 8C KC 7D QD 7H",
    "8S KS 7C QC 8D KD QH TH",
    "JH AH TS AC 9C AD 9D KH",
    "9S JS TC JC TD JD 9H",
)


def test_it_expects_the_jack_of_trumps_with_the_maker():
    game = table(*PAIRS, moves="0 pass, 1 pass, 2 take")
    assert how_often(game, 0, 2, "JH") > 0.6 > 0.2 > how_often(game, 0, 1, "JH")


def partner_makes(trump, makers):
    hands = (
        f"{trump} 7S QS 8C KC 7D QD 7H", "8S KS 7C QC 8D KD AS TH", f"9H AH TS AC 9C AD 9D {makers}",
        "9S JS TC JC TD JD KH",
    )  # fmt: skip
    return table(*hands, moves="0 pass, 1 pass, 2 take")


def leads_needing_no_reason(game, seat):
    playing = Playing(sight(game, seat))
    usual, *others = playing.choices()
    assert not playing.is_dubious(usual)
    return {choice.move[-2:] for choice in (usual, *others) if not playing.is_dubious(choice)}


def test_it_draws_trumps_for_a_partner_who_is_the_maker():
    assert expert_moves(partner_makes("JH", "QH"), 0, 400) <= {"play JH", "play 7H"}
    assert leads_needing_no_reason(partner_makes("QH", "JH"), 0) == {"QH", "7H"}


def test_it_feeds_a_trick_that_its_partner_has_won():
    hands = (
        "7S QS 8C KC 7D QD 7H 9H",
        "AS 8S 7C QC 8D KD QH TH",
        "JH AH 9S AC 9C AD 9D KH",
        "TS JS TC JC TD JD KS",
    )
    game = table(*hands, moves="0 pass, 1 pass, 2 take, 0 play 7S, 1 play AS, 2 play 9S")
    assert expert_moves(game, 3) == {"play TS"}


@pytest.mark.parametrize(("led", "other"), ["CD", "DC"])
def test_with_no_winner_to_cash_it_returns_its_partners_suit(led, other):
    hands = (
        "7x 9x Kx 7y Qy 7S QS 7H",
        "Jx Tx Ty 9y AS TS JH AH",
        "Ax 8x 8y Jy 8S JS 9S KS",
        "Qx Ay Ky QH TH 9H KH",
    )
    hands = [hand.replace("x", led).replace("y", other) for hand in hands]
    game = table(*hands, moves=f"0 pass, 1 take, 0 play 7{led}, 1 play J{led}, 2 play A{led}, 3 play Q{led}")
    assert leads_needing_no_reason(game, 2) == {f"8{led}"}


def test_it_is_not_expected_to_return_a_suit_that_a_rival_ruffs():
    hands = (
        "7C 9C KC TC QD 7S QS 7H",
        "JC 7D TD 9D AS TS JH AH",
        "AC 8C QC JD 8S JS 9S KS",
        "8D AD KD QH TH 9H KH",
    )
    game = play(
        start("deberts", 4, deberts_deck(*hands, upcard="8H"), exchange=False, must_trump=False),
        "0 pass, 1 take, 0 play 7C, 1 play JC, 2 play AC, 3 play 8D",
    )
    assert leads_needing_no_reason(game, 2) >= {"JD", "8S"}


def test_suits_are_dealt_as_often_as_their_weights_say_and_every_need_is_met():
    unseen = mask_of(["7C", "8C", "7D", "8D", "9D"])
    holders = [
        Holder(2, lambda suit, cards: 3 if cards & BIT["7C"] else 1),
        Holder(2, fulfils=lambda suit, cards: cards.bit_count() == 2),
        Holder(1, lambda suit, cards: not cards & BIT["9D"]),
    ]
    odds = {}
    for owners in product(range(3), repeat=5):
        hands = tuple(
            sum(card for card, by in zip(each(unseen), owners, strict=True) if by == at) for at in range(3)
        )
        if [hand.bit_count() for hand in hands] == [2, 2, 1] and any(
            not hands[1] & ~suit for suit in SUIT_MASKS
        ):
            weights = (
                held.weight(suit, hand & suit)
                for held, hand in zip(holders, hands, strict=True)
                for suit in SUIT_MASKS
            )
            odds[hands] = prod(weights)
    dealer, random = SuitDealer(unseen, holders), Random(0)
    seen = Counter(tuple(dealer.deal(random)) for _ in range(5000))
    assert set(seen) == {hands for hands, weight in odds.items() if weight}
    for hands, weight in odds.items():
        assert seen[hands] / 5000 == pytest.approx(weight / sum(odds.values()), abs=0.02)


def test_an_impossible_deal_is_refused():
    with pytest.raises(NoDeal):
        SuitDealer(mask_of(["7C", "7D"]), [Holder(2, fulfils=lambda suit, cards: cards.bit_count() == 2)])
