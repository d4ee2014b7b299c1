"""From a change in a room to a push service, through a real server."""

import subprocess
import time
from datetime import UTC, datetime, timedelta

import pytest

from tests.accounts.visiting import PASSWORD, Device
from tests.support.clubs import ONE_DEAL, Club
from tests.support.operating import Operator
from tests.support.processes import eventually
from tests.support.push import SILENCE, all_sent, waiting_pushes
from tests.support.server import KOZYR, Server
from tests.support.services import new_database, redis_url


def duel(server, **rules):
    """The socket of the player who is to move, and the other's. One move hands the turn over."""
    sockets = server.table("deberts", 2, players=2, **{"slow": True} | rules)
    return sorted(sockets, key=lambda socket: not socket.legal)


def hand_over(server, service, *answers, **choices):
    """The player who is not there gets the turn. Returns their browser, them, and the mover's socket."""
    mover, other = duel(server)
    browser = service.subscribe(other.guest, **choices)
    browser.answers += answers
    other.close()
    mover.move("pass")
    return browser, other.guest, mover


def test_a_turn_is_told_in_the_readers_language_and_opens_its_table(push_server, push_service):
    browser, guest, mover = hand_over(push_server, push_service, language="uk")
    request = browser.asked()
    assert request.message == {
        "title": "Ваш хід",
        "body": request.message["body"],
        "url": f"/r/{mover.code}",
        "lang": "uk",
        "count": 1,
    }
    assert request.message["body"].startswith("Деберц") and request.message["body"].endswith(mover.guest.name)
    assert request.key == guest.get("/api/notifications").json()["key"]
    assert int(request.headers["TTL"]) > 86_400 and mover.code not in request.headers["Topic"]
    guest.get("/language/ru")
    mover.do("nudge", seat=1 - mover.view["seat"])
    nudge = browser.asked(2)
    assert nudge.message["title"] == f"{mover.guest.name} ждёт вашего хода"
    assert nudge.headers["Topic"] == request.headers["Topic"] and len(nudge.headers["Topic"]) <= 32


def test_none_goes_to_somebody_who_is_looking_but_one_does_to_a_hidden_page(push_server, push_service):
    mover, other = duel(push_server)
    browser = push_service.subscribe(other.guest)
    mover.move("pass")
    all_sent(push_server, other.guest)
    assert not browser.requests
    other.do("looking", now=False)
    mover.do("nudge", seat=other.view["seat"])
    assert "is waiting" in browser.asked().message["title"]


def test_a_kind_can_be_switched_off(push_server, push_service):
    browser, _, mover = hand_over(push_server, push_service, muted=["turn"])
    mover.do("propose", what="abandon")
    assert browser.asked().message["title"] == f"{mover.guest.name} has a question for the table"


def test_quiet_hours_keep_it_until_they_end_and_only_while_it_is_true(push_server, push_service):
    end = (datetime.now(UTC) + timedelta(hours=2)).replace(second=0, microsecond=0)
    minute = end.hour * 60 + end.minute
    browser, guest, mover = hand_over(push_server, push_service, quiet=[(minute - 240) % 1440, minute])
    eventually(lambda: str(waiting_pushes(push_server, guest)[0]).startswith(f"{end:%Y-%m-%d %H:%M}"))
    back = push_server.connect(mover.code, guest)
    back.move("pass")
    back.close()
    push_server.http.put("/api/notifications", json=browser.subscription, headers=guest.headers)
    push_server.sql("UPDATE outbox SET retry_at = NULL WHERE kind = 'push'")  # the morning has come
    all_sent(push_server, guest)
    assert not browser.requests


def test_a_dead_subscription_is_dropped(push_server, push_service):
    browser, guest, _ = hand_over(push_server, push_service, 410)
    browser.asked()
    eventually(lambda: guest.get("/api/notifications").json()["subscription"] is None)


@pytest.mark.sweep
def test_retry_after_is_obeyed_and_a_redirect_is_not(push_server, push_service):
    elsewhere = push_service.browser()
    answers = (429, {"Retry-After": "2"}), (307, {"Location": elsewhere.endpoint})
    browser, guest, _ = hand_over(push_server, push_service, *answers)
    assert 2 <= browser.asked(2).at - browser.asked(1).at < 5
    all_sent(push_server, guest)
    assert len(browser.requests) == 2 and not elsewhere.requests


def test_a_service_that_hangs_holds_up_nothing(tmp_path, push_service):
    with Server(f"sqlite:///{tmp_path}/k.db", push_hosts=push_service.origin, push_seconds=600) as server:
        hanging, guest, mover = hand_over(server, push_service, SILENCE)
        hanging.asked()
        hand_over(server, push_service)[0].asked()
        server.connect(mover.code, guest).move("pass")
        Device(server, guest).do("delete", sure="yes")  # which reaches the room through the outbox
        mover.until(lambda view: guest.id not in [seat["user"] for seat in view["room"]["seats"]])


@pytest.mark.sweep
def test_a_crash_loses_none_and_a_backup_keeps_the_key(database, tmp_path, push_service):
    settings = {"push_hosts": push_service.origin, "push_seconds": 1}
    with Server(database, **settings) as server:
        browser, guest, _ = hand_over(server, push_service, SILENCE)
        first = browser.asked()
        server.kill()
        server.start()
        assert browser.asked(2).message == first.message
        all_sent(server, guest)
        assert browser.titles == ["Your turn"]
    subprocess.run([*KOZYR, "backup", tmp_path / "site.backup", "--database", database], check=True)
    restored = f"sqlite:///{tmp_path}/restored.db"
    with Server(restored) as server:
        eventually(lambda: server.sql("SELECT id FROM push_key"))
    subprocess.run([*KOZYR, "restore", tmp_path / "site.backup", "--database", restored], check=True)
    with Server(restored) as server:
        found = server.http.get("/api/notifications", headers=guest.headers).json()
        assert (found["key"], found["subscription"]["endpoint"]) == (first.key, browser.endpoint)


@pytest.mark.sweep
@pytest.mark.soak
def test_the_list_of_services_holds_at_sending_too(tmp_path, push_service):
    database = f"sqlite:///{tmp_path}/k.db"
    with Server(database, push_hosts=push_service.origin) as server:
        mover, other = duel(server)
        browser = push_service.subscribe(other.guest)
    with Server(database) as server:
        server.connect(mover.code, mover.guest).move("pass")
        all_sent(server, other.guest)
        assert not browser.requests and "not an allowed push service" in server.log()


@pytest.mark.sweep
@pytest.mark.soak
def test_two_processes_send_once_and_see_each_others_viewers(tmp_path, push_service):
    settings = {"push_hosts": push_service.origin, "redis": redis_url()}
    with new_database("postgres", tmp_path) as url, Server(url, **settings) as one, Server(url, **settings):
        tables = [duel(one) for _ in range(6)]
        browsers = [push_service.subscribe(other.guest) for _, other in tables]
        for number, (mover, other) in enumerate(tables):
            other.do("looking", now=number % 2 == 0)
            mover.move("pass")
            time.sleep(0.4)  # so that the two sweeps share them
        all_sent(one, *(other.guest for _, other in tables))
        assert [len(browser.requests) for browser in browsers] == [0, 1] * 3


def test_what_is_refused(push_server, push_service):
    guest, good = push_server.guest(), push_service.browser().subscription

    def refusal(**changes):
        answer = push_server.http.put("/api/notifications", json=good | changes, headers=guest.headers)
        assert answer.status_code == 422
        return answer.json()["detail"]

    assert "does not know" in refusal(endpoint=f"{push_server.url}/api/rooms")
    assert "not valid" in refusal(keys=good["keys"] | {"p256dh": "B" + "A" * 86})
    assert "not valid" in refusal(keys=good["keys"] | {"auth": "ключ"})
    assert "Mars" in refusal(zone="Mars/Olympus")
    assert "quiet" in refusal(quiet=[0, 1440])
    assert push_server.http.put("/api/notifications", json=good).status_code == 401
    assert guest.get("/api/notifications").json()["subscription"] is None


def test_a_subscription_lasts_as_long_as_its_person_is_on_the_device(push_server, push_service):
    def subscribed():
        device = Device(push_server, guest := push_server.guest())
        return device, push_service.subscribe(guest).endpoint

    def is_kept(endpoint):
        return bool(push_server.sql("SELECT id FROM subscriptions WHERE endpoint = :it", it=endpoint))

    phone, first = subscribed()
    phone.register()
    tablet, second = subscribed()
    tablet.sign_in(phone.login)
    assert is_kept(second) and second in tablet.get("/account/data").text
    phone.do("change", old=PASSWORD, password=PASSWORD * 2)
    assert is_kept(first) and not is_kept(second)
    phone.do("sign-out")
    assert not is_kept(first)
    laptop, third = subscribed()
    laptop.do("delete", sure="yes")
    assert not is_kept(third)


def test_somebody_who_is_banned_gets_none(push_server, push_service):
    mover, other = duel(push_server)
    browser = push_service.subscribe(other.guest)
    other.close()
    push_server.sql("UPDATE users SET banned_at = created_at WHERE id = :id", id=other.guest.id)
    mover.move("pass")
    all_sent(push_server, other.guest)
    assert not browser.requests


def test_a_blocked_persons_sitting_down_and_nudges_send_nothing(push_server, push_service):
    def block(guest, other):
        push_server.http.put(f"/api/blocks/{other.id}", headers=guest.headers).raise_for_status()

    mover, rude = duel(push_server)
    guest = mover.guest
    browser = push_service.subscribe(guest)
    mover.close()
    block(guest, rude.guest)
    rude.do("nudge", seat=mover.view["seat"])
    theirs = push_server.connect(guest.open_room(slow=True), rude.guest)
    assert theirs.refused("sit", seat=1)
    push_server.connect(theirs.code, push_server.guest("Іван")).do("sit", seat=1)
    browser.asked()
    all_sent(push_server, guest)
    assert browser.titles == ["Іван has sat down in your room"]


def test_a_closed_room_is_nobodys_turn_and_sends_nothing(push_server, push_service):
    operator = Operator(push_server)
    mover, other = duel(push_server)
    browser = push_service.subscribe(mover.guest)
    push_server.hang_up()
    assert mover.code in mover.guest.get("/parts/turns").text
    operator.close_table_of(mover.code)
    assert mover.guest.get("/api/turns").json() == [] and mover.code not in mover.guest.get("/").text
    eventually(lambda: other.guest.get(f"/api/matches/{other.view['match']}").json().get("outcome"))
    all_sent(push_server, mover.guest)
    assert not browser.requests


def test_a_friend_sits_down_and_time_runs_low_with_nobody_there(push_server, push_service):
    owner, friend = push_server.guest("Оля"), push_server.guest("<b>Іван</b>")
    browsers = [push_service.subscribe(guest, muted=["turn"]) for guest in (owner, friend)]
    socket = push_server.connect(
        owner.open_room("deberts", players=2, slow=True, clock=2, pace="instant"), friend
    )
    socket.do("sit", seat=1)
    assert browsers[0].asked().message["title"] == "<b>Іван</b> has sat down in your room"
    [late] = socket.do("start")["waiting"]
    socket.close()
    eventually(lambda: "Your time is running out" in browsers[late].titles)
    eventually(lambda: f"{(owner, friend)[late].name} has run out of time" in browsers[1 - late].titles)


@pytest.mark.sweep
@pytest.mark.soak
def test_a_club_hears_of_its_event_and_players_of_their_slow_table(push_server, push_service):
    club = Club(push_server, 3)
    browsers = [push_service.subscribe(guest, muted=["turn"]) for guest in club.people]
    club.event("swiss", start=False, starts_at=(datetime.now(UTC) + timedelta(hours=1)).isoformat())
    event = club.event("swiss", ONE_DEAL | {"slow": True}, entrants=club.people[:2])
    code = event.view()["table"]
    assert browsers[2].asked().message["url"] == f"/events/{event.id}"
    assert [browser.asked().message["url"] for browser in browsers[:2]] == [f"/r/{code}"] * 2
    eventually(lambda: any(guest.get("/api/turns").json() for guest in club.people[:2]))
    room = event.sit(club.organiser).view["room"]
    assert (room["clock"], room["rated"], room["event"]["no_shows"]) == (3 * 86_400, True, [])
    assert [len(browser.requests) for browser in browsers] == [1, 1, 1]
