"""The swap test: nothing that a viewer is told may depend on what it cannot see."""

import copy
from collections import defaultdict

from msgspec.structs import replace

from app.engine import SUITS, suit
from app.engine.audience import WATCHER, eyes
from tests.kit.knowledge import Leak


def clone(game):
    # The history and the sheet only ever grow, and copying them would be most of the work.
    shared = {id(game.history): list(game.history), id(game.sheet): list(game.sheet), id(game.opening): []}
    shared |= {id(game.options): game.options, id(game.table.decks): list(game.table.decks)}
    shared |= {id(game._remembered): list(game._remembered)}
    shared |= {id(zone.order): zone.order for zone in game.table.zones}
    return copy.deepcopy(game, shared)


def swap_unseen(game, viewer, random):
    """A copy of the match in which the cards hidden from the viewer have changed places.

    A game with secret choices that are not cards redraws them in `swap_secrets(viewer, random)`.
    """
    other = clone(game)
    spots = {zone: list(zone.spots) for zone in other.table.zones}
    alike = defaultdict(list)
    for zone in spots:
        for position, spot in enumerate(zone.spots):
            buried = zone.depth and position < len(zone) - zone.depth
            if buried or not spot.seen_by & eyes(viewer):
                alike[spot.face].append((zone, position))

    def shuffle(places):
        cards = [spots[zone][position].card for zone, position in places]
        random.shuffle(cards)
        for (zone, position), card in zip(places, cards, strict=True):
            spots[zone][position] = replace(spots[zone][position], card=card)

    for places in alike.values():
        shuffle(places)
    for sign in SUITS:
        # A card that shows only its suit could be any unseen card of that suit.
        if showing := alike.get(f"?{sign}"):
            shuffle(showing + [(zone, at) for zone, at in alike[None] if suit(spots[zone][at].card) == sign])
    for zone, swapped in spots.items():
        zone.hold(swapped)
    if hasattr(other, "swap_secrets"):
        other.swap_secrets(viewer, random)
    other._legal = None
    other.worked_out.clear()
    return other


def wild_moves(game, random, count):
    """Moves of the right shapes, made up with no regard to the position."""
    lying = [card for zone in game.table.zones if zone.seen_by for card in zone]
    numbers = [str(number) for number in range(game.players + 1)]
    words = {
        "card": lying + game.pack() or ["QS"],
        "suit": "CDHS",
        "rank": "69JA",
        "word": ["high", "nonsense"],
    }
    for _ in range(count):
        name, verb = random.choice(list(game.verbs.items()))
        args = verb.args[: len(verb.args) - random.randint(0, verb.optional)]
        yield " ".join([name, *(random.choice(words.get(arg.kind, numbers)) for arg in args)])


def learnable(game, viewer, tries):
    """All that the viewer is sent now, or could find out by trying moves and tapping cards."""
    turn = game.turn_view(viewer)
    table = game.view(viewer)
    facts = list(game.facts())
    if viewer == WATCHER:
        return {"table": table, "turn": turn, "facts": facts}
    hand = table["zones"].get(f"hand:{viewer}", {"cards": []})["cards"]
    refusals = {move: game.refusal(viewer, move) for move in tries if move not in turn["legal"]}
    refusals |= {card: game.why_not(viewer, card) for card in hand if card}
    return {"table": table, "turn": turn, "facts": facts, "refusals": refusals}


def assert_no_leak(game, viewer, random, tries):
    swapped = swap_unseen(game, viewer, random)
    if learnable(swapped, viewer, tries) != learnable(game, viewer, tries):
        raise Leak(f"a leak to viewer {viewer}: what it is told depends on cards that it cannot see")
