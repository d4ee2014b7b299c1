"""Positions of Durak and its relatives. Seat 0 leads, and hearts are trumps unless a test says otherwise."""

from app.engine import EVERYONE
from app.texts import Reader
from tests.kit import dealt, start

NAMES = ("Ann", "Bob", "Cat", "Dan", "Eve", "Fay")
HANDS = ("6H 7C 7D 9S TS KD", "8C 8D 7S JH QS AC", "6C 7H 8S 9C JD QD", "6D 8H 9D TC JS KS")


def deal(players=2, then="9H", **options):
    """A real deal of `HANDS`, with `then` next in the pack. Seat 0 has the lowest heart."""
    return start("durak", players, dealt(*HANDS[:players], then=then), **options)


def position(*hands, stock="", game="durak", trumps="H", **options):
    """The middle of a deal: these hands, this stock from its top to its turned card, the rest discarded.

    A seat with no cards is out.
    """
    match = start(game, len(hands), **options)
    table, discard = match.table, match.discard
    for zone in table.zones:
        if zone is not discard:
            table.move(zone.cards, zone, discard)
    for hand, cards in zip(match.hands, hands, strict=True):
        table.move(cards.split(), discard, hand)
    table.move(stock.split(), discard, match.stock)
    if stock:
        table.turn(match.stock, [-1], seen_by=EVERYONE)
    match.set_trump(trumps)
    match.go_out(match.seats)
    match.begin_bout(0) if game == "durak" else match.give_lead(0)
    match.history.clear()
    match._flush_events()
    return match


def held(game, seat):
    return set(game.hands[seat])


def cards(names):
    return set(names.split())


def movers(game):
    return sorted(game.legal())


def facing(game):
    """The attacker and the defender."""
    return game.attacker, game.defender


def scores(game):
    return [row["scores"] for row in game.sheet]


def english(game, message):
    return Reader("en", game.id, NAMES).read(message)


def prompt(game, seat):
    return english(game, game.turn_view(seat)["prompt"])


def why(game, seat, move):
    """Why the move is refused, with names at the seats."""
    assert move not in game.legal().get(seat, ())
    return english(game, game.refusal(seat, move))


def log(game, viewer=0):
    """The deal's log as the viewer has it: who said what, showing which cards."""
    lines = game.view(viewer)["log"]
    return [(line.get("seat"), english(game, line["text"]), *line.get("cards", ())) for line in lines]
