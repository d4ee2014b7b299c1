"""For how long the largest requests, commands and jobs hold up another table. See docs/performance.md."""

import asyncio
import shutil
import tempfile
from collections.abc import Iterator
from importlib import import_module
from pathlib import Path
from pkgutil import iter_modules
from types import ModuleType

import click

from app.store.database import Database
from app.store.migrate import migrate
from benchmarks.stalls import areas
from benchmarks.stalls.cases import Case, Site
from benchmarks.stalls.coverage import forgotten
from benchmarks.stalls.played import Played, played_in
from benchmarks.stalls.probe import Cost, Probe
from benchmarks.stalls.rows import Rows
from tests.support.server import KOZYR, Server

AREAS = [module.name for module in iter_modules(areas.__path__)]
MOST_MILLIS = 50
MOST_MEGABYTES = 100
HEADINGS = "slowest ping, ms", "loop's CPU in one, ms", "slowest change, ms", "MB more", "CPU, ms"


def measured(area: ModuleType, kept: Path, played: Played, share: float) -> Iterator[tuple[Case, Cost]]:
    """Each area has a new server, and its own copy of the database."""
    with tempfile.TemporaryDirectory() as scratch:
        url = f"sqlite:///{shutil.copy(kept / 'kozyr.db', scratch)}"
        asyncio.run(seed(area, url, played, share))
        settings = area.settings(Path(scratch)) if hasattr(area, "settings") else {}
        server = Server(url, program=KOZYR, bot_workers=1, stall_seconds=MOST_MILLIS / 1000, **settings)
        with server, Probe(server) as probe:
            for case in area.cases(Site(server, played, share)):
                yield case, probe.cost_of(case.run)


async def seed(area: ModuleType, url: str, played: Played, share: float) -> None:
    await migrate(url)
    if hasattr(area, "seed"):
        database = Database(url)
        async with database.write() as connection:
            await area.seed(Rows(connection, played, share))
        await database.close()


def is_over(cost: Cost, *, busy: bool) -> bool:
    return (cost.loop if busy else cost.ping) > MOST_MILLIS or cost.megabytes > MOST_MEGABYTES


def echo_row(name: str, cost: Cost) -> None:
    click.echo(f"| {name} | {' | '.join(f'{figure:.0f}' for figure in cost)} |")


@click.command(help=__doc__)
@click.argument("only", nargs=-1, type=click.Choice(AREAS))
@click.option("--share", default=1.0, help="Of the largest sizes, to see how a cost grows.")
@click.option("--keep", type=click.Path(path_type=Path), help="A folder that keeps the matches for reruns.")
@click.option("--busy", is_flag=True, help="Judge by the loop's CPU, since other work delays the pings.")
def main(only: tuple[str, ...], share: float, keep: Path | None, busy: bool) -> None:
    found: dict[str, list[tuple[Case, Cost]]] = {}
    with tempfile.TemporaryDirectory() as scratch:
        kept = keep or Path(scratch)
        played = played_in(kept, share)
        click.echo(f"| case | {' | '.join(HEADINGS)} |")
        for name in only or AREAS:
            for case, cost in measured(import_module(f"{areas.__name__}.{name}"), kept, played, share):
                echo_row(case.name, cost)
                found.setdefault(name, []).append((case, cost))
    click.echo(f"\n| the highest of each area | {' | '.join(HEADINGS)} |")
    for name, rows in found.items():
        echo_row(f"{name}: {len(rows)} cases", Cost(*map(max, zip(*(cost for _, cost in rows), strict=True))))
    everything = [row for rows in found.values() for row in rows]
    faults = [f"Over a limit: {case.name}" for case, cost in everything if is_over(cost, busy=busy)]
    if not only:
        faults += [f"Not measured: {route}" for route in forgotten(case.route for case, _ in everything)]
    raise SystemExit("\n".join(faults) or None)


if __name__ == "__main__":
    main()
