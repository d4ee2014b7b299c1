"""What every kind of page must pass."""

from axe_playwright_python.sync_playwright import Axe

SMALLEST = (360, 640)
# To preload, axe copies style sheets into an inline element, which the pages' policy forbids.
AXE = {"resultTypes": ["violations"], "preload": False}

# An element may be wider than the screen only inside something that scrolls or clips by itself.
STICKING_OUT = """() => {
  const width = document.documentElement.clientWidth;
  const held = (element) => {
    for (let up = element.parentElement; up && up !== document.body; up = up.parentElement)
      if (!up.matches("dialog") && getComputedStyle(up).overflowX !== "visible") return true;
    return false;
  };
  const out = [...document.body.querySelectorAll("*")].filter((element) => {
    const { left, right } = element.getBoundingClientRect();
    return element.checkVisibility() && (right > width + 1 || left < -1) && !held(element);
  });
  if (document.documentElement.scrollWidth > width) out.push(document.documentElement);
  return out.slice(0, 5).map((element) => element.outerHTML.slice(0, 120));
}"""


def assert_accessible(page):
    """axe finds nothing on the page as it stands, in the light theme or in the dark."""
    for theme in ("dark", "light"):
        page.emulate_media(color_scheme=theme)
        found = [
            f"{violation['id']} at {node['target']}: {node['failureSummary']}"
            for violation in Axe().run(page, options=AXE).response["violations"]
            for node in violation["nodes"]
        ]
        assert not found, "\n".join([f"{page.url}, {theme}:", *found[:10]])


def assert_fits(page):
    """Nothing sticks out sideways. Open the page at `SMALLEST` and in Ukrainian for the hardest case."""
    sticking_out = page.evaluate(STICKING_OUT)
    assert not sticking_out, "\n".join([page.url, *sticking_out])
