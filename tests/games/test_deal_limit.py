"""An event can cut any game's match to so many deals."""

from random import Random

import pytest

from app.engine.records.record import parse_record
from app.engine.records.referee import replay
from app.engine.shuffles import Seeded
from tests.kit import CARD_GAMES

DUPLICATE = [id for id, listing in CARD_GAMES.items() if listing.duplicate is not None]


def played(listing, players, options, limit, seed, totals=None):
    game, random, moves = (
        listing.start(players, options, Seeded(seed), totals=totals, deal_limit=limit),
        Random(seed),
        [],
    )
    while not game.over:
        seat, legal = random.choice(list(game.legal().items()))
        moves.append((seat, random.choice(legal)))
        game.apply(*moves[-1])
    return game, game.notation(dealer=0, totals=totals, moves=moves)


@pytest.mark.parametrize("id", CARD_GAMES)
def test_a_match_ends_with_its_last_deal_and_its_record_replays(id):
    listing = CARD_GAMES[id]
    game, record = played(listing, listing.usual_players, {}, 1, seed=1)
    assert game.deals == 1 and game.outcome().ranks and not game.legal()
    again = replay(listing, parse_record(record))
    assert (again.over, again.totals, again.winners) == (True, game.totals, game.winners)


@pytest.mark.parametrize("id", DUPLICATE)
def test_no_duplicate_deal_depends_on_how_an_earlier_one_went(id):
    """The last deal's moves are made again after other play in the earlier deals, and score the same."""
    listing, limit = CARD_GAMES[id], 5
    for preset in listing.options.presets:
        options = {"preset": preset, "target": 1, **listing.duplicate}
        players = listing.options.resolve(options).seat_counts()[-1]
        scores, last_moves = set(), []
        for seed in range(6):
            game, random = listing.start(players, options, Seeded(preset), deal_limit=limit), Random(seed)
            script = iter(list(last_moves))
            while not game.over:
                seat, legal = random.choice(list(game.legal().items()))
                move = seat, random.choice(legal)
                if game.deals == limit:
                    move = next(script) if seed else move
                    last_moves += [] if seed else [move]
                game.apply(*move)
            assert game.deals == limit
            scores.add((game.dealer, *(tuple(row["scores"]) for row in game.sheet if row["deal"] == limit)))
        assert len(scores) == 1
