"""Go's part of SGF: komi, handicaps, stops in play, and the count."""

import re
from collections.abc import Sequence
from itertools import groupby, takewhile

from app.engine import Msg, Refused
from app.engine.boards import BLACK, WHITE, Colour
from app.engine.rulebook import Rulebook
from app.games.boards.go.counting import count
from app.games.boards.go.fates import final_fates
from app.games.boards.go.grid import Points, handicap_points
from app.games.boards.go.options import MOST_KOMI, GoOptions
from app.games.boards.go.rules import COLOURS, Go
from app.games.boards.setup import Setup, write_setup
from app.games.boards.sgf import Dialect, Transcript
from app.games.boards.sgf_games import LONGEST_QUOTE, SavedGame, Turn, coordinates
from app.games.boards.sgf_results import Result
from app.games.boards.sgf_trees import Node

MOST_FIXED_STONES = 9
SPARSEST_ENDING = 0.2  # the share of points with a stone, below which dead ones are not guessed at

_AREA_RULES = re.compile(r"chin|\bcn\b|\baga\b|\bnz\b|zealand|\bgoe\b|\bing\b|tromp|area|中国|中國")
_CAPTURE_RULES = re.compile(r"capture|atari")
_NUMBER = re.compile(r"[-+]?(?:\d{1,4}(?:\.\d+)?|\.\d+)(?!\d)")


class GoDialect(Dialect[Go]):
    number = "1"
    rulebook = Rulebook(rules=Go, options=GoOptions)
    sizes = (9, 13, 19)
    usual_size = 19

    def transcribe(self, saved: SavedGame) -> Transcript[Go]:
        setup, handicap, turns = _opening(saved)
        transcript = self.begin(saved, _options(saved, setup, handicap))
        for stone in saved.turns[: len(saved.turns) - len(turns)]:
            transcript.comment(stone.comments)
        is_counted = saved.result is not None and _is_counted(saved, saved.result)
        # After a second `resume` nothing can be marked, and two passes would end an unfinished game.
        _play(transcript, turns, resumes=COLOURS if is_counted and not _is_marked(saved) else COLOURS[:1])
        if saved.result and is_counted and transcript.game.options.goal == "territory":
            _count(transcript, saved, saved.result)
        return transcript

    def setup(self, game: Go) -> Setup:
        return game.options.setup()

    def particulars(self, game: Go) -> Node:
        options = game.options
        handicap = [str(options.handicap)] if options.handicap else []
        if options.goal == "capture":
            return {"RU": ["Capture Go"], "HA": handicap}
        # With its fraction, a huge komi is not taken for hundredths.
        return {"RU": [options.counting.title()], "HA": handicap, "KM": [f"{options.komi:.1f}"]}

    def remark(self, move: str) -> str | None:
        return "asks to play on" if move == "resume" else None

    def margin(self, game: Go) -> float | None:
        result = game.count()
        is_upheld = game.is_counted and result.winner and game.winners == [game.seat_of(result.winner)]
        return abs(result.lead(BLACK)) if is_upheld else None

    def closing(self, game: Go) -> Node:
        """`DD` dims the dead stones, since one that lies in nobody's territory would not show otherwise."""
        if not game.is_counted:
            return {}
        grid, territory = game.board.grid, game.count().territory
        marks = {"TB": territory[BLACK], "TW": territory[WHITE], "DD": game.dead}
        return {name: coordinates(grid.geometry, grid.names(points)) for name, points in marks.items()}


def _opening(saved: SavedGame) -> tuple[Setup, int, Sequence[Turn]]:
    """The first position, how many of its stones are a handicap, and the moves that follow it."""
    setup, turns, size = saved.setup(), saved.turns, len(saved.geometry.rows)
    stated = int(found[0]) if (found := re.match(r"\d{1,3}", saved.value("HA"))) else 0
    if setup.black or setup.white:
        if stated < 2 or stated != len(setup.black) or setup.white:
            return setup, 0, turns
        return setup if turns or saved.value("PL") else setup._replace(to_move=WHITE), stated, turns
    run = [turn.point for turn in takewhile(lambda turn: turn.colour == BLACK, turns)]
    stones = tuple(dict.fromkeys(filter(None, run)))
    is_on_stars = set(stones) <= set(handicap_points(size, MOST_FIXED_STONES))
    if 2 <= len(stones) == len(run) and (len(stones) == stated or (stated < 2 and is_on_stars)):
        return Setup(stones, to_move=WHITE), len(stones), turns[len(stones) :]
    if 2 <= stated <= MOST_FIXED_STONES and not run:
        return Setup(tuple(handicap_points(size, stated)), to_move=WHITE), stated, turns
    return setup, 0, turns


def _options(saved: SavedGame, setup: Setup, handicap: int) -> dict[str, object]:
    rules, komi = saved.value("RU").lower(), _komi(saved)
    counting = "chinese" if _AREA_RULES.search(rules) else "japanese"
    options = {"counting": counting, "goal": "capture" if _CAPTURE_RULES.search(rules) else "territory"}
    fixed = handicap_points(len(saved.geometry.rows), min(handicap, MOST_FIXED_STONES))
    if handicap and setup.to_move == WHITE and set(setup.black) == set(fixed):
        return {**options, "komi": komi, "handicap": handicap}
    # Stones placed freely are a `position`, so White's points for them go into komi.
    return {**options, "komi": komi + handicap * (counting == "chinese"), "position": write_setup(setup)}


def _komi(saved: SavedGame) -> float:
    """Chinese servers write hundredths, of points (750) or of stones (375); a stone is worth two points."""
    text = saved.value("KM").replace(",", ".").replace("−", "-") or "0"
    if found := _NUMBER.match(text):
        komi = float(found[0])
        is_huge = abs(komi) > MOST_KOMI or (abs(komi) > MOST_KOMI / 2 and komi % 100)
        is_fox = any("foxwq" in node.get("AP", ()) for node in saved.nodes[:1])
        if "." not in found[0] and komi % 25 == 0 and (is_huge or is_fox):
            komi /= 100
        komi *= 2 if komi % 0.5 else 1
        if komi % 0.5 == 0 and abs(komi) <= MOST_KOMI:
            return komi
    raise Refused(Msg("sgf.komi", name=saved.value("KM")[:LONGEST_QUOTE]))


def _play(transcript: Transcript[Go], turns: Sequence[Turn], resumes: Sequence[Colour]) -> None:
    """A file may pass any number of times. Passes that our rules have no room for are left out in pairs."""
    game, spare = transcript.game, list(resumes)
    for is_pass, group in groupby(turns, lambda turn: turn.point is None):
        run = list(group)
        if is_pass and run[-1] is turns[-1]:
            kept = 2
        elif is_pass:
            kept = len(run) % 2 + (2 if spare else 0)
        else:
            kept = len(run)
        for turn in run[:kept]:
            if game.is_marking:
                transcript.make(spare.pop(0), "resume")
            transcript.play(turn)
        if game.is_marking and run[-1] is not turns[-1]:
            transcript.make(spare.pop(0), "resume")
        for turn in run[kept:]:
            transcript.comment(turn.comments)


def _is_counted(saved: SavedGame, result: Result) -> bool:
    """A draw, or a win with no margin, was counted only if the game had come to a stop."""
    has_stopped = [turn.point for turn in saved.turns[-2:]] == [None, None] or _is_marked(saved)
    return result.reason == "played" and (bool(result.margin) or has_stopped)


def _is_marked(saved: SavedGame) -> bool:
    return any(name in saved.nodes[-1] for name in ("TB", "TW", "DD"))


def _count(transcript: Transcript[Go], saved: SavedGame, result: Result) -> None:
    game = transcript.game
    while not game.over and not game.is_marking:
        transcript.make(game.to_move, "pass")
    if game.is_marking:
        dead = _dead_stones(game, saved, result)
        for chain in game.board.chains():
            if chain & dead:
                transcript.make(BLACK, f"mark {game.board.grid.name(chain)}")
        for colour in COLOURS:
            transcript.make(colour, "agree")
    if game.is_counted and not _agrees(game, game.dead, result):
        transcript.comment([f"RE[{saved.value('RE')}]"])  # so that the file's own figure is not lost


def _dead_stones(game: Go, saved: SavedGame, result: Result) -> Points:
    """As the file marks them. Most files do not, and then they are guessed."""
    board = game.board
    if _is_marked(saved):
        black, white, dimmed = (
            board.grid.points(saved.points(saved.nodes[-1], name)) for name in ("TB", "TW", "DD")
        )
        return black & board.white | white & board.black | dimmed
    if _agrees(game, 0, result) or board.occupied.bit_count() < SPARSEST_ENDING * board.size**2:
        return 0
    return final_fates(board).dead


def _agrees(game: Go, dead: Points, result: Result) -> bool:
    return count(game.options, game.board, dead, game.prisoners).lead(result.winner or BLACK) == result.margin
