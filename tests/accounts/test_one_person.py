"""A person is one person in a room's sheets, standings and history, under whatever ids and names."""

import csv
import io
import re

import pytest

from tests.accounts.visiting import (
    RATED_DUEL,
    Device,
    agree,
    figures,
    leave,
    level,
    play,
    seat,
    standings,
    stored,
    words,
)
from tests.support.clients import bot_names, play_on
from tests.support.processes import eventually
from tests.support.server import Server
from tests.support.services import new_database

DUEL = RATED_DUEL | {"public": False}


@pytest.fixture(scope="module", params=["sqlite", "postgres"])
def server(request, tmp_path_factory):
    """One on which people are soon away."""
    folder = tmp_path_factory.mktemp("one-person")
    with new_database(request.param, folder) as url, Server(url, away_seconds=0.3) as running:
        yield running
        assert "Traceback" not in running.log()


def matches_played(socket):
    """By name, from the room's standings."""
    return {" ".join(row.split()[1:-3]): int(row.split()[-3]) for row in standings(socket)}


def listed(guest, path, **filters):
    return re.findall(r'href="/matches/(\w+)"', guest.get(path, **filters).text)


def profile(guest, game):
    return figures(guest.get(f"/people/{guest.id}"), game)


def take_over(server, host, old, guest, what="reclaim"):
    """`guest` gets the seat of the socket `old`, which is closed."""
    number = level(host, old)[1].view["seat"]
    leave(old, host)
    new = server.connect(host.code, guest)
    eventually(lambda: new.ask("propose", what=what, seat=number)["type"] == "update", "the seat to be left")
    host.do("vote", id=new.view["room"]["proposal"]["id"], agree=True)
    return level(new.until(lambda view: view["seat"] == number), host)[0]


def test_a_reclaimed_seat_is_one_person_in_that_room_and_nothing_more(server):
    eve, old, new = server.guest("Eve"), server.guest("Оля"), server.guest("Оля")
    elsewhere = play(server, [old, server.guest()], **RATED_DUEL)[0].view["match"]
    private = play(server, [old])[0].view["match"]
    host, first_browser = play(server, [eve, old], **DUEL)
    first = host.view["match"]
    host.do("rematch")
    second_browser = take_over(server, host, first_browser, new)
    play_on([host, second_browser])
    both = [host.view["match"], first]

    assert matches_played(host) == {"Eve": 2, "Оля": 2}
    assert (standings(host, "partners"), len(standings(host, "rivals"))) == ([], 1)
    for id in both:
        match = new.get(f"/api/matches/{id}").json()
        assert match["seats"][1] == [{"user": new.id, "name": "Оля", "bot": None}]
        assert [row["holders"][1] for row in match["rows"]] == [match["seats"][1]] * len(match["rows"])
    room_history = f"/r/{host.code}/history"
    assert listed(eve, room_history, person=new.id) == listed(eve, room_history, person=old.id) == both
    assert eve.get(room_history).text.count(">Оля") == 1 + len(both)  # in the filter, and in each match

    assert listed(new, "/history") == both
    assert new.get(f"/matches/{private}").status_code == 404
    assert 'class="points"' not in new.get(f"/people/{new.id}").text
    assert listed(old, "/history") == [first, private, elsewhere]
    assert 'class="points"' in old.get(f"/people/{old.id}").text
    assert [profile(guest, "deberts")["Matches"] for guest in (old, new)] == ["2", "1"]


def test_a_seat_can_be_reclaimed_back_and_the_two_ids_merged_after_that(server):
    account = Device(server, server.guest("Оля")).register()
    host, first_browser = play(server, [server.guest("Eve"), account.guest], **DUEL)
    host.do("rematch")
    second_browser = take_over(server, host, first_browser, server.guest("Olya"))
    play_on([host, second_browser])
    host.do("rematch")
    play_on([host, take_over(server, host, second_browser, account.guest)])
    assert matches_played(host) == {"Eve": 3, "Оля": 3}
    Device(server, second_browser.guest).sign_in(account.login)
    assert matches_played(host) == {"Eve": 3, "Оля": 3}
    assert (len(account.matches()), profile(account.guest, "deberts")["Matches"]) == (3, "3")


def test_a_guest_who_merges_with_a_former_partner_or_opponent_counts_once(server):
    account, guest = Device(server, server.guest("Ann")).register(), server.guest("Guest")
    guests = [server.guest("Eve"), account.guest, server.guest("Bob"), guest]
    sockets = play(server, guests, game="deberts", players=4, options={"target": 1})
    sockets[0].do("rematch", rotate=True)
    play_on(sockets)
    assert matches_played(sockets[0]) == dict.fromkeys(["Eve", "Ann", "Bob", "Guest"], 2)
    Device(server, guest).sign_in(account.login)

    assert matches_played(sockets[0]) == dict.fromkeys(["Eve", "Ann", "Bob"], 2)
    assert all(
        row.count("Ann") < 2 for table in ("partners", "rivals") for row in standings(sockets[0], table)
    )
    [wins] = [row.split()[3] for row in standings(sockets[0]) if "Ann" in row]
    assert [profile(account.guest, "deberts")[name] for name in ("Matches", "Wins")] == ["2", wins]
    assert len(account.matches()) == 2


def test_a_substitute_is_not_the_partner_of_the_person_whom_they_replaced(server):
    host, leaver = seat(server, [server.guest("Eve"), server.guest("Leaver")], **DUEL)
    substitute = take_over(server, host, leaver, server.guest("Substitute"), "substitute")
    play_on([host, substitute])
    assert matches_played(host) == {"Eve": 1, "Leaver": 1, "Substitute": 1}
    assert standings(host, "partners") == []
    assert all("Eve" in row for row in standings(host, "rivals"))


def test_namesakes_have_the_same_labels_everywhere(server):
    sockets = play(server, [server.guest(name) for name in ("Оля", "\u004fля", "Bot 4")])
    host, path = sockets[0].guest, f"/matches/{sockets[0].view['match']}"
    labels = ["Оля", "\u004fля (2)", "Bot 4 (2)"]
    assert [place["name"] for place in sockets[0].view["room"]["seats"][:3]] == labels
    assert [holders[0]["name"] for holders in stored(sockets[0])["seats"][:3]] == labels
    assert host.get("/api/matches").json()["items"][0]["seats"] == stored(sockets[0])["seats"]
    assert host.get(f"{path}/record.json").json()["names"] == [*labels, bot_names(sockets[0].view)[3]]
    heading = next(csv.reader(io.StringIO(host.get(f"{path}/sheet.csv").content.decode("utf-8-sig"))))
    assert heading[2:6] == [*labels, bot_names(sockets[0].view)[3]]
    assert set(matches_played(sockets[0])) == set(labels)
    for page in (path, f"{path}/replay", f"{path}/review", "/history", f"/r/{sockets[0].code}/history"):
        assert all(label in words(host.get(page).text) for label in labels), page


def test_bots_keep_their_names_from_match_to_match_and_share_none(server):
    [host] = play(server, [server.guest("Eve")], **DUEL)

    def names():
        return host.guest.get(f"/matches/{host.view['match']}/record.json").json()["names"]

    bots = bot_names(host.view)
    assert names() == ["Eve", bots[1]]
    host.do("stand")
    host.do("bot", seat=0)
    host.do("start")
    host.until(lambda view: view["status"] == "over")
    assert names() == bots and bots[0] != bots[1]


def test_a_stand_in_is_named_with_its_seat_and_only_if_it_moved(server):
    sockets = seat(
        server,
        [server.guest(name) for name in ("Ann", "Bob", "Cat", "Dan")],
        game="deberts",
        players=4,
        options={"target": 1},
    )
    idle = next(socket for socket in level(*sockets) if not socket.legal)
    agree(idle, [socket for socket in sockets if socket is not idle], what="bot", seat=idle.view["seat"])
    idle.do("back")
    play_on(sockets)
    assert "Bot" not in words(idle.guest.get(f"/matches/{idle.view['match']}").text)

    host, other = seat(server, [server.guest("Ann"), server.guest("Bob")])
    agree(other, [host], what="bot", seat=1)
    play_on([host])
    assert f"Played by: Bob, {bot_names(host.view)[1]}" in words(
        host.guest.get(f"/matches/{host.view['match']}").text
    )


def test_a_merge_reaches_a_room_that_nobody_has_open(server):
    account, guest = Device(server).register(), server.guest()
    [socket] = seat(server, [guest])
    socket.close()
    Device(server, guest).sign_in(account.login)
    server.finish_jobs()
    room = server.connect(socket.code).view["room"]
    assert (room["owner"], room["seats"][0]["user"]) == (account.id, account.id)
    assert account.get(f"/matches/{socket.view['match']}").status_code == 200
    assert socket.code in account.get("/api/rooms").text


def test_a_deleted_account_leaves_its_room_to_the_longest_standing_member(server):
    sockets = play(server, [server.guest(name) for name in ("Owner", "First", "Second")])
    Device(server, sockets[0].guest).do("delete", sure="yes")
    room = sockets[2].until(lambda view: view["room"]["owner"] == sockets[1].guest.id).view["room"]
    assert room["seats"][0]["user"] is None
    assert "Former player" in sockets[1].guest.get(f"/matches/{sockets[1].view['match']}").text
