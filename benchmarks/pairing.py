"""The seconds that pairing a round takes, at the most entrants that an event may have. See docs/clubs.md."""

import time

from app.clubs.model.entries import MOST_ENTRANTS
from tests.clubs.evening import FOUR, PAIRS, TWO, Evening

ROUNDS = 9
CASES = [("swiss", TWO), ("swiss", FOUR), ("social", PAIRS), ("duplicate", FOUR), ("knockout", TWO)]


def main() -> None:
    for format, sides in CASES:
        evening, slowest = Evening(format, MOST_ENTRANTS, sides, rounds=ROUNDS, deals=4), 0.0
        step = evening.start
        while evening.event.status != "over":
            began = time.process_time()
            step()
            slowest, step = max(slowest, time.process_time() - began), evening.finish_all().progress
        print(f"{format}, {len(sides)} sides: {slowest:.2f} s for the slowest round")


if __name__ == "__main__":
    main()
