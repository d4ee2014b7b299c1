"""What passes in a room without changing it: chat, nudges, hints, and why a card cannot be played."""

from typing import TYPE_CHECKING, Any

from sqlalchemy import Row

from app.core.messages import Msg, Refused
from app.engine import Sight
from app.engine.game import Json
from app.protocol import commands as c
from app.rooms.model.context import Asking
from app.rooms.rate_limits import Rate
from app.store import chat
from app.texts import Reader
from app.texts.typed import clean_chat

if TYPE_CHECKING:
    from app.rooms.live.room import Room


class Talk:
    def __init__(self, room: "Room") -> None:
        self._room = room
        self._passed_on: set[int] = set()  # the latest lines that the viewers have been sent

    async def answer(self, user: str, frame: c.Chat | c.Nudge | c.Why | c.Hint) -> Json | None:
        """Returns the frame for the sender alone, if there is one."""
        room = self._room
        if not isinstance(frame, c.Why):
            await room.services.limiter.spend(Rate.HINTS if isinstance(frame, c.Hint) else Rate.CHAT, user)
        if isinstance(frame, c.Chat):
            await self._say(user, frame)
            return None
        async with room.lock:
            await room.settle()
            asking = Asking(room.ledger, user, room.viewers.present)
            seat, match = asking.own_seat(), asking.match_in_play()
            if isinstance(frame, c.Why):
                return {"type": "why", "text": match.game.why_not(seat, frame.card)}
            if isinstance(frame, c.Nudge):
                if frame.seat == seat or frame.seat not in match.game.waiting():
                    raise Refused(Msg("room.not-waited-for"))
                self._tell_all({"type": "nudge", "seat": frame.seat, "by": seat})
                return None
            if not asking.state.allows_hints:
                raise Refused(Msg("room.no-hints"))
            if seat not in match.game.legal():
                raise Refused(Msg("refusal.not-your-turn"))
            sight: Sight[Any] = match.onlooker.sight(seat)
        self._tell_all({"type": "hinted", "seat": seat})
        return {"type": "hint", "move": await room.services.bots.choose(sight, "expert")}

    async def history(self) -> list[Json]:
        """The last lines of the chat. Any that the viewers have not had yet are sent to them."""
        async with self._room.services.database.read() as connection:
            lines = [_line(row) for row in await chat.latest(connection, self._room.id)]
        new = [line for line in lines if line["id"] not in self._passed_on]
        self._passed_on = {*sorted({*self._passed_on, *(line["id"] for line in new)})[-2 * chat.LINES :]}
        for line in new:
            self._room.viewers.send(line)
        return lines

    async def pass_on(self) -> None:
        await self.history()

    async def _say(self, user: str, frame: c.Chat) -> None:
        room, english = self._room, Reader("en")
        if frame.phrase is not None and f"phrase.{frame.phrase}" not in english.texts:
            raise Refused(Msg("room.no-such-phrase"))
        text = english(f"phrase.{frame.phrase}") if frame.phrase else clean_chat(frame.text)
        async with room.services.database.write() as connection:
            await chat.add(connection, room.id, user, text, frame.phrase)
        room.services.bus.publish(room.id, {"chat": True})
        await self.pass_on()

    def _tell_all(self, frame: Json) -> None:
        self._room.viewers.send(frame)
        self._room.services.bus.publish(self._room.id, {"relay": frame})


def _line(row: Row[Any]) -> Json:
    return {
        "type": "chat",
        "id": row.id,
        "user": row.user_id,
        "name": row.name,
        "text": row.text,
        "phrase": row.phrase,
        "at": row.said_at.isoformat(),
    }
