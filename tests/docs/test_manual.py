import re

import pytest

from app import DATA
from app.rooms.metrics import Metrics
from app.settings import Settings

PAGES = [DATA / "README.md", *sorted(DATA.glob("docs/*.md"))]


def anchors(page):
    headings = re.findall(r"^#+ (.+)", page.read_text("utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_leads_somewhere(page):
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        target = page.parent / path if path else page
        assert target.exists(), path
        assert not anchor or anchor in anchors(target), f"{path}#{anchor}"


def test_the_readme_lists_every_page():
    readme = PAGES[0].read_text("utf-8")
    assert [page.name for page in PAGES[1:] if f"(docs/{page.name})" not in readme] == []


def test_every_setting_and_metric_is_described():
    page = (DATA / "docs/deployment.md").read_text("utf-8")
    names = [f"KOZYR_{name.upper()}" for name in Settings.model_fields]
    names += [metric.name for metric in Metrics().registry.collect() if metric.name.startswith("kozyr")]
    assert [name for name in names if name not in page] == []
