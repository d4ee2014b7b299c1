"""The sweep: loads the rooms whose time has come while no process had them in memory."""

import time

from app.rooms.live.registry import RoomRegistry

# The process that has a room acts on time. Others wait this long, so as not to load it for nothing.
GRACE_SECONDS = 2
# A room can stay due while it is well looked after elsewhere, as when somebody there thinks for long.
REST_SECONDS = 30
AT_ONCE = 50  # loading replays a match, so a restart's backlog is spread over some seconds


class DueRooms:
    def __init__(self, registry: RoomRegistry) -> None:
        self._registry = registry
        self._woken_at: dict[tuple[int, int], float] = {}  # by room and `seq`

    async def sweep(self) -> None:
        """Any number of processes may sweep: `(room, seq)` lets only one of them act."""
        registry, now = self._registry, time.time()
        due = await registry.services.journal.due(now - GRACE_SECONDS)
        self._woken_at = {entry: at for entry, at in self._woken_at.items() if at > now - REST_SECONDS}
        waiting = [(room, seq) for room, seq in due if room not in registry.rooms]
        # A machine that has not finished the last lot is given fewer, or they would crowd out live tables.
        unfinished = sum(registry.rooms[room].is_busy for room, _ in due if room in registry.rooms)
        most = max(AT_ONCE - unfinished, 0)
        for room, seq in [entry for entry in waiting if entry not in self._woken_at][:most]:
            self._woken_at[room, seq] = now
            registry.wake(room)
