"""Plays one seeded match of any game, and holds it at every move to what the engine promises."""

import json
from collections import Counter
from random import Random

import pytest

from app.engine import CLOCK, Refused
from app.engine.audience import REPLAY, WATCHER
from app.engine.cards.views import advance, events_view
from app.engine.options import describe
from app.engine.records.record import parse_record
from app.engine.records.referee import replay
from app.engine.shuffles import Seeded
from tests.kit.knowledge import Knowledge
from tests.kit.positions import without_texts
from tests.kit.reading import Readers
from tests.kit.secrecy import assert_no_leak, learnable, wild_moves
from tests.kit.wording import unmet_requests

MOVE_LIMIT = 100_000
RENDERED_MOVES = 40
LONG_DEAL = 600  # events


def random_options(listing, random):
    """Seats and house rules that the game accepts, about a third of them changed from a preset."""
    while True:
        options = {}
        for option in describe(listing.options).values():
            if option.name == "preset" or (random.random() < 0.35 and not option.is_text):
                # Large numbers only make a match long.
                high = min(option.high, int(max(option.default, option.low + 3))) if not option.choices else 0
                options[option.name] = random.choice(option.choices or range(option.low, high + 1))
        if counts := listing.options.resolve(options).seat_counts():
            return random.choice(counts), options


class Audit:
    def __init__(self, listing, players, options, seed, *, bots):
        """`bots` is the share of moves left to the game's bot; the others are made at random."""
        self.listing, self.bots, self.random = listing, bots, Random(seed)
        self.dealer = self.random.randrange(players)
        self.game = listing.start(players, options, Seeded(seed), dealer=self.dealer)
        self.pack = Counter(self.game.pack())
        self.observer = self.game.observer()
        self.knowledge = Knowledge(self.game)
        self.moves = []
        self.outcome = None
        self.texts = Readers(listing.id)
        self.prompts = set()
        self.out = set()  # as deal and seat
        viewers = (self.random.randrange(players), WATCHER)
        self.tables = {viewer: self.game.view(viewer) for viewer in viewers}

    def run(self, overrule_after=None):
        """Play to the end, or for so many moves, after which the room makes seat 0 the winner."""
        try:
            self._play(overrule_after)
        except BaseException as failure:
            failure.add_note(f"This record reproduces it:\n{json.dumps(self.record())}")
            raise
        return self.game

    def record(self):
        record = self.game.notation(dealer=self.dealer, totals=None, moves=self.moves)
        return record | {"outcome": self.outcome}

    def _play(self, overrule_after):
        game = self.game
        self._check_layout()
        self.knowledge.follow(game.opening, self.tables)
        deal, snapshots = 0, []
        while not game.over and len(self.moves) != overrule_after:
            assert len(self.moves) < MOVE_LIMIT, "the match does not end"
            if game.deals != deal:
                deal, snapshots = game.deals, [*snapshots[-1:], (len(self.moves), game.snapshot())]
            # The thorough checks are slow, so they run less often as a match goes on.
            if self.random.random() < 4 / (len(self.moves) + 10):
                self._check_position()
            self.out |= {(game.deals, seat) for seat in game.seats if game.is_out(seat)}
            assert not {(game.deals, seat) for seat in game.legal()} & self.out, (
                "a seat that was out has a move"
            )
            if game.moment and game.waiting():
                assert self.listing.is_real_time(game.options), "a slow room would rush a player"
            seat, move = self._pick()
            if seat != CLOCK:
                self.knowledge.check_turn(seat)
                self._check_prompt(seat)
            self.moves.append((seat, move))
            self._follow(game.apply(seat, move))
        for made, snapshot in snapshots[:1]:
            self._check_snapshot(snapshot, self.moves[made:])
        if not game.over:
            self.outcome = {"reason": "resigned", "winners": [0]}
            self._follow(game.overrule([0]))
        self._check_position()
        assert not game.legal()
        assert game.winners
        assert self.outcome or game.verdict["why"], "the verdict does not say why"
        assert set(game.outcome().winners) >= set(game.winners)
        assert self.outcome or game.outcome().winners == game.winners
        again = replay(self.listing, parse_record(json.loads(json.dumps(self.record()))))
        assert (again.sheet, again.totals, again.winners) == (game.sheet, game.totals, game.winners)

    def _check_snapshot(self, snapshot, later_moves):
        """A takeback goes on from one, so it must hold all that the game remembers from earlier deals."""
        game, restored = self.game, snapshot.restore()
        for move in later_moves:
            restored.apply(*move)
        assert restored.view(REPLAY) == game.view(REPLAY), "a snapshot goes on differently"
        assert (restored.legal(), restored.table.decks) == (game.legal(), game.table.decks)

    def _follow(self, events):
        # One piece of code renders every game's cards, so checking it early in each match is enough.
        self.knowledge.follow(events, self.tables if len(self.moves) < RENDERED_MOVES else ())
        for viewer, table in self.tables.items():
            for event in events_view(events, viewer):
                advance(table, event)
                self.texts.read(event.get("text") or event.get("marks") or event.get("row"))
                self.texts.read([event.get("goal"), event.get("verdict")])

    def _pick(self):
        """Whoever is waited for has a move, and their bot makes a legal one."""
        game, legal = self.game, self.game.legal()
        assert set(game.waiting()) <= set(legal), "the table waits for a seat that has no move"
        assert game.waiting() or game.moment, "the table waits for nobody"
        seats = self.random.sample(list(legal), len(legal))
        if self.random.random() >= self.bots:
            return seats[0], self.random.choice(legal[seats[0]])
        for seat in seats:
            if seat == CLOCK:
                return seat, "time"
            level = self.random.choice(["easy", "normal"])
            sight = self.observer.sight(seat)
            if len(sight.events) < LONG_DEAL:  # beyond that, copying them for every move is slow
                sight = without_texts(sight)
            move = self.listing.bot(sight, level, self.random)
            if move is not None or seat in game.waiting():
                assert move in legal[seat], f"the {level} bot at seat {seat} chose {move}"
                return seat, move
        raise AssertionError("nobody moves")

    def _check_position(self):
        game = self.game
        assert Counter(card for zone in game.table.zones for card in zone) == self.pack
        for viewer, table in self.tables.items():
            assert table == game.view(viewer), "a first state plus its updates is not the last state"
        for seat, moves in game.legal().items():
            if seat != CLOCK:
                self.texts.read(game.turn_view(seat))
                self.knowledge.check_turn(seat)
                for move in moves:
                    self._check_words(move)
        tries = list(wild_moves(game, self.random, 12))
        viewer = self.random.choice(
            [*game.legal().keys() - {CLOCK}, self.random.choice([*game.seats, WATCHER])]
        )
        before = learnable(game, viewer, tries)
        self.texts.read(before.get("refusals"))
        self.knowledge.check_zones(viewer)
        self.knowledge.check_facts(before["facts"])
        for move, reason in before.get("refusals", {}).items():
            self.knowledge.check_refusal(viewer, move, reason)
        assert_no_leak(game, viewer, self.random, tries)
        lying = [zone.spots for zone in game.table.zones]
        for move in set(tries) - set(before["turn"]["legal"]):
            with pytest.raises(Refused):
                game.apply(viewer, move)
        assert learnable(game, viewer, tries) == before, "a refused move changed something"
        assert [zone.spots for zone in game.table.zones] == lying, "a refused move moved a card"
        assert not game.table.events, "a refused move left an event"

    def _check_prompt(self, seat):
        game = self.game
        verbs = frozenset(move.partition(" ")[0] for move in game.legal()[seat])
        if (shape := ((game.prompt(seat) or {}).get("id"), verbs)) not in self.prompts:
            self.prompts.add(shape)
            assert not unmet_requests(game, seat)

    def _check_layout(self):
        self.texts.read(self.game.view(0))
        self.texts.need([f"unit.{self.game.unit}.name", f"unit.{self.game.unit}.count"])
        self.texts.need([f"zone.{zone.name}" for zone in self.game.table.zones])
        self.texts.need([f"verb.{name}" for name in self.game.verbs])

    def _check_words(self, move):
        name, *words = move.split()
        args = zip(self.game.verbs[name].args, words, strict=False)
        self.texts.need([f"word.{word}" for arg, word in args if arg.kind == "word"])
