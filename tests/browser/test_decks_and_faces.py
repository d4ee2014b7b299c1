"""The two decks, the backs and cloths, and choosing a face."""

import re
from urllib.parse import urlsplit
from xml.etree import ElementTree

import pytest
from playwright.sync_api import expect

from app import DATA
from app.core.faces import FACES
from tests.browser.checks import SMALLEST, assert_accessible, assert_fits
from tests.browser.decks import PACK, lay_out

pytestmark = pytest.mark.browser

SUITS = {"C": "clubs", "D": "diamonds", "H": "hearts", "S": "spades"}
COURTS = {"J": "jack", "Q": "queen", "K": "king"}
FOUR_COLOURS = {"C": "clubs-green", "D": "diamonds-blue"}


def drawings(background):
    """The name of each picture in a computed `background-image`, once it is known to be a sound file."""
    paths = [urlsplit(address).path for address in re.findall(r'url\("(.*?)"\)', background)]
    files = [DATA / "static/art" / path.partition("/art/")[2] for path in paths]
    for file in files:
        ElementTree.parse(file)
    return [file.stem for file in files]


def look(page, **dataset):
    page.evaluate("dataset => Object.assign(document.documentElement.dataset, dataset)", dataset)


@pytest.mark.parametrize("four_colours", [False, True])
def test_a_classic_card_has_its_true_pips_or_its_own_court_and_two_indices(new_page, bench_url, four_colours):
    page = new_page()
    page.goto(bench_url)
    look(page, deck="classic", fourColours=four_colours, indices="cyrillic")
    styles = lay_out(page, [*PACK, "XR", "XB"]).evaluate_all(
        """all => all.map(card => [
            getComputedStyle(card).backgroundImage,
            ...["::before", "::after"].map(corner => getComputedStyle(card, corner).content),
        ])"""
    )
    for (rank, suit), (background, *indices) in zip(PACK, styles, strict=False):
        pip = FOUR_COLOURS.get(suit, SUITS[suit]) if four_colours else SUITS[suit]
        shown = [name.removesuffix("-down") for name in drawings(background)]
        if rank in COURTS:
            assert shown == [f"{COURTS[rank]}-{SUITS[suit]}"]
        else:
            assert shown == ([pip, "ace"] if rank == "A" else [pip] * int(rank.replace("T", "10")))
        index = {"T": "10", "J": "В", "Q": "Д", "K": "К", "A": "Т"}.get(rank, rank)
        assert indices == [f'"{index}"'] * 2
    assert [drawings(background) for background, *_ in styles[-2:]] == [["joker-red"], ["joker-black"]]


@pytest.mark.parametrize(("size", "deck"), [(SMALLEST, "large"), ((844, 390), "classic")])
def test_a_small_phone_starts_with_the_large_indices(new_page, bench_url, size, deck):
    page = new_page(size)
    page.goto(bench_url)
    expect(page.locator("html")).to_have_attribute("data-deck", deck)


def luminance(colour):
    linear = [part / 12.92 if part <= 0.04045 else ((part + 0.055) / 1.055) ** 2.4 for part in colour]
    return sum(weight * part for weight, part in zip((0.2126, 0.7152, 0.0722), linear, strict=True))


@pytest.mark.sweep
def test_looks_are_chosen_by_sight_and_remembered_and_every_cloth_can_be_read_on(sqlite_server, new_player):
    [host] = sqlite_server.table("durak", people=1, players=2)
    me = new_player().take_over(host).is_at("table").tap("menu", "settings")
    page, cloths, backs = me.page, set(), set()
    for theme in ("light", "dark"):
        look(page, theme=theme)
        for cloth in page.locator("[name=cloth]").evaluate_all("all => all.map(one => one.value)"):
            look(page, cloth=cloth)
            felt = page.locator(".felt").evaluate(
                """felt => {
                    felt.style.outlineColor = "var(--felt)";
                    return getComputedStyle(felt).outlineColor;
                }"""
            )
            cloths.add(felt)
            lit = [0.14 + 0.86 * int(part) / 255 for part in re.findall(r"\d+", felt)]  # under the lamp
            assert 1.05 / (luminance(lit) + 0.05) >= 4.5, (theme, cloth)
    assert len(cloths) == 12
    back = page.locator(".felt .card:not([data-card]):not(.gap)").first
    for choice in page.locator("[name=back]").all():
        choice.check()
        backs.update(drawings(back.evaluate("card => getComputedStyle(card).backgroundImage")))
    assert len(backs) == 5
    for name in ("Large indices", "Berries", "Wine"):
        page.get_by_role("radio", name=name).check()
    page.reload()
    for setting, value in {"deck": "large", "back": "berries", "cloth": "wine"}.items():
        expect(page.locator("html")).to_have_attribute(f"data-{setting}", value)


@pytest.mark.sweep
def test_a_face_picked_with_the_name_or_from_the_menu_shows_to_the_others(sqlite_server, new_player):
    [socket] = sqlite_server.table("durak", people=1, players=3, start=False)
    socket.do("clear", seat=1)
    host = new_player().take_over(socket)
    me = new_player(size=SMALLEST).open(f"{sqlite_server.url}/r/{socket.code}")
    me.page.get_by_text("Pick a face").click()
    me.page.get_by_role("radio", name="Granny").check()
    assert me.page.locator("[name=face]").evaluate_all("all => all.map(one => one.value)") == list(FACES)
    assert_fits(me.page)
    me.give_name("Nina")
    seen = host.control("seat-1").locator(".portrait")
    expect(seen).to_have_attribute("data-face", "granny")
    me.tap("menu", "face")
    expect(me.page.get_by_role("dialog").get_by_role("radio", name="Granny")).to_be_checked()
    assert_accessible(me.page)
    me.page.get_by_role("dialog").get_by_role("radio", name="Owl").check()
    me.tap("save-face")
    expect(seen).to_have_attribute("data-face", "owl")
    bot = socket.view["room"]["bots"][2]
    expect(host.control("seat-2")).to_contain_text(f"Bot {bot.title()}")
    expect(host.control("seat-2").locator(".portrait")).to_have_attribute("data-face", f"bots/{bot}")
