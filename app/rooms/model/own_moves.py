"""What a slow match remembers of the moves that each person made themselves."""

REMEMBERED = 12


class OwnMoves:
    def __init__(self) -> None:
        self.seen: dict[int, int] = {}  # by seat, how many moves the match had after its last one
        self.pauses: dict[int, list[float]] = {}  # by seat, the seconds taken over its latest real choices

    def note(self, seat: int, moves: int, pause: float | None) -> None:
        self.seen[seat] = moves
        if pause is not None:
            self.pauses[seat] = [*self.pauses.get(seat, ()), pause][-REMEMBERED:]

    def take_back(self, keep: int) -> None:
        self.seen = {seat: min(moves, keep) for seat, moves in self.seen.items()}
