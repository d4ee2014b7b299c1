import re
from collections import Counter

import pytest
from openskill.models import PlackettLuce

from app.engine.outcome import rank_seats
from tests.accounts.visiting import RATED_DUEL, Device, figures, level, play, rows, seat, stored
from tests.support.clients import play_on
from tests.support.server import Server

DEBERTS = {"game": "deberts", "players": 4, "options": {"target": 1}}


def ratings(server, guests):
    """As the profiles show them."""
    pages = [Device(server).get(f"/people/{guest.id}").text for guest in guests]
    return [(found := re.search(r'class="points">(\d+)<', page)) and int(found[1]) for page in pages]


def test_a_profile_adds_up_the_sheets_and_shows_strangers_only_public_matches(server):
    guests = [server.guest() for _ in range(4)]
    private, public = (stored(play(server, guests, public=public)[0]) for public in (False, True))

    def expected(number, *matches):
        cells = [row["cells"][number]["figures"] for match in matches for row in match["rows"]]
        wins = sum(number in match["winners"] for match in matches)
        return {
            "Matches": str(len(matches)),
            "Wins": str(wins),
            "Win rate": f"{100 * wins // len(matches)}%",
            "Donkas taken": str(sum(cell.get("donkas", 0) for cell in cells)),
            "Injections": str(sum(cell.get("injections", 0) for cell in cells)),
        }

    for number, guest in enumerate(guests):
        path = f"/people/{guest.id}"
        assert figures(Device(server, guest).get(path), "black-donka") == expected(number, private, public)
        assert figures(Device(server).get(path), "black-donka") == expected(number, public)


def test_a_game_played_only_in_private_is_not_even_named_to_a_stranger(server):
    guest = server.guest()
    play(server, [guest])
    assert "Black Donka" in Device(server, guest).get(f"/people/{guest.id}").text
    assert "Black Donka" not in Device(server, server.guest()).get(f"/people/{guest.id}").text


def test_partners_are_rated_as_openskill_rates_teams_and_the_leaderboard_is_in_that_order(server):
    guests = [server.guest(f"Rated {number}") for number in range(4)]
    winners = stored(play(server, guests, **DEBERTS, public=True)[0])["winners"]
    model = PlackettLuce()
    (won, _), (lost, _) = model.rate([[model.rating(), model.rating()] for _ in range(2)])
    shown = [round(1000 + 40 * (won if number in winners else lost).ordinal()) for number in range(4)]
    assert ratings(server, guests) == shown
    board = rows(Device(server).get("/leaderboard?game=deberts"), "leaders")
    points = [int(row.split()[-1]) for row in board]
    assert points == sorted(points, reverse=True)
    for guest, rating in zip(guests, shown, strict=True):
        assert f"{points.index(rating) + 1} {guest.name} 1 {rating}" in board


@pytest.mark.parametrize(
    ("people", "rules"),
    [(4, {}), (3, {"public": True}), (4, {"public": True, "options": {"target": 9}, "totals": [8, 8, 8, 0]})],
    ids=["in private", "with a bot", "from given totals"],
)
def test_a_match_is_counted_but_not_rated(server, people, rules):
    guests = [server.guest() for _ in range(people)]
    play(server, guests, **rules)
    assert ratings(server, guests) == [None] * people
    assert figures(Device(server, guests[0]).get(f"/people/{guests[0].id}"), "black-donka")["Matches"] == "1"


def test_an_abandoned_match_counts_for_nothing(server):
    guest = server.guest()
    [socket] = seat(server, [guest])
    socket.do("propose", what="abandon")
    device = Device(server, guest)
    assert figures(device.get(f"/people/{guest.id}"), "black-donka") is None
    assert rows(device.get(f"/r/{socket.code}/standings"), "people") == []


def test_leaving_the_seat_does_not_escape_the_rating(database):
    with Server(database, away_seconds=0.3) as server:
        guests, substitute = [server.guest() for _ in range(4)], server.guest()
        sockets = level(*seat(server, guests, public=True))
        sockets.pop().close()
        sockets[0].until(lambda view: view["room"]["seats"][3]["bot"])
        server.connect(sockets[0].code, substitute).refused("propose", what="substitute", seat=3)
        play_on(sockets)
        *stayed, left, unseated = ratings(server, [*guests, substitute])
        assert (left < min(stayed), unseated) == (True, None)


@pytest.mark.parametrize(
    ("totals", "winners", "lowest_wins", "expected"),
    [
        ([40, 101, 7, 40], [2], True, [1, 3, 0, 1]),
        ([0, 0, 1, 0], [0, 1, 3], True, [0, 0, 3, 0]),
        ([500, 90, 300, 10], [1], False, [1, 0, 2, 3]),
        ([0, 0, 0, 0], [], False, [0, 0, 0, 0]),
    ],
)
def test_winners_come_first_and_the_rest_by_their_totals(totals, winners, lowest_wins, expected):
    assert rank_seats([[0], [1], [2], [3]], totals, winners, lowest_wins=lowest_wins) == tuple(expected)


def test_a_rooms_standings_by_person_by_pair_and_head_to_head(server):
    names = ["Ann", "Bob", "Cat", "Dan"]
    sockets = play(server, [server.guest(name) for name in names], **DEBERTS)
    matches = [stored(sockets[0])]
    for _ in range(2):
        sockets[0].do("rematch", rotate=True)
        play_on(sockets)
        matches.append(stored(sockets[0]))
    won = [{match["seats"][number][0]["name"] for number in match["winners"]} for match in matches]
    wins = Counter(name for winners in won for name in winners)

    path, member = f"/r/{sockets[0].code}/standings", Device(server, sockets[1].guest)
    page = member.get(path)
    people = [row.split()[1:4] for row in rows(page, "people")]
    assert sorted(people) == [[name, "3", str(wins[name])] for name in names]
    assert [int(row[2]) for row in people] == sorted((wins[name] for name in names), reverse=True)
    partners, rivals = ([row.split() for row in rows(page, id)] for id in ("partners", "rivals"))
    assert len(partners) == len(rivals) == 6
    for one, _, other, played, pairs_wins, _ in partners:
        assert (played, pairs_wins) == ("1", str(int({one, other} in won)))
    for one, ahead, _, behind, other in rivals:
        assert int(ahead) == sum(one in winners and other not in winners for winners in won)
        assert int(behind) == sum(other in winners and one not in winners for winners in won)
    assert rows(member.get(f"{path}?game=durak"), "people") == []
    assert "Ann" not in Device(server, server.guest()).get(path).text


def test_of_two_ratings_the_one_with_more_matches_survives_a_merge(server):
    account, guest, other = Device(server).register(), server.guest(), server.guest()
    for player in (account.guest, guest, guest):
        play(server, [player, other], **RATED_DUEL)
    expected = ratings(server, [guest])
    Device(server, guest).sign_in(account.login)
    assert ratings(server, [account]) == expected
    assert len(server.sql("SELECT * FROM rating_steps WHERE user_id = :id", id=account.id)) == 2
    assert figures(account.get(f"/people/{account.id}"), "deberts")["Matches"] == "3"


@pytest.mark.parametrize(
    ("path", "status"),
    [
        ("/people/nobody", 404),
        ("/people/%00", 404),
        ("/people/%ED%A0%80", 404),
        ("/leaderboard?game=%00", 422),
        ("/r/%00/standings", 404),
        ("/account/link/%00", 404),
        ("/account?done=%00", 200),
        ("/account/sign-in", 200),
    ],
)
def test_an_odd_address_gets_a_page(server, path, status):
    assert Device(server).get(path).status_code == status
