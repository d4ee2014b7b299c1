"""A backup of schema 0013. Never make it anew.

Ann is an operator, has corrected a match with Bob, and keeps four score pads. Bob and Cat are in the middle
of a slow match. Cat gets notifications, and has blocked and reported Pest. Player 0's match has a review.
"""

import asyncio
from pathlib import Path

import pytest

from app.store.backups.copying import restore
from tests.accounts.visiting import Device
from tests.pads.keeping import MADE
from tests.store.released import Site
from tests.support.clients import play_on
from tests.support.clubs import ok, send
from tests.support.pages import Page
from tests.support.server import Server
from tests.support.services import new_database

SAMPLE = Path(__file__).with_name("schema-0013.backup")


@pytest.fixture(scope="module", params=["sqlite", pytest.param("postgres", marks=pytest.mark.sweep)])
def site(request, tmp_path_factory):
    with new_database(request.param, tmp_path_factory.mktemp("released")) as url, SAMPLE.open("rb") as file:
        asyncio.run(restore(url, file))
        with Server(url) as server:
            yield Site(server)
            assert "Traceback" not in server.log()


def test_every_pad_still_scores_as_it_did_and_can_be_written_on(site):
    ann, pads = site.people["Ann"], {}
    for (code,) in site.server.sql("SELECT code FROM pads"):
        pad = ok(ann.get(f"/api/pads/{code}"))
        assert pad["totals"] == ok(ann.get(f"/api/matches/{pad['match']}"))["totals"]
        pads[pad["game"]] = pad
    assert {game: pad["totals"] for game, pad in pads.items()} == {
        "deberts": [144, 100],
        "black-donka": [2, 13, 5, 6],
        "durak": [1, 0],
        "other": [-5, 20],
    }
    written = ok(ann.post(f"/api/pads/{pads['deberts']['code']}/entries", facts=MADE))
    assert [(row["dealer"], row.get("amendment")) for row in written["sheet"]] == [
        (0, "changed"),
        (0, "changed"),
        (1, None),
    ]


def test_a_correction_stands_and_an_open_one_can_be_agreed(site):
    [(match,)] = site.server.sql("SELECT match_id FROM corrections WHERE status = 'open'")
    ok(send(site.people["Bob"], "PUT", f"/api/matches/{match}/correction", number=2, agree=True))
    assert ok(site.get("Ann", f"/api/matches/{match}"))["sheet"][-2:] == [[20, 0], [0, 5]]


def test_the_slow_match_goes_on(site):
    [(code,)] = site.server.sql("SELECT code FROM rooms WHERE slow")
    bob, cat = (site.server.connect(code, site.people[name]) for name in ("Bob", "Cat"))
    assert (bob.view["room"]["slow"], bob.view["automatic"]) == (True, "forced")
    bob.do("automate", moves="off")
    play_on([bob, cat])
    assert bob.view["table"]["over"]
    assert site.server.sql("SELECT quiet_from, quiet_until FROM subscriptions") == [(1320, 480)]


def test_operators_blocks_and_reviews_are_kept(site):
    operator = Device(site.server, site.people["Ann"])
    assert "Rude" in operator.get("/admin/reports").text and "Aunt" in operator.get("/admin/invitations").text
    assert [person["name"] for person in ok(site.get("Cat", "/api/blocks"))] == ["Pest"]
    [(match,)] = site.server.sql("SELECT match_id FROM reviews")
    review = Page(site.get("Player 0", f"/matches/{match}/review?seat=0"))
    assert "Try again from here" in review.text and not review.unread()
