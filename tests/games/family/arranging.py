"""Late positions, which a stacked deck would take hundreds of moves to reach."""

import json

from app.engine.cards.views import events_view


def holding(game, name, *holdings):
    """Leave the seats only these cards in their zones of this name. The rest go under the stock."""
    table = game.table
    for zone in table.zones:
        if zone.name == name:
            table.move(zone.cards, zone, game.stock)
    for zone, cards in zip([zone for zone in table.zones if zone.name == name], holdings, strict=True):
        table.move(cards.split(), game.stock, zone)
    game._flush_events()
    return game


def packets(game):
    return [" ".join(packet) for packet in game.packets]


def rows(game):
    return [row["scores"] for row in game.sheet]


def sent(game, viewer, events=()):
    """The viewer's present state and these events, as one text to search."""
    return json.dumps([game.view(viewer), events_view(events, viewer)], ensure_ascii=False)


def marks(game, viewer):
    return [(mark["text"]["id"], mark.get("seat")) for mark in game.view(viewer)["marks"]]
