"""What dormant slow rooms cost a server, and what those that fall due do. See docs/performance.md."""

import json
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

import click
import psutil
from sqlalchemy import text

from app.protocol.state import DAY
from app.store.tables import metadata
from tests.support.clients import play_on
from tests.support.processes import eventually, free_port
from tests.support.server import KOZYR, Server, connection_to
from tests.support.services import new_database

MOVES = 10
IDLE_SECONDS = 20
AGE = 0.8 * DAY  # of a turn whose player is due a warning
FEW = 50  # rooms copied at once beside a running server, which must not find SQLite locked
MOST_RATIO = 2
MOST_GROWTH_MB = 10
# By table, the column that names the room.
COPIED = {"rooms": "id", "journal": "room_id", "members": "room_id", "matches": "room_id"}


class Model(NamedTuple):
    """A match that was really played so far, from which others are copied."""

    id: int
    code: str
    match: str
    seq: int


class Costs(NamedTuple):
    megabytes: float
    rooms_in_memory: float
    idle: float  # CPU, in ms a second
    due: list[float]  # CPU beyond that, in ms, for each batch


def play_model(server: Server) -> Model:
    sockets = server.table("deberts", 2, players=2, slow=True, clock=DAY)
    play_on(sockets, MOVES)
    server.hang_up()
    eventually(lambda: server.metric("kozyr_rooms") == 0)
    code, view = sockets[0].code, sockets[0].view
    [(id,)] = server.sql("SELECT id FROM rooms WHERE code = :code", code=code)
    return Model(id, code, view["match"], view["seq"])


def copy(server: Server, model: Model, ids: range, age: float = 0) -> None:
    """Their moves were made so many seconds earlier. That leaves `due_at` to the caller."""
    code, match = "CAST(2000000000 + n AS TEXT)", "'m' || n"
    changed = {
        "rooms": {"code": code},
        "matches": {"id": match},
        "journal": {"entry": f"replace(replace(:entry, '{model.code}', {code}), '{model.match}', {match})"},
    }
    numbers = f"""WITH RECURSIVE numbers(n) AS
        (SELECT {ids.start} UNION ALL SELECT n + 1 FROM numbers WHERE n + 1 < {ids.stop})"""
    entries = server.sql("SELECT seq, entry FROM journal WHERE room_id = :id", id=model.id)
    with connection_to(server.database) as connection:
        for name, room in COPIED.items():
            columns = {column.name: f'"{column.name}"' for column in metadata.tables[name].c}
            values = columns | {room: "n"} | changed.get(name, {})
            statement = f"""INSERT INTO {name} ({", ".join(columns.values())}) {numbers}
                SELECT {", ".join(values.values())} FROM {name}, numbers WHERE {room} = {model.id}"""
            if name != "journal":
                connection.execute(text(statement))
                continue
            for seq, entry in entries:
                fields = json.loads(entry)
                older = json.dumps(fields | {"at": fields["at"] - age}, separators=(",", ":"))
                connection.execute(text(f"{statement} AND seq = {seq}"), {"entry": older})


def cpu_millis(server: Server, spent: dict[int, float]) -> float:
    """Of the server and its Postgres backends so far. `spent` remembers those that have ended."""
    pids = [server.process.pid]
    if not server.database.startswith("sqlite"):
        backends = """SELECT pid FROM pg_stat_activity WHERE datname = current_database()
            AND backend_type = 'client backend' AND pid <> pg_backend_pid()"""
        pids += [pid for (pid,) in server.sql(backends)]
    for process in psutil.process_iter():
        if process.pid in pids:
            spent[process.pid] = 1000 * sum(process.cpu_times()[:2])
    return sum(spent.values())


def due_millis(server: Server, model: Model, ids: range, idle: float) -> float:
    """Each of these rooms has a player to warn: it is loaded, commits an entry, and leaves memory."""
    spent: dict[int, float] = {}
    changes = server.metric("kozyr_changes_total")
    for first in ids[::FEW]:
        copy(server, model, range(first, min(first + FEW, ids.stop)), AGE)
    before, began = cpu_millis(server, spent), time.monotonic()
    server.sql(f"UPDATE journal SET due_at = due_at - {AGE} WHERE room_id >= {ids.start}")
    warned = f"""SELECT count(*) FROM journal
        WHERE room_id >= {ids.start} AND seq > {model.seq} AND entry LIKE '%"type":"low-time"%'"""
    for _ in range(600):
        time.sleep(1)
        if server.metric("kozyr_changes_total") >= changes + len(ids) and not server.metric("kozyr_rooms"):
            break
    taken = cpu_millis(server, spent) - before - idle * (time.monotonic() - began)
    if server.sql(warned) != [(len(ids),)]:
        raise click.ClickException("Not every room that was due has warned its player once.")
    return taken


def measure(kind: str, dormant: int, batches: tuple[int, int]) -> Costs:
    with (
        tempfile.TemporaryDirectory() as folder,
        new_database(kind, Path(folder)) as url,
        Server(url, program=KOZYR, metrics_port=free_port()) as server,
    ):
        first = play_model(server)
        server.stop()
        ids = range(1000, 1000 + dormant)
        copy(server, first, ids)
        if kind == "postgres":  # as autovacuum would have by now
            server.sql("ANALYZE")
        server.start()
        time.sleep(IDLE_SECONDS / 4)
        spent: dict[int, float] = {}
        before = cpu_millis(server, spent)
        time.sleep(IDLE_SECONDS)
        idle = (cpu_millis(server, spent) - before) / IDLE_SECONDS
        megabytes = psutil.Process(server.process.pid).memory_info().rss / 1e6
        costs = Costs(megabytes, server.metric("kozyr_rooms"), idle, [])
        model = play_model(server)  # begun after the restart, so it is owed no time
        for count in batches:
            start = max(ids.stop, model.id + 1)
            ids = range(start, start + count)
            costs.due.append(due_millis(server, model, ids, idle))
        return costs


@click.command()
@click.argument("kind", type=click.Choice(["sqlite", "postgres"]))
@click.option("--dormant", type=(int, int), default=(100, 100_000), show_default=True)
@click.option("--due", type=(int, int), default=(200, 2000), show_default=True)
def main(kind: str, dormant: tuple[int, int], due: tuple[int, int]) -> None:
    """Serves two scratch databases of a KIND, and exits 1 if the larger costs much more."""
    headings = " | ".join(f"{count:,} due, ms a room" for count in due)
    click.echo(f"| {kind}: dormant | in memory | MB | idle, ms a second | {headings} |")
    found = []
    for count in dormant:
        found.append(costs := measure(kind, count, due))
        each = " | ".join(f"{millis / rooms:.1f}" for millis, rooms in zip(costs.due, due, strict=True))
        click.echo(
            f"| {count:,} | {costs.rooms_in_memory:.0f} | {costs.megabytes:.0f} | {costs.idle:.0f} | {each} |"
        )
    small, large = found
    ratio = max(large.idle / small.idle, large.due[-1] / small.due[-1])
    raise SystemExit(ratio > MOST_RATIO or large.megabytes > small.megabytes + MOST_GROWTH_MB)


if __name__ == "__main__":
    main()
