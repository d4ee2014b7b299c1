"""Black Donka over real sockets on loopback, beside boardgame.io and Colyseus. See docs/performance.md."""

import json
import subprocess
import time
from contextlib import contextmanager
from pathlib import Path

import click
import psutil

from tests.support.processes import OwnPostgres, Service, free_port
from tests.support.server import KOZYR, Server

HERE = Path(__file__).parent
SERVERS = ("kozyr", "boardgameio", "colyseus")
MB = 2**20


def cpu_seconds(process: psutil.Process) -> float:
    """Of a process and its children, living or ended."""
    return sum(sum(one.cpu_times()[:4]) for one in (process, *process.children(recursive=True)))


@contextmanager
def serving(name: str):
    """The port, the server's process and its database's."""
    if name == "kozyr":
        with OwnPostgres() as postgres, Server(postgres.url, program=KOZYR) as server:
            yield server.port, psutil.Process(server.process.pid), psutil.Process(postgres.pid)
        return
    port = free_port()
    command = "node", HERE / f"{name}-server.mjs", str(port)
    with Service(*command, port=port, env={"NODE_ENV": "production"}) as peer:
        yield port, psutil.Process(peer.process.pid), None


def measure(name: str, tables: int, think: float, warm_up: float, seconds: float) -> dict[str, object]:
    with serving(name) as (port, server, database):
        idle = server.memory_info().rss
        command = ["node", HERE / "load.mjs", name, str(port), str(tables), str(think * 1000)]
        with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as load:

            def sample(after: float) -> tuple[dict[str, float], float, float]:
                time.sleep(after)
                print(file=load.stdin, flush=True)
                played = json.loads(load.stdout.readline())
                return played, cpu_seconds(server), cpu_seconds(database) if database else 0

            load.stdout.readline()
            seated = server.memory_info().rss
            _, server_before, database_before = sample(warm_up)
            played, server_after, database_after = sample(seconds)
            playing = server.memory_info().rss
    moves, database_cpu = played["moves"], database_after - database_before
    return {
        "server": name,
        "tables": tables,
        "think_s": think,
        "moves_per_s": round(moves / seconds),
        "cpu_ms_per_move": round((server_after - server_before + database_cpu) * 1000 / moves, 3),
        "of_it_database": round(database_cpu * 1000 / moves, 3),
        "p50_ms": round(played["p50"], 1),
        "p99_ms": round(played["p99"], 1),
        "idle_mb": round(idle / MB),
        "kb_per_table_seated": round((seated - idle) / 1024 / tables),
        "kb_per_table_playing": round((playing - idle) / 1024 / tables),
        "stalled_tables": played["stalled"],
    }


@click.group()
def main() -> None:
    """Each measurement is printed as a line of JSON."""


@main.command()
@click.option("--server", "servers", type=click.Choice(SERVERS), multiple=True, default=SERVERS)
@click.option("--tables", "counts", type=click.IntRange(1, 4000), multiple=True, default=(50, 500))
@click.option("--think", type=click.FloatRange(0, 10), default=0, help="Mean seconds before each move.")
@click.option("--warm-up", type=click.FloatRange(0, 600), default=3)
@click.option("--seconds", type=click.FloatRange(1, 600), default=8)
@click.option("--rounds", type=click.IntRange(1, 20), default=1, help="Times to take the servers in turn.")
def load(servers: tuple[str, ...], counts: tuple[int, ...], rounds: int, **timing: float) -> None:
    """CPU, memory and delay with so many tables playing."""
    for tables in counts:
        for name in servers * rounds:
            click.echo(json.dumps(measure(name, tables, **timing)))


@main.command()
@click.option("--matches", type=click.IntRange(500, 100_000), default=20_000)
@click.option("--target", type=click.IntRange(1, 1001), default=1, help="At 1 a match is one deal.")
@click.option("--stages", type=click.IntRange(1, 20), default=5)
def endure(matches: int, target: int, stages: int) -> None:
    """Memory and stored bytes, as matches are played one after another."""
    size = "SELECT sum(pg_total_relation_size(relid)) FROM pg_stat_user_tables"
    with OwnPostgres() as postgres, Server(postgres.url, program=KOZYR) as server:
        [[empty]] = server.sql(size)
        for _ in range(stages):
            numbers = map(str, (server.port, matches // stages, target))
            subprocess.run(["node", HERE / "endure.mjs", *numbers], check=True, timeout=3600)
            [[played]] = server.sql("SELECT count(*) FROM matches WHERE status = 'over'")
            [[stored]] = server.sql(size)
            memory = psutil.Process(server.process.pid).memory_info().rss
            per_match = round((stored - empty) / played)
            click.echo(
                json.dumps({"matches": played, "mb": round(memory / MB, 1), "bytes_per_match": per_match})
            )


if __name__ == "__main__":
    main()
