"""Writes docs/games.md from the registry: `python -m tests.docs.games_page`."""

from app import DATA
from app.bots import levels
from app.engine.thinking import Thinker
from app.games import all_games
from app.texts import Reader
from app.web.views.game_list import Filters, sections
from benchmarks import lengths

PAGE = DATA / "docs" / "games.md"

HEAD = """\
# The games

{games} games with {presets} presets. A running server teaches each one at `/games/{{id}}`, and lists its
options at `/api/games`. A game's first preset is its default.

This page is generated, and a test fails when it is out of date. To write it again:

```sh
.venv/bin/python -m tests.docs.games_page
```

## Lengths

Minutes are the mean of {fewest} to {most} simulated matches among normal bots, at the game's usual number of
seats. Each move is given a person's time: {choice:g} s for a choice ({board:g} s on a board, where the bots
are hurried), {step:g} s for one straight after the same seat's move, and {forced:g} s for the only legal
move. Seats that move together overlap. Moments to react and the table's pauses last as at the normal pace,
and a deal's score takes {summary:g} s to read. These times are a model, and have not been measured on people.

`app/games/lengths.toml` has the figures for other seat counts and presets, which the catalogue shows when
they are asked for.

```sh
.venv/bin/python -m benchmarks.lengths --write    # with the share of matches that reach a limit
```

A game drags if, with up to six seats, it takes over 30 minutes (20 for children) or a fifth of its matches
reach a limit. Unless it is one of the big three, it has a short form, which the catalogue, the room's
form and **Play with bots** offer first. Its minutes below are that preset's, with the default's in brackets.
The short form is the preset `quick`, or in Czech Fool `draw-one`.
"""
COLUMNS = ("id", "name", "in Russian", "players", "minutes", "for children", "best bot", "presets")


def line(cells):
    return f"| {' | '.join(map(str, cells))} |\n"


def best_bot(game):
    """Of its own, whatever engines this machine has."""
    if isinstance(game.bot, Thinker):
        return "expert" if game.bot.has_expert else "normal"
    return levels(game.id, game.options.resolve({}))[-1]


def row(tile):
    game = tile.listing
    return (
        f"`{game.id}`",
        tile.name,
        Reader("ru", game.id)("name"),
        "–".join(map(str, sorted({tile.seats[0], tile.seats[-1]}))),
        f"{game.minutes} ({game.length(next(iter(game.options.presets)))})"
        if game.short_form
        else game.minutes,
        "yes" if game.children else "",
        best_bot(game),
        ", ".join(f"`{preset}`" for preset in game.options.presets),
    )


def page():
    presets = sum(len(game.options.presets) for game in all_games().values())
    text = HEAD.format(
        games=len(all_games()),
        presets=presets,
        fewest=lengths.FEWEST_MATCHES,
        most=lengths.MOST_MATCHES,
        choice=lengths.CHOICE_SECONDS,
        board=lengths.BOARD_SECONDS,
        step=lengths.NEXT_STEP_SECONDS,
        forced=lengths.FORCED_SECONDS,
        summary=lengths.SUMMARY_SECONDS,
    )
    for section, tiles in sections("en", Filters()).items():
        rows = [COLUMNS, ["---"] * len(COLUMNS), *map(row, tiles)]
        text += f"\n## {Reader('en')(f'shelf.{section}.name')}\n\n{''.join(map(line, rows))}"
    return text


if __name__ == "__main__":
    PAGE.write_text(page(), "utf-8")
