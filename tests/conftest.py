import os
from contextlib import ExitStack

import pytest

from tests.support.push import PushService
from tests.support.server import Server
from tests.support.services import new_database

os.environ["KOZYR_SETTINGS_FILE"] = os.devnull  # not the developer's own
pytest.register_assert_rewrite("tests.kit")


@pytest.fixture(params=["sqlite", "postgres"])
def database(request, tmp_path):
    """The URL of an empty database of each kind."""
    with new_database(request.param, tmp_path) as url:
        yield url


@pytest.fixture(scope="session")
def _servers(tmp_path_factory):
    """Starts the shared server of a kind when a test first wants it."""
    running = {}
    with ExitStack() as stack:

        def server(kind, **settings):
            key = kind, *settings.items()
            if key not in running:
                url = stack.enter_context(new_database(kind, tmp_path_factory.mktemp(kind)))
                running[key] = stack.enter_context(
                    Server(url, host_away_seconds=1, quick_play_seconds=1, daily_playouts=5, **settings)
                )
            return running[key]

        yield server


def _lend(server):
    logged = len(server.log())
    yield server
    server.hang_up()
    assert "Traceback" not in server.log()[logged:], server.log()[logged:]


@pytest.fixture(params=["sqlite", "postgres"])
def server(request, _servers):
    """A running server on each database, shared with other tests."""
    yield from _lend(_servers(request.param))


@pytest.fixture
def sqlite_server(_servers):
    """For tests to which the database makes no difference."""
    yield from _lend(_servers("sqlite"))


@pytest.fixture
def postgres_server(_servers):
    yield from _lend(_servers("postgres"))


@pytest.fixture
def impatient_server(_servers):
    """A second without a socket is away, five without a move idle, and two late at an event a no-show."""
    yield from _lend(_servers("sqlite", away_seconds=1, idle_seconds=5, no_show_seconds=2))


@pytest.fixture(scope="session")
def push_service():
    with PushService() as service:
        yield service


@pytest.fixture
def push_server(_servers, push_service):
    """It may send to the stand-in, and gives that two seconds to answer."""
    yield from _lend(_servers("sqlite", push_hosts=push_service.origin, push_seconds=2))


@pytest.hookimpl(wrapper=True, optionalhook=True)
def pytest_xdist_auto_num_workers(config):
    """A server's tests often wait for clocks, and a spare worker uses that time. A browser's seldom do."""
    cores = yield
    return cores + ("not browser" in config.option.markexpr)


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """Outside the store's own tests, one that runs on both databases meets Postgres in the sweep."""
    for item in items:
        chosen = item.callspec.params if hasattr(item, "callspec") else {}
        is_repeat = "postgres" in (chosen.get("server"), chosen.get("database"))
        if item.get_closest_marker("soak") or (is_repeat and item.path.parent.name != "store"):
            item.add_marker("sweep")


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    report = yield
    if report.skipped and os.environ.get("KOZYR_TEST_NO_SKIPS"):
        report.outcome, report.longrepr = "failed", f"A test may not be skipped here: {report.longrepr}"
    return report
