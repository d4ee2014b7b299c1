"""Records to test with: whole matches as a room would export them, and whatever else a file may hold."""

import json
import re
from pathlib import Path
from random import Random

from hypothesis import HealthCheck, settings
from hypothesis import strategies as st

from app import DATA
from app.engine.shuffles import Fair, commitment
from app.games import all_games, find_game

GUIDE = (DATA / "docs" / "fair-deals.md").read_text("utf-8")
VECTOR = json.loads(re.search(r"```json\n(.*?)```", GUIDE, re.DOTALL)[1])

QUICK = settings(
    max_examples=60, derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)

# Seat 0 is dealt 2C, TH and QS, and leads. The other cards lie in the standard order.
DONKA = {
    "format": 1,
    "game": "black-donka",
    "players": 4,
    "options": {"target": 101},
    "dealer": 3,
    "decks": ["2C 3C 4C 5C TH 6C 7C 8C QS"],
    "moves": [[0, "play 2C"], [1, "play 3C"]],
}

# Frozen: never rewrite these. Each has an outcome, and was exported with its seed.
_FROZEN = Path(__file__).parent / "with-outcome.jsonl"
WITH_OUTCOME = [json.loads(line) for line in _FROZEN.read_text("utf-8").splitlines()]
RESIGNED, FINISHED_BY_A_BOT = WITH_OUTCOME
# Frozen too: a duplicate table's record, and a daily deal's, which also has `fixed_dealers`.
_LIMITED = Path(__file__).parent / "with-deal-limit.jsonl"
WITH_DEAL_LIMIT = [json.loads(line) for line in _LIMITED.read_text("utf-8").splitlines()]


def fair_record(game, players=None, moves=10_000, **options):
    """Random play, for so many moves or to the end."""
    listing, random = find_game(game), Random(game)
    players = players or listing.default_players(listing.options.resolve(options).seat_counts())
    seed, entropy, made = random.randbytes(32), ["c0ffee", *[""] * (players - 1)], []
    match = listing.start(players, options, Fair(seed, entropy))
    while not match.over and len(made) < moves:
        seat, legal = random.choice(list(match.legal().items()))
        made.append((seat, random.choice(legal)))
        match.apply(*made[-1])
    fairness = {"commitment": commitment(seed), "seed": seed.hex(), "entropy": entropy}
    return match.notation(dealer=0, totals=None, moves=made) | {"fairness": fairness}


_texts = st.text(st.characters(), max_size=8) | st.sampled_from(["\ud800", "\0", "{line}", "play QS", "10h"])
_numbers = st.integers(-2, 5) | st.sampled_from([2**63, -(10**400)]) | st.floats()
_values = st.recursive(
    st.none() | st.booleans() | _numbers | _texts,
    lambda inner: st.lists(inner, max_size=4) | st.dictionaries(_texts, inner, max_size=3),
    max_leaves=8,
)
_FIELDS = {
    "game": st.sampled_from(list(all_games())),
    "players": _numbers,
    "dealer": _numbers,
    "options": st.dictionaries(st.sampled_from(["target", "preset"]) | _texts, _values, max_size=2),
    "totals": st.lists(_numbers, min_size=4, max_size=4),
    "decks": st.lists(_texts, max_size=2),
    "moves": st.lists(st.tuples(_numbers, _texts | _texts.map("play {}".format)), max_size=3),
    "outcome": st.fixed_dictionaries(
        {"reason": st.sampled_from(["played", "time"]) | _values, "winners": st.lists(_numbers) | _values}
    ),
    "names": st.lists(_values, max_size=5),
    "fairness": st.fixed_dictionaries(dict.fromkeys(["commitment", "seed", "entropy"], _values)),
}
_spoilt = st.one_of(
    [(field | _values).map(lambda value, name=name: DONKA | {name: value}) for name, field in _FIELDS.items()]
)
_written = st.builds(
    lambda value, indent, encoding: json.dumps(value, indent=indent).encode(encoding),
    _spoilt | _values,
    st.sampled_from([None, 1]),
    st.sampled_from(["utf-8", "utf-16"]),
)
_torn = st.builds(
    lambda data, at, junk: data[:at] + junk + data[at + 1 :],
    _written,
    st.integers(0, 200),
    st.binary(max_size=2),
)
FILES = st.one_of(_written, _torn, st.binary())

NASTY = {
    "deep lists": b"[" * 100_000,
    "deep options": b'{"game": "durak", "players": 2, "options": {"deck": %s}}' % (b"[" * 900 + b"]" * 900),
    "deep objects": b'{"a":' * 50_000,
    "a long number": b'{"game": "durak", "players": %s}' % (b"9" * 5000),
    "a huge total": b'{"game": "durak", "players": 2, "totals": [%s, 0]}' % (b"9" * 4300),
    "a surrogate game": rb'{"game": "\ud800", "players": 2}',
    "a surrogate option": rb'{"game": "durak", "players": 2, "options": {"\udfff": 1}}',
    "a surrogate move": rb'{"game": "durak", "players": 2, "moves": [[1, "play \ud800"]]}',
    "half a UTF-16 file": json.dumps(DONKA).encode("utf-16")[:101],
    "a picture": b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR",
}
