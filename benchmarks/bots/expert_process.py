"""Answers for the expert of whichever copy of `app` is on the path, a line of JSON for a line.

It is run against old revisions too, so it uses only what they all have.
"""

import json
import sys
import time
from random import Random

from app.bots import budget, choose
from app.engine.shuffles import Seeded
from app.games import find_game


def main() -> None:
    budget.THINKING_SECONDS = float(sys.argv[1])
    for line in sys.stdin:
        asked = json.loads(line)
        if deal := asked["deal"]:
            game = find_game(deal["game"]).start(
                deal["players"], deal["options"], Seeded(deal["seed"]), dealer=deal["dealer"]
            )
            observer, seed, made = game.observer(), deal["seed"], 0
        for seat, move in asked["moves"]:
            game.apply(seat, move)
        # Both experts get the same luck at the same move, so that fewer deals are needed to tell them apart.
        made += len(asked["moves"])
        random = Random(f"{seed}:{made}")
        sight, started = observer.sight(asked["seat"]), time.process_time()
        move = choose(sight, "expert", random)
        print(json.dumps([move, time.process_time() - started]), flush=True)


if __name__ == "__main__":
    main()
