"""How a match ended and whether it was rated, wherever history shows it."""

import re

import pytest

from app.engine.records.record import parse_record
from app.engine.records.referee import judge
from app.games import find_game
from tests.accounts.visiting import RATED_DUEL, agree, level, play, seat, stored, words
from tests.support.clients import play_on
from tests.support.pages import Page
from tests.support.processes import eventually


def rating(guest):
    return int(re.search(r'class="points">(\d+)<', guest.get(f"/people/{guest.id}").text)[1])


def pages(socket, **query):
    path = f"/matches/{socket.view['match']}"
    return [Page(socket.guest.get(one, **query)) for one in ("/history", path, f"{path}/replay")]


def test_a_resignation_before_any_move_is_a_rated_loss_and_every_page_shows_it(server):
    winner, loser = seat(server, [server.guest("Ann"), server.guest("Bob")], **RATED_DUEL)
    assert (stored(winner)["rated"], stored(winner)["outcome"]) == (True, None)
    loser.do("resign")
    outcome, path = {"reason": "resigned", "winners": [0]}, f"/matches/{winner.view['match']}"
    for match in (stored(winner), winner.guest.get("/api/matches").json()["items"][0]):
        assert (match["rated"], match["outcome"], match["winners"]) == (True, outcome, [0])
    assert rating(winner.guest) > rating(loser.guest)

    listing, match, replay = pages(winner)
    assert "Ended by resignation" in listing.text
    assert all("Bob resigned" in page.text for page in (match, replay))
    assert all("Rated" in page.text for page in (listing, match, replay))
    assert "Winner: Ann" in match.text
    assert "before a deal was scored" in match.text
    assert len(winner.guest.get(f"{path}/sheet.csv").text.splitlines()) == 1

    record = winner.guest.get(f"{path}/record.json").json()
    verdict = judge(find_game("deberts"), parse_record(record))
    assert (record["moves"], record["outcome"], verdict["over"], verdict["winners"]) == (
        [],
        outcome,
        True,
        [0],
    )
    post, headers = server.http.post, loser.guest.headers
    assert post(f"{path}/again", data={"deal": 1, "seat": 1}, headers=headers).status_code == 303
    assert post(f"{path}/review?seat=1", headers=headers).status_code == 303
    eventually(lambda: "<progress" not in loser.guest.get(f"{path}/review").text, "the review")
    assert "There is nothing to review" in words(loser.guest.get(f"{path}/review").text)


def test_whoever_resigns_at_a_table_of_four_is_rated_last_however_the_bot_does(server):
    guests = [server.guest() for _ in range(4)]
    quitter, *others = seat(server, guests, public=True)
    quitter.do("resign")
    play_on(level(quitter, *others)[1:])
    assert 0 not in stored(quitter)["outcome"]["winners"]
    assert rating(guests[0]) < min(map(rating, guests[1:]))


@pytest.mark.sweep
def test_a_match_lost_on_time_says_so(sqlite_server):
    guests = [sqlite_server.guest("Ann"), sqlite_server.guest("Bob")]
    sockets = level(*seat(sqlite_server, guests, **RATED_DUEL, bank={"seconds": 5}))
    [slow] = [socket for socket in sockets if socket.legal]
    slow.until(lambda view: view["status"] == "over")
    assert stored(slow)["outcome"] == {"reason": "time", "winners": [1 - slow.view["seat"]]}
    assert f"{slow.guest.name} ran out of time" in pages(slow)[1].text


def test_a_friendly_or_abandoned_match_is_said_not_to_be_rated(server):
    [friendly] = play(server, [server.guest()])
    assert (stored(friendly)["rated"], stored(friendly)["outcome"]["reason"]) == (False, "played")
    one, other = seat(server, [server.guest(), server.guest()], **RATED_DUEL)
    agree(one, [other], what="abandon")
    assert stored(one)["outcome"] == {"reason": "abandoned", "winners": []}
    for socket in (friendly, one):
        listing, *others = pages(socket)
        assert "Rated" not in listing.text
        assert all("Not rated" in page.text for page in others)


@pytest.mark.parametrize("reason", ["resigned", "time", "forfeit", "agreed"])
@pytest.mark.parametrize("players", [2, 4])
def test_every_reason_has_words_in_every_language(sqlite_server, reason, players):
    [socket] = play(
        sqlite_server, [sqlite_server.guest()], game="deberts", players=players, options={"target": 1}
    )
    assert "ending" not in pages(socket)[1].html
    sqlite_server.sql(
        "UPDATE matches SET reason = :reason WHERE id = :id", reason=reason, id=socket.view["match"]
    )
    for language in ("en", "ru", "uk"):
        for page in pages(socket, lang=language)[:2]:
            assert re.search(r'ending">\w', page.html)
            assert set(page.unread()) <= {"{number}"}  # the check of the deals fills that in
