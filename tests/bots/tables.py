"""Matches for the experts' tests to look at."""

from random import Random

from app.bots import choose
from app.bots.arena import BotTable
from app.bots.experts import EXPERTS, expert_for
from app.bots.masks import mask_of
from app.engine import Refused
from app.engine.options import describe
from app.engine.shuffles import Seeded
from app.games import find_game
from tests.kit.positions import without_texts

PLAIN_RULES = {name: values[0] for name, values in EXPERTS["durak"].covered.items() if len(values) == 1}


def varied(game_id, seed):
    """A match under house rules drawn at random from those that the game's expert knows."""
    listing, random = find_game(game_id), Random(f"{game_id} {seed}")
    while True:
        known = describe(listing.options).values()
        options = {o.name: random.choice(o.choices) for o in known if o.choices and random.random() < 0.4}
        if game_id == "durak":
            options |= PLAIN_RULES | {"preset": "throw-in", "throw_in": random.choice(["all", "neighbours"])}
        players = random.choice(listing.options.seats)
        if not expert_for(game_id, listing.options.resolve(options)):
            continue
        try:
            return listing.start(players, options, Seeded(seed), dealer=seed % players)
        except Refused:
            continue


def moves_of(game, seed, *, deals=1):
    """Yields each move before it is made. Some seats play well and some at random."""
    random = Random(seed)
    table = BotTable(game, [random.choice(["normal", "random"]) for _ in game.seats], random)
    while not game.over and len(game.sheet) < deals:
        seat, move = table.next_move()
        yield seat, move
        game.apply(seat, move)


def sight(game, seat):
    return without_texts(game.observer().sight(seat))


def true_hands(game):
    return [mask_of(hand) for hand in game.hands]


def expert_moves(game, seat, playouts=200):
    """All that the expert does here, over several seeds."""
    return {choose(sight(game, seat), "expert", Random(seed), playouts=playouts) for seed in range(5)}
