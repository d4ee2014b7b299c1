"""Given the facts of each deal of a played match, the pad writes the sheet that the table wrote."""

from random import Random

import pytest

from app.engine.shuffles import Seeded
from app.games import find_game
from app.games.pads import open_pad
from app.games.tricks.deberts.melds import FIFTY, TERZ
from tests.kit.audit import random_options

SOAK = pytest.mark.sweep, pytest.mark.soak
RARE_MOVES = ("claim", "dave", "resign", "offer")


def deberts_entries(game):
    """What somebody at the table would type, taken from the game at the moment that each deal ends."""
    entries = []

    def bid():
        return {"maker": game.maker, "trump": game.ranking.trump}

    def counted():
        sides = game.sides
        return bid() | {
            "points": [side.card_points + 10 * side.last_trick for side in sides],
            "terz": [sum(run.points == TERZ for run in side.runs) for side in sides],
            "fifty": [sum(run.points == FIFTY for run in side.runs) for side in sides],
            "bella": [int(side.bella) for side in sides],
            "empty_trick": [int(side.tricks > 0 and not side.card_points) for side in sides],
        }

    def played():
        entry = counted() | ({"stake": game.stake} if game.options.mode == "short" else {})
        latest_first = [game.sides.index(game.side_of(taker)) for taker in reversed(game.takers)]
        entry["last_trick"] = latest_first[0]
        if game.players == 4:
            entry["points"][0] = None
        return entry, latest_first

    def watch(method, entry_of):
        original = getattr(game, method)

        def watched(*args):
            entry = entry_of(*args)
            return original(*args) if entry is None else (entries.append(entry), original(*args))[1]

        setattr(game, method, watched)

    original = game.played_out

    def played_out():
        entry, latest_first = played()
        entries.append(entry)
        original()
        if len(game.options.sides(game.players)) > 2 and game.over:
            entry["later_trick"] = next(
                (n for n in latest_first if game.totals[n] >= game.options.target), None
            )

    game.played_out = played_out
    last_call = lambda: game.bidding and game.last_call and not game.options.forced_suit  # noqa: E731
    watch("on_pass", lambda _: {"kind": "passed"} if last_call() else None)
    watch("write_four_sevens", lambda seat: {"kind": "four-sevens", "who": seat})
    watch("win_by_seven", lambda seat: {"kind": "seven", "who": seat})
    if hasattr(game, "on_claim"):
        watch("on_claim", lambda seat: {"kind": "claim", "who": seat} | counted())
    if game.options.mode == "short":
        watch("resigned_to", lambda seat: {"kind": "resigned", "who": seat, "stake": game.stake} | bid())
    if game.options.mode == "fifty":
        watch("on_accept", lambda seat: {"kind": "bought-off", "who": seat} | bid())
    entries += [{"kind": "four-sevens", "who": row["notes"][0]["seat"]} for row in game.sheet]
    return entries


def donka_entries(game):
    entries, original = [], game.end_deal

    def end_deal(row):
        taken = [[*game.won[seat], *game.last_trick[seat]] for seat in game.seats]
        holder = {card: seat for seat, cards in enumerate(taken) for card in cards}
        hearts = [sum(card[1] == "H" for card in cards) for cards in taken[:3]]
        jack = {"jack": holder["JD"]} if game.options.jack_of_diamonds else {}
        entries.append({"hearts": [*hearts, None], "donka": holder["QS"], **jack})
        original(row)

    game.end_deal = end_deal
    return entries


def durak_entries(game):
    entries, original = [], game.end_with_fool

    def end_with_fool(fool, *notes):
        entries.append({"kind": "drawn"} if fool is None else {"fool": fool})
        original(fool)  # the pad does not ask for remarks, such as on epaulettes

    game.end_with_fool = end_with_fool
    return entries


def without_the_runs_cards(data):
    """The table writes "Terz to K♠", and the pad "Terz". Their order is the order in which they were held."""
    if isinstance(data, dict):
        if data.get("id") == "run-to":
            return data["run"]
        data = {key: without_the_runs_cards(value) for key, value in data.items()}
        return data | {"items": sorted(data["items"], key=str)} if "items" in data else data
    return [*map(without_the_runs_cards, data)] if isinstance(data, list) else data


def random_rules(listing, random):
    while True:
        _, options = random_options(listing, random)
        options |= {
            "deberts": {"target": random.choice([9, 150, 400])},
            "black-donka": {"target": random.randint(1, 60)},
            "durak": {"scoring": "fool", "deals": random.randint(2, 3)},
        }[listing.id]
        if listing.id == "deberts":
            is_short = listing.options.resolve(options).mode == "short"
            options |= {
                "deals": random.choice([0, 0, 0, 4]),
                **({"target": random.randint(1, 9)} if is_short else {}),
            }
        if counts := listing.options.resolve(options).seat_counts():
            return options, random.choice(counts)


def play_at_random(game, random):
    while not game.over and game.deals < 40:
        seat, moves = random.choice(list(game.legal().items()))
        usual = [move for move in moves if not move.startswith(RARE_MOVES)]
        game.apply(seat, random.choice(usual if usual and random.random() < 0.93 else moves))


def compare(id, seed):
    listing, random = find_game(id), Random(f"{id} {seed}")
    options, players = random_rules(listing, random)
    sides = listing.options.resolve(options).sides(players)
    start = {seat: total for side in sides for total in [random.choice([0, 0, 3])] for seat in side}
    totals, dealer = [start[seat] for seat in range(players)], random.randrange(players)
    game = listing.start(players, options, Seeded(seed), dealer=dealer, totals=totals)
    entries = {"deberts": deberts_entries, "black-donka": donka_entries, "durak": durak_entries}[id](game)
    play_at_random(game, random)

    pad = open_pad(id, players, options, totals)
    for entry in [{"kind": "dealer", "dealer": dealer}, *entries]:
        pad.enter(pad.read(entry))
    written, context = pad.game, (seed, players, options)
    assert without_the_runs_cards(written.sheet) == without_the_runs_cards(game.sheet), context
    for name in ("totals", "over", "winners", "verdict", "dealer"):
        assert getattr(written, name) == getattr(game, name), (name, context)
    return {entry.get("kind", "played") for entry in entries} | {
        row["occasion"]["kind"] for row in game.sheet if row["occasion"]
    }


@pytest.mark.parametrize(
    ("id", "seeds", "reached"),
    [
        ("deberts", range(100), {"played", "passed", "claim", "resigned", "bought-off", "bait"}),
        ("black-donka", range(8), {"played"}),
        ("durak", range(10), {"fool"}),
        pytest.param("deberts", range(100, 2000), {"hanging", "four-sevens"}, marks=SOAK),
        pytest.param("black-donka", range(8, 300), {"injection"}, marks=SOAK),
        pytest.param("durak", range(10, 300), {"drawn"}, marks=SOAK),
    ],
)
def test_the_pad_writes_the_same_sheet(id, seeds, reached):
    assert reached <= {kind for seed in seeds for kind in compare(id, seed)}
