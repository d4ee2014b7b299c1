"""The daily deal, through real servers."""

import asyncio
import json
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from datetime import timedelta
from io import BytesIO

import pytest
from websockets.exceptions import ConnectionClosed

from app.daily.days import today
from app.daily.expert import expert_score
from app.daily.plan import Plan
from app.engine.fairness import verify
from app.engine.records.record import parse_record
from app.games import find_game
from app.store.backups.copying import back_up, restore
from tests.accounts.visiting import PASSWORD, Device
from tests.support.clients import play_on
from tests.support.daily import enter, forget_all, pass_a_day, play_out, scores, sit_down
from tests.support.pages import Page
from tests.support.processes import eventually
from tests.support.server import Server

GAME, DEALS = "deberts", 4
YESTERDAY = f"/daily/{today() - timedelta(days=1)}"


@pytest.fixture
def site(server):
    forget_all(server)
    return server


@pytest.fixture
def one_site(sqlite_server):
    forget_all(sqlite_server)
    return sqlite_server


def says(guest, path="/daily"):
    page = Page(guest.get(path))
    assert (page.status, page.unread()) == (200, [])
    return page.text


def tries(guest):
    return [(each["status"], each["scores"]) for each in guest.get("/account/data").json()["daily_deals"]]


def decoded(value):
    return json.loads(value) if isinstance(value, str) else value


def experts_scores(server):
    """Waits for them. Returns the day's plan too."""
    (row,) = eventually(lambda: server.sql("SELECT * FROM dailies WHERE expert_due_at IS NULL"))
    return decoded(row.expert), Plan.of(row)._replace(options=decoded(row.options))


@pytest.mark.sweep
def test_a_try_is_set_beside_the_experts_and_the_others(site):
    olya, boris, late = (site.guest(name) for name in ("Оля", "<b>Boris", "Late"))
    first = play_out(olya, GAME)
    own = scores(first, DEALS)
    assert tries(olya) == [("done", own)]
    expert, plan = experts_scores(site)
    assert expert == [expert_score(plan, deal + 1, 5) for deal in range(DEALS)]
    assert f"In all {sum(own)} {sum(expert)} {sum(own)} 1" in says(olya)
    assert "1 day in a row" in says(olya)

    second = sit_down(boris, GAME)
    for waiting in (boris, late):
        assert "Оля" not in says(waiting)
        assert "In all" not in says(waiting)
    play_on([second])
    assert second.view["table"]["sheet"][-1]["totals"] == first.view["table"]["sheet"][-1]["totals"]
    assert "Place 1 of 2" in says(boris)
    assert f"1 Оля {sum(own)} 1 <b>Boris {sum(own)}" in says(boris)
    for language in ("ru", "uk"):
        says(boris, f"/daily?lang={language}")

    Device(site, olya).register().do("delete", password=PASSWORD, sure="on")
    assert "Place 1 of 1" in says(boris)
    assert "Оля" not in says(boris)


def test_nothing_gives_a_second_try_or_any_help(site):
    olya = site.guest()
    with ThreadPoolExecutor(4) as taps:
        assert len(set(taps.map(lambda _: enter(olya, GAME), range(4)))) == 1
    socket = sit_down(olya, GAME)
    play_on([socket], 2)
    assert socket.refused("hint")["reason"] == "room.no-hints"
    for what in ("takeback", "abandon", "adjourn", "draw", "bot"):
        assert socket.refused("propose", what=what, seat=0)["reason"] == "room.daily-table"
    socket.do("resign")
    for type, fields in {
        "rematch": {},
        "start": {},
        "configure": {"hints": True},
        "sit": {"seat": 1},
    }.items():
        assert socket.refused(type, **fields)["reason"] == "room.daily-table"
    assert enter(olya, GAME) == socket.code
    assert olya.get(f"/r/{socket.code}").headers["location"] == f"/daily/{today()}#{GAME}"
    assert site.connect(socket.code, olya).view["status"] == "over"
    assert tries(olya) == [("given-up", None)]
    assert "you have no score" in says(olya)
    assert "in a row" not in says(olya)


def test_the_cards_stay_with_their_player_until_the_day_closes(site):
    olya, other = site.guest(), site.guest("Boris")
    socket = play_out(olya, GAME)
    match, (seed,) = f"/matches/{socket.view['match']}", site.sql("SELECT seed FROM dailies")[0]
    for watcher in (other, None):
        with pytest.raises(ConnectionClosed, match="players-only"):
            site.connect(socket.code, watcher)
    assert other.get(f"/r/{socket.code}").status_code == 303
    for path in (match, f"{match}/replay", f"{match}/review", f"/api{match}"):
        assert (olya.get(path).status_code, other.get(path).status_code) == (200, 404)
        assert seed not in olya.get(path).text
    assert seed not in json.dumps(socket.frames)

    def ways_out():
        return [
            olya.get(f"{match}/record.json").status_code,
            olya.get(f"/api{match}/record").status_code,
            site.http.post(f"{match}/again", data={"deal": 1, "seat": 0}, headers=olya.headers).status_code,
            site.http.post(f"{match}/share", data={"shared": 1}, headers=olya.headers).status_code,
            seed in olya.get("/account/data").text,
        ]

    pass_a_day(site, closed=False)
    assert ways_out() == [409, 409, 409, 403, False]
    assert "Оля" not in says(other, YESTERDAY)
    pass_a_day(site)
    assert ways_out() == [200, 200, 303, 303, True]
    assert "Оля" in says(other, f"/daily/{today() - timedelta(days=2)}")


def test_a_try_belongs_to_the_day_on_which_it_began(one_site):
    olya, boris = one_site.guest(), one_site.guest("Boris")
    in_time, too_late = sit_down(olya, GAME), sit_down(boris, GAME)
    pass_a_day(one_site, closed=False)
    play_on([in_time])
    assert "Place 1 of 1" in says(olya, YESTERDAY)
    assert "1 day in a row" in says(olya)
    one_site.sql("UPDATE dailies SET closes_at = '2020-01-01 01:00:00'")
    play_on([too_late])
    assert "you have no place" in says(boris, YESTERDAY)
    assert "Place 1 of 1" in says(olya, YESTERDAY)

    todays = play_out(olya, GAME)
    assert todays.frames[0]["room"]["fairness"]["match"] != in_time.frames[0]["room"]["fairness"]["match"]
    assert "2 days in a row" in says(olya)
    pass_a_day(one_site)
    pass_a_day(one_site)
    assert "in a row" not in says(olya)
    earlier = [link for link in Page(olya.get("/daily")).links if link.startswith("/daily/")]
    assert earlier == [f"/daily/{today() - timedelta(days=back)}" for back in (2, 3)]


@pytest.mark.parametrize("first", ["account", "guest"])
def test_after_signing_in_the_try_that_ended_first_stands(site, first):
    people = {"account": site.guest("Оля"), "guest": site.guest("Guest")}
    login = Device(site, people["account"]).register().login
    sockets = {who: sit_down(person, GAME) for who, person in people.items()}
    sockets.pop(first).do("resign")
    (second,) = sockets.values()
    if first == "account":
        play_on([second])
    Device(site, people["guest"]).sign_in(login)
    assert tries(people["account"]) == [("given-up", None)]
    assert site.sql("SELECT * FROM daily_scores") == []
    if first == "guest":
        assert second.until(lambda view: view["status"] == "over").view["room"]["ended"] == "abandoned"


def test_a_guest_who_signs_in_halfway_plays_on(one_site):
    account, guest = one_site.guest("Оля"), one_site.guest("Guest")
    login = Device(one_site, account).register().login
    enter(account, GAME)
    socket = sit_down(guest, GAME)
    play_on([socket], 3)
    Device(one_site, guest).sign_in(login)
    assert enter(account, GAME) == socket.code
    play_on([one_site.connect(socket.code, account)])
    assert [status for status, _ in tries(account)] == ["done"]


def test_bad_input_is_refused_in_words(one_site):
    for day in ("tomorrow", str(today() + timedelta(days=1)), "%00", "2020-02-30"):
        page = Page(one_site.http.get(f"/daily/{day}"))
        assert (page.status, "no daily deal for that day" in page.text) == (404, True)
    answer = one_site.http.post("/daily", data={"game": "lotto"})
    assert "That game has no daily deal" in Page(answer).text
    assert "set-cookie" not in answer.headers
    assert "Nobody played" in Page(one_site.http.get("/daily/0001-01-01")).text


@pytest.mark.sweep
@pytest.mark.parametrize("database", ["postgres"], indirect=True)
@pytest.mark.parametrize("game", ["deberts", "black-donka", "durak"])
def test_two_processes_and_a_crash_give_one_try_and_the_same_play(database, game):
    with Server(database, daily_playouts=20) as one, Server(database, daily_playouts=20) as two:
        olya, boris = one.guest(), two.guest("Boris")
        at_two = replace(olya, server=two)
        with ThreadPoolExecutor(4) as taps:
            assert len(set(taps.map(lambda guest: enter(guest, game), [olya, at_two] * 2))) == 1
        socket = sit_down(olya, game)
        play_waited_for(socket, 8)
        one.kill()
        one.start()
        sockets = [one.connect(socket.code, olya), sit_down(boris, game)]
        for each in sockets:
            play_waited_for(each)
        # Whatever claim the dead process held has run out.
        one.sql(
            "UPDATE dailies SET expert_due_at = '2020-01-01 00:00:00.000000' WHERE expert_due_at IS NOT NULL"
        )
        expert, plan = experts_scores(one)
        assert expert == [expert_score(plan, deal + 1, 20) for deal in range(plan.deals)]
        pass_a_day(one)
        first, second = (
            each.guest.get(f"/api/matches/{each.view['match']}/record").json() for each in sockets
        )
        assert (first["decks"], first["moves"]) == (second["decks"], second["moves"])
        assert max(first["deck_deals"]) == plan.deals
        assert verify(find_game(game), parse_record(first)).totals == sockets[0].view["totals"]


@pytest.mark.sweep
def test_a_restored_backup_has_the_day_and_its_tries(database, tmp_path):
    with Server(database, daily_playouts=5) as server:
        olya = server.guest()
        socket = play_out(olya, GAME)
    file, copy = BytesIO(), f"sqlite:///{tmp_path / 'copy.db'}"
    asyncio.run(back_up(database, file))
    asyncio.run(restore(copy, BytesIO(file.getvalue())))
    with Server(copy, daily_playouts=5) as restored:
        assert enter(replace(olya, server=restored), GAME) == socket.code
        boris = restored.guest("Boris")
        assert scores(play_out(boris, GAME), DEALS) == scores(socket, DEALS)
        assert "Place 1 of 2" in says(boris)


def play_waited_for(socket, moves=10_000):
    """A throw-in out of turn would race with the bot's answer."""
    for _ in range(moves):
        socket.until(lambda view: view["status"] == "over" or 0 in view["waiting"])
        if socket.view["status"] == "over":
            return
        socket.move()
