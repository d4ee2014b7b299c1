"""Every form, sent twice by a browser that runs no script."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import pytest

from tests.accounts.visiting import Device, alert
from tests.forms.cases import CHANGE_NOTHING, FORMS, KEEP_THE_COUNTS, Site
from tests.support.routes import routes
from tests.support.server import Server
from tests.support.services import new_database, redis_url

TABLES = ("users", "tokens", "links", "rooms", "clubs", "events", "invitations", "reports", "operator_log")
TABLES += ("pads", "corrections", "blocks", "reviews")
COUNTS = "SELECT " + ", ".join(f"(SELECT count(*) FROM {table})" for table in TABLES)

every_form = pytest.mark.parametrize("route", FORMS)


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    """A server of its own, so that nothing else adds to its tables."""
    with (
        new_database("sqlite", tmp_path_factory.mktemp("forms")) as url,
        Server(url, daily_playouts=1) as server,
    ):
        yield Site(server)
        assert "Traceback" not in server.log()


@pytest.fixture(scope="module")
def two_processes(tmp_path_factory):
    with (
        new_database("postgres", tmp_path_factory.mktemp("forms")) as url,
        Server(url, redis=redis_url(), daily_playouts=1) as one,
        Server(url, redis=redis_url(), daily_playouts=1) as other,
    ):
        yield Site(one), (one, other)
        assert "Traceback" not in one.log() + other.log()


def send(form, server=None):
    """The browser has not been given the answer."""
    answer = (server or form.device.server).http.post(
        form.action, data=form.fields, headers=form.device.cookies
    )
    assert answer.status_code < 400, alert(answer) or answer.text
    return answer


def gist(answer):
    return answer.status_code, answer.headers.get("location"), answer.cookies.get("kozyr"), answer.text


@contextmanager
def rows_added(server):
    added, [before] = {}, server.sql(COUNTS)
    yield added
    [after] = server.sql(COUNTS)
    added |= {table: now - was for table, was, now in zip(TABLES, before, after, strict=True) if now != was}


def test_no_form_is_left_out():
    posted_to = {path for method, path in routes() if method == "POST" and not path.startswith("/api/")}
    assert posted_to - CHANGE_NOTHING == set(FORMS)


@every_form
def test_a_second_tap_gets_the_first_answer_and_another_browser_does_not(site, route):
    form = FORMS[route](site)
    first = send(form)
    with rows_added(site.server) as added:
        second = send(form)
        assert form.device.receive(second).status_code == 200
        late = send(form)
    assert gist(first) == gist(second) == gist(late)
    assert not added

    # It has the whole form. Only a password in it may sign anybody in.
    if "kozyr" in first.cookies and route != "/account/sign-in":
        person, other = form.device.id, Device(site.server)
        other.get("/account")
        for copier in (other, Device(site.server)):
            copier.request("POST", form.action, data=form.fields)
            assert person and copier.id != person


@pytest.mark.sweep
@every_form
def test_two_processes_that_get_it_at_once_do_what_one_would(two_processes, route):
    site, servers = two_processes
    form = FORMS[route](site)
    with rows_added(site.server) as by_one_tap:
        send(form)
    assert bool(by_one_tap) == (route not in KEEP_THE_COUNTS)
    form = FORMS[route](site)
    with rows_added(site.server) as by_two, ThreadPoolExecutor() as pool:
        first, second = pool.map(send, [form] * 2, servers)
    assert gist(first) == gist(second)
    assert by_two == by_one_tap or route == "/quick"  # whose second sender sits down with the first


@pytest.mark.sweep
@every_form
def test_a_client_that_knows_no_key_is_served_once_too(site, route):
    form = FORMS[route](site)
    form.fields.pop("once", None)
    if form.device.token:
        form.device.browser = None
    site.server.sql("DELETE FROM receipts")  # another test may have just sent the same
    first = send(form)
    with rows_added(site.server) as added:
        second = send(form)
    if first.status_code == 303:
        assert gist(first) == gist(second) and not added
    assert form.device.receive(second).status_code == 200
