"""Checks that a record's decks are those that follow from its revealed seed. See docs/fair-deals.md."""

import re
from typing import Any, NamedTuple

from app.core.messages import Msg, Refused
from app.engine.cards.game import CardGame
from app.engine.cards.pack import Card
from app.engine.records.record import BadField, Record
from app.engine.records.referee import IllegalMove, conclude, play_through
from app.engine.rulebook import AnyGame, Rulebook
from app.engine.shuffles import Fair, commitment

_HEX = re.compile(r"(?:[0-9a-fA-F]{2})*")


class Revealed(NamedTuple):
    commitment: str
    seed: bytes
    entropy: list[str]


def verify(rulebook: Rulebook, record: Record, seen: str | None = None) -> AnyGame:
    """Play the record with the seed's own shuffles, or raise `Refused` at the first thing that differs.

    It takes the rules to tell how many shuffles there were, and of which cards.
    """
    revealed, written = _revealed(record), rulebook.stacks(record)
    if commitment(revealed.seed) != revealed.commitment:
        raise BadField(Msg("verify.other-seed"), ("fairness", "seed"))
    if seen is not None and seen.lower() != revealed.commitment:
        raise BadField(Msg("verify.other-commitment"), ("fairness", "commitment"))
    game = rulebook.start_like(record, Fair(revealed.seed, revealed.entropy))
    checked = _compare(game, written, 0)
    try:
        for _ in play_through(game, record):
            checked = _compare(game, written, checked)
    except IllegalMove as illegal:
        reason = Msg("verify.illegal", deal=game.deals, cause=illegal.reason)
        raise IllegalMove(reason, illegal.at, illegal.move) from None
    if len(written) > checked:
        raise BadField(Msg("verify.extra-deck", deal=game.deals, deck=checked + 1), ("decks", checked))
    conclude(game, record)
    return game


def _compare(game: AnyGame, written: list[list[Card]], checked: int) -> int:
    """Compare the shuffles that were made since `checked` of them were, and return how many there are now."""
    if not isinstance(game, CardGame):
        return 0
    table = game.table
    for number in range(checked, len(table.decks)):
        if written[number : number + 1] != [table.decks[number]]:
            fault = "verify.other-deck" if number < len(written) else "verify.missing-deck"
            raise BadField(Msg(fault, deal=table.deck_deals[number], deck=number + 1), ("decks", number))
    return len(table.decks)


def _revealed(record: Record) -> Revealed:
    given: Any = (record.model_extra or {}).get("fairness")
    match given:
        case None:
            raise Refused(Msg("verify.no-seed"))
        case {"commitment": str(hash), "seed": seed, "entropy": list(entropy)} if len(
            entropy
        ) == record.players and all(map(_is_hex, [seed, *entropy])):
            return Revealed(hash.lower(), bytes.fromhex(seed), [part.lower() for part in entropy])
    raise BadField(Msg("verify.malformed"), ("fairness",))


def _is_hex(value: object) -> bool:
    return isinstance(value, str) and _HEX.fullmatch(value) is not None
