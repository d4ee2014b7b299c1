"""Whole random matches beside riichienv, which plays Tenhou's rules: every legal move and every payment."""

from collections import Counter
from random import Random

import pytest
from riichienv import ActionType, GameRule, Phase, RiichiEnv

from app.games import find_game
from app.games.tiles.mahjong.tiles import INDEX, KINDS, RED_FIVES, alike, plain, shifted, without

REDS = {16: "0m", 52: "0p", 88: "0s"}
KANS = (ActionType.DAIMINKAN, ActionType.ANKAN, ActionType.KAKAN)
PLAIN_MOVES = {
    "ron": ActionType.RON,
    "tsumo": ActionType.TSUMO,
    "pass": ActionType.PASS,
    "abort": ActionType.KYUSHU_KYUHAI,
}


def name(number):
    return REDS.get(number) or KINDS[number // 4]


def their_wall(deck):
    """They deal four tiles at a time, and count the dead wall from its far end."""
    used, numbers = Counter(), []
    for tile in deck:
        used[tile] += 1
        numbers.append(INDEX[tile] * 4 + (0 if tile in RED_FIVES else 4 - used[tile]))
    hands = [numbers[seat:52:4] for seat in range(4)]
    dealt = [tile for start in (0, 4, 8, 12) for hand in hands for tile in hand[start : start + 4]]
    indicators = [tile for pair in zip(numbers[126:131], numbers[131:], strict=True) for tile in pair]
    return [*dealt, *numbers[52:122], *reversed(numbers[122:126] + indicators)]


def their_moves(env, observation):
    """Each in our notation, with the actions that make it."""
    moves, seat = {}, observation.player_id
    for action in observation.legal_actions():
        kind = action.action_type
        if kind == ActionType.DISCARD:
            if action.tile == env.drawn_tile or f"discard {name(action.tile)}" not in moves:
                moves[f"discard {name(action.tile)}"] = [action]
        elif kind in (ActionType.CHI, ActionType.PON):
            verb = "chi" if kind == ActionType.CHI else "pon"
            moves[" ".join([verb, *sorted(map(name, action.consume_tiles))])] = [action]
        elif kind in KANS:
            moves[f"kan {plain(name(action.consume_tiles[0]))}"] = [action]
        elif kind == ActionType.RIICHI:
            for then in env.clone().step({seat: action})[seat].legal_actions():
                if then.action_type == ActionType.DISCARD:
                    moves[f"riichi {name(then.tile)}"] = [action, then]
        else:
            moves[next(move for move, theirs in PLAIN_MOVES.items() if theirs == kind)] = [action]
    return moves


class Duel:
    """A match with its own habits: how badly its tiles are shuffled, and how readily seats call and win."""

    def __init__(self, seed):
        self.random = Random(seed)
        self.spread = self.random.choice([3, 6, 12, 25, 50, 10_000])
        self.calls, self.wins = self.random.choice([0.05, 0.3, 0.8]), self.random.choice([0.5, 0.95, 1])
        self.length = self.random.choice(["east", "half"])
        self.game = find_game("mahjong").start(4, {"length": self.length}, self.shuffle)
        self.made = Counter()

    def shuffle(self, tiles):
        """Like tiles stay near each other, which brings kans, flushes and yakuman within reach."""
        order = self.random.choice([KINDS, KINDS[::-1], self.random.sample(KINDS, len(KINDS))])
        tiles = sorted(
            tiles, key=lambda tile: 4 * order.index(plain(tile)) + self.random.gauss(0, self.spread)
        )
        if self.random.random() < 0.4:
            return tiles
        hands = [tiles[seat * 13 + at] for at in range(13) for seat in range(4)]
        return hands + self.random.choice([tiles[52:], self.random.sample(tiles[52:], 84)])

    def pick(self, seat, legal):
        for verbs, chance in (
            ("tsumo ron", self.wins),
            ("kan", 0.85),
            ("pon chi", self.calls),
            ("riichi", 0.6),
        ):
            moves = [move for move in legal if move.split()[0] in verbs.split()]
            if moves and self.random.random() < chance:
                return self.random.choice(moves)
        if "pass" in legal or self.random.random() < 0.1:
            return "pass" if "pass" in legal else self.random.choice(legal)

        def ties(move):
            tile, rest = move[-2:], without(self.game.at[seat].tiles, [move[-2:]])
            near = (shifted(tile, steps) or tile for steps in (-2, -1, 0, 1, 2))
            return -len(self.game.waits(rest)), sum(len(alike(rest, each)) for each in near)

        return min((move for move in legal if move.startswith("discard")), key=ties)

    def play_hand(self):
        game, rows, now = self.game, len(self.game.sheet), self.game.round
        env = RiichiEnv(game_mode=f"4p-red-{self.length}", rule=GameRule.default_tenhou())
        start = {"round_wind": now.passes // 4, "honba": now.counters, "kyotaku": now.sticks}
        observations = env.reset(
            oya=game.dealer, wall=their_wall(game.table.decks[-1]), scores=game.totals, **start
        )
        while len(game.sheet) == rows:
            # Where nobody has a choice, they do not ask.
            is_asked = not game.offer or env.phase == Phase.WaitResponse
            theirs = {seat: their_moves(env, seen) for seat, seen in observations.items() if is_asked}
            actions = {}
            for seat, legal in dict(game.legal()).items():
                assert set(legal) == set(theirs.get(seat, ["pass"])), (seat, game.at[seat].tiles, game.offer)
                game.apply(seat, move := self.pick(seat, legal))
                self.made[move.split()[0]] += 1
                actions |= {seat: theirs[seat][move]} if seat in theirs else {}
            for step in zip(*actions.values(), strict=True):
                observations = env.step(dict(zip(actions, step, strict=True)))
        assert (list(env.scores()), env.done()) == (game.totals, game.over), game.sheet[-1]
        now = game.round
        ours = game.dealer, now.counters, now.sticks, now.passes // 4
        assert game.over or (env.oya, env.honba, env.riichi_sticks, env.round_wind) == ours


@pytest.mark.parametrize(
    ("first_seed", "hands"),
    [(0, 10), *(pytest.param(first, 100, marks=pytest.mark.sweep) for first in (100, 200, 300))],
)
def test_every_legal_move_and_payment_is_as_riichienv_has_it(first_seed, hands):
    seed, played, made = first_seed, 0, Counter()
    while played < hands:
        duel, seed = Duel(seed), seed + 1
        while not duel.game.over:
            duel.play_hand()
        played, made = played + len(duel.game.sheet), made + duel.made
    assert hands < 100 or made.keys() >= {"riichi", "kan", "pon", "chi", "ron", "tsumo"}
