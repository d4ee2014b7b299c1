"""A match on real cards in history, in a room and in a club, and whom it may name."""

import pytest

from app.games import all_games
from tests.accounts.visiting import Device, seat, standings
from tests.pads.keeping import MADE, Pad
from tests.support.clubs import Club, ok, send
from tests.support.pages import Page

ONE_DEAL = {"options": {"target": 50}}


def start(keeper, players, **asked):
    return keeper.post("/api/pads", game="deberts", players=players, **asked)


def season(club):
    """Place, name, matches, wins and rating."""
    text = club.organiser.get(f"/c/{club.code}/standings.csv", game="deberts").text
    return [line.split(",") for line in text.splitlines()[1:]]


def test_it_is_in_the_history_of_its_keeper_its_players_and_their_room(server):
    keeper, player, bystander = (server.guest(name) for name in ("Аня", "Boris", "Вера"))
    host, *_ = seat(server, [keeper, player, bystander], game="deberts", players=3)
    pad = Pad(keeper, players=[player, "<b>Дед</b>"], room=host.code, **ONE_DEAL)
    pad.write(MADE)
    for guest, path in ((keeper, "/history"), (player, "/history"), (bystander, f"/r/{host.code}/history")):
        page = Page(guest.get(path))
        assert (
            f"/matches/{pad.match}" in page.links and "Real cards" in page.text and "<b>Дед</b>" in page.text
        )
    assert [row.split()[:2] for row in standings(host)] == [["1", "Boris"]]
    page = Page(player.get(f"/matches/{pad.match}"))
    assert f"/p/{pad.code}" in page.links and "Fair deals" not in page.text and not page.unread()
    assert "Played on real cards" in player.get(f"/matches/{pad.match}/sheet.csv").text
    for path in ("record.json", "replay", "review"):
        assert "has a sheet but no record" in player.get(f"/matches/{pad.match}/{path}").text
    assert pad.match in keeper.get("/account/data").text


def test_it_counts_in_a_clubs_season_and_in_no_rating(server):
    club = Club(server, 3)
    organiser, keeper, other = club.people
    pad = Pad(keeper, players=[keeper, other], club=club.code, **ONE_DEAL)
    assert f"/p/{pad.code}" in Page(other.get(f"/c/{club.code}")).links
    key = pad.write(MADE)
    assert season(club) == [["1", keeper.name, "1", "1", ""], ["2", other.name, "1", "0", ""]]
    assert f"/matches/{pad.match}" in Page(organiser.get(f"/c/{club.code}/history")).links
    assert server.sql("SELECT * FROM ratings WHERE user_id = :id", id=keeper.id) == []

    ok(send(organiser, "PUT", f"{club.path}/members/{keeper.id}", role="removed"))
    assert pad.ask("DELETE", f"/entries/{key}").status_code == 403
    assert pad.ask("DELETE", f"/entries/{key}", other).status_code == 403
    assert ok(pad.ask("DELETE", f"/entries/{key}", organiser))["status"] == "playing"


def test_nobody_is_named_by_a_stranger_or_by_somebody_whom_they_have_blocked(sqlite_server):
    club, stranger = Club(sqlite_server, 2), sqlite_server.guest()
    keeper, member = club.people
    named = [{"user": member.id}, "Дед"]
    public, *_ = seat(sqlite_server, [keeper, member], game="deberts", players=2, public=True)
    assert start(keeper, named, club=club.code).status_code == 201
    assert start(stranger, ["a", "b"], club=club.code).status_code == 403
    assert start(stranger, ["a", "b"], room=public.code).status_code == 403
    for venue in ({}, {"room": public.code}):
        assert "Only members of the pad’s private room" in start(keeper, named, **venue).json()["detail"]
    ok(send(member, "PUT", f"/api/blocks/{keeper.id}"))
    assert start(keeper, named, club=club.code).status_code == 422


def test_a_plain_name_can_be_put_right_or_become_a_member(server):
    club = Club(server, 2)
    keeper, member = club.people
    pad = Pad(keeper, players=["Плеер", "Дед"], club=club.code, **ONE_DEAL)
    pad.write(MADE)
    pad.do("PUT", "/players", players=[{"user": member.id}, "Дедушка"])
    assert [holder["name"] for [holder] in pad.stored()["seats"]] == [member.name, "Дедушка"]
    assert season(club) == [["1", member.name, "1", "1", ""]]
    for players in (["Оля", "оля"], ["Оля"], ["Оля", " "], ["Оля", "a\x00"], ["Оля", "x" * 41]):
        assert pad.ask("PUT", "/players", players=players).status_code == 422


def test_a_guest_who_signs_in_keeps_the_pad(server):
    guest = server.guest()
    pad, account = Pad(guest), Device(server, server.guest()).register()
    device = Device(server, guest).sign_in(account.login)
    assert device.matches() == [pad.match]
    assert device.get(pad.path).json()["may_keep"]


def test_a_newcomer_starts_from_the_untouched_form_and_next_time_finds_the_same_company(sqlite_server):
    device = Device(sqlite_server)
    assert "/pads/new" in Page(device.get("/")).links
    form = Page(device.get("/pads/new"))
    refused = device.request("POST", form.values("action")[-1], data=form.fields | {"total.0": "many"})
    assert (refused.status_code, device.token) == (422, None)
    typed = {"player.0": "Аня", "player.1": "Дед", "option.target": "301"}
    code = device.request("POST", form.values("action")[-1], data=form.fields | typed).url.path.removeprefix(
        "/p/"
    )
    assert device.get(f"/api/pads/{code}").json()["players"] == [
        {"user": device.id, "name": "Аня"},
        {"user": None, "name": "Дед"},
    ]
    assert f"/p/{code}" in Page(device.get("/")).links
    assert typed.items() <= Page(device.get("/pads/new")).fields.items()


@pytest.mark.sweep
def test_every_game_has_a_pad(sqlite_server):
    keeper = sqlite_server.guest()
    for number, game in enumerate([*all_games(), "other"]):
        form = Page(keeper.get("/pads/new", game=game, lang=("en", "ru", "uk")[number % 3]))
        assert not form.unread(), game
        sent = sqlite_server.http.post(form.values("action")[-1], data=form.fields, headers=keeper.headers)
        path = sent.headers["location"].replace("/p/", "/api/pads/")
        state = ok(keeper.get(path))
        if state["forms"][0]["fields"][0]["name"] == "scores":
            ok(keeper.post(f"{path}/entries", facts={"scores": list(range(len(state["layout"]["sides"])))}))
        assert keeper.post(f"{path}/online").status_code == (422 if game == "other" else 200), game
