"""Parses an illegal move, so that the refusal can say what is wrong with it."""

from collections.abc import Mapping

from app.core.messages import Msg, Refused
from app.engine.audience import eyes
from app.engine.cards.pack import RANKS, SUITS
from app.engine.cards.table import Table
from app.engine.cards.verbs import Arg, Move, Verb


def parse_move(move: str, verbs: Mapping[str, Verb], table: Table, seat: int) -> Move:
    name, *words = move.split(" ")
    verb = verbs.get(name)
    if verb is None or not len(verb.args) - verb.optional <= len(words) <= len(verb.args):
        raise Refused(Msg("refusal.unknown-move"))
    args = zip(verb.args, words, strict=False)
    return Move(name, tuple(_parse_arg(arg, word, table, seat) for arg, word in args))


def _parse_arg(arg: Arg, word: str, table: Table, seat: int) -> int | str:
    if arg.kind == "card" and arg.zones:
        # Only what the seat sees is searched, or the answer would tell where a hidden card is.
        seen = (
            spot.card
            for zone in table.zones
            if zone.name in arg.zones and zone.seat in (None, seat)
            for spot in zone.spots[-(zone.depth or 0) :]
            if spot.seen_by & eyes(seat)
        )
        if word not in seen:
            raise Refused(Msg("refusal.not-held" if "hand" in arg.zones else "refusal.not-on-table"))
    elif not _is_well_formed(arg, word, table.players):
        raise Refused(Msg("refusal.unknown-move"))
    return int(word) if arg.is_number else word


def _is_well_formed(arg: Arg, word: str, players: int) -> bool:
    match arg.kind:
        case "seat":
            return word in map(str, range(players))
        case "position" | "number":
            return word.isascii() and word.isdigit() and len(word) < 6
        case "suit":
            return word in tuple(SUITS)
        case "rank":
            return word in tuple(RANKS)
        case "card":
            return len(word) == 2 and word[0] in RANKS and word[1] in SUITS
        case _:
            return True
