"""Chromium, and pages in it that fail their test on any script error."""

import os
import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.players import Player
from tests.browser.table_bench import serving

BROWSERS = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome")
PHONE = (390, 844)
PATIENCE = 60_000

expect.set_options(timeout=PATIENCE)


@pytest.fixture(scope="session")
def browser():
    path = os.environ.get("KOZYR_TEST_CHROMIUM") or next(filter(None, map(shutil.which, BROWSERS)), None)
    if path is None:
        reason = "NO BROWSER TEST RAN: install Chromium, or name it in KOZYR_TEST_CHROMIUM"
        (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)
    with sync_playwright() as playwright:
        chromium = playwright.chromium.launch(executable_path=path)
        yield chromium
        chromium.close()


@pytest.fixture
def new_page(browser):
    """Opens a page with cookies of its own: a phone with a touch screen, unless the size is a desktop's."""
    contexts, errors = [], []

    def note_policy_violation(message):
        if "Content Security Policy" in message.text:
            errors.append(message.text)

    def open_page(size=PHONE, **options):
        phone = min(size) < 600
        viewport = {"width": size[0], "height": size[1]}
        usual = {"viewport": viewport, "is_mobile": phone, "has_touch": phone, "locale": "en-GB"}
        contexts.append(browser.new_context(**usual | options))
        page = contexts[-1].new_page()
        page.set_default_timeout(PATIENCE)
        page.on("pageerror", lambda error: errors.append(error.stack))
        page.on("console", note_policy_violation)
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert not errors


@pytest.fixture
def new_player(new_page):
    """Somebody with a browser of their own: a stranger, or else this guest."""

    def player(guest=None, size=PHONE, **options):
        player = Player(new_page(size, **{"reduced_motion": "reduce"} | options))
        return player.sign_in(guest) if guest else player

    return player


@pytest.fixture(scope="session")
def bench_url():
    with serving() as url:
        yield url


@pytest.fixture
def bench_page(new_page, bench_url):
    """Opens the page on which a `Bench` sets up its table."""

    def open_page(size=PHONE, **options):
        page = new_page(size, **{"reduced_motion": "reduce"} | options)
        page.goto(bench_url)
        return page

    return open_page
