"""Asking a GTP engine, such as GNU Go or KataGo, for a move."""

import json
from collections.abc import Iterator

from app.engine import Sight
from app.engine.boards import BLACK, WHITE, MovesMade
from app.engine.outside import Gtp, OutsideEngine
from app.games.boards.go.options import GoOptions
from app.games.boards.go.rules import Marking, Position

GNU_GO_LEVEL = 2  # of 10. It keeps no clock, and at high levels takes seconds over a fight on any board
CLEAN_UP = "kgs-genmove_cleanup"  # as `genmove`, but it captures the dead before it passes


def engine_move(sight: Sight[GoOptions], gtp: Gtp) -> str | None:
    is_played_out = not sight.require(Position).will_mark
    if sight.fact(Marking) or (is_played_out and not gtp.knows(CLEAN_UP)):
        return None
    made = sight.require(MovesMade)
    gtp.tell(*_rules(sight.options, gtp), *_stones(sight.options, made), *_pace(gtp, made))
    answer = gtp.ask(f"{CLEAN_UP if is_played_out else 'genmove'} {made.colour}").lower()
    return answer if answer in ("pass", "resign") else f"place {answer}"


def _rules(options: GoOptions, gtp: Gtp) -> Iterator[str]:
    """GTP itself has no words for ko or counting. White's points for a handicap go into the komi."""
    is_chinese = options.counting == "chinese"
    yield from (f"boardsize {options.size}", "clear_board")
    if gtp.knows("kata-set-rules"):
        ko, scoring = ("POSITIONAL", "AREA") if is_chinese else ("SIMPLE", "TERRITORY")
        rules = {"ko": ko, "scoring": scoring, "tax": "NONE", "suicide": False, "whiteHandicapBonus": "0"}
        yield f"kata-set-rules {json.dumps(rules, separators=(',', ':'))}"
    yield f"komi {options.komi + options.handicap * is_chinese:.1f}"


def _stones(options: GoOptions, made: MovesMade) -> Iterator[str]:
    """The whole game, from which the engine knows the ko and the prisoners. Marking changes neither."""
    setup = options.setup()
    for colour, points in ((BLACK, setup.black), (WHITE, setup.white)):
        yield from (f"play {colour} {point}" for point in points)
    for mover, move in made.moves:
        if move == "pass" or move.startswith("place "):
            yield f"play {mover} {move.removeprefix('place ')}"


def _pace(gtp: Gtp, made: MovesMade) -> Iterator[str]:
    if gtp.name == "GNU Go":
        yield f"level {round(GNU_GO_LEVEL * min(gtp.effort, 1))}"
        yield f"set_random_seed {gtp.seed}"
    elif gtp.knows("time_settings") and gtp.knows("time_left"):
        yield from ("time_settings 0 1 1", f"time_left {made.colour} 1 1")  # GTP counts whole seconds


def _plays(options: GoOptions) -> bool:
    return options.goal == "territory"


ENGINE = OutsideEngine("gtp", ("gnugo", "--mode", "gtp", "--never-resign"), engine_move, _plays)
