"""Makes any legal move of any game as a person would: by tapping what can be seen on the table."""

import json

MOST_TAPS = 8
DOUBLE_TAP_MILLIS = 450

SETTLED = """() => document.querySelector(".felt[data-settled]") &&
    document.querySelector(".zones").getAnimations({subtree: true}).length === 0"""

# A point where a finger would land on this button, which may be partly covered by others.
AIM = """element => {
    if (element.closest(".scrolls, .chooser")) element.scrollIntoView({block: "nearest"});
    const {left, top, width, height} = element.getBoundingClientRect();
    const hits = ([x, y]) => {
        // A tap goes through a card that can only be dragged.
        const [top, next] = document.elementsFromPoint(x, y);
        const hit = top?.matches("span[data-loose]") ? next : top;
        return top === element || hit?.closest("button") === element;
    };
    for (const steps of [3, 6, 12]) {
        const shares = Array.from({length: steps}, (_, step) => (step + 0.5) / steps);
        const grid = shares.flatMap(x => shares.map(y => [left + x * width, top + y * height]));
        const points = grid.filter(hits);
        const mean = [0, 1].map(axis => points.reduce((sum, point) => sum + point[axis], 0) / points.length);
        const off = ([x, y]) => Math.hypot(x - mean[0], y - mean[1]);
        const [best] = points.sort((one, other) => off(one) - off(other));
        // A browser may give a touch near an edge to the neighbour.
        const clear = ([x, y]) => [[x - 5, y], [x + 5, y], [x, y - 5], [x, y + 5]].every(hits);
        if (best && (steps === 12 || clear(best))) return best;
    }
}"""

# Once the cards lie still: the first of the selectors that matches, and where to tap its element.
FIND = f"""async selectors => {{
    const moving = document.querySelector(".zones").getAnimations({{subtree: true}});
    await Promise.allSettled(moving.map(animation => animation.finished));
    const sent = document.querySelector(".felt").dataset.sent ?? "";
    const state = {{sent, touch: navigator.maxTouchPoints > 0}};
    for (const selector of selectors) {{
        const element = [...document.querySelectorAll(selector)].findLast(one => one.getClientRects().length);
        if (element) return {{...state, selector, point: ({AIM})(element)}};
    }}
    return state;
}}"""

CONFIRM, CANCEL, DISMISS = "[data-confirm]", ".felt [data-cancel]", ".felt [data-dismiss]"


class NoControl(AssertionError):
    """A move cannot be made by tapping."""


def held(card):
    return f'[data-zone="hand:0"] [data-card="{card}"]'


def drag(page, source, target):
    page.mouse.move(*point_of(page, source))
    page.mouse.down()
    page.mouse.move(*point_of(page, target), steps=3)
    page.mouse.up()


def settle(page):
    """Wait until all that has happened has been shown, and the cards lie still."""
    if not page.evaluate(SETTLED):
        page.wait_for_function(SETTLED)


def point_of(page, selector):
    """Where a finger would land on this button."""
    return _aimed(page.evaluate(FIND, [selector]), selector)["point"]


def tap(page, selector):
    _touch(page, _aimed(page.evaluate(FIND, [selector]), selector))


def controls_for(layout, move, *, backwards=False):
    """Selectors for a move's button, for its things on the table, and for its values in choosers."""
    verb, *values = move.split(" ")
    things = [_thing(arg, value) for arg, value in zip(layout["verbs"][verb]["args"], values, strict=False)]
    return {
        "button": f".felt [data-move={json.dumps(move, ensure_ascii=False)}]",
        "things": [thing for thing in (things[::-1] if backwards else things) if thing],
        "choosers": [
            f'[data-verb="{verb}"][data-arg="{index}"][data-value="{value}"]'
            for index, value in enumerate(values)
        ],
    }


def drag_for(layout, move, seat):
    """Selectors for the card and the target of a move that puts one on the other, if this is such a move."""
    name, *values = move.split(" ")
    verb = layout["verbs"][name]
    things = [(arg, _thing(arg, value)) for arg, value in zip(verb["args"], values, strict=False)]
    own = [thing for arg, thing in things if arg["kind"] == "card" and "hand" in arg["zones"]]
    if source := verb.get("source"):
        own = [f':is([data-zone="{source}"], [data-zone="{source}:{seat}"]) [data-loose]']
    targets = [thing for _, thing in things if thing not in own]
    return [*own, *targets] if len(own) == len(targets) == 1 and targets[0] else None


def make_move(page, layout, move, *, backwards=False):
    """Tap until the table has sent `move`. `backwards` taps its arguments last to first.

    `layout` is the table view's. This returns without waiting for the answer to the move.
    """
    button, things, choosers = controls_for(layout, move, backwards=backwards).values()
    settle(page)
    found = page.evaluate(FIND, [CONFIRM, DISMISS, CANCEL, button, *things, *choosers])
    before = found["sent"]
    for count in range(MOST_TAPS):
        if count == MOST_TAPS - 2:  # a script's taps can all fall within the time of one double tap
            page.wait_for_timeout(DOUBLE_TAP_MILLIS)
        _touch(page, _aimed(found, move))
        if found["selector"] in things:
            things.remove(found["selector"])
        if found["selector"] == CONFIRM:
            page.locator(f"dialog:has({CONFIRM})").wait_for(state="detached")
        elif found["selector"] in (DISMISS, CANCEL, *choosers) and _sent(page) == before:
            settle(page)  # other buttons have come under the finger, and are deaf for a moment
        found = page.evaluate(FIND, [CONFIRM, DISMISS, button, *things, *choosers])
        if found["sent"] != before:
            assert found["sent"].partition(" ")[2] == move, f"tapping for {move} sent {found['sent']}"
            return
    raise NoControl(f"{move} was not sent after {MOST_TAPS} taps")


def _sent(page):
    return page.evaluate("() => document.querySelector('.felt').dataset.sent ?? ''")


def _aimed(found, wanted):
    if not found.get("point"):
        raise NoControl(f"{wanted}: {found.get('selector', 'every control')} is missing or covered")
    return found


def _touch(page, found):
    (page.touchscreen.tap if found["touch"] else page.mouse.click)(*found["point"])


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
