"""The walk through Hundred quotes real files and lists what the engine really offers."""

import inspect
import re

import pytest

from app import DATA
from app.engine import Kind, verb
from tests import kit

PAGE = (DATA / "docs" / "adding-a-game.md").read_text("utf-8")
EXCERPTS = re.findall(r"^```(?:python|toml) ?(\S*)\n(.*?)^```", PAGE, flags=re.MULTILINE | re.DOTALL)


def squeezed(code):
    """The formatter indents and spaces an excerpt as if it stood alone."""
    return " ".join(code.split())


def test_every_excerpt_stands_in_the_file_that_its_fence_names():
    assert EXCERPTS
    for path, excerpt in EXCERPTS:
        assert squeezed(excerpt) in squeezed((DATA / path).read_text("utf-8")), f"{path} has changed"


@pytest.mark.parametrize(
    "names",
    [[kind.name for kind in Kind], inspect.getfullargspec(verb).kwonlyargs, kit.__all__],
    ids=["zones", "verbs", "kit"],
)
def test_the_reference_leaves_nothing_out(names):
    assert [name for name in names if not re.search(rf"`{name}[`(]", PAGE)] == []
