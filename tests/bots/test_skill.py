"""Positions with one right move, which the experts must find."""

from random import Random

from app.bots import choose
from app.engine.shuffles import Seeded
from app.games import find_game
from tests.bots.tables import sight
from tests.games.tricks.helpers import deberts_deck, play_cards
from tests.kit import dealt, play, start
from tests.kit.secrecy import clone

STRONG = "JH 9H AH TH KH QH AS TS AC"
WEAK = "7S 8S KS 7C 8C KC 7D 8D KD"


def expert(game, seat, playouts=300):
    return choose(sight(game, seat), "expert", Random(0), playouts=playouts)


def deberts(first, second, upcard="8H", **options):
    return start("deberts", 2, deberts_deck(first, second, upcard=upcard), **options)


def test_deberts_bids_only_on_a_real_hand():
    assert expert(deberts(STRONG, WEAK), 0) == "take"
    assert expert(deberts(WEAK, STRONG), 0) == "pass"


def test_deberts_exchanges_the_seven_for_the_jack():
    assert expert(play(deberts("7H 9H AH TH 9D JD AS TS AC", WEAK, "JH"), "0 take"), 0) == "exchange"


def test_deberts_asks_a_dave_on_a_sure_deal_and_answers_one_by_its_cards_and_the_score():
    assert expert(play(deberts(STRONG, WEAK, preset="short"), "0 take"), 0) == "dave"
    assert expert(play(deberts(STRONG, WEAK, preset="short"), "0 take, 0 dave"), 1) == "resign"
    strong_is_asked = play(play_cards(play(deberts(STRONG, WEAK, preset="short"), "0 take"), 1), "1 dave")
    assert expert(strong_is_asked, 0) == "accept"
    fair = "JH AS TS AC TC AD TD 7C 7S"
    match_point = deberts("9H AH TH KH QH 8S 8C 8D 7D", fair, preset="short", totals=[8, 0])
    assert expert(play(match_point, "0 take, 0 dave"), 1) == "accept"


def donka(*hands, **options):
    return start("black-donka", 4, dealt(*hands), **options)


def rest_of_the_pack(hand):
    rest = [card for card in start("black-donka", 4).pack() if card not in hand.split()]
    return [" ".join(rest[first::3]) for first in range(3)]


def test_black_donka_passes_its_bare_high_spades():
    hand = "QS AS 2C 3C 4C 5C 2D 3D 4D 5D 2H 3H 4H"
    game = donka(hand, *rest_of_the_pack(hand), passing="left")
    for _ in range(3):
        game.apply(0, expert(game, 0, 1000))
    assert {"QS", "AS"} <= set(game.given[0])


def test_black_donka_makes_an_injection_where_the_normal_bot_would_duck():
    hand = "AC KC QC JC TC 2C AD KD 2S AH KH QH JH"
    scores = {}
    for level in ("normal", "expert"):
        game = donka(hand, *rest_of_the_pack(hand))
        while not game.sheet:
            seat = game.turn
            game.apply(seat, choose(sight(game, seat), "normal" if seat else level, Random(0), playouts=200))
        scores[level] = game.totals
    assert scores["expert"] == [0, 26, 26, 26] != scores["normal"]


def test_black_donka_keeps_the_heart_that_stops_an_injection():
    hands = [
        "AC KC QC JC TC 9C 8C 7C 6C 5C 4C 3C 2H",
        "2C 2S 3S 4S 5S 6S 7S 8S 9S TS JS KS AH",
        "QS 3H 4H 5H 6H 7H 8H 2D 3D 4D 5D 6D 7D",
        "AS 9H TH JH QH KH 8D 9D TD JD QD KD AD",
    ]
    game = donka(*hands)
    for number in range(4 * 11 + 1):
        game.apply(number % 4, f"play {hands[number % 4].split()[number // 4]}")
    assert choose(sight(game, 1), "normal", Random(0)) == "play AH"
    assert expert(game, 1) == "play KS"


def durak(first, second, **options):
    return start("durak", 2, dealt(first, second, then="TH"), first="dealer-left", **options)


def test_durak_transfers_a_six_rather_than_pick_it_up():
    game = play(durak("6C 7D 8D JD QS KS", "6S AD KD AS JS QD", preset="transfer"), "0 play 6C")
    assert expert(game, 1) == "transfer 6S"


def fools_after(game, seat, move):
    """The row of a two-seat ending if both play perfectly, found with the real rules."""
    game = clone(game)
    game.apply(seat, move)
    if game.sheet:
        return game.totals
    seat = game.waiting()[0]
    rows = [fools_after(game, seat, move) for move in game.legal()[seat]]
    return min(rows, key=lambda row: row[seat] - row[1 - seat])


def test_durak_plays_a_small_ending_perfectly():
    mattered = 0
    for seed in range(12):
        game = find_game("durak").start(2, {"deck": 20}, Seeded(seed))
        while not game.over:
            seat = game.waiting()[0]
            legal = game.legal()[seat]
            if len(legal) > 1 and sum(map(len, [game.stock, game.pairs, *game.hands])) <= 5:
                rows = {move: fools_after(game, seat, move) for move in legal}
                losses = {move: row[seat] - row[1 - seat] for move, row in rows.items()}
                assert losses[expert(game, seat)] == min(losses.values())
                mattered += len(set(losses.values())) > 1
            game.apply(seat, choose(sight(game, seat), "normal", Random(0)))
    assert mattered
