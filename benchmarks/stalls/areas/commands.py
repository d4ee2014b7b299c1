"""Every command, carried out in a room that has all the watchers and remembers all the people that it may."""

from collections.abc import Iterator
from contextlib import ExitStack
from functools import partial
from typing import Any

from app.core.limits import WATCHERS_PER_ROOM
from app.rooms.model.commands.people import MOST_REMEMBERED
from app.rooms.model.commands.seating import MOST_MEMBERS
from app.store.chat import LINES
from benchmarks.stalls.cases import Case, Site
from benchmarks.stalls.rows import Rows, longest
from benchmarks.stalls.watchers import watch
from tests.support.clients import Socket, on_turn, to_a_summary

ROOM = "3333333333"
FRIEND, UNWANTED = "u100", "u101"  # members. Those before them watch


async def seed(rows: Rows) -> None:
    remembered = rows.many(MOST_REMEMBERED)
    others = (await rows.crowd(WATCHERS_PER_ROOM + MOST_MEMBERS + 2 * remembered))[WATCHERS_PER_ROOM:]
    members, gone = others[: MOST_MEMBERS - 1], others[MOST_MEMBERS:]
    aliases = dict.fromkeys(gone[remembered:], members[-1])
    await rows.room([rows.host, *members], code=ROOM, removed=tuple(gone[:remembered]), aliases=aliases)


def cases(site: Site) -> Iterator[Case]:
    host, friend = (site.server.connect(ROOM, guest) for guest in (site.host, site.guest(FRIEND)))
    with ExitStack() as watchers:
        yield Case("commands: the watchers come", partial(watch, site, ROOM, watchers))
        yield from talk(host)
        yield from seating(host, friend)
        yield from on_a_board(host, friend)
        yield from at_cards(host, friend)
        yield command(host, "relink")


def command(socket: Socket, kind: str, **fields: Any) -> Case:
    return Case(f"commands: {kind}", partial(socket.do, kind, **fields), [f"command {kind}"])


def talk(host: Socket) -> Iterator[Case]:
    def ping() -> None:
        host.send("ping")
        host.send("pong", id=host.expect("pong")["id"])

    yield Case("commands: ping and pong", ping, ["command ping", "command pong"])
    yield Case("commands: a full chat", lambda: [host.do("chat", text=longest(500)) for _ in range(LINES)])
    yield command(host, "chat", text=longest(500))
    yield command(host, "pin", url="https://example.org/".ljust(500, "a"))
    yield command(host, "looking", now=False)
    yield command(host, "coming")


def seating(host: Socket, friend: Socket) -> Iterator[Case]:
    yield command(host, "clear", seat=2)
    yield command(friend, "stand")
    yield command(friend, "sit", seat=2)
    yield command(host, "swap", seats=[2, 3])
    yield command(host, "place", seat=1, user=FRIEND)
    yield command(host, "bot", seat=3)
    yield command(host, "remove", user=UNWANTED)
    yield command(host, "readmit", user=UNWANTED)
    yield command(host, "host", user=FRIEND)
    friend.do("host", user=host.guest.id)
    yield command(host, "entropy", hex="ab" * 128)


def on_a_board(host: Socket, friend: Socket) -> Iterator[Case]:
    players = [host, friend]
    yield command(host, "configure", game="go", options={"size": 19}, hints=True, name=longest(60))
    yield command(host, "start")
    mover = on_turn(players)
    waiter = friend if mover is host else host
    yield command(waiter, "nudge", seat=mover.view["seat"])
    yield command(mover, "why", card="a1")
    yield command(mover, "hint")
    yield command(mover, "move", move=mover.legal[0], seq=mover.seq)
    yield (asked := command(host, "propose", what="adjourn"))
    yield command(friend, "vote", id=asked.result["seq"], agree=True)
    yield command(host, "resume")
    for _ in players:
        on_turn(players).move("pass")
    yield command(host, "settle")
    yield command(host, "resign")
    yield command(host, "rematch")
    host.do("resign")


def at_cards(host: Socket, friend: Socket) -> Iterator[Case]:
    host.do("configure", game="deberts", players=2, pace="fast")
    yield command(host, "summaries")
    host.do("start")
    on_turn([host, friend])
    to_a_summary([host, friend])
    yield command(host, "ready", row=1)
    host.do("resign")
    host.do("configure", slow=True)
    yield command(host, "automate", moves="passes")
    host.do("summaries", wait=False)
    friend.do("stand")
    host.do("configure", game="janken", players=6, slow=False)
    for seat in range(1, 6):
        host.do("bot", seat=seat)
    host.do("start")
    host.do("propose", what="bot", seat=0)
    yield command(host, "back")
    play_until_out(host)
    yield Case("commands: skip", partial(skip, host), ["command skip"])


def skip(socket: Socket) -> None:
    while socket.ask("skip")["type"] == "error":  # the bots have finished meanwhile
        play_until_out(socket)


def play_until_out(socket: Socket) -> None:
    while not socket.allowed.get("skip"):
        if socket.view["status"] != "playing":
            socket.do("rematch")
        elif socket.legal:
            socket.ask("move", move=socket.legal[0], seq=socket.seq)
        else:
            socket.receive()
