"""How often the Durak expert opens with an ace, a king or a trump while it holds a plain card under ten.

python -m benchmarks.bots.opening_leads --deals 300
"""

from random import Random

import click

from app.bots import choose
from app.engine import rank, suit
from app.engine.shuffles import Seeded
from app.games import find_game
from app.games.parts.beating import height
from app.games.parts.trumps import trump_of


@click.command(help=__doc__)
@click.option("--deals", default=300, help="Only those count in which the leader holds such a card.")
@click.option("--players", default=2)
@click.option("--preset", default="throw-in")
@click.option("--seed", default=0)
@click.option("--playouts", type=int, help="The expert counts playouts, not time.")
def main(deals: int, players: int, preset: str, seed: int, playouts: int | None) -> None:
    random, chances, wasted = Random(seed), 0, 0
    while chances < deals:
        game = find_game("durak").start(players, {"preset": preset}, Seeded(random.getrandbits(64)))
        sight = game.observer().sight(game.waiting()[0])
        trump = trump_of(sight)
        if any(suit(card) != trump and height(card) < height("TC") for card in sight.hand):
            card = str(choose(sight, "expert", random, playouts=playouts))[-2:]
            chances += 1
            wasted += suit(card) == trump or rank(card) in "KA"
    click.echo(f"{wasted} of {chances} opening leads")


if __name__ == "__main__":
    main()
