"""The history, profile and leaderboard pages of a small site and a large one. See docs/standings.md."""

import asyncio
import json
import statistics
import tempfile
import time
from contextlib import ExitStack
from pathlib import Path

import click
import psycopg
from sqlalchemy import Connection, inspect, text

from app.accounts.people import token_hash
from app.engine.shuffles import Fair
from app.games import find_game
from app.store.migrate import migrate
from app.store.tables import FOREVER, metadata
from tests.support.server import KOZYR, Server, connection_to
from tests.support.services import new_database

MOST_RATIO = 2
WARM_UP = 10
TOKEN = "benchmark"
YEAR = 1_735_689_600, 365 * 24 * 3600  # 2025: its start and its length
# Each game as many times as it is played in twenty matches.
GAMES = ["deberts"] * 8 + ["durak"] * 5 + ["black-donka"] * 3 + ["goat", "kings", "mau-mau", "casino"]

# A path, and what must be on the page for it to count.
PAGES = {
    "history": ("/history", "/matches/"),
    "history of one game": ("/history?game=durak", "/matches/"),
    "history with a friend": ("/history?person=friend", "/matches/"),
    "history with a stranger met once": ("/history?person=stranger", "/matches/"),
    "history with the busiest player, seldom met": ("/history?person=u1", "/matches/"),
    "history between dates": ("/history?from=2025-02-01&to=2025-07-31", "/matches/"),
    "a room's history": ("/r/2222222222/history", "/matches/"),
    "profile": ("/people/me", "<polyline"),
    "leaderboard": ("/leaderboard", "/people/"),
}


def statements(matches: int, *, is_sqlite: bool) -> list[str]:
    """A site with a user for every 10 matches and a room for every 20. "me" plays one match in 100."""
    users, rooms = matches // 10, matches // 20

    def at(seconds: object) -> str:
        return f"datetime({seconds}, 'unixepoch') || '.000000'" if is_sqlite else f"to_timestamp({seconds})"

    def scattered(below: int, salt: object) -> str:
        """Looks random, and is the same in both databases."""
        return (
            f"((i * i % 1000003 * 7919 + i * 104729 + {salt} * 15485863 * (i % 97 + 1)) % 999983 % {below})"
        )

    def skewed(below: int, salt: object) -> str:
        """A square: the busiest tenth has about a third of everything."""
        return f"({scattered(999983, salt)} * {scattered(999983, salt)} / 999983 * {below} / 999983)"

    game = " ".join(f"WHEN {number} THEN '{id}'" for number, id in enumerate(GAMES))
    long_ago, match_id = at(YEAR[0]), "CAST(1000000000 + i * 2654435761 % 4294967311 AS TEXT)"
    return [
        f"""CREATE TEMPORARY TABLE numbers AS WITH RECURSIVE counted(i) AS
            (SELECT CAST(0 AS BIGINT) UNION ALL SELECT i + 1 FROM counted WHERE i + 1 < {matches})
            SELECT i FROM counted""",
        f"""INSERT INTO users (id, name, created_at)
            SELECT 'u' || i, 'Player ' || i, {long_ago} FROM numbers WHERE i < {users}""",
        *(
            f"INSERT INTO users (id, name, created_at) VALUES ('{id}', '{id}', {long_ago})"
            for id in ("me", "friend", "stranger")
        ),
        f"INSERT INTO tokens VALUES ('{token_hash(TOKEN)}', 'me', {long_ago})",
        f"""INSERT INTO rooms (id, code, checkpoint, host_id, game, players, free_seats, status, public,
                quick, created_at, active_at)
            SELECT i + 1, CAST(2222222222 + i AS TEXT), 0, 'u' || i, 'deberts', 4, 0, 'over', false, false,
                {long_ago}, {at(int(time.time()))} FROM numbers WHERE i < {rooms}""",
        f"""INSERT INTO members (room_id, user_id, seat, removed, arrival, private_until)
            VALUES (1, 'me', 0, false, 1, {at(int(FOREVER.timestamp()))})""",
        f"""CREATE TEMPORARY TABLE played AS SELECT i, {match_id} AS id,
                CASE {scattered(len(GAMES), 5)} {game} END AS game, {scattered(10, 6)} < 3 AS public,
                {at(f"{YEAR[0]} + i * {YEAR[1]} / {matches}")} AS started_at FROM numbers""",
        f"""INSERT INTO matches (id, room_id, game, players, options, public, status, started_at, ended_at,
                commitment, opening, totals, winners, reason)
            SELECT id, 1 + CASE WHEN i % 200 = 0 THEN 0 ELSE {skewed(rooms, 7)} END, game, 4, '{{}}', public,
                'over', started_at, started_at, '', :opening, '[12, 101, 64, 31]', '[0]', 'played'
            FROM played""",
        f"""INSERT INTO match_seats (match_id, seat, turn, user_id, game, started_at, side, won)
            SELECT id, seat, 0,
                CASE WHEN seat = 0 AND i % 100 = 0 THEN 'me'
                     WHEN seat = 1 AND i % 400 = 0 THEN 'friend'
                     WHEN seat = 1 AND i = 100 THEN 'stranger'
                     ELSE 'u' || (4 * {skewed(users // 4, "seat")} + seat) END,
                game, started_at, seat, seat = 0
            FROM played CROSS JOIN (SELECT i AS seat FROM numbers WHERE i < 4 LIMIT 4) AS seats""",
        """CREATE TEMPORARY TABLE sums AS
            SELECT user_id, played.game, public, count(*) AS matches, count(CASE WHEN won THEN 1 END) AS wins
            FROM match_seats JOIN played ON played.id = match_id GROUP BY user_id, played.game, public""",
        *(
            f"INSERT INTO tallies SELECT user_id, game, public, '{sum}', {sum} FROM sums WHERE {sum} > 0"
            for sum in ("matches", "wins")
        ),
        """INSERT INTO ratings SELECT user_id, game, 25, 3, 1000 + (matches * 37 + wins * 101) % 900, matches
            FROM sums WHERE public""",
        """INSERT INTO rating_steps SELECT user_id, played.game,
                row_number() OVER (PARTITION BY user_id, played.game ORDER BY i), match_id, 1000 + i % 900
            FROM match_seats JOIN played ON played.id = match_id WHERE public""",
    ]


def fill(url: str, matches: int) -> None:
    asyncio.run(migrate(url))
    game = find_game("black-donka").start(4, {}, Fair(bytes(32), ()))
    opening = json.dumps(game.empty_view(None))
    indexes = [index for table in metadata.sorted_tables for index in table.indexes]
    with connection_to(url) as connection:
        is_sqlite = connection.dialect.name == "sqlite"
        connection.execute(text("PRAGMA cache_size = -1000000" if is_sqlite else "SET work_mem = '256MB'"))
        if not is_sqlite:
            drop_foreign_keys(connection)
        for index in indexes:
            index.drop(connection)
        for statement in statements(matches, is_sqlite=is_sqlite):
            connection.execute(text(statement), {"opening": opening})
        for index in indexes:
            index.create(connection)
    if not is_sqlite:  # as autovacuum would have by now; nothing analyses a SQLite file
        with psycopg.connect(url, autocommit=True) as connection:
            connection.execute("VACUUM ANALYZE")


def drop_foreign_keys(connection: Connection) -> None:
    """Checking them row by row would take most of the filling, and no read uses them."""
    for (_, table), keys in inspect(connection).get_multi_foreign_keys().items():
        for key in keys:
            connection.execute(text(f"ALTER TABLE {table} DROP CONSTRAINT {key['name']}"))


def median_millis(servers: list[Server], path: str, proof: str, requests: int) -> list[float]:
    """The servers are asked in turn, so that whatever else the machine is doing slows both alike."""
    taken: list[list[float]] = [[] for _ in servers]
    for _ in range(WARM_UP + requests):
        for server, times in zip(servers, taken, strict=True):
            began = time.perf_counter()
            page = server.http.get(path, headers={"Cookie": f"kozyr={TOKEN}"})
            times.append(time.perf_counter() - began)
            if page.status_code != 200 or proof not in page.text:
                raise click.ClickException(f"{path} answered {page.status_code} without {proof}.")
    return [1000 * statistics.median(times[WARM_UP:]) for times in taken]


@click.command()
@click.argument("kind", type=click.Choice(["sqlite", "postgres"]))
@click.option("--sizes", type=(int, int), default=(10_000, 1_000_000), show_default=True)
@click.option("--requests", default=200, show_default=True, help="For each page and size.")
def main(kind: str, sizes: tuple[int, int], requests: int) -> None:
    """Fills two scratch databases of a KIND, and exits 1 if a page takes over twice as long in the larger."""
    with ExitStack() as stack:
        servers = []
        for size in sizes:
            url = stack.enter_context(
                new_database(kind, Path(stack.enter_context(tempfile.TemporaryDirectory())))
            )
            fill(url, size)
            servers.append(stack.enter_context(Server(url, program=KOZYR)))
        click.echo(f"| {kind}, ms | {sizes[0]:,} | {sizes[1]:,} | ratio |\n| --- | --: | --: | --: |")
        ratios = []
        for name, (path, proof) in PAGES.items():
            small, large = median_millis(servers, path, proof, requests)
            ratios.append(large / small)
            click.echo(f"| {name} | {small:.1f} | {large:.1f} | {ratios[-1]:.2f} |")
    raise SystemExit(max(ratios) > MOST_RATIO)


if __name__ == "__main__":
    main()
