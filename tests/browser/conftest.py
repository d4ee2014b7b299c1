"""Chromium, and pages in it that fail their test on any script error."""

import os
import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.players import Player
from tests.browser.table_bench import serving

BROWSERS = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome")
# The same engine without the windows, which cost more to open than most tests to run.
SHELL = "chromium-headless-shell"
PHONE = (390, 844)
PATIENCE = 60_000

expect.set_options(timeout=PATIENCE)


@pytest.fixture(scope="session")
def playwright():
    with sync_playwright() as started:
        yield started


def launch(playwright, names):
    path = os.environ.get("KOZYR_TEST_CHROMIUM") or next(filter(None, map(shutil.which, names)), None)
    if path is None:
        reason = "NO BROWSER TEST RAN: install Chromium, or name it in KOZYR_TEST_CHROMIUM"
        (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)
    with playwright.chromium.launch(executable_path=path) as chromium:
        yield chromium


@pytest.fixture(scope="session")
def browser(playwright):
    yield from launch(playwright, (SHELL, *BROWSERS))


@pytest.fixture
def whole_browser(playwright):
    """For what the shell leaves out, such as installing a site."""
    yield from launch(playwright, BROWSERS)


def open_page(browser, errors, size, options):
    """A phone with a touch screen, unless the size is a desktop's. Its script errors go to `errors`."""

    def note_policy_violation(message):
        if "Content Security Policy" in message.text:
            errors.append(message.text)

    phone = min(size) < 600
    viewport = {"width": size[0], "height": size[1]}
    usual = {"viewport": viewport, "is_mobile": phone, "has_touch": phone, "locale": "en-GB"}
    page = browser.new_context(**usual | options).new_page()
    page.set_default_timeout(PATIENCE)
    page.on("pageerror", lambda error: errors.append(error.stack))
    page.on("console", note_policy_violation)
    return page


@pytest.fixture
def new_page(browser):
    """Opens a page with cookies of its own."""
    pages, errors = [], []

    def page(size=PHONE, **options):
        pages.append(open_page(browser, errors, size, options))
        return pages[-1]

    yield page
    for opened in pages:
        opened.context.close()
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


@pytest.fixture(scope="session")
def bench_pages():
    """Opening a page takes longer than most tests of the table, so each kind is opened once."""
    return {}, []


@pytest.fixture
def bench_page(browser, bench_url, bench_pages):
    """The page on which a `Bench` sets up its table. If `timeless`, time passes only by `clock.run_for`."""
    pages, errors = bench_pages

    def cleared_page(size=PHONE, *, timeless=False, **options):
        kind = (min(size) < 600, timeless, *options.items())
        if kind not in pages:
            pages[kind] = open_page(browser, errors, size, {"reduced_motion": "reduce"} | options)
            pages[kind].goto(bench_url)
            if timeless:
                pages[kind].clock.install()
                pages[kind].clock.pause_at(4_000_000_000)
        pages[kind].set_viewport_size({"width": size[0], "height": size[1]})
        pages[kind].evaluate("() => bench.clear()")
        return pages[kind]

    errors.clear()
    yield cleared_page
    assert not errors
