"""What the readers share: a game that is played as it is read, and becomes a record."""

from collections import Counter, defaultdict
from typing import Any, NamedTuple

from app.engine import Msg, Refused
from app.engine.boards import BLACK, WHITE, Colour, Point, other
from app.engine.json_types import Json
from app.engine.outcome import Reason
from app.engine.records.record import FORMAT
from app.games.boards.shogi.options import STARTS, ShogiOptions
from app.games.boards.shogi.pieces import FULL_SET, Kind, name_of, owner
from app.games.boards.shogi.position import Position, check_playable
from app.games.boards.shogi.rules import Shogi

DEALER = 1  # so that seat 0 is Black
_LONGEST_QUOTE = 40


class Ending(NamedTuple):
    """What a word that ends a game means."""

    reason: Reason
    mover_wins: bool | None = None  # the side that is to move; none in a draw


RESIGNS = Ending("resigned", mover_wins=False)
OUT_OF_TIME = Ending("time", mover_wins=False)
FORFEITS = Ending("forfeit", mover_wins=False)
WINS_BY_FORFEIT = Ending("forfeit", mover_wins=True)
DRAWN = Ending("agreed")


def fault(id: str, text: str = "", **values: object) -> Refused:
    quote = "".join(filter(str.isprintable, " ".join(text.split())[:_LONGEST_QUOTE]))
    return Refused(Msg(id, game=Shogi.id, text=quote, **values))


def bad_line(number: int, text: str) -> Refused:
    return fault("file.bad-line", text, line=number)


def with_the_rest(position: Position, taker: Colour | None) -> Position:
    """Put all of a set that the position does not use into one side's hand."""
    if not taker:
        return position
    hand = Counter(position.hands[taker]) + (Counter(FULL_SET) - position.census())
    return position._replace(hands={**position.hands, taker: hand})


class Transcript:
    """Each move comes with its number and its text as the file has them, for a refusal to quote."""

    def __init__(self, start: Position) -> None:
        self._options = _options_for(start)
        self.game = Shogi(ShogiOptions.resolve(self._options), DEALER, [0, 0])
        self.moves: list[tuple[int, str]] = []
        self.has_ended = False  # by the file's word
        self._outcome: Json | None = None
        self._comments = defaultdict[int, list[str]](list)
        self._foul: Refused | None = None  # it is forgiven if the file goes on to call it one

    def comment(self, text: str) -> None:
        self._comments[len(self.moves)].append(text)

    def play(self, number: int, text: str, move: str, named: Kind | None = None) -> None:
        """`named` is the piece that the file says is moved."""
        if self._foul:
            raise self._foul
        if self.has_ended or self.game.over:
            why = self.game.verdict["why"] if self.game.verdict else Msg("file.ended")
            raise self.refusal(number, text, Msg("file.after-the-end", why=why))
        seat = self.game.seat_of(self.game.to_move)
        if named and (found := self.own_piece(origin := move.split(" ")[1])) and found != named:
            cause = Msg("file.other-piece", square=origin, found=name_of(found), piece=name_of(named))
            raise self.refusal(number, text, cause)
        try:
            self.game.apply(seat, move)
        except Refused as refused:
            self._foul = self.refusal(number, text, refused.reason)
        else:
            self.moves.append((seat, move))

    def own_piece(self, square: Point) -> Kind | None:
        piece = self.game.position.pieces.get(square)
        return piece[1:] if piece and owner(piece) == self.game.to_move else None

    def end(self, ending: Ending | None) -> None:
        """With no `ending` the game is adjourned. Where the rules have ended it, their result stands."""
        if self._foul and ending and ending.reason == "forfeit":
            self.comment(self._foul.reason["text"])
            self._foul, ending = None, FORFEITS
        if ending and not self.has_ended and not self.game.over:
            mover = self.game.to_move
            winner = mover if ending.mover_wins else other(mover)
            self._settle(ending.reason, [BLACK, WHITE] if ending.mover_wins is None else [winner])
        self.has_ended = True

    def award(self, winner: Colour, reason: Reason) -> None:
        """The file names its winner outright."""
        self.end(Ending(reason, mover_wins=winner == self.game.to_move))
        winners = self._outcome["winners"] if self._outcome else self.game.winners
        if winners != [self.game.seat_of(winner)]:
            self._settle(reason, [winner])

    def abandon(self) -> None:
        self._settle("abandoned", [])

    def refusal(self, number: int, text: str, cause: Msg) -> Refused:
        """An earlier illegal move comes first."""
        return self._foul or fault("file.at-move", text, number=number, cause=cause)

    def record(self, names: dict[Colour, str], preface: list[str]) -> Json:
        if self._foul:
            raise self._foul
        remarks = self._comments | {0: preface + self._comments[0]}
        comments = {str(made): "\n".join(lines).strip() for made, lines in sorted(remarks.items())}
        return {
            "format": FORMAT,
            "game": Shogi.id,
            "players": 2,
            "options": self._options,
            "dealer": DEALER,
            "moves": [list(move) for move in self.moves],
            "names": [names.get(BLACK, ""), names.get(WHITE, "")],
            "comments": {made: text for made, text in comments.items() if text},
            **({"outcome": self._outcome} if self._outcome else {}),
        }

    def _settle(self, reason: Reason, winners: list[Colour]) -> None:
        self._outcome = {"reason": reason, "winners": [self.game.seat_of(colour) for colour in winners]}


def _options_for(start: Position) -> dict[str, Any]:
    sfen = start.sfen()
    for handicap, known in STARTS.items():
        if sfen == known:
            return {} if handicap == "none" else {"preset": handicap}
    try:
        check_playable(start)
    except Refused as refused:
        raise fault("file.bad-start", cause=refused.reason) from None
    return {"position": sfen}
