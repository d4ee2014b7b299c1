"""The pool, with real worker processes."""

import asyncio
import multiprocessing
import os
import signal
import subprocess
import sys
import time
from contextlib import closing
from random import Random

import pytest

from app import DATA
from app.bots import choose, pool
from app.bots.pool import JOBS_PER_WORKER, Pool
from app.engine.shuffles import Seeded
from app.games import find_game
from tests.bots.tables import sight


@pytest.fixture
def lead():
    game = find_game("deberts").start(2, {}, Seeded(1))
    return sight(game, game.turn)


@pytest.fixture
def bots(monkeypatch):
    monkeypatch.setattr(pool, "TIMEOUT_SECONDS", 60)  # a worker is slow to start on a busy machine
    with closing(Pool(1)) as bots:
        yield bots


def test_moves_beyond_what_the_workers_can_hold_are_made_at_once_by_the_normal_bot(bots, lead):
    async def rush():
        asked = [asyncio.create_task(bots.choose(lead, "expert")) for _ in range(JOBS_PER_WORKER + 3)]
        await asyncio.sleep(0)
        assert [task.done() for task in asked] == [False] * JOBS_PER_WORKER + [True] * 3
        return await asyncio.gather(*asked)

    moves = asyncio.run(rush())
    assert moves[JOBS_PER_WORKER:] == [choose(lead, "normal", Random())] * 3
    assert set(moves) <= set(lead.legal)
    assert bots.stand_ins == 3


def test_an_expert_that_is_too_slow_is_not_waited_for(bots, lead, monkeypatch):
    monkeypatch.setattr(pool, "TIMEOUT_SECONDS", 0)
    assert asyncio.run(bots.choose(lead, "expert")) == choose(lead, "normal", Random())
    assert bots.stand_ins == 1


def test_with_no_workers_the_normal_bot_moves(lead):
    assert asyncio.run(Pool(0).choose(lead, "expert")) == choose(lead, "normal", Random())


def test_a_worker_that_dies_costs_one_move_and_is_replaced(bots, lead):
    async def kill_and_go_on():
        others = set(multiprocessing.active_children())
        thinking = asyncio.create_task(bots.choose(lead, "expert"))
        await asyncio.sleep(0)
        [worker] = set(multiprocessing.active_children()) - others
        worker.kill()
        return await thinking, await bots.choose(lead, "expert")

    assert set(asyncio.run(kill_and_go_on())) <= set(lead.legal)
    assert bots.stand_ins == 1


def test_background_work_outlives_its_worker_and_does_not_hold_up_the_tables(bots, lead):
    async def work():
        first = await bots.in_background(os.getpid)
        piece = asyncio.create_task(bots.in_background(os.getpid))
        os.kill(first, signal.SIGKILL)
        assert await piece != first
        endless = asyncio.create_task(bots.in_background(time.sleep, 600))
        await bots.choose(lead, "expert")
        assert not endless.done()
        os.kill(piece.result(), signal.SIGKILL)

    asyncio.run(work())
    assert bots.stand_ins == 0


OWNER = """
import asyncio, os
from app.bots.pool import Pool

async def main():
    pool = Pool(1)
    print(await pool.in_background(os.getpid), flush=True)
    await asyncio.sleep(600)

asyncio.run(main())
"""


def test_workers_end_when_their_owner_is_killed():
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
    with subprocess.Popen([sys.executable, "-c", OWNER], cwd=DATA, **pipes) as owner:
        assert int(owner.stdout.readline()) != owner.pid
        owner.kill()
        # The worker has inherited the pipe, which comes to its end only when the worker does.
        assert owner.communicate(timeout=60)[0] == b""


def test_work_that_raises_stop_iteration_fails_and_does_not_hang(bots):
    with pytest.raises(RuntimeError, match="StopIteration"):
        asyncio.run(asyncio.wait_for(bots.in_background(next, iter(())), 30))


def test_in_a_crowd_a_board_games_bot_still_moves_and_its_expert_gives_way(bots):
    game = find_game("renju").start(2, {}, Seeded(1))
    [opening] = [each for each in (sight(game, 0), sight(game, 1)) if each.legal]

    async def rush():
        return await asyncio.gather(*(bots.choose(opening, "expert") for _ in range(JOBS_PER_WORKER + 3)))

    assert set(asyncio.run(rush())) <= set(opening.legal)
    assert bots.stand_ins == 3
