"""A site that the first release wrote, opened by today's program.

The sample was played through that release's sockets. Never make it anew. Its rooms:

1. Ann plays Bob in private, removes him, and plays Cat. She makes the room public, plays Stranger, and they
   abandon a second match.
2. Eve plays Old browser. In their second match New browser reclaims the seat.
3. Account plays Guest in public.
4. Account takes over Guest's seat in mid-deal. Then Guest signs in as Account.
5. Gone hosts a match of two bots, with Hal as a member, and deletes the account.
6. Ida and Jon are in the middle of a public match.
7. Kim and Lev have ended one, which the server was killed before counting.
"""

import asyncio
from pathlib import Path

import pytest

from app.store.backups.copying import restore
from tests.accounts.visiting import Device, rows, stored
from tests.store.released import Site
from tests.support.clients import play_on
from tests.support.processes import eventually
from tests.support.server import Server
from tests.support.services import new_database

SAMPLE = Path(__file__).with_name("schema-0001-eventful.backup")


@pytest.fixture(scope="module", params=["sqlite", "postgres"])
def site(request, tmp_path_factory):
    with new_database(request.param, tmp_path_factory.mktemp("released")) as url, SAMPLE.open("rb") as file:
        asyncio.run(restore(url, file))
        with Server(url) as server:
            yield Site(server)
            assert "Traceback" not in server.log()


@pytest.mark.parametrize(
    ("name", "seen"),
    [("Ann", [0, 1, 2, 3]), ("Bob", [0, 2, 3]), ("Cat", [0, 1, 2, 3]), ("Stranger", [2, 3]), ("Eve", [2, 3])],
)
def test_private_matches_stay_with_those_who_were_members_in_private(site, name, seen):
    matches, listed = site.matches(1), site.get(name, f"/r/{site.codes[1]}/history").text
    assert [
        at for at, id in enumerate(matches) if site.get(name, f"/matches/{id}").status_code == 200
    ] == seen
    assert [at for at, id in enumerate(matches) if id in listed] == seen


def test_old_matches_have_an_outcome_and_say_whether_they_were_rated(site):
    private, _, public, abandoned = (site.get("Ann", f"/api/matches/{id}").json() for id in site.matches(1))
    assert (private["rated"], public["rated"]) == (False, True)
    assert public["outcome"] == {"reason": "played", "winners": public["winners"]}
    assert abandoned["outcome"] == {"reason": "abandoned", "winners": []}
    assert site.get("Ann", f"/api/matches/{abandoned['id']}/record").json()["outcome"] == abandoned["outcome"]
    assert "outcome" not in site.get("Ann", f"/api/matches/{public['id']}/record").json()


def test_an_old_reclaim_leaves_one_person(site):
    standings = site.get("Eve", f"/r/{site.codes[2]}/standings")
    assert sorted(row.split()[1:-2] for row in rows(standings, "people")) == [
        ["Eve", "2"],
        ["New", "browser", "2"],
    ]
    assert rows(standings, "partners") == []
    for name in ("Old browser", "New browser"):
        assert Device(site.server, site.people[name]).matches() == site.matches(2)[::-1]
        assert {site.get(name, f"/matches/{id}").status_code for id in site.matches(2)} == {200}


def test_an_old_merge_counts_each_match_once(site):
    [duel], [relay] = site.matches(3), site.matches(4)
    won = 1 in site.get("Account", f"/api/matches/{duel}").json()["winners"]
    assert [site.profile("Account", "deberts")[name] for name in ("Matches", "Wins")] == ["1", str(int(won))]
    sheet = site.get("Account", f"/api/matches/{relay}").json()["rows"]
    taken = sum(row["cells"][1]["figures"].get("donkas", 0) for row in sheet)
    assert taken > 0
    assert [site.profile("Account", "black-donka")[name] for name in ("Matches", "Donkas taken")] == [
        "1",
        str(taken),
    ]
    standings = site.get("Account", f"/r/{site.codes[3]}/standings")
    assert [row.split()[1:3] for row in rows(standings, "people")] == [["Account", "1"]]


def test_old_matches_keep_their_bots_names(site):
    assert site.get("Hal", f"/api/matches/{site.matches(5)[0]}/record").json()["names"] == ["Bot", "Bot"]
    assert site.server.connect(site.codes[6]).view["room"]["bots"] == [None, None]  # a match still in play


def test_a_match_that_waited_to_be_counted_is_counted_once(site):
    board = rows(site.get("Kim", "/leaderboard?game=deberts"), "leaders")
    assert [row.split()[2] for row in board if row.split()[1] in ("Kim", "Lev")] == ["1", "1"]
    assert site.profile("Kim", "deberts")["Matches"] == "1"


@pytest.mark.sweep
def test_every_page_of_every_old_match_opens(site):
    for room, name in enumerate(["Ann", "Eve", "Account", "Fay", "Hal"], start=1):
        for id in site.matches(room):
            for part in ("", "/replay", "/review", "/sheet.csv", "/record.json"):
                assert site.get(name, f"/matches/{id}{part}").status_code == 200


def test_rooms_learn_of_old_merges_and_deletions(site):
    eventually(lambda: not site.server.sql("SELECT * FROM outbox"), "the rooms to be told")
    assert site.server.connect(site.codes[5]).view["room"]["owner"] == site.people["Hal"].id
    seats = site.server.connect(site.codes[3]).view["room"]["seats"]
    assert [seat["user"] for seat in seats] == [site.people["Account"].id, None]
    assert site.codes[3] in site.get("Account", "/api/rooms").text


def test_a_match_in_mid_deal_plays_on_and_is_rated(site):
    sockets = [site.server.connect(site.codes[6], site.people[name]) for name in ("Ida", "Jon")]
    assert sockets[0].view["room"]["rated"]
    assert (stored(sockets[0])["rated"], stored(sockets[0])["outcome"]) == (True, None)
    play_on(sockets)
    assert stored(sockets[0])["outcome"]["reason"] == "played"
    assert all('class="points"' in site.get("Ida", f"/people/{one.guest.id}").text for one in sockets)
