"""Playing the daily deal, and moving a site's days."""

from datetime import date, timedelta

from tests.support.clients import play_on


def enter(guest, game):
    """One tap. Returns the room's code."""
    answer = guest.server.http.post("/daily", data={"game": game}, headers=guest.headers)
    assert answer.status_code == 303, answer.text
    return answer.headers["location"].removeprefix("/r/")


def hurry(server, code):
    """Take the pauses out of a room that has not yet been loaded."""
    server.sql(
        "UPDATE journal SET entry = replace(entry, :slow, :quick)"
        " WHERE room_id = (SELECT id FROM rooms WHERE code = :code)",
        slow='"pace":"normal"',
        quick='"pace":"instant"',
        code=code,
    )
    return code


def sit_down(guest, game):
    return guest.server.connect(hurry(guest.server, enter(guest, game)), guest)


def play_out(guest, game):
    socket = sit_down(guest, game)
    play_on([socket])
    return socket


def scores(socket, deals):
    sheet = socket.view["table"]["sheet"]
    return [sum(row["scores"][0] for row in sheet if row["deal"] == deal + 1) for deal in range(deals)]


def forget_all(server):
    for table in ("daily_scores", "daily_tries", "dailies"):
        server.sql(f"DELETE FROM {table}")


def pass_a_day(server, *, closed=True):
    """All that has been played so far is a day older."""
    for (day,) in server.sql("SELECT DISTINCT day FROM dailies ORDER BY day"):
        earlier = (date.fromisoformat(day) - timedelta(days=1)).isoformat()
        server.sql("UPDATE dailies SET day = :earlier WHERE day = :day", day=day, earlier=earlier)
    if closed:
        server.sql("UPDATE dailies SET closes_at = '2020-01-01 01:00:00'")
        server.sql("UPDATE matches SET withheld_until = started_at WHERE withheld_until IS NOT NULL")
