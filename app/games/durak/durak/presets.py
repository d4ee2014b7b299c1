"""The named ways of playing, the best known first."""

from collections.abc import Mapping
from typing import Any

_APP = {"lead": "rank", "first_five": True}
_SIMPLE = {"throw_in": "none", "first": "dealer-left"}

PRESETS: Mapping[str, Mapping[str, Any]] = {
    "throw-in": {},
    "transfer": {"transfer": "yes"},
    "teams": {"teams": True},
    "app": _APP,
    "app-transfer": {**_APP, "transfer": "yes", "first_transfer": False},
    "transfer-refusal": {"transfer": "yes", "refusal": True},
    "transfer-2": {"transfer": "any"},
    "simple": {**_SIMPLE, "lead": "pair", "later": "first-out"},
    "partial": {**_SIMPLE, "lead": "pair", "later": "first-out", "partial": True},
    "english": {**_SIMPLE, "lead": "english", "later": "first-out"},
    "simple-five": {**_SIMPLE, "hand": 5, "lead": "five"},
    "odd": {**_SIMPLE, "hand": 5, "lead": "odd"},
    "tryoshka": {"throw_in": "none", "lead": "three"},
    "round": {"deal": "gather", "throw_in": "none", "lead": "odd", "partial": True, "later": "same"},
    "japanese": {"trump": "diamonds", "spades": "guarded"},
    "japanese-turned": {"spades": "never-trump"},
    "no-trump": {"trump": "none"},
    "two-trump": {"trump": "own"},
    "trump": {"trump": "changing"},
    "secret": {"trump": "secret"},
    "invisible": {"trump": "hidden"},
    "big": {"packs": 2},
    "full-deal": {"deal": "all", "later": "same"},
    "chukchi": {"deal": "hands-only"},
    "point": {"scoring": "points"},
    "epaulette": {"scoring": "epaulettes"},
    "albanian": {"twist": "albanian"},
    "armenian": {"twist": "armenian"},
    "boring": {"twist": "boring"},
    "chinese": {"twist": "chinese", "first": "nine", "later": "same", "after_take": False},
    "circular": {"twist": "circular"},
    "dont-believe": {"twist": "bluff"},
    "empty": {"twist": "empty"},
    "magadan": {"twist": "magadan"},
    "poker": {"twist": "poker"},
    "recycled": {"twist": "recycle"},
    "reversed": {"twist": "blind"},
    "royal": {"twist": "royal"},
}
