"""Registering a game earns it these checks. Pick one game with `-k black-donka`."""

from random import Random

import pytest

from app.engine.options import describe
from app.games import all_games
from app.texts import LANGUAGES, catalogue
from tests.kit.audit import Audit, random_options
from tests.kit.board_audit import BoardAudit

GAMES = [pytest.param(listing, id=listing.id) for listing in all_games().values()]


def audit(listing, *args, **how):
    return (Audit if listing.has_cards else BoardAudit)(listing, *args, **how)


def tables():
    """`make test` takes each preset at its usual size, and the sweep at all the others."""
    for listing in all_games().values():
        for options in [{"preset": preset} for preset in listing.options.presets] or [{}]:
            counts = listing.options.resolve(options).seat_counts()
            for players in counts:
                name = f"{listing.id}-{options.get('preset', 'usual')}-{players}"
                marks = () if players == listing.default_players(counts) else pytest.mark.sweep
                yield pytest.param(listing, players, options, id=name, marks=marks)


@pytest.mark.parametrize(("listing", "players", "options"), list(tables()))
def test_every_preset_and_seat_count(listing, players, options):
    audit(listing, players, options, seed=players, bots=0.5).run()


@pytest.mark.parametrize("listing", GAMES)
@pytest.mark.parametrize(
    "seeds",
    [
        pytest.param(range(1), id="few"),
        pytest.param(range(1, 3), id="more", marks=pytest.mark.sweep),
        pytest.param(range(3, 6), id="many", marks=pytest.mark.soak),
    ],
)
def test_random_house_rules(listing, seeds):
    for seed in seeds:
        players, options = random_options(listing, Random(f"{listing.id} {seed}"))
        audit(listing, players, options, seed, bots=seed % 2).run()


@pytest.mark.parametrize("listing", GAMES)
def test_the_room_can_end_a_match_at_any_move(listing):
    for moves in (0, 3, 17):
        players, options = random_options(listing, Random(f"{listing.id} {moves}"))
        audit(listing, players, options, moves, bots=0).run(overrule_after=moves)


@pytest.mark.parametrize("listing", GAMES)
@pytest.mark.parametrize("language", LANGUAGES)
def test_the_catalogue_and_the_room_form_have_their_texts(listing, language):
    needed = {"name", "about", *(f"figure.{figure}" for figure in listing.figures)}
    needed |= {f"preset.{preset}.{part}" for preset in listing.options.presets for part in ("name", "about")}
    for name, option in describe(listing.options).items():
        if name != "preset":
            needed.add(f"option.{name}.label")
            needed |= {f"option.{name}.{choice}" for choice in option.choices if isinstance(choice, str)}
    assert not needed - catalogue(language, listing.id).keys()
    page = (listing.folder / "texts" / f"{language}.md").read_text("utf-8")
    assert page.count("\n## ") >= 2, "a rule page teaches first, and then gives the full rules"
    assert ("```cards" if listing.has_cards else "```board") in page
