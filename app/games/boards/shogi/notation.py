"""A move as a record has it (`promote 8h 2b`), as USI does (`8h2b+`), and as players write it (`Bx2b+`)."""

from collections.abc import Iterable

from app.games.boards.shogi.pieces import Pieces, may_promote

DECLARE = "declare"


def from_usi(usi: str) -> str:
    if usi == "win":
        return DECLARE
    if usi[1:2] == "*":
        return f"drop {usi[0]} {usi[2:]}"
    return f"{'promote' if usi.endswith('+') else 'move'} {usi[:2]} {usi[2:4]}"


def to_usi(move: str) -> str:
    if move == DECLARE:
        return "win"
    verb, source, target = move.split(" ")
    return {"drop": f"{source}*{target}", "move": source + target, "promote": f"{source}{target}+"}[verb]


def western(move: str, pieces: Pieces, legal: Iterable[str]) -> str:
    """The origin is given only where another such piece may go there too. `=` declines a promotion."""
    verb, origin, target = move.split(" ")
    if verb == "drop":
        return to_usi(move)
    piece = pieces[origin]
    sources = {each.split(" ")[1] for each in legal if each.endswith(target)}
    is_ambiguous = any(pieces.get(source) == piece for source in sources - {origin})
    ending = "+" if verb == "promote" else "=" if may_promote(piece, origin, target) else ""
    return f"{piece[1:]}{origin if is_ambiguous else ''}{'x' if target in pieces else '-'}{target}{ending}"
