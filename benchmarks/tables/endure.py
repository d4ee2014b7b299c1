"""Memory and stored bytes, as matches of Black Donka are played one after another. See docs/performance.md.

After each stage its matches are packed, and Postgres gets a plain VACUUM, which frees the space of deleted
rows for the next stage but does not give it back. So a first stage, which is not counted, makes the room that
a stage needs while it is unpacked, and what the files grow by after that is what matches keep. Autovacuum is
off, or that room would depend on when it ran. SQLite is measured by its pages in use.
"""

import json
import subprocess
import tempfile
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import click
import psutil
import psycopg

from tests.support.processes import OwnPostgres
from tests.support.server import KOZYR, Server

PLAYERS = Path(__file__).with_name("endure.mjs")
MB = 2**20
LONGEST_SECONDS = 3600

# With their indexes.
POSTGRES_SIZES = "SELECT relname, pg_total_relation_size(relid) FROM pg_stat_user_tables"
SQLITE_SIZES = "SELECT tbl_name, sum(pgsize) FROM dbstat JOIN sqlite_master USING (name) GROUP BY tbl_name"


def maintain(url: str, *statements: str) -> None:
    with psycopg.connect(url, autocommit=True) as connection:
        for statement in statements:
            connection.execute(statement)


@contextmanager
def new_database(kind: str) -> Iterator[str]:
    if kind == "sqlite":
        with tempfile.TemporaryDirectory() as folder:
            yield f"sqlite:///{folder}/kozyr.db"
        return
    with OwnPostgres() as postgres:
        maintain(postgres.url, "ALTER SYSTEM SET autovacuum = off", "SELECT pg_reload_conf()")
        yield postgres.url


def pack_all(server: Server) -> None:
    server.finish_jobs()
    server.sql("UPDATE pack_queue SET due_at = 0")
    for _ in range(LONGEST_SECONDS):
        if not server.sql("SELECT match_id FROM pack_queue LIMIT 1"):
            return
        time.sleep(1)
    raise click.ClickException("Some matches were never packed.")


def sizes(server: Server) -> Counter[str]:
    if server.database.startswith("sqlite"):
        return Counter(dict(server.sql(SQLITE_SIZES)))
    # An index's emptied pages are free only after a later transaction and a second VACUUM.
    maintain(server.database, "VACUUM", "SELECT pg_current_xact_id()", "VACUUM (INDEX_CLEANUP ON)")
    return Counter(dict(server.sql(POSTGRES_SIZES)))


@click.command()
@click.option("--matches", type=click.IntRange(50, 100_000), default=20_000, help="In all counted stages.")
@click.option("--target", type=click.IntRange(1, 1001), default=1, help="At 1 a match is one deal.")
@click.option("--stages", type=click.IntRange(1, 20), default=5)
@click.option("--per-room", type=click.IntRange(1, 100), default=10, help="Matches before a room is left.")
@click.option("--database", "kind", type=click.Choice(["postgres", "sqlite"]), default="postgres")
def endure(matches: int, target: int, stages: int, per_room: int, kind: str) -> None:
    """A line of JSON for each stage, with the bytes that a match has added since the first."""
    with new_database(kind) as url, Server(url, program=KOZYR) as server:

        def stage() -> tuple[int, Counter[str]]:
            numbers = server.port, max(matches // stages // per_room, 1), per_room, target
            subprocess.run(["node", PLAYERS, *map(str, numbers)], check=True, timeout=LONGEST_SECONDS)
            pack_all(server)
            return server.sql("SELECT count(*) FROM matches WHERE status = 'over'")[0][0], sizes(server)

        empty = sizes(server)
        uncounted, before = stage()
        first = round((before.total() - empty.total()) / uncounted)
        click.echo(json.dumps({"uncounted_matches": uncounted, "bytes_per_match": first}))
        for _ in range(stages):
            played, after = stage()
            played -= uncounted
            line = {
                "matches": played,
                "mb": round(psutil.Process(server.process.pid).memory_info().rss / MB, 1),
                "bytes_per_match": round((after.total() - before.total()) / played),
                "by_table": {name: round(size / played) for name, size in (after - before).most_common()},
            }
            click.echo(json.dumps(line))
