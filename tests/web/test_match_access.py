"""Who sees a match. Every way of reading one must give the same answer."""

from tests.accounts.visiting import RATED_DUEL, Device, level, play, rows
from tests.support.clients import play_on

DUEL = RATED_DUEL | {"public": False}
PARTS = ("", "/replay", "/review", "/sheet.csv", "/record.json")


def seen(guest, code, *matches):
    """Those of a room's matches, all of which have a result, that the guest is shown."""
    history, visible = guest.get(f"/r/{code}/history").text, []
    for id in matches:
        paths = [
            *(f"/matches/{id}{part}" for part in PARTS),
            f"/api/matches/{id}",
            f"/api/matches/{id}/record",
        ]
        [status] = {guest.get(path).status_code for path in paths}
        assert (status, id in history) in ((200, True), (404, False))
        visible += [id] if status == 200 else []
    played = [int(row.split()[-3]) for row in rows(guest.get(f"/r/{code}/standings"), "people")]
    assert max(played, default=0) == len(visible)  # the host plays in them all
    return visible


def share(guest, match, shared):
    answer = guest.server.http.post(f"/matches/{match}/share", data={"shared": shared}, headers=guest.headers)
    return answer.status_code


def play_against(host, guest):
    """The guest takes the second seat for one match. Returns their socket."""
    host.do("clear", seat=1)
    other = guest.server.connect(host.code, guest)
    other.do("sit", seat=1)
    host.do("start")
    play_on([host, other])
    return other


def test_a_room_made_public_shows_a_newcomer_nothing_old_before_or_after_their_removal(server):
    host, friend = play(server, [server.guest(), server.guest()], **DUEL)
    private, stranger = host.view["match"], server.guest()
    host.do("configure", public=True)
    play_against(host, stranger)
    public = host.view["match"]
    for _ in ("as a member", "once removed"):
        assert seen(stranger, host.code, private, public) == [public]
        assert share(stranger, private, 1) == 404
        assert private not in stranger.get("/account/data").text
        again = server.http.post(
            f"/matches/{private}/again", data={"deal": 1, "seat": 0}, headers=stranger.headers
        )
        assert again.status_code == 404
        host.ask("remove", user=stranger.id)
    assert seen(friend.guest, host.code, private, public) == [private, public]
    host.do("configure", public=False)
    assert [stranger.get(f"/matches/{id}").status_code for id in (private, public)] == [404, 200]


def test_a_newcomer_cannot_withdraw_the_link_by_which_alone_they_see_a_match(server):
    host, _ = play(server, [server.guest(), server.guest()], **DUEL)
    private, stranger = host.view["match"], server.guest()
    share(host.guest, private, 1)
    host.do("configure", public=True)
    play_against(host, stranger)
    assert 'id="share"' not in stranger.get(f"/matches/{private}").text
    assert share(stranger, private, 0) == 403
    assert private not in stranger.get(f"/r/{host.code}/history").text


def test_a_removed_member_keeps_what_they_saw_and_gets_nothing_later_until_let_back(server):
    host, other = play(server, [server.guest(), server.guest()], **DUEL)
    before, removed = host.view["match"], other.guest
    host.do("remove", user=removed.id)
    play_against(host, server.guest())
    after = host.view["match"]
    assert seen(removed, host.code, before, after) == [before]
    assert share(removed, before, 1) == 403
    share(host.guest, before, 1)
    assert (share(removed, before, 0), server.http.get(f"/matches/{before}").status_code) == (403, 200)
    assert 'id="share"' not in removed.get(f"/matches/{before}").text

    host.do("readmit", user=removed.id)
    play_against(host, removed)
    assert seen(removed, host.code, before, after, host.view["match"]) == [before, after, host.view["match"]]
    assert share(removed, before, 0) == 303


def test_a_removed_watcher_was_never_a_member(server):
    host, _ = play(server, [server.guest(), server.guest()], **DUEL)
    watcher = server.connect(host.code, server.guest())
    host.do("remove", user=watcher.guest.id)
    assert seen(watcher.guest, host.code, host.view["match"]) == []


def test_signing_in_neither_loses_a_removed_guests_matches_nor_gives_later_ones(server):
    host, other = play(server, [server.guest(), server.guest()], **DUEL)
    before, account = host.view["match"], Device(server).register()
    host.do("remove", user=other.guest.id)
    Device(server, other.guest).sign_in(account.login)
    play_against(host, server.guest())
    assert seen(account.guest, host.code, before, host.view["match"]) == [before]


def test_a_guest_removed_just_after_signing_in_is_removed_as_the_account_too(server):
    host, other = play(server, [server.guest(), server.guest()], **DUEL)
    before, account = host.view["match"], Device(server).register()
    Device(server, other.guest).sign_in(account.login)
    if host.ask("remove", user=other.guest.id)["type"] == "error":  # the outbox was quicker
        host.do("remove", user=account.id)
    play_against(host, server.guest())
    assert seen(account.guest, host.code, before, host.view["match"]) == [before]


def test_a_member_who_signs_in_as_another_member_stays_one(server):
    account, guest = Device(server).register(), server.guest()
    host, _ = play(server, [server.guest(), guest], **DUEL)
    before = host.view["match"]
    play_against(host, account.guest)
    Device(server, guest).sign_in(account.login)
    server.finish_jobs()
    play_against(host, server.guest())
    assert account.get(f"/matches/{host.view['match']}").status_code == 200
    assert share(account.guest, before, 1) == 303


def test_a_removed_watcher_who_signs_in_stays_out(server):
    [host] = server.table(people=1, start=False, public=True)
    watcher, account = server.connect(host.code, server.guest()), Device(server).register()
    host.do("remove", user=watcher.guest.id)
    Device(server, watcher.guest).sign_in(account.login)
    host.until(lambda view: account.id in str(view["room"]["removed"]))
    assert host.code not in account.get("/").text


def test_whoever_is_a_member_when_a_room_turns_private_sees_its_private_matches(server):
    host, other = play(server, [server.guest(), server.guest()], **RATED_DUEL)
    public = host.view["match"]
    level(host, other)[0].do("configure", public=False)
    play_against(host, server.guest())
    assert seen(other.guest, host.code, public, host.view["match"]) == [public, host.view["match"]]
