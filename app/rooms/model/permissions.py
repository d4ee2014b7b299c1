"""What a viewer may do now. Each command is tried without being made, so no rule is written twice."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import TypeVar

from msgspec.structs import replace

from app.core.messages import Msg, Refused
from app.protocol.frames import Allowed, Proposable
from app.protocol.state import Question, RoomState
from app.rooms.model.commands import pacing, people, playing, rules, seating, starting, voting
from app.rooms.model.commands.context import CommandContext
from app.rooms.model.model import RoomModel

T = TypeVar("T")

STRANGER = "stranger"  # no user has this id


def as_known(state: RoomState, user: str | None) -> str:
    """All those of whom the room knows nothing, nameless viewers too, are allowed the same."""
    asker = state.proposal and state.proposal.by
    return user if user and (user in state.members or user in state.aliases or user == asker) else STRANGER


def allowed(model: RoomModel, user: str, now: float) -> Allowed:
    context, state = CommandContext(model, user, now, offering=True), model.state
    seats = range(len(state.seats))
    known = [*dict.fromkeys((*state.members, *sorted(model.presence.connected)))] if context.is_host else []
    ask = partial(voting.propose, context)
    proposal = state.proposal.id if state.proposal else -1
    anywhere = Allowed(
        propose=Proposable(
            reclaim=_which(seats, partial(ask, "reclaim")), join=state.seeking and _can(ask, "join", None)
        ),
        remove=_which(known, partial(people.remove, context)),
        readmit=state.removed if state.removed and _can(people.readmit, context, state.removed[0]) else (),
        host=_which((other for other in known if other != user), partial(people.hand_over, context)),
        relink=_can(people.relink, context),
        pin=_can(rules.pin, context, None),
        automate=state.slow and _can(playing.automate, context, "off"),
        agree=_can(partial(voting.vote, context, proposal, agree=True)),
        decline=_can(partial(voting.vote, context, proposal, agree=False)),
    )
    if state.status == "playing":
        plain: tuple[Question, ...] = ("takeback", "adjourn", "abandon", "draw")
        return replace(
            anywhere,
            propose=replace(
                anywhere.propose,
                **{what: _can(ask, what, None) for what in plain},
                bot=_which(seats, partial(ask, "bot")),
                substitute=_which(seats, partial(ask, "substitute")),
                claim=_which(state.overdue, partial(ask, "claim")),
            ),
            back=_can(playing.come_back, context),
            resume=_can(playing.resume, context),
            resign=_can(playing.resign, context),
            ready=state.summary is not None and _can(pacing.ready, context, state.summary.row),
            skip=_can(pacing.skip, context),
            hint=_can(must_allow_hint, context),
        )
    return replace(
        anywhere,
        sit=_which(seats, partial(seating.sit, context)),
        stand=_can(seating.stand, context),
        bot=_which(seats, lambda seat: seating.seat_bot(context, seat, "normal")),
        place=_which(known, lambda other: seating.place(context, other, 0)),
        swap=_can(seating.swap, context, 0, 1),
        clear=_which(
            (seat for seat in seats if not state.seats[seat].is_free), partial(seating.clear, context)
        ),
        configure=context.is_host and not state.daily,
        start=_can(starting.start, context),
        rematch=_can(partial(starting.rematch, context, rotate=False)),
    )


def after_a_move(model: RoomModel, user: str, before: Allowed, now: float) -> Allowed:
    """A short cut for a move that can have changed only who has something to take back."""
    seat, match = model.state.seat_of(user), model.match
    if seat is None or not match or before.propose.takeback == match.can_take_back(seat):
        return before
    takeback = _can(voting.propose, CommandContext(model, user, now, offering=True), "takeback", None)
    return replace(before, propose=replace(before.propose, takeback=takeback))


def must_allow_hint(context: CommandContext) -> None:
    context.playing_seat()
    if not context.state.allows_hints:
        raise Refused(Msg("room.no-hints"))


def _can(command: Callable[..., object], *args: object) -> bool:
    try:
        command(*args)
    except Refused:
        return False
    return True


def _which(targets: Iterable[T], command: Callable[[T], object]) -> tuple[T, ...]:
    return tuple(target for target in targets if _can(command, target))
