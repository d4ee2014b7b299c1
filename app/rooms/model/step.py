"""From a person's command to the change that it asks for."""

from app.protocol import commands as c
from app.rooms.model import playing, seating, voting
from app.rooms.model.context import Asking
from app.rooms.model.model import Change

_PLAIN = {
    "stand": seating.stand,
    "relink": seating.relink,
    "back": playing.come_back,
    "resume": playing.resume,
}


def decide(asking: Asking, command: c.Command) -> Change:
    """Raises `Refused` with the reason. Changes nothing either way."""
    match command:
        case c.MakeMove():
            return playing.move_own(asking, command.move, command.seq)
        case c.Plain(type="start"):
            return playing.start(asking)
        case c.Rematch():
            return playing.rematch(asking, rotate=command.rotate)
        case c.Propose():
            return voting.propose(asking, command.what, command.seat)
        case c.Vote():
            return voting.vote(asking, command.id, agree=command.agree)
        case c.Plain():
            state = _PLAIN[command.type](asking)
        case c.Sit():
            state = seating.sit(asking, command.seat)
        case c.SeatBot():
            state = seating.seat_bot(asking, command.seat, command.level)
        case c.Place():
            state = seating.place(asking, command.user, command.seat)
        case c.Swap():
            state = seating.swap(asking, *command.seats)
        case c.Clear():
            state = seating.clear(asking, command.seat)
        case c.Remove():
            state = seating.remove(asking, command.user)
        case c.HandOver():
            state = seating.hand_over(asking, command.user)
        case c.Configure():
            state = seating.configure(asking, command)
        case c.Entropy():
            state = playing.add_entropy(asking, command.hex)
    return Change(command.type, state)
