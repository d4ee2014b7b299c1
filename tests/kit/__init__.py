"""What every game's tests are written with, and the checks that every game gets for free."""

from tests.kit.positions import CARD_GAMES, dealt, legal, play, refusal, seen, start

__all__ = ["CARD_GAMES", "dealt", "legal", "play", "refusal", "seen", "start"]
