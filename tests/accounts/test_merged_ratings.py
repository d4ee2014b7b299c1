"""A merge keeps one of two ratings, and says so before and after."""

import pytest

from tests.accounts.visiting import PASSWORD, Device
from tests.support.clubs import Club
from tests.support.pages import Page


def rate(server, user, game, points, matches, club=None):
    table, column, value = ("club_ratings", "club_id, ", f"{club}, ") if club else ("ratings", "", "")
    server.sql(
        f"INSERT INTO {table} ({column}user_id, game, mu, sigma, points, matches)"
        f" VALUES ({value}:user, :game, 25, 8, {points}, {matches})",
        user=user,
        game=game,
    )


@pytest.fixture
def devices(server):
    """The server is shared, so their ratings are taken off its leaderboards afterwards."""
    account, guest = Device(server).register(), Device(server, server.guest())
    ids = {"account": account.id, "guest": guest.id}
    rate(server, guest.id, "durak", 1040, 3)
    yield account, guest
    server.sql("DELETE FROM ratings WHERE user_id IN (:account, :guest)", **ids)


def test_a_device_link_names_what_will_be_dropped_and_that_is_what_goes(server, devices):
    account, guest = devices
    [(club,)] = server.sql("SELECT id FROM clubs WHERE code = :code", code=Club(server, name="<i>Club").code)
    for device, game, *rating in [
        (account, "durak", 1200, 1),
        (account, "deberts", 990, 2),
        (guest, "deberts", 1111, 2),
        (guest, "black-donka", 1005, 1),
        (account, "durak", 1300, 9, club),
        (guest, "durak", 900, 1, club),
    ]:
        rate(server, device.id, game, *rating)
    link = account.link()
    asked = Page(guest.get(link)).text
    assert "Durak: 1040 after 3 matches stays, and 1200 after 1 match is dropped" in asked
    assert "990 after 2 matches stays, and 1111 after 2 matches is dropped" in asked
    assert "<i>Club: 1300 after 9 matches stays, and 900 after 1 match is dropped" in asked
    assert "1005" not in asked
    assert not any(Page(guest.get(f"{link}?lang={language}")).unread() for language in ("ru", "uk"))

    assert "the other is dropped" in guest.request("POST", link).text
    kept = " UNION ".join(
        f"SELECT points FROM {table} WHERE user_id = :id" for table in ("ratings", "club_ratings")
    )
    assert {points for (points,) in server.sql(kept, id=account.id)} == {1040, 990, 1005, 1300}


def test_the_password_form_warns_a_guest_who_has_a_rating(server, devices):
    account, guest = devices
    assert "1040 after 3 matches" in Page(guest.get("/account")).text
    assert "dropped" not in Device(server, server.guest()).get("/account").text
    assert "dropped" not in guest.get(account.link()).text
    assert "dropped" not in guest.do("sign-in", login=account.login, password=PASSWORD).text
