"""Black Donka over real sockets on loopback, beside boardgame.io and Colyseus. See docs/performance.md."""

import json
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from threading import Barrier
from typing import Any, NamedTuple

import click
import psutil

from benchmarks.tables.endure import endure
from benchmarks.tables.without import TRICKS
from tests.support.processes import OwnPostgres, Service, free_port
from tests.support.server import KOZYR, Server

HERE = Path(__file__).parent
SERVERS = ("kozyr", "boardgameio", "colyseus")
MB = 2**20
COLLECTING = "kozyr_full_collection_seconds_sum"
LONGEST_SECONDS = 1000


def cpu_seconds(process: psutil.Process) -> float:
    """Of a process and its children, living or ended."""
    return sum(sum(one.cpu_times()[:4]) for one in (process, *process.children(recursive=True)))


class Served(NamedTuple):
    port: int
    server: psutil.Process
    database: psutil.Process | None = None
    metric: Callable[[str], float | None] = lambda _: None


@contextmanager
def serving(name: str) -> Iterator[Served]:
    if name == "kozyr" or name in TRICKS:
        program = (sys.executable, "-m", "benchmarks.tables.without", name) if name in TRICKS else KOZYR
        with (
            OwnPostgres() as postgres,
            Server(postgres.url, program=program, metrics_port=free_port()) as server,
        ):
            yield Served(
                server.port, psutil.Process(server.process.pid), psutil.Process(postgres.pid), server.metric
            )
        return
    port = free_port()
    command = "node", HERE / f"{name}-server.mjs", str(port)
    with Service(*command, port=port, env={"NODE_ENV": "production"}) as peer:
        yield Served(port, psutil.Process(peer.process.pid))


def idle_bytes(server: psutil.Process) -> int:
    """Once it has done what it does at its start, as Kozyr compiles its pages."""
    for _ in range(60):
        if server.cpu_percent(interval=0.5) < 10:
            break
    return server.memory_info().rss


def measure(
    name: str, tables: int, think: float, warm_up: float, seconds: float, seated_too: Barrier | None = None
) -> dict[str, object]:
    with serving(name) as (port, server, database, metric):
        idle = idle_bytes(server)
        client = "kozyr" if name in TRICKS else name
        command = ["node", HERE / "load.mjs", client, str(port), str(tables), str(think * 1000)]
        with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as load:

            def sample() -> tuple[dict[str, float], float, float]:
                print(file=load.stdin, flush=True)
                played = json.loads(load.stdout.readline())
                return played, cpu_seconds(server), cpu_seconds(database) if database else 0

            load.stdout.readline()
            seated = server.memory_info().rss
            if seated_too:
                seated_too.wait(LONGEST_SECONDS)
            time.sleep(warm_up)
            _, server_before, database_before = sample()
            began, collected = time.monotonic(), metric(COLLECTING)
            time.sleep(seconds)
            played, server_after, database_after = sample()
            seconds, playing = time.monotonic() - began, server.memory_info().rss
            collecting = None if collected is None else metric(COLLECTING) - collected
    moves, database_cpu = played["moves"], database_after - database_before
    return {
        "server": f"kozyr without {name}" if name in TRICKS else name,
        "tables": tables,
        "think_s": think,
        "seconds": round(seconds),
        "moves_per_s": round(moves / seconds),
        "cpu_ms_per_move": round((server_after - server_before + database_cpu) * 1000 / moves, 3),
        "of_it_database": round(database_cpu * 1000 / moves, 3),
        "p50_ms": round(played["p50"], 1),
        "p99_ms": round(played["p99"], 1),
        "worst_ms": round(played["worst"]),
        "full_collections_ms": None if collecting is None else round(collecting * 1000),
        "idle_mb": round(idle / MB),
        "kb_per_table_seated": round((seated - idle) / 1024 / tables),
        "kb_per_table_playing": round((playing - idle) / 1024 / tables),
        "stalled_tables": played["stalled"],
    }


@click.group(commands=[endure])
def main() -> None:
    """Each measurement is printed as a line of JSON."""


@main.command()
@click.option("--server", "servers", type=click.Choice(SERVERS), multiple=True, default=SERVERS)
@click.option("--tables", "counts", type=click.IntRange(1, 4000), multiple=True, default=(50, 500))
@click.option("--think", type=click.FloatRange(0, 10), default=0, help="Mean seconds before each move.")
@click.option("--warm-up", type=click.FloatRange(0, 600), default=3)
@click.option("--seconds", type=click.FloatRange(1, LONGEST_SECONDS), default=8)
@click.option("--rounds", type=click.IntRange(1, 20), default=1, help="Times to take the servers in turn.")
def load(servers: tuple[str, ...], counts: tuple[int, ...], rounds: int, **timing: Any) -> None:
    """CPU, memory and delay with so many tables playing."""
    for tables in counts:
        for name in servers * rounds:
            click.echo(json.dumps(measure(name, tables, **timing)))


@main.command()
@click.argument("tricks", type=click.Choice(list(TRICKS)), nargs=-1, required=True)
@click.option("--tables", type=click.IntRange(1, 2000), default=400)
@click.option("--seconds", type=click.FloatRange(1, LONGEST_SECONDS), default=40)
@click.option("--think", type=click.FloatRange(0, 10), default=2, help="Mean seconds before each move.")
def without(tricks: tuple[str, ...], tables: int, seconds: float, think: float) -> None:
    """Kozyr beside itself with a trick taken out. All play at once, so that the machine's noise is shared."""
    names = "kozyr", *tricks
    timing = {"think": think, "warm_up": 20, "seconds": seconds, "seated_too": Barrier(len(names))}
    with ThreadPoolExecutor(len(names)) as threads:
        for result in threads.map(partial(measure, tables=tables, **timing), names):
            click.echo(json.dumps(result))


if __name__ == "__main__":
    main()
