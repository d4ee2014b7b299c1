"""`python -m tests.faults.flawed FLAW …` is `kozyr …` with something changed in Black Donka."""

import sys

from app.cli import main
from app.games.tricks.black_donka.rules import BlackDonka


def raising_in(method):
    sound = getattr(BlackDonka, method)

    def flawed(game, *args):
        if game.deals == 2 and game.takers:
            raise ZeroDivisionError("a flaw in the rules")
        return sound(game, *args)

    setattr(BlackDonka, method, flawed)


def stricter():
    """From the second deal on, only the last of the cards that could be played before."""
    sound = BlackDonka.playable
    BlackDonka.playable = lambda game, seat: sound(game, seat)[-1 if game.deals > 1 else 0 :]


if __name__ == "__main__":
    flaw = sys.argv.pop(1)
    stricter() if flaw == "stricter" else raising_in(flaw)
    main()
