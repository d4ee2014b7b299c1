import re
from xml.etree import ElementTree

import pytest

from app import DATA
from app.core.faces import ANIMALS, BOTS, FACES, face_of
from app.games import all_games
from app.texts import LANGUAGES, Reader, catalogue
from app.texts.bot_names import bot_name
from tests.accounts.visiting import Device, alert, play, seat


def choose(guest, face):
    return guest.server.http.patch("/api/me", json={"face": face}, headers=guest.headers)


def face_on(page):
    return re.search(r'data-face="(\w+)"', page.text)[1]


@pytest.mark.parametrize(("folder", "ids", "texts"), [("faces", FACES, "face"), ("bots", BOTS, "bot-name")])
def test_each_has_a_drawing_and_a_name_of_its_own(folder, ids, texts):
    drawings = {ElementTree.canonicalize(from_file=DATA / f"static/art/{folder}/{id}.svg") for id in ids}
    assert len(drawings) == len(ids)
    for language in LANGUAGES:
        assert len({catalogue(language)[f"{texts}.{id}"] for id in ids}) == len(ids)


def test_no_two_bots_at_the_largest_table_share_a_name():
    seats = max(max(listing.options.seats) for listing in all_games().values())
    for first in range(len(BOTS)):
        assert len({bot_name(Reader("en"), seat, seats, first=first) for seat in range(seats)}) == seats


def test_a_face_that_was_never_chosen_is_an_animal_and_stays_the_same():
    assert {face_of(f"{number:016x}", None) for number in range(300)} == set(ANIMALS) - {"pig"}
    assert face_of("0123456789abcdef", None) == "hedgehog"


def test_a_new_face_reaches_an_open_table_the_profile_and_the_download(server):
    guest = server.guest()
    _, other = seat(server, [guest, server.guest()])
    assert other.view["room"]["faces"][guest.id] == face_of(guest.id, None)
    assert choose(guest, "sailor").json() == {"id": guest.id, "name": guest.name, "face": "sailor"}
    other.until(lambda view: view["room"]["faces"][guest.id] == "sailor")
    assert {person["id"]: person["face"] for person in other.view["people"]}[guest.id] == "sailor"
    assert face_on(Device(server, guest).do("face", face="granny")) == "granny"
    other.until(lambda view: view["room"]["faces"][guest.id] == "granny")
    assert face_on(other.guest.get(f"/people/{guest.id}")) == "granny"
    assert guest.get("/account/data").json()["person"]["face"] == "granny"


@pytest.mark.parametrize("face", ["", "bots/max", "nobody", "../backs/red", "Fox"])
def test_only_the_faces_offered_can_be_had(sqlite_server, face):
    guest = sqlite_server.guest()
    for answer in (
        choose(guest, face),
        sqlite_server.http.post("/api/guests", json={"name": "Eve", "face": face}),
    ):
        assert answer.status_code == 422 and "no such face" in answer.json()["detail"]
    assert "no such face" in alert(Device(sqlite_server, guest).send("face", face=face))


def test_a_name_and_a_face_change_together_or_not_at_all(server):
    guest = server.guest("Eve")

    def change(**body):
        return server.http.patch("/api/me", json=body, headers=guest.headers)

    assert change(name="Ann", face="dragon").status_code == 422
    assert change(face="owl").json() == {"id": guest.id, "name": "Eve", "face": "owl"}
    assert change(name=" Ann ").json() == {"id": guest.id, "name": "Ann", "face": "owl"}


def test_an_account_takes_a_merged_guests_face_unless_it_has_chosen_one(sqlite_server):
    account = Device(sqlite_server).register()
    for face in ("wreath", "boy"):
        guest = sqlite_server.guest()
        choose(guest, face)
        Device(sqlite_server, guest).sign_in(account.login)
        assert face_on(account.get("/account")) == "wreath"


def test_a_deleted_account_leaves_no_face_on_a_result_or_a_replay(server):
    guest = server.guest()
    choose(guest, "skullcap")
    host, _ = play(server, [server.guest(), guest])
    replay = f"/matches/{host.view['match']}/replay"
    assert "skullcap" in host.guest.get(replay).text
    Device(server, guest).do("delete", sure="on")
    host.until(lambda view: guest.id not in view["room"]["faces"])
    assert "skullcap" not in host.guest.get(replay).text


def test_a_new_link_does_not_rename_the_bots_of_a_match(sqlite_server):
    [host] = seat(sqlite_server, [sqlite_server.guest()])
    bots = host.view["room"]["bots"]
    for _ in range(3):
        assert host.do("relink")["room"]["bots"] == bots
