"""For how long the largest requests, commands and jobs hold up another table. See docs/performance.md."""

import asyncio
import shutil
import tempfile
import traceback
from collections.abc import Iterator
from importlib import import_module
from itertools import chain
from pathlib import Path
from pkgutil import iter_modules
from types import ModuleType

import click

from app.store.database import Database
from app.store.migrate import migrate
from benchmarks.stalls import areas, coverage
from benchmarks.stalls.cases import Case, Site
from benchmarks.stalls.limits import MOST_MILLIS, SMALLER, grows_too_fast, is_over
from benchmarks.stalls.played import Played, played_in
from benchmarks.stalls.probe import Cost, Probe
from benchmarks.stalls.rows import Rows
from tests.support.processes import free_port
from tests.support.server import KOZYR, Server

AREAS = [module.name for module in iter_modules(areas.__path__)]
HEADINGS = (
    "slowest ping, ms | loop's CPU in one, ms | slowest change, ms | MB more | in a worker | CPU, ms"
    " | full collection, ms"
)


def measured(name: str, kept: Path, share: float) -> Iterator[tuple[Case, Cost]]:
    """Each area has a new server, and its own copy of the database."""
    area, folder = import_module(f"{areas.__name__}.{name}"), kept / str(share)
    played = played_in(folder, share)
    with tempfile.TemporaryDirectory() as scratch:
        url = f"sqlite:///{shutil.copy(folder / 'kozyr.db', scratch)}"
        asyncio.run(seed(area, url, played, share))
        settings = area.settings(Path(scratch)) if hasattr(area, "settings") else {}
        settings |= {"bot_workers": 1, "stall_seconds": MOST_MILLIS / 1000, "metrics_port": free_port()}
        server = Server(url, program=KOZYR, **settings)
        with server, Probe(server) as probe:
            site = Site(server, played, share)
            start = Case(f"{name}: starting", site.settle, is_whole=False)
            for case in chain([] if hasattr(area, "BEGINS_AT_ONCE") else [start], area.cases(site)):
                yield case, probe.cost_of(case.run)


async def seed(area: ModuleType, url: str, played: Played, share: float) -> None:
    await migrate(url)
    if hasattr(area, "seed"):
        database = Database(url)
        async with database.write() as connection:
            await area.seed(Rows(connection, played, share))
        await database.close()


def echo_row(name: str, cost: Cost) -> None:
    click.echo(f"| {name} | {' | '.join(f'{figure:.0f}' for figure in cost)} |")


def growth_faults(large: list[tuple[Case, Cost]], small: Iterator[tuple[Case, Cost]]) -> list[str]:
    return [
        f"Grows too fast: {case.name}, from {less.cpu:.0f} to {cost.cpu:.0f} ms"
        for (case, cost), (_, less) in zip(large, small, strict=True)
        if case.is_whole and grows_too_fast(less, cost)
    ]


@click.command(help=__doc__)
@click.argument("only", nargs=-1, type=click.Choice(AREAS))
@click.option("--share", default=1.0, help="Of the largest sizes, for a quick run.")
@click.option("--growth", is_flag=True, help="Run again at a quarter of the sizes, and compare the CPU.")
@click.option("--keep", type=click.Path(path_type=Path), help="A folder that keeps the matches for reruns.")
@click.option("--busy", is_flag=True, help="Judge by the loop's CPU, since other work delays the pings.")
def main(only: tuple[str, ...], share: float, growth: bool, keep: Path | None, busy: bool) -> None:
    found: dict[str, list[tuple[Case, Cost]]] = {}
    faults: list[str] = []
    click.echo(f"| case | {HEADINGS} |")
    with tempfile.TemporaryDirectory() as scratch:
        kept = keep or Path(scratch)
        for name in only or AREAS:
            try:
                for case, cost in measured(name, kept, share):
                    echo_row(case.name, cost)
                    found.setdefault(name, []).append((case, cost))
                if growth:
                    faults += growth_faults(found[name], measured(name, kept, share / SMALLER))
            except Exception:  # the other areas can still be measured
                traceback.print_exc()
                faults.append(f"Broke off: {name}")
    click.echo(f"\n| the highest of each area | {HEADINGS} |")
    for name, rows in found.items():
        echo_row(f"{name}: {len(rows)} cases", Cost(*map(max, zip(*(cost for _, cost in rows), strict=True))))
    everything = [row for rows in found.values() for row in rows]
    faults += [f"Over a limit: {case.name}" for case, cost in everything if is_over(cost, busy=busy)]
    if not only:
        faults += coverage.faults_in(name for case, _ in everything for name in case.covers)
    raise SystemExit("\n".join(faults) or None)


if __name__ == "__main__":
    main()
