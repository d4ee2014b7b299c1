"""Members, their rooms and their ratings, through a real server."""

from tests.accounts.visiting import Device
from tests.cli.test_serve import kozyr
from tests.support.clients import play_on
from tests.support.clubs import ONE_DEAL, Club, ok, send
from tests.support.processes import eventually


def roles(club, guest=None):
    return {
        member["id"]: member["role"] for member in ok((guest or club.organiser).get(club.path))["members"]
    }


def set_role(club, by, whom, role):
    return send(by, "PUT", f"{club.path}/members/{whom.id}", role=role)


def play_in_club(club, one, other):
    code = ok(one.post(f"{club.path}/rooms", **ONE_DEAL))["code"]
    sockets = [club.server.connect(code, guest) for guest in (one, other)]
    sockets[1].do("sit", seat=1)
    assert sockets[0].do("start")["room"]["rated"]
    play_on(sockets)
    return sockets[0].view


def ratings(server, table, guest):
    return server.sql(f"SELECT matches FROM {table} WHERE user_id = :user", user=guest.id)


def test_joining_is_open_or_approved_and_the_removed_stay_out(server):
    club = Club(server, 2)
    organiser, member, newcomer = *club.people, server.guest()
    assert newcomer.get(club.path).status_code == 403
    assert send(member, "PATCH", club.path, joining="approved").status_code == 403
    ok(send(organiser, "PATCH", club.path, joining="approved", notice="Thursdays\r\nat seven"))
    assert ok(newcomer.post(f"{club.path}/members")) == {"role": "applicant"}
    assert newcomer.get(club.path).status_code == 403 and newcomer.id not in roles(club, member)
    assert set_role(club, newcomer, newcomer, "member").status_code == 403
    ok(set_role(club, organiser, newcomer, "member"))
    assert ok(newcomer.get(club.path))["notice"] == "Thursdays\nat seven"
    ok(set_role(club, organiser, member, "removed"))
    ok(set_role(club, member, member, "left"))
    assert member.post(f"{club.path}/members").status_code == 403
    assert roles(club) == {organiser.id: "organiser", newcomer.id: "member"}


def test_a_club_always_has_an_organiser(server):
    club = Club(server, 3)
    organiser, elder, younger = club.people
    assert "needs an organiser" in set_role(club, organiser, organiser, "left").json()["detail"]
    Device(server, organiser).do("delete", sure="yes")
    assert roles(club, elder) == {elder.id: "organiser", younger.id: "member"}


def test_a_clubs_match_is_seen_by_its_members_and_rated_only_there(server):
    club = Club(server, 3)
    one, other, bystander = club.people
    path = f"/api/matches/{play_in_club(club, one, other)['match']}"
    assert ok(bystander.get(path))["rated"] and server.guest().get(path).status_code == 404
    assert eventually(lambda: ratings(server, "club_ratings", one)) == [(1,)]
    assert not ratings(server, "ratings", one)
    ok(set_role(club, bystander, bystander, "left"))
    assert bystander.get(path).status_code == 404


def test_a_club_match_that_starts_without_somebody_is_not_rated(sqlite_server):
    club = Club(sqlite_server, 2)
    code = ok(club.organiser.post(f"{club.path}/rooms", **ONE_DEAL))["code"]
    host, gone = (sqlite_server.connect(code, guest) for guest in club.people)
    gone.do("sit", seat=1)
    gone.close()
    while len(host.expect("presence")["people"]) > 1 or host.seq < gone.seq:
        pass
    assert not host.do("start")["room"]["rated"]


def test_a_guest_who_signs_in_keeps_their_club_their_rating_and_their_entry(server):
    club = Club(server, 2)
    account, guest = Device(server).register(), club.people[1]
    play_in_club(club, *club.people)
    eventually(lambda: ratings(server, "club_ratings", guest))
    event = club.event("swiss")
    code = event.view(guest)["table"]
    Device(server, guest).sign_in(account.login)
    assert roles(club)[account.id] == "member" and guest.id not in roles(club)
    assert ratings(server, "club_ratings", account) == [(1,)]
    view = event.view(account.guest)
    assert view["table"] == code and account.id in view["rounds"][0]["tables"][0]["seats"]
    play_on(event.begin([club.organiser, account.guest]))
    event.until(lambda view: len(view["rounds"]) == 2)
    assert account.id in event.view()["rounds"][1]["tables"][0]["seats"]


def test_signing_in_is_no_way_back_for_somebody_removed(sqlite_server):
    club = Club(sqlite_server, 2)
    account = Device(sqlite_server).register()
    ok(set_role(club, *club.people, "removed"))
    Device(sqlite_server, club.people[1]).sign_in(account.login)
    assert account.guest.post(f"{club.path}/members").status_code == 403


def test_a_new_guest_is_no_way_back_for_a_removed_account(sqlite_server):
    club = Club(sqlite_server)
    account = Device(sqlite_server, club.join()).register()
    ok(set_role(club, club.organiser, account, "removed"))
    Device(sqlite_server, club.join()).sign_in(account.login)
    assert list(roles(club)) == [club.organiser.id]


def test_a_banned_organiser_is_succeeded(sqlite_server):
    club = Club(sqlite_server, 2)
    assert kozyr("ban", club.organiser.id, "--database", sqlite_server.database).returncode == 0
    assert roles(club, club.people[1]) == {club.people[1].id: "organiser"}


def test_a_match_whose_seat_changes_hands_moves_no_rating(sqlite_server):
    club = Club(sqlite_server, 3)
    one, other, third = club.people
    code = ok(one.post(f"{club.path}/rooms", **ONE_DEAL))["code"]
    host, holder, taker = (sqlite_server.connect(code, guest) for guest in club.people)
    taker.do("sit", seat=1)  # only a member may ask for a seat that is being played
    taker.do("stand")
    holder.do("sit", seat=1)
    assert host.do("start")["room"]["rated"]
    id = taker.do("propose", what="substitute", seat=1)["room"]["proposal"]["id"]
    for voter in (host, holder):
        voter.do("vote", id=id, agree=True)
    match = taker.do("resign")["match"]
    assert not ok(one.get(f"/api/matches/{match}"))["rated"]
    sqlite_server.finish_jobs()
    assert not any(ratings(sqlite_server, "club_ratings", guest) for guest in (one, other, third))


def test_the_download_has_their_clubs_and_deletion_leaves_nothing(server):
    club = Club(server, 2)
    event, leaver = club.event("swiss", rounds=2), club.people[1]
    match = event.play_round()["rounds"][0]["tables"][0]["match"]
    eventually(lambda: ratings(server, "club_ratings", leaver))
    data = leaver.get("/account/data").json()
    assert [(row["name"], row["role"]) for row in data["clubs"]] == [("Thursday club", "member")]
    assert data["club_ratings"][0]["matches"] == 1
    assert [table["match"] for table in data["events"][0]["tables"]] == [match, None]
    Device(server, leaver).do("delete", sure="yes")
    assert not ratings(server, "club_ratings", leaver) and leaver.id not in roles(club)
    assert not server.sql("SELECT 1 FROM club_members WHERE user_id = :user", user=leaver.id)
