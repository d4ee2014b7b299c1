"""For how long the largest requests hold up another table. See docs/performance.md."""

import json
import shutil
import tempfile
import time
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import Any

import click

from app.core.limits import UPLOAD_BYTES
from benchmarks.stalls.matches import Long, bots_table, left_in_play, played_by_bots
from benchmarks.stalls.probe import cost_of
from tests.support.clients import Guest, Socket, on_turn
from tests.support.server import KOZYR, Server

MOST_MILLIS = 50
MOST_MEGABYTES = 100
BOT_TABLES = 29

Work = Callable[[], object]


def prepare(folder: Path, share: float) -> None:
    """Leaves a database in the folder, and a list of what is in it."""
    with Server(f"sqlite:///{folder}/kozyr.db", program=KOZYR) as server:
        host = server.guest()
        rows, target = round(1000 * share), round(1001 * share)
        long = {
            "wide": played_by_bots(
                server, host, "money-box", players=15, options={"max_deals": rows}, totals=[5000] * 15
            ),
            "reviewed": played_by_bots(server, host, "black-donka", options={"target": target}),
            "in play": left_in_play(server, host, round(8000 * share)),
        }
    (folder / "contents.json").write_text(json.dumps({"host": [host.id, host.name, host.token], **long}))


def requests(host: Guest, wide: Long, reviewed: Long, in_play: Long) -> Iterator[tuple[str, Work]]:
    def get(path: str) -> None:
        assert host.get(path).status_code == 200, path

    def post(path: str, status: int, **sent: Any) -> None:
        answer = host.server.http.post(path, headers=host.headers, **sent)
        assert answer.status_code == status, (path, answer.status_code)

    def upload(record: object, status: int) -> Work:
        text = json.dumps(record, separators=(",", ":")).encode()
        assert len(text) < UPLOAD_BYTES
        return partial(post, "/replay", status, files={"file": ("match.json", text)})

    def connect(room: Long) -> Socket:
        socket: Socket = host.server.connect(room.code, host, max_size=None)
        return socket

    yield "nothing", partial(time.sleep, 2)
    for page in ("", "/sheet.csv", "/record.json", "/replay", "/review"):
        yield f"Money Box: /matches/…{page}", partial(get, f"/matches/{wide.match}{page}")
    for part in ("", "/record"):
        yield f"Money Box: /api/matches/…{part}", partial(get, f"/api/matches/{wide.match}{part}")
    for page in ("", "/history", "/standings"):
        yield f"Money Box: /r/…{page}", partial(get, f"/r/{wide.code}{page}")
    yield "Money Box: opening the room", partial(connect, wide)
    for page in ("/", "/history", f"/people/{host.id}", "/account/data"):
        yield page.replace(host.id, "…"), partial(get, page)
    record = host.get(f"/api/matches/{reviewed.match}/record").json()
    last_move = {"seat": 0, "move": len(record["moves"]) - 1}
    last_deal = {"seat": 0, "deal": record["deck_deals"][-1]}
    again = f"/matches/{reviewed.match}/again"
    yield "Black Donka: the last deal again", partial(post, again, 303, data=last_deal)
    yield "Black Donka: the last move again", partial(post, again, 303, data=last_move)
    yield "Black Donka: a review", partial(post, f"/matches/{reviewed.match}/review?seat=0", 303)
    yield "upload: the same match", upload(record, 200)
    table = {"game": "durak", "players": 2}
    yield "upload: 340,000 empty moves", upload(table | {"moves": [[]] * 340_000}, 422)
    yield "upload: 500,000 wrong decks", upload(table | {"decks": [0] * 500_000}, 422)
    yield "upload: a move of 500,000 words", upload(table | {"moves": [[0, "a " * 500_000]]}, 422)
    yield "upload: 340,000 empty records", upload([{}] * 340_000, 422)
    yield "Durak: opening the room", partial(connect, in_play)
    yield "Durak: a takeback", partial(take_back, connect(in_play))
    yield f"{BOT_TABLES} tables of bots", partial(run_bot_tables, host)


def take_back(socket: Socket) -> None:
    while on_turn([socket]) and not socket.allowed.get("propose", {}).get("takeback"):
        socket.ask("move", move=socket.legal[0], seq=socket.seq)
    assert socket.do("propose", what="takeback")["change"] == "takeback"


def run_bot_tables(host: Guest) -> None:
    for _ in range(BOT_TABLES):
        bots_table(host.server, host, "durak", players=6, options={"deals": 99})
    time.sleep(3)
    host.server.hang_up()


@click.command(help=__doc__)
@click.option("--share", default=1.0, help="Of the longest matches' length, to see how a cost grows.")
@click.option("--keep", type=click.Path(path_type=Path), help="A folder that keeps the matches for reruns.")
@click.option("--only", default="", help="Runs the requests with this in their names.")
def main(share: float, keep: Path | None, only: str) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        kept = keep or Path(scratch, "kept")
        if not (kept / "contents.json").exists():
            kept.mkdir(parents=True)
            prepare(kept, share)
        contents = json.loads((kept / "contents.json").read_text())
        copy = shutil.copytree(kept, Path(scratch, "copy"))
        with Server(f"sqlite:///{copy}/kozyr.db", program=KOZYR, bot_workers=1) as server:
            host, other = Guest(server, *contents.pop("host")), server.guest().open_room()
            click.echo("| request | slowest ping, ms | MB more | CPU, ms |")
            over = False
            for name, work in requests(host, *(Long(*long) for long in contents.values())):
                if only in name:
                    cost = cost_of(server, other, work)
                    click.echo(f"| {name} | {cost.stall:.0f} | {cost.megabytes:.0f} | {cost.cpu:.0f} |")
                    over |= cost.stall > MOST_MILLIS or cost.megabytes > MOST_MEGABYTES
    raise SystemExit(over)


if __name__ == "__main__":
    main()
