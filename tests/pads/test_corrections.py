"""The players of an online match agree on a correction to its totals."""

import re

from tests.accounts.visiting import alert, figures, play, seat, standings, stored
from tests.support.clubs import ONE_DEAL, ok, send
from tests.support.pages import Page


def correct(socket, method, **body):
    return send(socket.guest, method, f"/api/matches/{socket.view['match']}/correction", **body)


def two_have_played(server, **rules):
    """The winner's socket and the loser's."""
    while True:
        sockets = play(server, [server.guest("Аня"), server.guest("Boris")], **ONE_DEAL | rules)
        totals = sockets[0].view["table"]["totals"]
        winner, *others = sockets[0].view["table"]["winners"]
        if not others and totals[winner] > totals[1 - winner]:
            return sockets[winner], sockets[1 - winner]


def test_once_all_agree_the_totals_and_the_winner_change_and_the_record_and_the_replay_do_not(server):
    winner, loser = two_have_played(server)
    match, before = winner.view["match"], stored(winner)
    kept = [f"/api/matches/{match}/record", f"/matches/{match}/replay"]

    def as_played():
        record, replay = (winner.guest.get(path).text for path in kept)
        return record, re.search(r'{"opening".*?</script>', replay)[0]

    record_and_replay = as_played()
    scores = [500 * (seat == loser.view["seat"]) for seat in (0, 1)]
    asked = {"number": 1, "label": "<i>{seat}</i> бела", "scores": scores}

    assert ok(correct(loser, "POST", **asked)) == ok(correct(loser, "POST", **asked))
    assert stored(winner) == before
    assert f"/matches/{match}#correction" in Page(winner.guest.get("/")).links
    assert f"/matches/{match}#correction" not in Page(loser.guest.get("/")).links
    assert "The result would change" in winner.guest.get(f"/matches/{match}").text
    for _ in range(2):
        assert ok(correct(winner, "PUT", number=1, agree=True))["status"] == "agreed"

    after = stored(winner)
    assert after["totals"] == [total + score for total, score in zip(before["totals"], scores, strict=True)]
    assert (after["sheet"], after["winners"]) == ([*before["sheet"], scores], [loser.view["seat"]])
    page = Page(winner.guest.get(f"/matches/{match}"))
    assert "Agreed correction: <i>{seat}</i> бела" in page.text and "Deal 0" not in page.html
    assert "Agreed correction" in winner.guest.get(f"/matches/{match}/sheet.csv").text
    assert standings(winner)[0].split()[1] == loser.guest.name
    for socket, wins in ((winner, "0"), (loser, "1")):
        shown = figures(socket.guest.get(f"/people/{socket.guest.id}"), "deberts")
        assert (shown["Matches"], shown["Wins"]) == ("1", wins)
    assert as_played() == record_and_replay


def test_one_no_is_enough_and_a_stale_answer_counts_for_nothing(sqlite_server):
    winner, loser = two_have_played(sqlite_server)
    before = stored(winner)
    ok(correct(loser, "POST", number=1, label="Small", scores=[1, 0]))
    assert correct(winner, "POST", number=2, label="Meanwhile", scores=[0, 1]).status_code == 422
    ok(correct(loser, "PUT", number=1, agree=False))
    ok(correct(loser, "POST", number=2, label="Large", scores=[900, 0]))
    assert correct(winner, "PUT", number=1, agree=True).status_code == 422
    assert ok(correct(winner, "PUT", number=2, agree=False))["status"] == "declined"
    assert correct(winner, "PUT", number=2, agree=True).status_code == 422
    assert stored(winner) == before


def test_only_the_players_of_an_ended_private_match_correct_it(sqlite_server):
    asked = {"number": 1, "label": "Why not", "scores": [5, 0]}
    public, _ = two_have_played(sqlite_server, public=True)
    [playing] = seat(sqlite_server, [sqlite_server.guest()], **ONE_DEAL | {"options": {}})
    assert "only for an online match in a private room" in correct(public, "POST", **asked).text
    assert "once the match has ended" in correct(playing, "POST", **asked).text

    player, _ = two_have_played(sqlite_server)
    path, stranger = f"/matches/{player.view['match']}", sqlite_server.guest()
    assert stranger.post(f"/api{path}/correction", **asked).status_code == 404
    sqlite_server.http.post(f"{path}/share", data={"shared": 1}, headers=player.guest.headers)
    assert stranger.post(f"/api{path}/correction", **asked).status_code == 403
    assert "Correct the totals" not in stranger.get(path).text
    for wrong in ({"label": " "}, {"scores": [0, 0]}, {"scores": [5]}, {"scores": [10**9, 0]}, {"number": 7}):
        assert correct(player, "POST", **asked | wrong).status_code == 422


def test_the_form_takes_the_right_totals_and_keeps_what_was_typed(sqlite_server):
    [alone] = play(sqlite_server, [sqlite_server.guest()], **ONE_DEAL)
    path, totals = f"/matches/{alone.view['match']}", stored(alone)["totals"]
    fields = Page(alone.guest.get(path)).fields | {"do": "propose", "label": "A slip"}

    def post(total):
        return sqlite_server.http.post(
            f"{path}/correction", data=fields | {"total.0": total}, headers=alone.guest.headers
        )

    refused = post("lots")
    assert "Total" in alert(refused) and Page(refused).fields["label"] == "A slip"
    assert post("−777").status_code == 303
    assert stored(alone)["totals"] == [-777, totals[1]]
