"""Positions late in a deal, which would take a long record to reach."""


def with_hands(game, *hands):
    """Leave the seats these cards, and discard the stock and everything else."""
    for zone in game.table.zones:
        if zone is not game.discard:
            game.table.move(zone.cards, zone, game.discard)
    for hand, cards in zip(game.hands, hands, strict=True):
        game.table.move(cards.split(), game.discard, hand)
    game._legal = None
    return game
