import asyncio
from random import Random

import pytest

from app.bots.experts import EXPERTS
from app.bots.review import MOST_SLIPS, Progress, decisions_of, review, weigh
from app.engine.records.record import Record
from app.engine.shuffles import Seeded
from app.games import find_game
from app.texts import LANGUAGES, Reader, catalogue
from app.web.views.review import cost_in_words
from tests.bots.tables import moves_of, varied
from tests.kit import dealt
from tests.web.reviewed import RECORD

SEEDS = [pytest.param(range(3), id="few"), pytest.param(range(3, 15), id="many", marks=pytest.mark.soak)]


class InPlace:
    """Does the pool's work in this process."""

    async def in_background(self, work, *args):
        return work(*args)


def steps(record, seat, since, playouts=200):
    async def collect():
        return [step async for step in review(InPlace(), record, seat, since, playouts=playouts)]

    return asyncio.run(collect())


def find_slips(record, seat, indexes, playouts):
    return weigh(record, seat, indexes, playouts)[0]


def played(game_id, seed):
    game = varied(game_id, seed)
    dealer, moves = game.dealer, list(moves_of(game, seed))
    return Record(**game.notation(dealer=dealer, totals=None, moves=moves))


def test_leading_the_ace_of_trumps_is_a_slip_and_is_pictured_from_the_seat():
    [slip] = find_slips(Record(**RECORD), 0, [0], 300)
    assert (slip["index"], slip["deal"], slip["unit"]) == (0, 1, "deal")
    assert slip["made"] == {"move": "play AH", "words": {"id": "verb.play"}, "cards": ["AH"]}
    assert slip["better"]["move"] != "play AH" and slip["cost"] > 5
    assert sorted(slip["scene"]["hand"]) == ["AH", "AS", "KC", "KH", "TC", "TD"]
    assert slip["scene"]["spreads"] == [{"name": "stock", "heaps": [["TH"]], "seats": [], "left": 8}]


@pytest.mark.parametrize("moves", [RECORD["moves"], []], ids=["later", "at once"])
def test_a_resignation_does_not_change_the_review_of_the_moves_before_it(moves):
    record = RECORD | {"moves": moves}
    resigned = steps(Record(**record, outcome={"reason": "resigned", "winners": [1]}), 0, Progress())
    assert resigned == steps(Record(**record), 0, Progress())
    assert (resigned[-1].finished, bool(resigned[-1].slips)) == (True, bool(moves))


def test_the_verdict_does_not_depend_on_cards_that_the_seat_could_not_see():
    otherwise = RECORD | {"decks": [dealt("AH KH TC TD AS KC", "JH QC QD TS JS AC", then="TH")]}
    assert find_slips(Record(**otherwise), 0, [0], 300) == find_slips(Record(**RECORD), 0, [0], 300) != []


def test_the_order_in_which_three_cards_are_given_is_no_slip():
    hand = "QS AS KS 2C 3C 4C 5C 2D 3D 4D 2H 3H 4H"
    others = ["6C 7C 8C 9C TC JC QC KC AC 5D 6D 7D 8D", "9D TD JD QD KD AD 5H 6H 7H 8H 9H TH JH"]
    deck = dealt(hand, *others, "QH KH AH 2S 3S 4S 5S 6S 7S 8S 9S TS JS")

    def slips(*cards):
        moves = [(0, f"give {card}") for card in cards]
        options = {"passing": "left"}
        record = Record(game="black-donka", players=4, options=options, dealer=3, decks=[deck], moves=moves)
        return find_slips(record, 0, [0], 400)

    [slip] = slips("2C")
    assert not slips("2C", "3C", slip["better"]["cards"][0])


@pytest.mark.parametrize("total", [0, 70, 95])
def test_a_black_donka_slip_costs_points_however_near_the_end_of_the_match(total):
    """Seat 2 heads the trick with the donka, where it could have ducked."""
    clubs, diamonds = (" ".join(rank + suit for rank in "23456789TJQK") for suit in "CD")
    deck = dealt(
        f"5S {clubs}",
        f"6S {diamonds}",
        "QS 2S 3S 4S 2H 3H 4H 5H 6H 7H 8H 9H AC",
        "7S 8S 9S TS JS KS AS TH JH QH KH AH AD",
    )
    moves = [(0, "play 5S"), (1, "play 6S"), (2, "play QS")]
    options, totals = {"opening": "any"}, [total] * 4
    record = Record(
        game="black-donka", players=4, options=options, dealer=3, totals=totals, decks=[deck], moves=moves
    )
    [slip] = find_slips(record, 2, [2], 600)
    assert slip["unit"] == "points" and 0 < slip["cost"] <= 26
    assert (slip["reason"]["id"], slip["habit"]) == ("reason.donka.donka-heads", "donka-taken")


def test_the_order_in_which_cards_are_beaten_is_no_slip():
    deck = dealt("9C 9D 8C JC QC KD", "KC AC TS JS KS AS", then="QS")
    moves = [(0, "play 9C"), (0, "play 9D")]
    for attack, card in (("9C", "KC"), ("9D", "TS"), ("9D", "AS")):
        options = {"first": "dealer-left", "throw_order": "free"}
        played = [*moves, (1, f"beat {attack} {card}")]
        record = Record(game="durak", players=2, options=options, dealer=1, decks=[deck], moves=played)
        slips = find_slips(record, 1, [2], 300)
        named = {move["move"] for slip in slips for move in (slip["better"], slip["also"]) if move}
        assert all(move == "take" or move.startswith(f"beat {attack}") for move in named)
    assert named, "the ace of trumps is too much for a nine"


def test_a_false_claim_puts_the_match_at_risk_whatever_the_points():
    game = find_game("deberts").start(2, {"claim": "risky", "obliged": True}, Seeded(1))
    moves = []
    for seat, move in moves_of(game, 1):
        if "claim" in game.legal()[seat]:
            break
        moves.append((seat, move))
    record = Record(**game.notation(dealer=0, totals=None, moves=[*moves, (seat, "claim")]))
    [slip] = find_slips(record, seat, [len(moves)], 50)
    assert (slip["habit"], cost_in_words(slip)) == ("false-claim", {"id": "coach.cost.risk"})


@pytest.mark.parametrize(
    ("unit", "cost", "words"),
    [
        ("points", 0.6, "Costs about half a point"),
        ("points", 1.2, "Costs about 1 point"),
        ("points", 38.0, "Costs about 40 points"),
        ("deal", 26.0, "Costs about one deal in 4"),
        ("deal", 99.0, "Throws the deal away"),
        ("match", 47.0, "Costs about every other match"),
    ],
)
def test_a_cost_is_said_as_a_person_would(unit, cost, words):
    assert Reader("en").read(cost_in_words({"unit": unit, "cost": cost})) == words


def test_a_review_taken_up_half_way_comes_to_the_same_few_slips_the_costliest_first():
    game, random, moves = find_game("black-donka").start(4, {}, Seeded(0)), Random(0), []
    while not game.sheet:
        moves.append((game.turn, random.choice(game.legal()[game.turn])))
        game.apply(*moves[-1])
    record, seat = Record(**game.notation(dealer=0, totals=None, moves=moves)), 1
    whole = steps(record, seat, Progress())
    last = whole[-1]
    assert [step.finished for step in whole] == [False] * (len(whole) - 1) + [True]
    assert last.total == len(decisions_of(record, seat))
    costs = [slip["cost"] for slip in last.slips]
    assert 1 < len(costs) <= MOST_SLIPS and costs == sorted(costs, reverse=True)
    assert steps(record, seat, whole[2]) == whole[2:]


def test_a_seat_with_no_decision_has_a_finished_review_at_once():
    assert steps(Record(**RECORD), 1, Progress()) == [Progress(0, 0, [], [])]


@pytest.mark.parametrize("game_id", EXPERTS)
@pytest.mark.parametrize("seeds", SEEDS)
def test_any_match_can_be_reviewed_and_its_slips_have_words_in_every_language(game_id, seeds):
    slips = []
    for seed in seeds:
        record = played(game_id, seed)
        for seat in Random(seed).sample(range(record.players), 2):
            _, _, found, good_moves = steps(record, seat, Progress(), playouts=10)[-1]
            assert len({moment["unit"] for moment in found + good_moves}) <= 1 and len(good_moves) <= 2
            slips += found
    assert slips
    for slip in slips:
        named = {slip["made"]["words"]["id"], slip["better"]["words"]["id"], cost_in_words(slip)["id"]}
        named |= {slip["reason"]["id"], f"habit.{slip['habit']}"}
        named |= {f"zone.{spread['name']}" for spread in slip["scene"]["spreads"]}
        assert all(named <= catalogue(language, game_id).keys() for language in LANGUAGES)
