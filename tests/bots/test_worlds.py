"""The fast rules on bit masks are held equal to the real ones, move by move."""

from random import Random

import pytest

from app.bots.black_donka.world import DonkaWorld, Rules
from app.bots.deberts.cards import runs_of
from app.bots.deberts.stakes import Stakes
from app.bots.deberts.world import Contract, DebertsWorld, let_exchange
from app.bots.durak import world as durak
from app.bots.masks import BIT, NAME, mask_of
from app.bots.worlds import OVER
from app.engine.shuffles import Seeded
from app.games import find_game
from tests.bots.tables import sight, true_hands, varied
from tests.kit import dealt, start

SEEDS = [
    pytest.param(range(40), id="few"),
    pytest.param(range(40, 400), id="many", marks=pytest.mark.sweep),
]


def play_any_card(game, world, random):
    seat = world.turn
    assert list(game.legal()) == [seat]
    assert {f"play {NAME[card]}" for card in world.moves()} == {m for m in game.legal()[seat] if "play" in m}
    card = random.choice(world.moves())
    bella = f"bella {NAME[card]}"
    game.apply(seat, bella if bella in game.legal()[seat] else f"play {NAME[card]}")
    world = world.copy()
    world.play(card)
    return world


def check_donka(game, random):
    while game.passing != "none":
        seat = game.waiting()[0]
        game.apply(seat, random.choice(game.legal()[seat]))
    world = DonkaWorld(Rules(game.options), true_hands(game), game.turn)
    while world.turn != OVER:
        world = play_any_card(game, world, random)
    assert list(world.scores()) == game.sheet[0]["scores"]


@pytest.mark.parametrize("seeds", SEEDS)
def test_black_donka_has_the_same_legal_cards_and_scores(seeds):
    for seed in seeds:
        check_donka(varied("black-donka", seed), Random(seed))


@pytest.mark.parametrize("injection", ["others", "self", "off"])
def test_an_injection_scores_the_same(injection):
    deck = dealt(*(" ".join(rank + suit for rank in "23456789TJQKA") for suit in "CDHS"))
    check_donka(start("black-donka", 4, deck, injection=injection, jack_of_diamonds=True), Random(0))


def check_deberts_deal(game, random):
    while not (moves := game.legal()[game.turn])[0].startswith("play"):
        game.apply(game.turn, random.choice([move for move in moves if move != "offer"]))
    stakes, order, rows = Stakes(sight(game, 0)), game.deal_order(), len(game.sheet)
    contract = Contract(game.options, game.totals, game.ranking.trump, game.maker)
    world = DebertsWorld(contract, true_hands(game), game.turn, mask_of(game.pack()))
    let_exchange(world, order, BIT[game.upcard], game.dealer)
    length = game.options.fifty_length
    world.count_runs({seat: runs for seat in order if (runs := runs_of(world.hands[seat], length))})
    while world.turn != OVER:
        for move in ("exchange", "declare"):
            if move in game.legal()[world.turn]:
                game.apply(world.turn, move)
        assert game.options.claim != "safe" or "claim" not in game.legal()[world.turn]
        world = play_any_card(game, world, random)
    if world.claimed:
        game.apply(world.taker, "claim")
    else:
        assert stakes.row(world, 1) == game.sheet[rows]["scores"][: contract.sides]
    if game.over:
        assert [seat for seat in game.seats if stakes.payoffs(world)[seat] > 90] == game.winners


@pytest.mark.parametrize("seeds", SEEDS)
def test_deberts_has_the_same_legal_cards_melds_rows_and_winners(seeds):
    for seed in seeds:
        game, random = varied("deberts", seed), Random(seed)
        while not game.over and len(game.sheet) < (3 if seed % 4 else 30):
            check_deberts_deal(game, random)


@pytest.mark.parametrize("bait_charged", ["from-second", "every"])
@pytest.mark.parametrize("no_trick_charged", ["from-second", "every-second"])
def test_deberts_charges_the_same_penalties_and_lets_the_same_seats_exchange(bait_charged, no_trick_charged):
    options = {"bait_charged": bait_charged, "no_trick_charged": no_trick_charged, "exchange_by": "maker"}
    game = find_game("deberts").start(4, {"preset": "1001", "partners": False, **options}, Seeded(1))
    random = Random(1)
    while not game.over and len(game.sheet) < 12:
        check_deberts_deal(game, random)
    assert max(game.account.trickless.values()) > 2 and max(game.account.baits) > 1


def check_durak(game, random):
    rules = durak.Rules(game.options, game.players, game.trump)
    stock = [BIT[card] for card in reversed(game.stock.cards)]
    world = durak.DurakWorld(rules, true_hands(game), stock, game.attacker)
    while world.turn != OVER:
        assert not game.sheet
        assert (world.turn, world.hands) == (game.waiting()[0], true_hands(game))
        legal = {durak.parse_move(move): move for move in game.legal()[world.turn]}
        assert sorted(world.moves()) == sorted(legal)
        move = random.choice([move for move in legal if move or random.random() < 0.2] or list(legal))
        game.apply(world.turn, legal[move])
        world = world.copy()
        world.play(move)
    assert [int(seat in world.fools()) for seat in game.seats] == game.sheet[0]["scores"]


@pytest.mark.parametrize("seeds", SEEDS)
def test_durak_has_the_same_moves_hands_and_fool(seeds):
    for seed in seeds:
        check_durak(varied("durak", seed), Random(seed))


@pytest.mark.parametrize(("players", "preset"), [(2, "transfer-refusal"), (4, "teams"), (6, "teams")])
def test_so_have_its_rarer_tables(players, preset):
    for seed in range(5):
        check_durak(find_game("durak").start(players, {"preset": preset}, Seeded(seed)), Random(seed))
