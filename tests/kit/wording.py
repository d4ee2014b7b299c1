"""Whether a prompt asks only for what its reader can do."""

import re

from app.engine import suit
from app.texts import Reader
from app.texts.reader import SUIT_SIGNS

# Words of a prompt, and the verbs of which one must then be legal, in a game that has any of them.
ASKS = {
    "beat": {"beat", "cover"},
    r"take(?= it| the| \d+ card|$)": {"take"},
    "draw": {"draw"},
    "pass": {"pass"},
    "transfer": {"transfer"},
    "capture": {"capture"},
    "build": {"build", "raise"},
    "duck": {"duck"},
    "add": {"add", "play", "lay", "lead"},
    "throw in(?!, if)": {"play"},
    "claim the": {"claim"},
    "doubt": {"doubt"},
    "your hand": {"play"},
}
DENIAL = re.compile(r"\b(no|nothing|cannot|you own|you have)\b")


def unmet_requests(game, seat):
    """The parts of the seat's English prompt that none of its legal moves answers."""
    prompt = game.prompt(seat)
    if prompt is None:
        return []
    moves = [move.split() for move in game.legal()[seat]]
    verbs = {verb for verb, *_ in moves}
    cards = [word for _, *words in moves for word in words if word in game.pack()]
    text = Reader("en", game.id).read(prompt).lower()
    unmet = []
    for clause in re.split(r"[:;?]|, so ", text):
        if DENIAL.search(clause):
            continue
        for word, wanted in ASKS.items():
            if re.search(rf"\b{word}\b", clause) and wanted & game.verbs.keys() and not wanted & verbs:
                unmet.append(word)
        if "play a trump" in clause and not any(_is_trump(game, seat, card) for card in cards):
            unmet.append("trump")
        for letter, sign in SUIT_SIGNS.items():
            if re.search(rf"(play|follow) {sign}(?! or)", clause) and letter not in map(suit, cards):
                unmet.append(sign)
    return [f"“{text}” asks for {word}, and the moves are {game.legal()[seat]}" for word in unmet]


def _is_trump(game, seat, card):
    return game.ranking.is_trump(card) if hasattr(game, "ranking") else suit(card) == game.trump_of(seat)
