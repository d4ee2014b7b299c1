"""How often the guess at the dead stones is GNU Go's, on games that GNU Go has finished.

python -m tests.games.boards.go_dead_stones SIZE GAMES
"""

import sys
from itertools import cycle
from random import Random

from app.games.boards.go.board import Board
from app.games.boards.go.fates import final_fates
from app.games.boards.go.grid import grid_of
from tests.games.boards.go_tables import gnu_go

FIRST_SEED = 2000  # lower ones were looked at while the guess was written


def finished_game(size, seed):
    """The board, and GNU Go's dead stones. Random stones at the start leave more of those."""
    random, grid, colours, passes = Random(seed), grid_of(size), cycle("bw"), 0
    with gnu_go("--level", "0", "--seed", str(seed), "--never-resign") as ask:
        ask(f"boardsize {size}")
        for _ in range(random.choice([4, 8, 12]) * size // 9):
            colour = next(colours)
            ask(f"play {colour} {random.choice(ask(f'all_legal {colour}'))}")
        while passes < 2:
            passes = passes + 1 if ask(f"genmove {next(colours)}") == ["pass"] else 0
        ask("level 10")
        board = Board(size, grid.points(ask("list_stones b")), grid.points(ask("list_stones w")))
        return board, grid.points(ask("final_status_list dead"))


def main(size, games):
    same = dead_chains = 0
    for seed in range(FIRST_SEED, FIRST_SEED + games):
        board, dead = finished_game(size, seed)
        dead_chains += sum(bool(chain & dead) for chain in board.chains())
        if differing := final_fates(board).dead ^ dead:
            print(f"seed {seed} differs on", *board.grid.names(differing))
        same += not differing
    print(f"{same} of {games} boards alike in every stone; GNU Go found {dead_chains} dead chains")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
