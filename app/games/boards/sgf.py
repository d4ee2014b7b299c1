"""SGF, which several games of stones share. Each gives a `Dialect`, and lists what `sgf_with` returns."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, ClassVar, Generic, TypeVar, cast

from app.engine import Msg, Refused
from app.engine.boards import BLACK, WHITE, BoardGame, Colour
from app.engine.json_types import Json
from app.engine.outcome import Reason
from app.engine.records.formats import FileFormat
from app.engine.records.record import Record, parse_record
from app.engine.records.referee import conclude, play_through
from app.engine.rulebook import Rulebook
from app.games.boards.setup import Setup
from app.games.boards.sgf_games import LONGEST_QUOTE, SavedGame, Turn, coordinates, first_value
from app.games.boards.sgf_results import Result, write_result
from app.games.boards.sgf_trees import Node, has_tree, main_lines, written

GameT = TypeVar("GameT", bound=BoardGame[Any])

DEALER = 1  # so that seat 0 is Black
DEFAULT_NUMBER = "1"  # of a file with no `GM`


class Transcript(Generic[GameT]):
    """A record in the making. Each move goes through the rules as it is written down."""

    def __init__(self, game: GameT, comments: Sequence[str]) -> None:
        self.game = game
        self._moves: list[tuple[int, str]] = []
        self._comments = {0: list(comments)}

    def make(self, colour: Colour, move: str) -> None:
        seat = self.game.seat_of(colour)
        self.game.apply(seat, move)
        self._moves.append((seat, move))

    def play(self, turn: Turn) -> None:
        if turn.colour != self.game.to_move and not self.game.over:
            raise turn.fault(Msg(f"sgf.out-of-turn.{self.game.to_move}"))
        try:
            self.make(turn.colour, f"place {turn.point}" if turn.point else "pass")
        except Refused as refused:
            raise turn.fault(refused.reason) from None
        self.comment(turn.comments)

    def comment(self, comments: Sequence[str]) -> None:
        self._comments.setdefault(len(self._moves), []).extend(comments)

    def record(self, saved: SavedGame) -> Json:
        names = [" ".join(saved.value(name).split()) for name in ("PB", "PW")]
        comments = {str(made): "\n".join(lines).strip() for made, lines in self._comments.items()}
        record = self.game.notation(dealer=DEALER, totals=None, moves=self._moves)
        record |= {"names": names, "comments": {made: text for made, text in comments.items() if text}}
        return record | (
            {"outcome": outcome} if saved.result and (outcome := self._outcome(saved.result)) else {}
        )

    def _outcome(self, result: Result) -> Json | None:
        """The file has the last word, but need not repeat what the rules have said."""
        game, reason = self.game, result.reason
        drawn = [] if reason == "abandoned" else list(game.seats)
        winners = [game.seat_of(result.winner)] if result.winner else drawn
        if game.over and game.winners == winners:
            return None
        if reason == "played" and not game.over:
            reason = "resigned" if result.winner else "agreed"
        return {"reason": reason, "winners": winners}


class Dialect(ABC, Generic[GameT]):
    """What one game adds to SGF."""

    number: ClassVar[str]  # its `GM`
    rulebook: ClassVar[Rulebook]
    sizes: ClassVar[Sequence[int]]
    usual_size: ClassVar[int]  # of a file with no `SZ`

    @abstractmethod
    def transcribe(self, saved: SavedGame) -> Transcript[GameT]:
        """Choose the options, and play the file's moves."""

    @abstractmethod
    def setup(self, game: GameT) -> Setup: ...

    @abstractmethod
    def particulars(self, game: GameT) -> Node:
        """Its own properties of the first node."""

    def remark(self, move: str) -> str | None:
        """What follows the player's name in a comment, for a move that SGF has no property for."""
        return None

    def margin(self, game: GameT) -> float | None:
        """By how much the winner won, if the game was counted."""
        return None

    def closing(self, game: GameT) -> Node:
        """Its own properties of the last node."""
        return {}

    def begin(self, saved: SavedGame, options: Mapping[str, object]) -> Transcript[GameT]:
        given = {"size": len(saved.geometry.rows), **options}
        record = Record(game=self.rulebook.id, players=2, dealer=DEALER, options=given)
        return Transcript(self._set_up(record), saved.comments)

    def read(self, nodes: Sequence[Node]) -> Json:
        size = first_value(nodes, "SZ") or str(self.usual_size)
        sides = {side.strip() for side in size.split(":")}
        if not (fitting := [each for each in self.sizes if sides == {str(each)}]):
            shown = "×".join((size[:LONGEST_QUOTE].split(":") * 2)[:2])
            raise Refused(Msg("sgf.size", size=shown, choices=[f"{each}×{each}" for each in self.sizes]))
        record = Record(game=self.rulebook.id, players=2, options={"size": fitting[0]})
        game = self._set_up(record)
        saved = SavedGame(nodes, game.geometry(game.options))
        return self.transcribe(saved).record(saved)

    def write(self, data: Json) -> bytes:
        record = parse_record(data)
        game, names = self._set_up(record), [*map(str, data.get("names") or ()), "", ""]
        root: dict[str, Sequence[str]] = {}
        nodes, number, to_move = [root], 0, game.to_move
        for (seat, typed), _ in zip(record.moves, play_through(game, record), strict=True):
            move = game.tidy_move(typed)
            if game.number > number:
                points = coordinates(game.geometry(game.options), move.split()[1:])
                nodes.append({to_move.upper(): points or [""]})
            if remark := self.remark(move):
                line = f"{names[seat] or f'Player {seat + 1}'} {remark}"
                nodes[-1]["C"] = ["\n".join([*nodes[-1].get("C", ()), line])]
            number, to_move = game.number, game.to_move
        conclude(game, record)
        root |= self._root(game, names, record.outcome.reason if record.outcome else "played")
        root["DT"] = [day] if (day := str(data.get("started_at") or "")[: len("YYYY-MM-DD")]) else []
        nodes[-1] |= self.closing(game)
        return written(nodes)

    def _root(self, game: GameT, names: Sequence[str], reason: Reason) -> Node:
        geometry, setup = game.geometry(game.options), self.setup(game)
        winner = game.colour_of(game.winners[0]) if len(game.winners) == 1 else None
        result = Result(winner, reason, self.margin(game) if reason == "played" else None)
        return {
            "FF": ["4"],
            "CA": ["UTF-8"],
            "GM": [self.number],
            "SZ": [str(len(geometry.rows))],
            "PB": [names[game.seat_of(BLACK)]],
            "PW": [names[game.seat_of(WHITE)]],
            "AB": coordinates(geometry, setup.black),
            "AW": coordinates(geometry, setup.white),
            "PL": [setup.to_move.upper()] if setup != Setup() else [],
            "RE": [write_result(result)] if game.over else [],
            **self.particulars(game),
        }

    def _set_up(self, record: Record) -> GameT:
        return cast(GameT, self.rulebook.set_up(record))


_DIALECTS: dict[str, Dialect[Any]] = {}  # by number


def sgf_with(dialect: Dialect[Any]) -> FileFormat:
    """The one format, which from now on knows this game too."""
    _DIALECTS[dialect.number] = dialect
    return SGF


def _read(data: bytes) -> Iterator[Json]:
    for nodes in main_lines(data):
        number = first_value(nodes, "GM") or DEFAULT_NUMBER
        if number not in _DIALECTS:
            raise Refused(Msg("sgf.other-game", name=number[:LONGEST_QUOTE]))
        dialect = _DIALECTS[number]
        try:
            yield dialect.read(nodes)
        except Refused as refused:
            refused.reason["game"] = dialect.rulebook.id  # the cause may be in that game's own words
            raise


def _write(record: Json) -> bytes:
    return next(each for each in _DIALECTS.values() if each.rulebook.id == record["game"]).write(record)


SGF = FileFormat("sgf", has_tree, _read, _write, media_type="application/x-go-sgf")
