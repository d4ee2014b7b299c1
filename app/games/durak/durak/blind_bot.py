"""Reversed Durak: remember the cards picked up, and guess with the others only when it costs nothing."""

from app.engine import Card, Level, rank
from app.games.durak.durak.reading import Reading


def choose(bout: Reading, level: Level) -> str | None:
    sight = bout.sight
    row = _remembered(bout) if level != "easy" else [None] * sight.count("hand", sight.seat)
    known = sorted(((card, at) for at, card in enumerate(row) if card), key=lambda held: bout.worth(held[0]))
    guess = row.index(None) if None in row else None
    if sight.seat == bout.defender:
        return _defend(bout, known, guess)
    if not bout.table:
        return f"play {known[0][1] if known else guess}"
    ranks = {rank(card) for card in _open_cards(bout)}
    if fitting := [at for card, at in known if rank(card) in ranks]:
        return f"play {fitting[0]}"
    return "pass" if "pass" in sight.legal else None


def _defend(bout: Reading, known: list[tuple[Card, int]], guess: int | None) -> str:
    attack = bout.unbeaten[0]
    if bout.sight.args("transfer") and (mates := [at for card, at in known if rank(card) == rank(attack)]):
        return f"transfer {mates[0]}"
    if higher := [at for card, at in known if bout.beats(card, attack)]:
        return f"beat {attack} {higher[0]}"
    # A wrong guess costs no more than taking, and teaches the card.
    return "take" if guess is None else f"beat {attack} {guess}"


def _open_cards(bout: Reading) -> list[Card]:
    if bout.options.throw_ranks == "table":
        return bout.table
    slots = bout.sight.zone("table")["slots"]
    return [bout.table[slots.index(slot)] for slot in set(slots)]


def _remembered(bout: Reading) -> list[Card | None]:
    """The seat's own hand, as far as it saw the cards go in. It always guesses with the first unknown one."""
    own = f"hand:{bout.sight.seat}"
    row: list[Card | None] = []
    for event in bout.sight.events:
        if event["event"] == "move" and event["to"] == own:
            row += event["cards"]
        elif event["event"] == "move" and event["from"] == own:
            card = event["cards"][0]
            row.pop(row.index(card) if card in row else row.index(None) if None in row else 0)
    return row
