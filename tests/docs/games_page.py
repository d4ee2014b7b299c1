"""Writes docs/games.md from the registry: `python -m tests.docs.games_page`."""

from app import DATA
from app.bots import levels
from app.games import all_games
from app.texts import Reader
from app.web.views.game_list import Filters, sections

PAGE = DATA / "docs" / "games.md"

HEAD = """\
# The games

{games} games with {presets} presets. A running server teaches each one at `/games/{{id}}`, and lists its
options at `/api/games`. A game's first preset is its default. Minutes are a rough guess at a usual match
among people.

This page is generated, and a test fails when it is out of date. To write it again:

```sh
.venv/bin/python -m tests.docs.games_page
```
"""
COLUMNS = ("id", "name", "in Russian", "players", "minutes", "for children", "best bot", "presets")


def line(cells):
    return f"| {' | '.join(map(str, cells))} |\n"


def row(tile):
    game = tile.listing
    return (
        f"`{game.id}`",
        tile.name,
        Reader("ru", game.id)("name"),
        "–".join(map(str, sorted({tile.seats[0], tile.seats[-1]}))),
        game.minutes,
        "yes" if game.children else "",
        levels(game.id, game.options.resolve({}))[-1],
        ", ".join(f"`{preset}`" for preset in game.options.presets),
    )


def page():
    presets = sum(len(game.options.presets) for game in all_games().values())
    text = HEAD.format(games=len(all_games()), presets=presets)
    for section, tiles in sections("en", Filters()).items():
        rows = [COLUMNS, ["---"] * len(COLUMNS), *map(row, tiles)]
        text += f"\n## {Reader('en')(f'shelf.{section}.name')}\n\n{''.join(map(line, rows))}"
    return text


if __name__ == "__main__":
    PAGE.write_text(page(), "utf-8")
