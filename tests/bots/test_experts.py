from itertools import islice
from random import Random

import pytest

from app.bots import choose, levels
from app.bots.black_donka.decisions import Playing as DonkaPlaying
from app.bots.budget import Budget
from app.bots.deberts.memory import Memory as DebertsMemory
from app.bots.durak.memory import Memory as DurakMemory
from app.bots.experts import EXPERTS
from app.bots.masks import BIT, mask_of
from app.engine.shuffles import Seeded
from app.games import find_game
from tests.bots.tables import moves_of, sight, true_hands, varied
from tests.games.tricks.helpers import deberts_deck
from tests.kit import play, start
from tests.kit.secrecy import swap_unseen

SEEDS = [pytest.param(range(8), id="few"), pytest.param(range(8, 60), id="many", marks=pytest.mark.sweep)]


def positions(game_id, seeds, share):
    """A share of the moments at which a seat is waited for."""
    for seed in seeds:
        game, random = varied(game_id, seed), Random(seed)
        for seat, _ in moves_of(game, seed, deals=2 if game_id == "deberts" else 1):
            if seat in game.waiting() and random.random() < share:
                yield game, seat, random


@pytest.mark.parametrize(
    ("game_id", "options", "has_expert"),
    [
        ("black-donka", {"preset": "hearts"}, True),
        ("deberts", {"preset": "short"}, True),
        ("deberts", {"preset": "kharkov-club", "forced_suit": True, "exchange_by": "maker"}, True),
        ("deberts", {"long_runs": "whole"}, False),
        ("deberts", {"announce_top": True}, False),
        ("deberts", {"deals": 4}, False),
        ("deberts", {"preset": "short", "dave_amount": True}, False),
        ("durak", {"preset": "transfer", "pass_card": True}, False),
        ("durak", {"preset": "app"}, False),
        ("durak", {}, True),
        ("durak", {"preset": "transfer"}, True),
        ("durak", {"preset": "teams"}, True),
        ("durak", {"preset": "japanese"}, False),
        ("durak", {"twist": "blind"}, False),
        ("casino", {}, False),
    ],
)
def test_expert_is_offered_only_where_there_is_one(game_id, options, has_expert):
    offered = levels(game_id, find_game(game_id).options.resolve(options))
    assert offered == ("easy", "normal", "expert")[: 2 + has_expert]


@pytest.mark.parametrize("game_id", EXPERTS)
@pytest.mark.parametrize("seeds", SEEDS)
def test_swapping_unseen_cards_never_changes_the_move_and_it_is_legal(game_id, seeds):
    for game, seat, random in positions(game_id, seeds, 0.12):
        move = choose(sight(game, seat), "expert", Random(1), playouts=10)
        assert move in game.legal()[seat]
        swapped = swap_unseen(game, seat, random)
        assert choose(sight(swapped, seat), "expert", Random(1), playouts=10) == move


def covered_tables():
    for game_id in EXPERTS:
        model = find_game(game_id).options
        for preset in model.presets:
            options = model.resolve({"preset": preset})
            if "expert" in levels(game_id, options):
                yield from ((game_id, preset, players) for players in options.seat_counts())


@pytest.mark.sweep
@pytest.mark.parametrize(("game_id", "preset", "players"), list(covered_tables()))
def test_nor_does_it_at_any_preset_and_table_that_has_an_expert(game_id, preset, players):
    game, random = find_game(game_id).start(players, {"preset": preset}, Seeded(preset)), Random(0)
    deciding = (seat for seat, _ in moves_of(game, players) if len(game.legal().get(seat, ())) > 1)
    for seat in islice(deciding, 0, None, 5):
        move = choose(sight(game, seat), "expert", Random(1), playouts=10)
        assert move in game.legal()[seat] or (move is None and seat not in game.waiting())
        assert choose(sight(swap_unseen(game, seat, random), seat), "expert", Random(1), playouts=10) == move


def assert_same_shape(imagined, game, seat):
    hands = true_hands(game)
    assert imagined[seat] == hands[seat]
    assert [hand.bit_count() for hand in imagined] == [hand.bit_count() for hand in hands]
    assert sum(imagined).bit_count() == sum(hands).bit_count(), "a card was dealt twice"


def assert_voids_kept(imagined, view):
    for event in view.moved("trick"):
        trick = event["zones"]["trick"]
        led, played = trick["cards"][0][1], trick["cards"][-1][1]
        if played != led and len(view.moved("trick")) >= view.players:  # an exchange may yet bring a trump
            assert not imagined[trick["slots"][-1]] & mask_of(rank + led for rank in "23456789TJQKA")


@pytest.mark.parametrize("seeds", SEEDS)
def test_black_donka_hands_agree_with_voids_and_gifts_and_never_rule_out_the_truth(seeds):
    for game, seat, random in positions("black-donka", seeds, 0.2):
        view = sight(game, seat)
        if view.args("play"):
            playing = DonkaPlaying(view)
            hands = playing.imagine(random, Budget()).hands
            assert_same_shape(hands, game, seat)
            assert_voids_kept(hands, view)
            assert not any(
                hand & barred for hand, barred in zip(true_hands(game), playing.barred, strict=True)
            )
            for gift in (event for event in view.moved("hand") if event["from"] == f"given:{seat}"):
                receiver, cards = int(gift["to"][-1]), mask_of(gift["cards"])
                assert hands[receiver] & cards == true_hands(game)[receiver] & cards


@pytest.mark.parametrize("seeds", SEEDS)
def test_deberts_hands_agree_with_voids_and_melds_and_never_rule_out_the_truth(seeds):
    for game, seat, random in positions("deberts", seeds, 0.5):
        view = sight(game, seat)
        if view.args("play"):
            memory = DebertsMemory(view)
            hands = memory.imagine(random, Budget())
            assert_same_shape(hands, game, seat)
            assert_voids_kept(hands, view)
            assert memory.melds_agree(hands)
            assert memory.melds_agree(true_hands(game))
            for other, hand in enumerate(true_hands(game)):
                assert hand & memory.known[other] == hands[other] & memory.known[other] == memory.known[other]
                assert not hand & memory.barred[other] & ~memory.known[other]
            if not game.options.meld_trick:
                assert memory.table.points == [side.points for side in game.sides]


def test_deberts_hands_can_be_imagined_when_no_card_is_unseen_and_a_beaten_run_was_never_shown():
    hands = (
        "7S 8S 9S JS 7C 9C JC KC",
        "QS KS AS 8C TC QC AC 7D",
        "TS 8D TD QD AD 8H TH QH",
        "9D JD KD 9H JH KH 7H",
    )
    game = play(start("deberts", 4, deberts_deck(*hands, upcard="AH"), exchange=False), "0 take")
    while sum(map(len, game.hands)) > 1:
        game.apply(game.turn, game.legal()[game.turn][0])
    memory = DebertsMemory(sight(game, game.turn))
    assert game.turn != 0 and 0 in memory.announced.keys() - memory.shown.keys()
    assert memory.imagine(Random(0), Budget()) == true_hands(game)


@pytest.mark.parametrize("seeds", SEEDS)
def test_durak_hands_keep_the_cards_picked_up_and_none_of_those_discarded(seeds):
    for game, seat, random in positions("durak", seeds, 0.2):
        view = sight(game, seat)
        memory = DurakMemory(view)
        world, hands = memory.imagine(random), true_hands(game)
        assert_same_shape(world.hands, game, seat)
        assert sum(world.hands) + sum(world.stock) == sum(hands) + mask_of(game.stock)
        assert world.stock[:1] == [BIT[card] for card in game.stock.cards[-1:]]
        seen = mask_of(card for event in view.moved("table") for card in event["cards"])
        assert [hand & seen for hand in world.hands] == [hand & seen for hand in hands]
        assert not memory.certain or world.hands == hands
        assert (world.roles.attacker, world.roles.defender) == (game.attacker, game.defender)
