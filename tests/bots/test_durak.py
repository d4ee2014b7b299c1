"""The Durak expert's judgement and endings, and moves of its own that a good player would have winced at."""

from random import Random

import pytest

from app.bots import choose
from app.bots.budget import Budget
from app.bots.durak.endings import SAFE, EndingSolver, payoffs
from app.bots.durak.memory import Memory
from app.bots.durak.policy import usual_move
from app.bots.durak.prospects import fool_chance
from app.bots.worlds import OVER, Solver, TooBig, play_out
from app.engine import rank, suit
from app.engine.shuffles import Seeded
from app.games import find_game
from tests.bots.tables import expert_moves, sight
from tests.kit import dealt, play, start


def durak(first, second, trump, **options):
    return start("durak", 2, dealt(first, second, then=trump), first="dealer-left", **options)


def world_of(game, seed):
    return Memory(sight(game, game.waiting()[0])).imagine(Random(seed))


@pytest.mark.parametrize(("players", "preset"), [(2, "throw-in"), (2, "transfer"), (4, "teams")])
def test_it_opens_with_no_ace_king_or_trump_while_it_holds_a_small_plain_card(players, preset):
    for seed in range(12):
        game = find_game("durak").start(players, {"preset": preset}, Seeded(seed))
        view = sight(game, game.waiting()[0])
        if any(suit(card) != game.trump and rank(card) in "6789" for card in view.hand):
            card = choose(view, "expert", Random(seed), playouts=100)[-2:]
            assert suit(card) != game.trump and rank(card) not in "KA"


def test_it_throws_in_no_trump_while_the_stock_is_long():
    game = durak("6D 7H 9H JH 7C JC", "7D QH 8D 8S 9C KH", "QC")
    play(game, "0 play 6D, 1 beat 6D 7D, 0 play 7H, 1 beat 7H QH")
    assert expert_moves(game, 0) == {"pass"}


@pytest.mark.parametrize(
    ("hand", "attack", "cover"), [("TS 8H KH JD KD AC", "9D", "JD"), ("9H AH 7S QC KD AD", "6D", "KD")]
)
def test_it_beats_with_the_cheaper_of_two_plain_cards(hand, attack, cover):
    game = play(durak(f"{attack} 6H 8S QH TD 8C", hand, "9C"), f"0 play {attack}")
    assert expert_moves(game, 1) == {f"beat {attack} {cover}"}


@pytest.mark.parametrize(
    "options", [{}, {"draws": False}, {"throw_ranks": "attack"}, {"limit": 0}, {"first_five": True}]
)
def test_the_quick_search_of_an_ending_agrees_with_the_plain_one(options):
    results = set()
    for seed in range(25):
        world = world_of(find_game("durak").start(2, {"deck": 20, **options}, Seeded(seed)), seed)
        while world.turn != OVER and (world.stock or sum(map(int.bit_count, world.hands)) > 8):
            world.play(usual_move(world))
        solved = EndingSolver(world.rules).solve(world, Budget())
        assert solved == Solver(payoffs, ceiling=SAFE).solve(world, Budget())
        results.add(solved[0])
    assert results >= {0, SAFE}


def test_the_quick_search_gives_up_when_its_budget_is_spent():
    world = world_of(find_game("durak").start(2, {"deck": 52}, Seeded(0)), 0)
    world.hands = [world.hands[0] | sum(world.stock[::2]), world.hands[1] | sum(world.stock[1::2])]
    world.stock, budget = [], Budget(20)
    with pytest.raises(TooBig):
        EndingSolver(world.rules).solve(world, budget, until=1)
    assert budget.used() < 2


@pytest.mark.parametrize(
    ("players", "preset"), [(2, "throw-in"), (2, "transfer"), (3, "throw-in"), (4, "teams")]
)
def test_the_weights_foretell_the_fool_better_than_even_chances(players, preset):
    """They go stale if the traits or the rules of thumb change and they are not fitted again."""
    judged = even = 0
    for seed in range(10):
        game = find_game("durak").start(players, {"preset": preset}, Seeded(seed))
        memory = Memory(sight(game, game.attacker))
        for luck in range(15):
            world = memory.imagine(Random(luck))
            while world.table or len(world.stock) > 4:
                world.play(usual_move(world))
            chance, sides = fool_chance(world, 0), len(world.rules.sides)
            lost = 1 - payoffs(play_out(world, usual_move, Budget()))[0] / SAFE
            judged, even = judged + (chance - lost) ** 2, even + (1 / sides - lost) ** 2
    assert judged < 0.95 * even
