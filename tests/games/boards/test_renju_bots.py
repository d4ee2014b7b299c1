"""Renju's bots. Their moves are judged by playing on under the rules."""

import pickle
from itertools import islice
from random import Random

import pytest

from app.bots import choose
from app.bots.arena import BotTable
from app.bots.budget import Budget
from app.games import find_game
from app.games.boards.renju.bots.search import Attack, OutOfTime
from app.games.boards.renju.bots.threats import Threats
from app.games.boards.renju.grid import each
from app.texts import Reader
from tests.games.boards.renju_tables import moved, table
from tests.kit import start

LISTING = find_game("renju")
FAR = "a1 a15 o1 o15"


def move(game, level, playouts=1, seed=0):
    return choose(game.sight(*game.waiting()), level, Random(seed), playouts=playouts)


def after(game, move):
    return moved(pickle.loads(pickle.dumps(game)), move)


def played_out(game, levels, seed=0, playouts=1):
    bots, moves = BotTable(game, levels, Random(seed), playouts), []
    while not game.over:
        moves.append(bots.next_move())
        game.apply(*moves[-1])
    return moves


@pytest.mark.parametrize("level", ["normal", "expert"])
@pytest.mark.parametrize(
    ("black", "white", "to_move", "good", "reason"),
    [
        ("a1 a2 a4 a5", "h8 i8 j8 k8", "black", "a3", "completes a winning line"),
        ("h8 i8 j8", "a1 a2 a4 a5", "black", "a3", "blocks a four"),
        ("b2 c2 e2", "h8 i8 j8", "black", "d2", "two ways to five"),
        ("b2 c2 e2", "h8 i8 h9 i9", "white", "a2 d2 f2", "stops your opponent"),
        ("c2 d2 e2", "h8 i8 h9 i9", "white", "b2 f2", "stops your opponent"),
        ("h8 i8 h9 i9", "a1 b1 c1 d2 d3 d4", "black", "d1 e1 d5", "stops your opponent"),
        ("f8 g8 h9 h10 m3", "j6 k5 l4", "white", "i7", "only on a forbidden point"),
    ],
)
def test_no_five_or_unstoppable_four_is_missed_and_the_hint_says_so(
    level, black, white, to_move, good, reason
):
    game = table(black, white, to_move)
    for seed in range(3):
        chosen = move(game, level, seed=seed)
        assert chosen.removeprefix("place ") in good.split()
        assert reason in Reader("en", "renju").read(LISTING.explain(game.sight(*game.waiting()), chosen))


@pytest.mark.parametrize("level", ["easy", "normal", "expert"])
def test_no_bot_fouls_even_to_block_a_four(level):
    game = table("f8 g8 h9 h10 m3", "i7 j6 k5 l4", fouls="lose")
    assert "place h8" not in {move(game, level, seed=seed) for seed in range(10)}


def test_a_four_that_could_only_become_an_overline_is_not_feared_in_gomoku():
    game = table("h8 i8 j8", "a1 a2 a3 a5 a6", rule="exact")
    assert move(game, "normal") in ("place g8", "place k8")


@pytest.mark.parametrize("level", ["easy", "normal", "expert"])
@pytest.mark.parametrize("preset", LISTING.presets)
def test_every_level_plays_every_preset_to_its_end_with_no_foul(preset, level):
    game = start("renju", 2, preset=preset, fouls="lose")
    played_out(game, [level, "easy"])
    assert not game.verdict["why"]["id"].startswith("why.foul")


def test_the_better_colour_is_taken_in_the_openings():
    swap2, taraguchi = (start("renju", 2, preset=preset) for preset in ("swap2", "taraguchi"))
    assert move(after(swap2, "h8, a1, i8"), "normal") == "choose black"
    assert move(after(swap2, "a1, h8, o1"), "normal") == "choose white"
    four = "h8, keep, g7, keep, i8, keep, e5, keep"
    assert move(after(taraguchi, f"{four}, i9"), "normal") == "swap"
    assert move(after(taraguchi, "h8, keep, h9, keep, j6, keep, i9, keep, d4"), "normal") == "keep"


def test_ten_stones_are_offered_near_the_others_and_the_farthest_is_picked():
    game = moved(start("renju", 2, preset="taraguchi"), "h8, keep, g7, keep, i8, keep, k5, ten, suggest a15")
    for _ in range(9):
        moved(game, offer := move(game, "normal"))
        assert game.grid.bit[offer.removeprefix("suggest ")] & game.grid.square(7)
    assert move(game, "normal") == "pick a15"


def quiet_positions(seeds, **options):
    """From games between weak bots: those in which neither colour has a four or a three."""
    for seed in seeds:
        game = start("renju", 2, **options)
        bots = BotTable(game, ["easy", "easy"], Random(seed), 1)
        while not game.over and game.number < 30:
            threats = [Threats(game.position, colour) for colour in "bw"]
            if game.number > 5 and not any(each.fives or each.forks() for each in threats):
                yield game
            game.apply(*bots.next_move())


def is_forced(position, attacker, attack, depth):
    """Follows a search's moves against every reply on the board, which the search itself never tries."""
    defender = "w" if attacker == "b" else "b"
    point = attack.by_threats(position, depth)
    if not point or position.foul(attacker, point):
        return False
    position = position.with_stone(attacker, point)
    if position.winning_line(attacker):
        return True
    threats = Threats(position, attacker)
    for reply in each(position.empty):
        answered = position.with_stone(defender, reply)
        if answered.winning_line(defender):
            return False
        if position.foul(defender, reply) or threats.fives & ~reply:
            continue
        if not (Threats(answered, defender).fives or threats.fives) and Threats(answered, attacker).forks():
            continue
        if not is_forced(answered, attacker, attack, depth):
            return False
    return True


@pytest.mark.parametrize("preset", ["free", "gomoku", "freestyle"])
@pytest.mark.parametrize(
    "seeds", [range(6), pytest.param(range(6, 14), marks=pytest.mark.soak)], ids=["few", "many"]
)
def test_a_win_that_the_search_reports_holds_against_every_reply(preset, seeds):
    wins = 0
    for game in quiet_positions(seeds, preset=preset):
        attack = Attack(game.to_move, Budget(10**9))
        if depth := next((depth for depth in (1, 2, 3) if attack.by_threats(game.position, depth)), None):
            assert is_forced(game.position, game.to_move, attack, depth), game.view(0)["pieces"]
            wins += 1
    assert wins


def test_the_expert_wins_by_threes_where_fours_alone_would_not_do():
    def needs_threes(game):
        attack = Attack(game.to_move, Budget(10**9))
        return not attack.by_fours(game.position) and attack.by_threats(game.position, 3)

    game = next(filter(needs_threes, quiet_positions(range(20), preset="free")))
    [attacker] = game.waiting()
    moves = played_out(game, ["expert", "expert"], playouts=300)
    assert (game.winners, len(moves) <= 15) == ([attacker], True)


def test_the_expert_steps_out_of_a_forced_loss_that_normal_walks_into():
    def loses(game, level):
        later = after(game, move(game, level, playouts=600))
        return Attack(later.to_move, Budget(10**9)).by_threats(later.position, 2)

    risky = (game for game in quiet_positions(range(40), preset="free") if loses(game, "normal"))
    assert any(not loses(game, "expert") for game in islice(risky, 3))


def test_the_search_stops_when_its_allowance_has_run_out():
    with pytest.raises(OutOfTime):
        Attack("b", Budget(1)).by_threats(table("h8 i8 h9 k11", FAR).position, 9)
