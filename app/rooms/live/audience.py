"""Tells a room's viewers what they may see and do. The model that it is handed must be committed."""

from collections.abc import Iterable

from msgspec import UNSET

from app.protocol.frames import Allowed, AllowedFrame, ChatFrame, Person, PresenceFrame, Ref, StateFrame
from app.protocol.state import RoomState
from app.rooms.live.frames import Frames
from app.rooms.live.room_view import users_in
from app.rooms.live.update import Update
from app.rooms.live.viewers import Close, Viewer, Viewers
from app.rooms.model import permissions
from app.rooms.model.model import RoomModel
from app.rooms.model.step import Step


class Audience:
    def __init__(self) -> None:
        self.viewers = Viewers()
        self.names: dict[str, str] = {}  # by user, with namesakes told apart
        self.faces: dict[str, str] = {}
        self.unseen: frozenset[str] = frozenset()  # are not listed as being here
        self.allowed_is_stale = False  # the next update or tick sees to that
        self._people: list[Person] = []

    def users_to_name(self, model: RoomModel) -> list[str]:
        state, match = model.state, model.match
        holders = [holder.user for seat in match.holders.by_seat for holder in seat] if match else []
        played = [state.person(user) for user in holders if user]
        return list(dict.fromkeys([*users_in(state), *played, *self.viewers.everywhere()]))

    def send_people(self, *, but: Viewer | None = None) -> None:
        """Say who is here, if that has changed."""
        people = [
            Person(id, self.names.get(id, name), self.faces.get(id))
            for id, name in self.viewers.everywhere().items()
            if id not in self.unseen
        ]
        if {person.id: person for person in people} != {person.id: person for person in self._people}:
            self._people = people
            self.viewers.send(PresenceFrame(people), but=but)

    def send_state(self, model: RoomModel, viewer: Viewer, now: float, chat: list[ChatFrame] | None) -> None:
        """To somebody who has come, or come back, with what they have missed."""
        frames = Frames(model, self.names, now, self.faces)
        self._work_out_allowed(model, (viewer,), now)
        frame = self._state(frames, viewer)
        frame.chat = UNSET if chat is None else chat
        frame.missed = frames.missed(viewer.user, viewer.rows) or UNSET
        viewer.send_text(frames.text(frame, viewer.rows))

    def restate(self, model: RoomModel, now: float) -> None:
        self._show_out(model.state)
        self._restate(model, list(self.viewers), now)

    def send_update(
        self, model: RoomModel, step: Step, now: float, sender: Viewer | None, ref: Ref | None
    ) -> None:
        if not self.viewers:
            return
        if step.room_changed:
            self._show_out(model.state)
        if step.permissions == "any" or self.allowed_is_stale:
            self.allowed_is_stale = False
            self._work_out_allowed(model, self.viewers, now)
        elif step.permissions == "takebacks":
            for viewer in self.viewers:
                if viewer.user and viewer.allowed:
                    viewer.allowed = permissions.after_a_move(model, viewer.user, viewer.allowed, now)
        update = Update(Frames(model, self.names, now, self.faces), step)
        for viewer in self.viewers:
            changed = None
            if viewer.allowed is not viewer.allowed_in_seq:
                changed = viewer.allowed_in_seq = viewer.allowed
            viewer.send_text(
                update.text(viewer.user, changed, ref if viewer is sender else None, viewer.rows)
            )
        if step.room_changed and model.match:
            self._mend_bare_tables(model, step, now, is_withheld=bool(model.match.withheld))

    def send_allowed(self, model: RoomModel, now: float) -> None:
        """Tell those viewers for whom time, or somebody's coming or going, has changed what they may do."""
        self.allowed_is_stale = False
        for viewer, allowed in self._work_out_allowed(model, self.viewers, now):
            viewer.send(AllowedFrame(allowed))

    def _mend_bare_tables(self, model: RoomModel, step: Step, now: float, *, is_withheld: bool) -> None:
        """A deal's events do not repeat what the table kept from the deal before, which a bare one lacks."""
        if is_withheld:
            for viewer in self.viewers:
                viewer.has_bare_table |= step.table == "replaced" or viewer.user in step.reseated
        elif bare := [viewer for viewer in self.viewers if viewer.has_bare_table]:
            self._restate(model, bare, now)

    def _restate(self, model: RoomModel, viewers: list[Viewer], now: float) -> None:
        frames = Frames(model, self.names, now, self.faces)
        self._work_out_allowed(model, viewers, now)
        for viewer in viewers:
            viewer.send_text(frames.text(self._state(frames, viewer), viewer.rows))

    def _state(self, frames: Frames, viewer: Viewer) -> StateFrame:
        assert viewer.allowed
        viewer.allowed_in_seq = viewer.allowed
        viewer.has_bare_table = bool(frames.model.match and frames.model.match.withheld)
        return frames.state(viewer.user, viewer.allowed, self._people, viewer.rows)

    def _work_out_allowed(
        self, model: RoomModel, viewers: Iterable[Viewer], now: float
    ) -> list[tuple[Viewer, Allowed]]:
        by_user: dict[str, Allowed] = {}
        changed = []
        for viewer in viewers:
            user = permissions.as_known(model.state, viewer.user)
            if user not in by_user:
                by_user[user] = permissions.allowed(model, user, now)
            if by_user[user] != viewer.allowed:
                viewer.allowed = by_user[user]
                changed.append((viewer, by_user[user]))
        return changed

    def _show_out(self, state: RoomState) -> None:
        """A replaced link keeps nobody in the room but its members."""
        for viewer in self.viewers:
            if state.closed:
                viewer.close(Close.CLOSED)
            elif viewer.user in state.removed:
                viewer.close(Close.REMOVED)
            elif viewer.user in state.members:
                viewer.code = state.code
            elif viewer.code != state.code:
                viewer.close(Close.NO_ROOM)
