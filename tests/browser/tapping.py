"""Makes any legal move of any game as a person would: by tapping what can be seen on the table."""

import json

MOST_TAPS = 8

SETTLED = """() => document.querySelector(".felt[data-settled]") &&
    document.querySelector(".zones").getAnimations({subtree: true}).length === 0"""

# The first of the selectors that matches, and a point where a finger would land on its element.
FIND = """selectors => {
    const sent = document.querySelector(".felt").dataset.sent ?? "";
    for (const selector of selectors) {
        const element = [...document.querySelectorAll(selector)].findLast(one => one.getClientRects().length);
        if (!element) continue;
        if (element.closest(".scrolls, .chooser")) element.scrollIntoView({block: "nearest"});
        const box = element.getBoundingClientRect();
        const points = [];
        for (let x = box.left + 2; x < box.right; x += box.width / 12)
            for (let y = box.top + 2; y < box.bottom; y += box.height / 8)
                if (document.elementFromPoint(x, y)?.closest("button") === element) points.push([x, y]);
        const mean = [0, 1].map(axis => points.reduce((sum, point) => sum + point[axis], 0) / points.length);
        const off = ([x, y]) => Math.hypot(x - mean[0], y - mean[1]);
        const point = points.sort((one, other) => off(one) - off(other))[0];
        return {sent, selector, point, touch: navigator.maxTouchPoints > 0};
    }
    return {sent};
}"""


class NoControl(AssertionError):
    """A move cannot be made by tapping."""


def settle(page):
    """Wait until all that has happened has been shown, and the cards lie still."""
    page.wait_for_function(SETTLED)


def point_of(page, selector):
    """Where a finger would land on this button, which may be partly covered by others."""
    found = page.evaluate(FIND, [selector])
    if not found.get("point"):
        raise NoControl(f"{selector} cannot be reached")
    return found["point"]


def tap(page, selector):
    touch = page.evaluate("() => navigator.maxTouchPoints > 0")
    (page.touchscreen.tap if touch else page.mouse.click)(*point_of(page, selector))


def make_move(page, layout, move, *, backwards=False):
    """Tap until the table has sent `move`. `backwards` taps its arguments last to first.

    `layout` is the table view's. This returns without waiting for the answer to the move.
    """
    verb, *values = move.split(" ")
    args = layout["verbs"][verb]["args"]
    things = [_thing(arg, value) for arg, value in zip(args, values, strict=False)]
    things = [thing for thing in (things[::-1] if backwards else things) if thing]
    choosers = [
        f'[data-verb="{verb}"][data-arg="{index}"][data-value="{value}"]'
        for index, value in enumerate(values)
    ]
    button = f".felt [data-move={json.dumps(move, ensure_ascii=False)}]"
    obstacles = ["[data-confirm]", ".felt [data-dismiss]"]

    settle(page)
    if page.locator(".felt [data-cancel]").count():
        tap(page, ".felt [data-cancel]")
    before = page.evaluate(FIND, [])["sent"]
    for _ in range(MOST_TAPS):
        found = page.evaluate(FIND, [*obstacles, button, *things, *choosers])
        if found["sent"] != before:
            assert found["sent"].partition(" ")[2] == move, f"tapping for {move} sent {found['sent']}"
            return
        if not found.get("point"):
            raise NoControl(f"{move}: {found.get('selector', 'every control')} is missing or covered")
        (page.touchscreen.tap if found["touch"] else page.mouse.click)(*found["point"])
        if found["selector"] in things:
            things.remove(found["selector"])
        if found["selector"] == "[data-confirm]":
            page.locator("dialog:has([data-confirm])").wait_for(state="detached")
        page.evaluate(STILL)
    raise NoControl(f"{move} was not sent after {MOST_TAPS} taps")


STILL = """() => Promise.allSettled(
    document.querySelector(".zones").getAnimations({subtree: true}).map(animation => animation.finished))"""


def _thing(arg, value):
    """The selector for an argument that is tapped on the table, if this one is."""
    zones = ", ".join(f'[data-zone="{name}"], [data-zone^="{name}:"]' for name in arg["zones"])
    match arg["kind"]:
        case "card" if zones:
            return f':is({zones}) :is([data-card="{value}"], [data-words="{value}"])[data-live]'
        case "position" if zones:
            return f':is({zones}) [data-position="{value}"][data-live]'
        case "place":
            ids = [f"{name}:{value}" for name in arg["zones"]] if value.isdigit() else [value]
            return ", ".join(f'[data-target="{id}"]' for id in ids)
        case "seat":
            return f'[data-seat="{value}"] .seat-target'
        case _:
            return None
