"""A club and its events, through the public interface."""

from concurrent.futures import ThreadPoolExecutor

from tests.support.clients import play_on
from tests.support.processes import eventually

ONE_DEAL = {"game": "deberts", "players": 2, "pace": "instant", "options": {"target": 1, "obliged": True}}


def ok(answer):
    assert answer.is_success, answer.text
    return answer.json() if answer.content else None


def send(guest, method, path, **body):
    return guest.server.http.request(method, path, json=body or None, headers=guest.headers)


class Club:
    def __init__(self, server, people=1, name="Thursday club"):
        """The first of its `people` is the organiser."""
        self.server, self.organiser = server, server.guest("Player 0")
        self.code = ok(self.organiser.post("/api/clubs", name=name))["code"]
        self.path, self.people = f"/api/clubs/{self.code}", [self.organiser]
        for _ in range(people - 1):
            self.join()

    def join(self, name=None):
        self.people.append(self.server.guest(name or f"Player {len(self.people)}"))
        ok(send(self.people[-1], "POST", f"{self.path}/members"))
        return self.people[-1]

    def plan(self, format, rules=ONE_DEAL, **fields):
        return self.organiser.post(
            f"{self.path}/events", format=format, rules=rules, **{"name": "Evening", "pause": 0} | fields
        )

    def event(self, format, rules=ONE_DEAL, *, entrants=None, start=True, **fields):
        event = Event(self, ok(self.plan(format, rules, **fields))["id"])
        for guest in self.people if entrants is None else entrants:
            ok(send(guest, "POST", f"{event.path}/entries"))
        if start:
            event.order("start")
        return event


class Event:
    def __init__(self, club, id):
        self.club, self.id, self.path = club, id, f"/api/events/{id}"

    def view(self, guest=None):
        return ok((guest or self.club.organiser).get(self.path))

    def until(self, condition):
        return eventually(lambda: condition(view := self.view()) and view)

    def order(self, path, method="POST", **body):
        return ok(send(self.club.organiser, method, f"{self.path}/{path}", **body))

    @property
    def points(self):
        return {user: row["points"] for row in self.view()["standings"] for user in row["users"]}

    def tables(self):
        """The people of each table of the latest round."""
        by_id = {guest.id: guest for guest in self.club.people}
        return [[by_id[id] for id in table["seats"] if id] for table in self.view()["rounds"][-1]["tables"]]

    def sit(self, guest):
        return self.club.server.connect(self.view(guest)["table"], guest)

    def begin(self, guests):
        """Their sockets, once their match has started."""
        return [socket.until(lambda view: view["match"]) for socket in list(map(self.sit, guests))]

    def play_round(self):
        number = len(self.view()["rounds"])
        with ThreadPoolExecutor(8) as pool:
            list(pool.map(play_on, list(map(self.begin, self.tables()))))
        return self.until(lambda view: view["status"] == "over" or len(view["rounds"]) > number)
