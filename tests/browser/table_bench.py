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
from app.engine.audience import REPLAY, WATCHER
from app.engine.cards.views import events_view
from app.engine.shuffles import Seeded
from app.games import find_game
from app.texts import Reader
from app.texts.catalogue import script_catalogue
from tests.browser.tapping import FIND, controls_for, drag_for, make_move

NAMES = ["Olya", "Ivan", "Bohdan", "Marina", "Grandpa", "Konstantin", "Sveta", "Taras"] * 2
PEOPLE = sorted(path.stem for path in (DATA / "static/art/faces").glob("*.svg"))
FACES = [*PEOPLE[:2], "bots/max", *PEOPLE[2:], *PEOPLE]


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
        return self.wfile.write(
            json.dumps(script_catalogue(Path(url.path).stem, game), ensure_ascii=False).encode()
        )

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
    players = players or listing.default_players(listing.options.resolve(options).seat_counts())
    return listing.start(players, options, Seeded(seed), dealer=players - 1)


def people_of(game, names=NAMES):
    return [
        {"name": names[seat], "bot": seat == 2, "away": False, "face": FACES[seat]} for seat in game.seats
    ]


def position(game, seat, moves):
    """A seat's table as it stands, for `Bench.inspect`. Every second move is to be tapped last to first."""
    table, moves = game.view(seat), list(moves)
    ways = {move: controls_for(table["layout"], move, backwards=at % 2) for at, move in enumerate(moves)}
    drags = {
        move: ends
        for move in moves[:: max(1, len(moves) // 3)]
        if (ends := drag_for(table["layout"], move, seat))
    }
    return json.dumps(
        {"shown": [table, game.turn_view(seat), seat, people_of(game)], "moves": ways, "drags": drags}
    )


class Bots:
    """Plays a match for everyone."""

    def __init__(self, game):
        self.game, self.random, self.observer = game, Random(0), game.observer()

    def next_move(self):
        """The seat and the move with which to carry on."""
        legal, waiting = self.game.legal(), list(self.game.waiting())
        bot = find_game(self.game.id).bot
        for seat in self.random.sample(waiting or list(legal), len(waiting or legal)):
            playing = seat in legal and seat != CLOCK
            if playing and (move := bot(self.observer.sight(seat), "normal", self.random)):
                return seat, move
        seat = CLOCK if CLOCK in legal else next(iter(legal))
        return seat, legal[seat][0]


def change_settings(page, **changes):
    page.evaluate("async c => (await import('/static/js/ui/settings.js')).changeSettings(c)", changes)


class Bench:
    """One viewer's table for one match. Without a `speed` nothing is animated."""

    def __init__(
        self, page, game, seat=0, *, language="en", speed=None, names=NAMES, reviewing=False, teaching=False
    ):
        self.page, self.game, self.seat, self.reviewing = page, game, seat, reviewing
        self.people = people_of(game, names)
        self.reader = Reader(language, game.id, names)
        self.next_move = Bots(game).next_move
        how = [language, game.id, speed, reviewing, teaching, game.surface]
        page.evaluate("args => bench.open(...args)", how)
        self.show()

    @property
    def viewer(self):
        return REPLAY if self.reviewing else WATCHER if self.seat is None else self.seat

    @property
    def legal(self):
        return self.game.legal().get(self.viewer, [])

    def call(self, method, *args):
        self.page.evaluate(f"args => bench.table.{method}(...JSON.parse(args))", json.dumps(args))

    def show(self, **turn):
        table = self.game.view(self.viewer)
        self.call("show", table, self.game.turn_view(self.viewer) | turn, self.seat, self.people)

    def inspect(self, positions):
        """What is wrong with the first position that does not fit, or in which a move cannot be tapped."""
        return self.page.evaluate(f"all => bench.inspect({FIND}, all.map(one => JSON.parse(one)))", positions)

    def faults(self):
        """What is clipped or covered on the table as it stands."""
        return self.page.evaluate("() => bench.faults()")

    def apply(self, seat, move):
        events = self.game.apply(seat, move)
        self.call("play", events_view(events, self.viewer), self.game.turn_view(self.viewer))

    def deliver(self, updates):
        """Give the table several updates in one call, and accept the move that it is waiting on."""
        self.page.evaluate("updates => bench.deliver(JSON.parse(updates))", json.dumps(updates))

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
        make_move(self.page, self.game.view(0)["layout"], move, **how)
        self.judge()

    def skip(self, until):
        """Let bots play for everyone, unseen, until something is true of the match, and then show it."""
        while not until(self.game):
            self.game.apply(*self.next_move())
        self.show()
