"""A browser without the browser: it keeps cookies, sends forms and follows redirects."""

import html
import re
import secrets

import httpx
from websockets.exceptions import ConnectionClosed

from tests.support.clients import Guest, play_on

PASSWORD = "correct horse"
SHORT_MATCH = {"game": "black-donka", "options": {"target": 1}}
RATED_DUEL = {"game": "deberts", "players": 2, "options": {"target": 1}, "public": True}


class Device:
    def __init__(self, server, guest=None):
        self.server = server
        self.token = guest and guest.token
        self.browser = None

    def request(self, method, path, headers=None, **options):
        return self.receive(
            self.server.http.request(method, path, headers=self.cookies | (headers or {}), **options)
        )

    @property
    def cookies(self):
        held = [
            f"{name}={value}" for name, value in (("kozyr", self.token), ("browser", self.browser)) if value
        ]
        return {"Cookie": "; ".join(held)} if held else {}

    def receive(self, answer):
        given = dict(
            re.match(r'(\w+)="?([^";]*)', cookie).groups() for cookie in answer.headers.get_list("set-cookie")
        )
        self.token, self.browser = given.get("kozyr", self.token), given.get("browser", self.browser)
        return self.get(answer.headers["location"]) if answer.status_code == 303 else answer

    def get(self, path):
        return self.request("GET", path)

    def send(self, form, **fields):
        return self.request("POST", f"/account/{form}", data=fields)

    def do(self, form, **fields):
        answer = self.send(form, **fields)
        assert answer.status_code == 200, alert(answer)
        return answer

    def register(self, login=None):
        self.login = login or unused_login()
        self.do("register", login=self.login, password=PASSWORD)
        return self

    def sign_in(self, login, password=PASSWORD):
        self.do("sign-in", login=login, password=password)
        return self

    def link(self):
        return httpx.URL(re.search(r'readonly value="([^"]+)"', self.do("link").text)[1]).path

    @property
    def id(self):
        """Whom the site takes this device for, if anybody."""
        found = re.search(r'href="/people/(\w+)"', self.get("/account").text)
        return found and found[1]

    @property
    def guest(self):
        return Guest(self.server, self.id, "", self.token)

    def matches(self):
        return [match["id"] for match in self.get("/api/matches").json()["items"]]


def unused_login():
    return f"Оля-{secrets.token_hex(4)}"


def words(markup):
    return " ".join(html.unescape(re.sub(r"<[^>]+>", " ", markup)).split())


def alert(answer):
    found = re.search(r'role="alert"[^>]*>(.*?)</p>', answer.text)
    return found and words(found[1])


def rows(answer, id):
    """The text of each row of a table, or item of a list."""
    found = re.search(rf'id="{id}">(.*?)</(?:table|ul)>', answer.text, re.DOTALL)
    body = found[1].rpartition("<tbody>")[2] if found else ""
    return [words(row) for row in re.findall(r"<(?:tr|li)\b.*?</(?:tr|li)>", body, re.DOTALL)]


def figures(answer, game):
    """What a profile shows for a game, by label."""
    found = re.search(rf'id="game-{game}".*?</section>', answer.text, re.DOTALL)
    return dict(re.findall(r"<dt>(.*?)</dt><dd>(.*?)</dd>", found[0])) if found else None


def seat(server, guests, **rules):
    """The guests' sockets at a table that has started, with bots in the other seats."""
    code = guests[0].open_room(**{"pace": "instant"} | (rules if "game" in rules else SHORT_MATCH | rules))
    sockets = [server.connect(code, guest) for guest in guests]
    for number in range(1, len(sockets[0].view["room"]["seats"])):
        sockets[number].do("sit", seat=number) if number < len(guests) else sockets[0].do("bot", seat=number)
    sockets[0].do("start")
    return sockets


def play(server, guests, **rules):
    sockets = seat(server, guests, **rules)
    play_on(sockets)
    return sockets


def stored(socket):
    return socket.guest.get(f"/api/matches/{socket.view['match']}").json()


def close_code(socket):
    """Waits for the server to close the socket."""
    try:
        while True:
            socket.receive()
    except ConnectionClosed as closed:
        return closed.rcvd.code


def level(*sockets):
    """Waits until each socket has every change that any of them has."""
    newest = max(socket.seq for socket in sockets)
    return [socket.reach(newest) for socket in sockets]


def agree(asker, voters, **proposal):
    """Proposes, has the voters say yes, and waits until it is carried."""
    asked = asker.do("propose", **proposal)["room"]["proposal"]
    for voter in voters:
        voter.do("vote", id=asked["id"], agree=True)
    level(asker, *voters)
    level(asker.until(lambda view: not view["room"]["proposal"]), *voters)


def leave(socket, *others):
    """Closes a socket, and waits until the others have been told."""
    socket.close()
    for other in others:
        while socket.guest.id in [person["id"] for person in other.expect("presence")["people"]]:
            pass


def standings(socket, table="people"):
    return rows(socket.guest.get(f"/r/{socket.code}/standings"), table)
