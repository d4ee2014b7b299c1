"""The table in a browser, driven straight from the engine, with no room in between."""

import json
import threading
from contextlib import contextmanager
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from random import Random
from urllib.parse import parse_qs, urlsplit

from app import DATA
from app.engine import CLOCK, Refused
from app.engine.audience import WATCHER
from app.engine.shuffles import Seeded
from app.engine.sight import Onlooker
from app.engine.views import events_view, layout_view, table_view, turn_view
from app.games import find_game
from app.texts import Reader, catalogue
from tests.browser.tapping import make_move

NAMES = ["Olya", "Ivan", "Bohdan", "Marina", "Grandpa", "Konstantin", "Sveta", "Taras"] * 2


class Files(SimpleHTTPRequestHandler):
    def translate_path(self, path):
        self.directory = str(DATA if path.startswith("/static/") else Path(__file__).parent)
        return super().translate_path(path)

    def do_GET(self):
        url = urlsplit(self.path)
        if not url.path.startswith("/texts/"):
            return super().do_GET()
        [game] = parse_qs(url.query).get("game", [None])
        self.send_response(200)
        self.end_headers()
        return self.wfile.write(json.dumps(catalogue(Path(url.path).stem, game), ensure_ascii=False).encode())

    def end_headers(self):
        self.send_header("Content-Security-Policy", "default-src 'self'; object-src 'none'; base-uri 'none'")
        super().end_headers()

    def log_message(self, *args):
        pass


@contextmanager
def serving():
    """The address of the bench's page."""
    ThreadingHTTPServer.request_queue_size = 64
    with ThreadingHTTPServer(("127.0.0.1", 0), Files) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/table_bench.html"
        server.shutdown()


def match(game, players=None, seed=1, **options):
    """A seeded match in which the last seat deals."""
    listing = find_game(game)
    players = players or listing.default_players(listing.options.settle(options).seat_counts())
    return listing.start(players, options, Seeded(seed), dealer=players - 1)


class Bench:
    """One viewer's table for one match. Without a `speed` nothing is animated."""

    def __init__(self, page, game, seat=0, *, language="en", speed=None, names=NAMES):
        self.page, self.game, self.seat = page, game, seat
        self.people = [{"name": names[one], "bot": one == 2, "away": False} for one in game.seats]
        self.reader = Reader(language, game.id, names)
        self.random, self.onlooker = Random(0), Onlooker(game)
        page.evaluate("args => bench.open(...args)", [language, game.id, speed])
        self.show()

    @property
    def viewer(self):
        return WATCHER if self.seat is None else self.seat

    @property
    def legal(self):
        return self.game.legal().get(self.viewer, [])

    def call(self, method, *args):
        self.page.evaluate(f"args => bench.table.{method}(...JSON.parse(args))", json.dumps(args))

    def show(self, **turn):
        table = table_view(self.game, self.viewer)
        self.call("show", table, turn_view(self.game, self.viewer) | turn, self.seat, self.people)

    def apply(self, seat, move):
        events = self.game.apply(seat, move)
        self.call("play", events_view(events, self.viewer), turn_view(self.game, self.viewer))

    def asked(self):
        """The moves and cards that the table has sent, and that have no answer yet."""
        return self.page.evaluate("() => bench.asked.map(({question}) => question)")

    def reply(self, text):
        self.page.evaluate("text => bench.asked.shift().answer(text)", text)

    def judge(self):
        """Answer the move that the table has sent, as a room would."""
        try:
            self.apply(self.seat, self.asked()[0])
        except Refused as refused:
            self.reply(self.reader.read(refused.reason))
        else:
            self.reply(None)

    def tap(self, move, **how):
        make_move(self.page, layout_view(self.game), move, **how)
        self.judge()

    def next_move(self):
        """The seat and the move with which bots would carry on."""
        legal = self.game.legal()
        for seat in self.random.sample(list(self.game.waiting()), len(self.game.waiting())):
            if seat in legal:
                bot = find_game(self.game.id).bot
                if move := bot(self.onlooker.sight(seat), "normal", self.random):
                    return seat, move
        seat = CLOCK if CLOCK in legal else next(iter(legal))
        return seat, legal[seat][0]

    def skip(self, until):
        """Let bots play for everyone, unseen, until something is true of the match, and then show it."""
        while not until(self.game):
            self.game.apply(*self.next_move())
        self.show()
