"""A site that was restored from a frozen sample, with a way in for each of its people."""

from app.accounts.people import token_hash
from tests.accounts.visiting import figures
from tests.support.clients import Guest


class Site:
    def __init__(self, server):
        self.server = server
        self.codes = dict(server.sql("SELECT id, code FROM rooms"))
        self.people = {}
        for id, name in server.sql("SELECT id, name FROM users WHERE merged_into IS NULL AND name != ''"):
            server.sql("INSERT INTO tokens VALUES (:hash, :id, '2026-01-01')", hash=token_hash(id), id=id)
            self.people[name] = Guest(server, id, name, token=id)

    def matches(self, room):
        query = "SELECT id FROM matches WHERE room_id = :room ORDER BY started_at"
        return [id for (id,) in self.server.sql(query, room=room)]

    def get(self, name, path):
        return self.people[name].get(path)

    def profile(self, name, game):
        return figures(self.get(name, f"/people/{self.people[name].id}"), game)
