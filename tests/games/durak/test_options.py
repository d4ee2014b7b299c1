"""Which tables are refused, and what they are told."""

import pytest

from app.engine import Refused
from app.games import find_game
from app.texts import LANGUAGES, Reader

DURAK = find_game("durak")
OF_THE_STOCK = ("albanian", "armenian", "empty", "magadan", "poker", "recycle")

REFUSED = [
    (1, {}, "can be 2, 3, 4, 5, 6"),
    (7, {"deck": 52}, "can be 2, 3, 4, 5, 6"),
    *((players, {"teams": True}, "four or six players") for players in (2, 3, 5)),
    (4, {"deck": 20}, "4 players take 24 cards, and there are only 20"),
    (5, {"deck": 24, "hand": 5, "deal": "hands-only"}, "5 players take 25 cards, and there are only 24"),
    (6, {"trump": "secret"}, "two cards left after the deal"),
    (2, {"deal": "all", "packs": 2}, "Two packs"),
    *(
        (2, {"deal": "all", "trump": trump}, "needs the usual deal")
        for trump in ("hidden", "changing", "secret")
    ),
    *((2, {"deal": "hands-only", "twist": twist}, "needs the usual deal") for twist in OF_THE_STOCK),
    (2, {"deal": "hands-only", "spades": "never-trump"}, "only in the usual deal"),
    (2, {"preset": "round", "trump": "own"}, "only with the trump turned"),
    (2, {"preset": "round", "twist": "royal"}, "no special rule"),
    (2, {"preset": "japanese", "spades": "never-trump"}, "only when the trump is turned"),
    *((2, {"twist": "boring", "lead": lead}, "highest rank") for lead in ("five", "odd", "english", "three")),
    (2, {"preset": "reversed", "lead": "pair"}, "one card at a time"),
    (2, {"transfer": True}, "must be one of"),
    (2, {"limit": False}, "must be one of"),
]


@pytest.mark.parametrize(("players", "options", "reason"), REFUSED)
def test_a_refused_table_is_told_why_in_every_language(players, options, reason):
    with pytest.raises(Refused) as refused:
        DURAK.resolve(players, options)
    texts = {language: Reader(language, "durak").read(refused.value.reason) for language in LANGUAGES}
    assert reason in texts["en"]
    assert len(set(texts.values())) == len(LANGUAGES)
    assert not any("{" in text or "option." in text for text in texts.values())


@pytest.mark.parametrize(
    ("players", "options"),
    [
        (4, {"deck": 24}),
        (4, {"deck": 20, "hand": 5}),
        (6, {"deck": 20, "packs": 2}),
        (6, {"deck": 20, "deal": "all"}),
        (6, {"deck": 20, "deal": "gather"}),
        (3, {"deck": 20, "trump": "secret"}),
        (2, {"refusal": True}),
        (2, {"deal": "all", "twist": "blind", "trump": "own"}),
        (3, {"preset": "teams", "teams": False}),
    ],
)
def test_any_other_table_is_played(players, options):
    assert options.items() <= DURAK.resolve(players, options).listed().items()


def test_of_thirty_eight_presets_the_best_known_come_first():
    presets = list(DURAK.options.presets)
    assert (presets[:3], len(presets)) == (["throw-in", "transfer", "teams"], 38)


@pytest.mark.parametrize(
    ("game", "players", "options"),
    [
        ("durak-bulk", 2, {"deck": 24}),
        ("durak-road", 2, {"preset": "throw-in"}),
        ("durak-cross", 2, {"style": "duel"}),
        ("durak-polish", 7, {}),
        ("durak-armenian", 3, {}),
        ("durak-armenian", 2, {"deals": 2}),
    ],
)
def test_a_relative_takes_only_its_own_options_and_seats(game, players, options):
    with pytest.raises(Refused):
        find_game(game).resolve(players, options)
