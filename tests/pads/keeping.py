"""A score pad, through the public interface."""

from tests.support.clubs import ok, send

# With two players the maker needs more than the other, and 62 against 40 is a deal like any.
MADE = {"maker": 0, "trump": "H", "points": [62, 40]}
BAIT = {"maker": 0, "trump": "S", "points": [30, 70]}


class Pad:
    def __init__(self, keeper, game="deberts", players=("Аня", "Boris"), **asked):
        """A player is a name or a guest."""
        self.keeper, named = keeper, [one if isinstance(one, str) else {"user": one.id} for one in players]
        self.state = ok(keeper.post("/api/pads", game=game, players=named, **asked))
        self.code, self.match = self.state["code"], self.state["match"]
        self.path = f"/api/pads/{self.code}"

    def ask(self, method, path, by=None, **body):
        return send(by or self.keeper, method, self.path + path, **body)

    def do(self, method, path, **body):
        self.state = ok(self.ask(method, path, **body))
        return self.state

    def write(self, *deals):
        """Returns the last one's key."""
        for facts in deals:
            self.do("POST", "/entries", facts=facts)
        return self.state["entries"][-1]["key"]

    def refusal(self, facts):
        answer = self.ask("POST", "/entries", facts=facts)
        assert answer.status_code == 422, answer.text
        assert self.read()["version"] == self.state["version"]
        return answer.json()["detail"]

    def read(self):
        return ok(self.keeper.get(self.path))

    def stored(self):
        return ok(self.keeper.get(f"/api/matches/{self.match}"))
