"""What a room does by itself: bots' turns, clocks, the end of a moment, a new host, a quick start.

Every deadline follows from the room's state, so after a pause or a restart it simply starts afresh, and
each ends in an ordinary command, which comes to nothing if another process has already made it.
"""

import asyncio
from collections.abc import Awaitable, Callable, Iterator, Sequence
from functools import partial
from typing import TYPE_CHECKING, NamedTuple, TypeAlias

from app.core.errors import Unsure
from app.core.messages import Refused
from app.engine import CLOCK
from app.engine.cards.events import Event
from app.engine.game import Json
from app.rooms.live.bot_turns import BotSeats
from app.rooms.model import delays, playing
from app.rooms.model.match import Match
from app.rooms.model.model import Change, Ledger
from app.store.database import Unavailable

if TYPE_CHECKING:
    from app.rooms.live.room import Room

Key: TypeAlias = tuple[object, ...]

RETRY = 1.0  # seconds, when the database has not answered


class Duty(NamedTuple):
    key: Key  # as long as a duty with this key is called for, its timer runs on
    delay: float
    perform: Callable[[], Awaitable[None]]


class Timer(NamedTuple):
    due: float
    handle: asyncio.TimerHandle

    def millis_left(self) -> int:
        return max(round((self.due - asyncio.get_running_loop().time()) * 1000), 0)


class Pacer:
    def __init__(self, room: "Room") -> None:
        self._room = room
        self._bots = BotSeats(room)
        self._timers: dict[Key, Timer] = {}

    def plan(self, events: Sequence[Event] = ()) -> None:
        """Set the timers that the room now calls for, and cancel the rest."""
        if not self._timers and self._is_left_to_people():
            return
        loop = asyncio.get_running_loop()
        running, self._timers = self._timers, {}
        for duty in self._duties(events) if self._room.viewers else ():
            timer = running.pop(duty.key, None)
            self._timers[duty.key] = timer or Timer(
                loop.time() + duty.delay, loop.call_later(duty.delay, self._fire, duty)
            )
        for timer in running.values():
            timer.handle.cancel()

    def stop(self) -> None:
        while self._timers:
            self._timers.popitem()[1].handle.cancel()

    def timing(self) -> Json:
        """The clocks and the open moment, as a frame shows them."""
        state, match = self._room.ledger.state, self._room.ledger.match
        timing: Json = {}
        if state.quick:
            starts = [timer.millis_left() for key, timer in self._timers.items() if key[0] == "quick"]
            return {"starts_in": min(starts, default=0)}
        if state.clock:
            left = {
                str(key[1]): timer.millis_left() for key, timer in self._timers.items() if key[0] == "clock"
            }
            timing |= {"clock": state.clock, "deadlines": left}
        if match and (moment := match.game.moment):
            timing["moment"] = moment._replace(
                millis=round(delays.moment_length(moment, state.pace) * 1000)
            )._asdict()
        return timing

    def _duties(self, events: Sequence[Event]) -> Iterator[Duty]:
        room, settings = self._room, self._room.services.settings
        state, match = room.ledger.state, room.ledger.match
        if state.host not in room.viewers.present and self._heir():
            yield Duty(("host",), settings.host_away_seconds, partial(room.submit, self._pass_hosting))
        if state.quick:
            is_full = not any(seat.is_free for seat in state.seats)
            delay = 0 if is_full else settings.quick_play_seconds
            yield Duty(("quick", is_full), delay, partial(room.submit, playing.start_quick))
        taking_back = state.proposal and state.proposal.what == "takeback"
        if match and state.status == "playing" and not state.adjourned and not taking_back:
            yield from self._match_duties(match, delays.watching(events, state.pace))

    def _is_left_to_people(self) -> bool:
        state, match = self._room.ledger.state, self._room.ledger.match
        if match is None or match.game.moment or match.has_bots or state.clock:
            return False
        return state.host in self._room.viewers.present

    def _match_duties(self, match: Match, watching: float) -> Iterator[Duty]:
        room, game = self._room, match.game
        state, seq = room.ledger.state, room.ledger.seq
        for number, seat in enumerate(state.seats):
            turn = (number, match.moved_at.get(number, 0), match.fresh_from)
            if seat.bot and self._bots.may_move(match, number):
                pause = self._bots.pause(match, number, seat.bot, watching)
                yield Duty(("bot", *turn), pause.before, partial(self._bots.move, number, pause.thinking))
            elif not seat.bot and state.clock and not game.moment and number in game.waiting():
                time_out = partial(playing.time_out, seat=number, seen=seq)
                yield Duty(("clock", *turn), state.clock + watching, partial(room.submit, time_out))
        if game.moment:
            # Reactions made in time may still be on their way, or held.
            length = delays.moment_length(game.moment, state.pace) + delays.hold(0, state.pace)
            time = partial(playing.make_move, seat=CLOCK, move="time", seen=seq)
            yield Duty(("moment", match.fresh_from), length, partial(room.submit, time))

    def _heir(self) -> str | None:
        state, present = self._room.ledger.state, self._room.viewers.present
        return next((user for user in (*state.people, *state.members) if user in present), None)

    def _pass_hosting(self, ledger: Ledger) -> Change | None:
        heir = self._heir()
        if heir is None or ledger.state.host in self._room.viewers.present:
            return None
        return Change("host", ledger.state.but(host=heir))

    def _fire(self, duty: Duty) -> None:
        self._room.services.spawn(self._perform(duty, self._timers[duty.key]))

    async def _perform(self, duty: Duty, timer: Timer) -> None:
        try:
            await duty.perform()
        except (Unsure, Unavailable):
            await asyncio.sleep(RETRY)
        except Refused:
            pass  # the table has moved on
        # A duty that came to nothing and is still called for starts again.
        if self._timers.get(duty.key) is timer:
            del self._timers[duty.key]
            if not self._room.doubtful:
                self.plan()
