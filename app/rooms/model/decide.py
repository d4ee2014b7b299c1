"""From a command to the change that it asks for."""

from app.core.errors import Closed
from app.core.messages import Msg
from app.protocol import commands as c
from app.protocol import internal
from app.rooms.model import deadlines
from app.rooms.model.commands import (
    daily_table,
    ending,
    event_table,
    pacing,
    people,
    playing,
    rules,
    seating,
    starting,
    voting,
)
from app.rooms.model.commands.context import CommandContext
from app.rooms.model.model import Change, RoomModel


def decide(model: RoomModel, command: internal.RoomCommand, now: float) -> Change | None:
    """None if there is nothing to do. Raises `Refused` with the reason. It changes nothing that is stored."""
    before = model.state
    match command:
        case internal.Asked() | internal.JoinQuickTable() | internal.Begin() if before.closed:
            raise Closed(Msg("room.closed"))
        case internal.Asked():
            return _decide_asked(CommandContext(model, command.user, now), command.command)
        case internal.Tick():
            return deadlines.tick(model, now)
        case internal.BotMove():
            return playing.move_for_bot(model, command.seat, command.move, command.seen)
        case internal.Begin():
            return None if before.status == "playing" else starting.begin(model, before, now)
        case internal.CloseBroken():
            return ending.close_broken(before, command.match, command.totals)
        case internal.Connect():
            model.presence.saw(command.user, now)
            type, state = (
                "back",
                playing.welcome(event_table.with_latecomer(before, command.user), command.user),
            )
        case internal.Merge():
            type, state = "merge", people.merged(before, command.user, command.former_ids)
        case internal.DeleteUser():
            type, state = "leave", people.left(before, command.user)
        case internal.JoinQuickTable():
            type, state = "sit", seating.join_quick_table(CommandContext(model, command.user, now))
        case internal.Direct():
            type, state = "direct", event_table.directed(before, command.direction)
        case internal.CloseDaily():
            type, state = "close", daily_table.closed(before)
        case internal.CloseRoom():
            type, state = "close", ending.closed_for_good(before)
        case internal.Unseat():
            type, state = "clear", seating.without(before, command.users)
        case internal.AwaitNewcomer():
            type, state = "coming", seating.await_newcomer(before, now)
    return None if state == before else Change(type, state)


def _decide_asked(context: CommandContext, command: c.Command) -> Change:
    match command:
        case c.MakeMove():
            return playing.move(context, command.move, command.seq)
        case c.Plain(type="start"):
            return starting.start(context)
        case c.Plain(type="resign"):
            return playing.resign(context)
        case c.Rematch():
            return starting.rematch(context, rotate=command.rotate)
        case c.Propose():
            return voting.propose(context, command.what, command.seat)
        case c.Vote():
            return voting.vote(context, command.id, agree=command.agree)
        case c.Plain():
            state = _PLAIN[command.type](context)
        case c.Ready():
            state = pacing.ready(context, command.row)
        case c.Pin():
            state = rules.pin(context, command.url)
        case c.Automate():
            state = playing.automate(context, command.moves)
        case c.Sit():
            state = seating.sit(context, command.seat)
        case c.SeatBot():
            state = seating.seat_bot(context, command.seat, command.level)
        case c.Place():
            state = seating.place(context, command.user, command.seat)
        case c.Swap():
            state = seating.swap(context, *command.seats)
        case c.Clear():
            state = seating.clear(context, command.seat)
        case c.Remove():
            state = people.remove(context, command.user)
        case c.Readmit():
            state = people.readmit(context, command.user)
        case c.HandOver():
            state = people.hand_over(context, command.user)
        case c.Configure():
            state = rules.configure(context, command)
        case c.Entropy():
            state = starting.add_entropy(context, command.hex)
    return Change(command.type, state)


_PLAIN = {
    "stand": seating.stand,
    "relink": people.relink,
    "back": playing.come_back,
    "resume": playing.resume,
    "skip": pacing.skip,
}
