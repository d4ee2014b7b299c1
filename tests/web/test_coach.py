import json
import re

import pytest

from app.engine.records.record import parse_record
from app.engine.records.referee import set_up
from app.games import find_game
from tests.support.clients import play_on
from tests.support.processes import eventually
from tests.support.server import Server
from tests.web.reviewed import BLUNDER, RECORD, RELEASED_SLIP, blundered, progress_of

REASON = "is a trump, and with 8 cards still in the stock"


def ask(guest, match, seat=0):
    return guest.post(f"/matches/{match}/review?seat={seat}")


def again(server, guest, match, **form):
    return server.http.post(f"/matches/{match}/again", data=form, headers=guest.headers if guest else {})


def ended(server, game, people=1, **room):
    sockets = server.table(game, people, **room)
    play_on(sockets)
    return sockets[0].guest, sockets[0].view["match"]


def test_a_review_starts_only_when_asked_for_and_is_kept(server):
    guest, match = blundered(server)
    assert "Review the match" in guest.get(f"/matches/{match}/review").text
    assert progress_of(server, match) is None
    assert ask(guest, match).headers["location"] == f"/matches/{match}/review?seat=0"
    eventually(lambda: progress_of(server, match).finished)
    stored = server.sql("SELECT * FROM reviews WHERE match_id = :id", id=match)
    assert ask(guest, match).status_code == 303
    page = guest.get(f"/matches/{match}/review", seat=0).text
    assert f"/matches/{match}/replay?move={BLUNDER}&" in page
    assert REASON in page
    assert server.sql("SELECT * FROM reviews WHERE match_id = :id", id=match) == stored


def test_a_review_skips_the_moves_of_a_stand_in(sqlite_server):
    me, other = (server := sqlite_server).table("durak", 2, players=2)
    me.do("propose", what="bot", seat=0)
    other.do("vote", id=other.reach(me.seq).view["room"]["proposal"]["id"], agree=True)
    play_on([other])
    match = other.view["match"]
    ask(me.guest, match)
    eventually(lambda: progress_of(server, match).finished)
    assert progress_of(server, match).total == 0
    assert "made for them are skipped" in me.guest.get(f"/matches/{match}/review").text


def test_a_review_from_before_reasons_opens_and_can_be_made_anew(server):
    guest, match = blundered(server)
    stored = "INSERT INTO reviews VALUES (:id, 0, 1, 1, :slips, '2000-01-01 00:00:00', NULL)"
    server.sql(stored, id=match, slips=json.dumps([RELEASED_SLIP]))
    page = guest.get(f"/matches/{match}/review").text
    assert "Costs about one deal in 4" in page and "Review it anew" in page and REASON not in page
    assert guest.get(f"/people/{guest.id}").status_code == 200
    ask(guest, match)
    eventually(lambda: REASON in guest.get(f"/matches/{match}/review").text)


def test_a_profile_shows_its_owner_alone_the_mistakes_that_they_repeat(server):
    guest, match = blundered(server)
    slips = [RELEASED_SLIP | {"habit": habit} for habit in ("pair", "gift", "gift", "judgement", "judgement")]
    stored = "INSERT INTO reviews VALUES (:id, :seat, 9, 9, :slips, '2000-01-01 00:00:00', '[]')"
    for seat in (0, 1):
        server.sql(stored, id=match, seat=seat, slips=json.dumps(slips))
    listed = re.findall(
        r'#move-0">(.*)</a> <span class="muted">(.*)</span>', guest.get(f"/people/{guest.id}").text
    )
    assert listed == [("Giving good cards away", "2 times")]
    assert "Giving good cards away" not in server.guest().get(f"/people/{guest.id}").text


def test_a_review_that_another_process_has_in_hand_shows_its_progress_until_it_is_taken_over(server):
    guest, match = blundered(server)
    server.sql("INSERT INTO reviews VALUES (:id, 0, 1, 7, '[]', '2999-01-01 00:00:00', '[]')", id=match)
    ask(guest, match)
    page = guest.get(f"/matches/{match}/review").text
    assert 'max="7" value="1"' in page
    assert '<noscript><meta http-equiv="refresh"' in page
    assert progress_of(server, match) == (1, 7, [], None)

    server.sql("UPDATE reviews SET touched_at = '2000-01-01 00:00:00' WHERE match_id = :id", id=match)
    guest.get(f"/matches/{match}/review")
    eventually(lambda: progress_of(server, match).finished)
    # The blunder was the first decision, which was not weighed twice.
    assert BLUNDER not in [slip["index"] for slip in progress_of(server, match).slips]


@pytest.fixture
def own_server(database):
    """A shared one must log no error."""
    with Server(database) as server:
        yield server


@pytest.mark.sweep
def test_a_review_that_fails_says_so_is_logged_and_is_begun_again_only_on_request(own_server):
    guest, match = blundered(server := own_server)
    # An abandoned review with a damaged slip, on which whoever takes it up fails.
    server.sql("INSERT INTO reviews VALUES (:id, 0, 0, 1, '[{}]', '2000-01-01 00:00:00', '[]')", id=match)
    eventually(lambda: "The review failed" in guest.get(f"/matches/{match}/review").text)
    server.sql("UPDATE reviews SET touched_at = '2000-01-01 00:00:00' WHERE match_id = :id", id=match)
    stored = server.sql("SELECT * FROM reviews WHERE match_id = :id", id=match)
    page = guest.get(f"/matches/{match}/review").text
    assert "Try again" in page and "<progress" not in page
    assert server.sql("SELECT * FROM reviews WHERE match_id = :id", id=match) == stored
    assert re.search(rf"A review failed.*KeyError.*{match}", server.log())

    ask(guest, match)
    eventually(lambda: progress_of(server, match).finished)
    assert REASON in guest.get(f"/matches/{match}/review").text


@pytest.mark.sweep
def test_a_review_goes_on_after_the_server_was_killed(database):
    with Server(database) as server:
        guest, match = blundered(server)
        ask(guest, match)
        eventually(lambda: progress_of(server, match).total)
        server.process.kill()
        server.process.communicate(timeout=60)  # its workers hold the same pipe, so they have ended too
        server.start()
        server.sql("UPDATE reviews SET touched_at = '2000-01-01 00:00:00'")
        eventually(lambda: "<progress" not in guest.get(f"/matches/{match}/review").text)
        assert [slip["index"] for slip in progress_of(server, match).slips] == [BLUNDER]


@pytest.mark.sweep
def test_reviews_are_rationed(tmp_path):
    with Server(f"sqlite:///{tmp_path}/kozyr.db", no_rate_limits=False) as server:
        guest, match = blundered(server)
        for _ in range(20):
            assert ask(guest, match).status_code == 303
            assert ask(guest, match).status_code == 303, "asking again costs nothing"
            server.sql("DELETE FROM reviews")
        refused = ask(guest, match)
        assert (refused.status_code, "a great many reviews" in refused.text) == (429, True)


def test_neither_works_while_the_match_goes_on(server):
    [me] = server.table("black-donka", 1)
    match = me.view["match"]
    while not me.view["table"]["sheet"]:
        play_on([me], 1)
    answers = [me.guest.get(f"/matches/{match}/review"), ask(me.guest, match)]
    answers += [again(server, me.guest, match, deal=deal, seat=1) for deal in (1, 2)]
    assert [answer.status_code for answer in answers] == [409] * 4
    assert len(me.guest.get("/api/rooms").json()) == 1


def test_neither_is_there_for_a_stranger_to_a_private_room(sqlite_server):
    _, match = blundered(sqlite_server)
    stranger = sqlite_server.guest()
    answers = [stranger.get(f"/matches/{match}/review"), ask(stranger, match)]
    answers.append(again(sqlite_server, stranger, match, deal=1, seat=0))
    assert [answer.status_code for answer in answers] == [404] * 3


def test_a_seat_or_a_deal_that_does_not_exist_is_refused(server):
    guest, match = blundered(server)
    for bad in ("-1", "2", "9" * 30, "x", "%00"):
        assert guest.get(f"/matches/{match}/review?seat={bad}").status_code in (404, 422)
        assert ask(guest, match, bad).status_code in (404, 422)
        assert again(server, guest, match, deal=1, seat=bad).status_code in (404, 422)
        assert again(server, guest, match, deal=bad, seat=0).status_code in (404, 422)


def test_a_game_with_no_expert_has_no_review(sqlite_server):
    guest, match = ended(sqlite_server, "durak", players=2, options={"preset": "japanese"})
    page = guest.get(f"/matches/{match}/review").text
    assert "that have an expert" in page and "Review the match" not in page
    assert ask(guest, match).status_code == 422


def test_a_match_that_corrected_rules_no_longer_allow_says_so(server):
    guest, match = blundered(server, RECORD | {"moves": [[0, "play 2C"]]})
    for answer in (ask(guest, match), again(server, guest, match, deal=2, seat=0)):
        assert (answer.status_code, "have been corrected" in answer.text) == (422, True)
    assert progress_of(server, match) is None


def test_a_deal_is_played_again_from_any_seat_with_the_same_cards_against_bots(server):
    guest, match = ended(server, "black-donka", options={"preset": "hearts", "target": 30})
    record = parse_record(guest.get(f"/api/matches/{match}/record").json())
    game = set_up(find_game("black-donka"), record)
    for seat, move in record.moves:
        if game.deals == 1:
            game.apply(seat, move)
    answer = again(server, guest, match, deal=2, seat=3)
    me = server.connect(answer.headers["location"].removeprefix("/r/"), guest)
    assert (me.view["seat"], me.view["status"], me.view["room"]["public"]) == (3, "playing", False)
    assert me.hand == list(game.hands[3])
    assert (me.view["table"]["dealer"], me.view["totals"]) == (game.dealer, game.totals)
    assert me.view["prompt"] == game.prompt(3), "the cards are passed the same way"
    assert [seat["bot"] for seat in me.view["room"]["seats"]] == ["normal"] * 3 + [None]


def test_somebody_with_no_name_yet_can_play_a_public_deal_again(sqlite_server):
    _, match = ended(sqlite_server, "durak", 2, players=2, public=True)
    answer = again(sqlite_server, None, match, deal=1, seat=1)
    assert re.fullmatch(r"/r/[\w-]+", answer.headers["location"])
    assert "kozyr=" in answer.headers["set-cookie"]
