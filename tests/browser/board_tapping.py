"""Makes any legal move of a game on a board as a person would."""

import json

from tests.browser.tapping import CONFIRM


def point(name):
    return f'[data-point="{name}"]'


def press(page, selector):
    """In the middle of the element, as a finger or a mouse does, whatever may lie over it."""
    box = page.locator(selector).bounding_box()
    touch = page.evaluate("() => navigator.maxTouchPoints > 0")
    (page.touchscreen.tap if touch else page.mouse.click)(
        box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    )


def sent(page):
    return page.evaluate("() => document.querySelector('.felt').dataset.sent ?? ''")


def make_move(page, layout, move):
    """Tap until the board has sent `move`. This returns without waiting for the answer."""
    name, *values = move.split(" ")
    verb, button = layout["verbs"][name], f".felt [data-move={json.dumps(move)}]"
    page.wait_for_selector(".felt[data-settled]")
    before = sent(page)
    for kind, value in zip(verb["args"], values, strict=True):
        if kind != "word":
            press(page, point(value) if kind == "point" else f'[data-kind="{value}"]:enabled')
    if sent(page) == before:
        press(page, point(values[0]) if verb["args"] == ["point"] else button)
    if verb["confirm"]:
        press(page, CONFIRM)
        page.wait_for_function(
            "before => (document.querySelector('.felt').dataset.sent ?? '') !== before", arg=before
        )
    assert sent(page) != before, f"tapping did not send {move}"
    assert sent(page).partition(" ")[2] == move
