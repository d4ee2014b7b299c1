"""Plays one seeded game on a board, and holds it at every move to what the engine promises."""

import copy
import json
from random import Random

import pytest

from app.bots import choose
from app.engine import CLOCK, Refused
from app.engine.audience import WATCHER
from app.engine.boards.scene import advance
from app.engine.records.record import parse_record
from app.engine.records.referee import replay
from app.engine.shuffles import Seeded
from tests.kit.reading import Readers

MOVE_LIMIT = 3000
LOOKS = {"last", "left", "check", "ko", "forbidden", "line", "offered", "dead", "black", "white"}


class BoardAudit:
    def __init__(self, listing, players, options, seed, *, bots):
        """`bots` is the share of moves left to the game's bot; the others are made at random."""
        self.listing, self.bots, self.random = listing, bots, Random(seed)
        self.game = listing.start(players, options, Seeded(seed), dealer=self.random.randrange(players))
        self.table = self.game.empty_view(None)
        self.texts = Readers(listing.id)
        self.moves = []
        self.outcome = None

    def run(self, overrule_after=None):
        """Play to the end, or for so many moves, after which the room makes seat 0 the winner."""
        try:
            self._play(overrule_after)
        except BaseException as failure:
            failure.add_note(f"This record reproduces it:\n{json.dumps(self.record())}")
            raise
        return self.game

    def record(self):
        record = self.game.notation(dealer=self.game.dealer, totals=None, moves=self.moves)
        return record | {"outcome": self.outcome}

    def _play(self, overrule_after):
        game, snapshot = self.game, None
        self._follow(game.opening)
        while not game.over and len(self.moves) != overrule_after:
            assert len(self.moves) < MOVE_LIMIT, "the game does not end"
            assert game.waiting(), "the table waits for nobody"
            assert set(game.waiting()) <= set(game.legal()), "the table waits for a seat that has no move"
            if self.random.random() < 4 / (len(self.moves) + 10):
                self._check_position()
                snapshot = len(self.moves), game.snapshot()
            self.moves.append(self._pick())
            self._follow(game.apply(*self.moves[-1]))
        if snapshot:
            restored = snapshot[1].restore()
            for move in self.moves[snapshot[0] :]:
                restored.apply(*move)
            assert restored.view(WATCHER) == game.view(WATCHER), "a snapshot goes on differently"
        if not game.over:
            self.outcome = {"reason": "resigned", "winners": [0]}
            self._follow(game.overrule([0], "resigned"))
        self._check_end()

    def _pick(self):
        game = self.game
        seat = self.random.choice(game.waiting())
        if game.negotiation is not None and self.random.random() < 0.1:
            return CLOCK, "time"
        if self.random.random() >= self.bots:
            return seat, self.random.choice(game.legal()[seat])
        level = self.random.choice(["easy", "normal"])
        move = choose(game.observer().sight(seat), level, self.random, playouts=1)
        assert move in game.legal()[seat], f"the {level} bot at seat {seat} chose {move}"
        return seat, move

    def _follow(self, events):
        for event in self.game.event_views(events).to(WATCHER):
            advance(self.table, copy.deepcopy(event))
            self.texts.read(event)
            self.texts.need([f"sign.{sign}" for sign in event.get("signs", ())])
            assert {sign.partition(".")[0] for sign in event.get("signs", ())} <= LOOKS
        assert self.table == self.game.view(WATCHER), "a first state plus its updates is not the last state"

    def _check_position(self):
        game = self.game
        before, points = (game.view(0), copy.deepcopy(game.legal())), game.geometry(game.options).points
        self.texts.need([f"piece.{piece[1:]}" for piece in self.table["pieces"].values() if piece[1:]])
        for seat, moves in game.legal().items():
            assert len(set(moves)) == len(moves)
            assert game.turn_view(seat)["prompt"]
            self.texts.read(game.turn_view(seat))
            for name, *words in map(str.split, moves):
                assert len(words) == len(game.verbs[name].args)
                if "point" not in game.verbs[name].args:
                    self.texts.need([".".join(["verb", name, *words])])
            assert all(game.tidy_move(move.upper()) == move for move in moves)
        for seat in game.seats:
            for name, verb in game.verbs.items():
                words = [self.random.choice([*points, "P", "black", "z99", ""]) for _ in verb.args]
                if (move := " ".join([name, *words])) not in game.legal().get(seat, ()):
                    with pytest.raises(Refused) as refused:
                        game.apply(seat, move)
                    self.texts.read(refused.value.reason)
            self.texts.read(game.why_not(seat, self.random.choice(points)))
        assert (game.view(0), game.legal()) == before, "a refused move changed something"

    def _check_end(self):
        game = self.game
        [row] = game.sheet
        assert row["scores"] == [int(game.winners == [seat]) for seat in game.seats]
        assert row["notes"], "the row does not say how the game ended"
        assert not game.legal()
        assert game.outcome().winners == game.winners != []
        again = replay(self.listing, parse_record(json.loads(json.dumps(self.record()))))
        assert again.view(WATCHER) == game.view(WATCHER)
