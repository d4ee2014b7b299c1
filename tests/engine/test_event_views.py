from random import Random

import pytest

from app.engine.audience import WATCHER, eyes
from app.engine.cards.views import events_view
from app.engine.shuffles import Seeded
from tests.kit import CARD_GAMES

TABLES = [
    pytest.param(listing, options, id=f"{listing.id}-{options.get('preset', 'usual')}")
    for listing in CARD_GAMES.values()
    for options in [{"preset": preset} for preset in listing.options.presets] or [{}]
]


@pytest.mark.parametrize(("listing", "options"), TABLES)
def test_sharing_views_changes_nothing_that_a_viewer_is_sent(listing, options):
    players = listing.default_players(listing.options.resolve(options).seat_counts())
    game, random = listing.start(players, options, Seeded(1)), Random(1)
    events = game.opening
    for _ in range(80):
        shared = game.event_views(events)
        for seat in game.seats:
            assert shared.to(seat) == events_view(events, seat)
            if not shared.insiders & eyes(seat):
                assert events_view(events, seat) == events_view(events, WATCHER)
            if seat not in game.legal():
                assert game.turn_view(seat) == game.turn_view(WATCHER)
        if game.over:
            break
        seat, moves = random.choice(sorted(game.legal().items()))
        events = game.apply(seat, random.choice(moves))
