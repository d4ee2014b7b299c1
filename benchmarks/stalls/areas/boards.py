"""The longest games of Go and Shogi: trying a line, playing on, their pages, and files of 1 MB."""

import json
from collections.abc import Iterator
from functools import partial
from random import Random
from typing import Any

from app.core.limits import UPLOAD_BYTES
from app.engine.records.record import Record
from app.games import find_game
from app.rooms.study import MOST_MOVES
from benchmarks.stalls.cases import Case, Site, Visitor, last_part

FILE_BYTES = UPLOAD_BYTES - 1000
GAMES = {"go": ({"size": 19}, "sgf"), "shogi": ({}, "kif")}


def cases(site: Site) -> Iterator[Case]:
    for game, (options, suffix) in GAMES.items():
        line = random_line(game, options, round(MOST_MOVES * site.share))
        visit = site.as_host(f"{game}, {len(line['moves'])} moves", suffix=suffix)
        yield visit("POST /replay/line", json=line)
        seat = visit.send("POST /replay/line", json=line).json()["seat"]
        fields = {"line": json.dumps(line, separators=(",", ":")), "seat": seat, "level": "easy"}
        yield (played_on := visit("POST /replay/play", data=fields))
        connect = partial(site.server.connect, last_part(played_on), site.host, max_size=None)
        yield (opening := Case(f"{visit.label}: opening the room", connect))
        socket = opening.result.until(lambda view: view["match"])
        for command, given in (("hint", {}), ("why", {"card": "a1"}), ("resign", {})):
            yield Case(f"{visit.label}: {command}", partial(socket.ask, command, **given))
        visit = visit.at(id=socket.view["match"])
        yield from map(visit, ("GET /matches/{id}", "GET /matches/{id}/replay"))
        yield (exported := visit("GET /matches/{id}/record.{suffix}"))
        yield visit("POST /replay", f"of its {suffix}", files={"file": ("game", exported.result.content)})
    yield from large_files(site.as_host("1 MB"), round(FILE_BYTES * site.share))


def random_line(id: str, options: dict[str, Any], length: int) -> dict[str, Any]:
    """The longest of a few games at random, each stopped short of its end."""
    lines = []
    for seed in range(5):
        game, random = (
            find_game(id).set_up(Record(game=id, players=2, options=options, dealer=1)),
            Random(seed),
        )
        moves: list[tuple[int, str]] = []
        while not game.over and len(moves) <= length:
            seat = game.waiting()[0]
            if not (choices := [move for move in game.legal()[seat] if " " in move]):
                break
            moves.append((seat, random.choice(choices)))
            game.apply(*moves[-1])
        lines.append(moves[:-1])
    return {"game": id, "options": options, "dealer": 1, "moves": max(lines, key=len)}


def large_files(visit: Visitor, size: int) -> Iterator[Case]:
    files = {
        "SGF with a comment": ("(;GM[1]SZ[19];B[aa]C[", "<", "])"),
        "SGF with variations": ("(;GM[1]SZ[19];B[aa]", "(;W[bb])", ")"),
        "SGF with empty nodes": ("(;GM[1]SZ[19];B[aa]", ";", ")"),
        "KIF with comments": ("手合割：平手\n手数----指手---------消費時間--\n1 ７六歩(77)\n", "*a\n", ""),
        "CSA with comments": ("V2.2\nPI\n+\n+7776FU\n", "'*a\n", ""),
    }
    for note, (head, repeated, tail) in files.items():
        text = head + repeated * (size // len(repeated)) + tail
        yield visit("POST /replay", note, files={"file": ("game", text.encode())})
