"""Which class plays which house rules."""

from app.games.durak.durak import twists
from app.games.durak.durak.blind import Blind
from app.games.durak.durak.bluff import Bluff
from app.games.durak.durak.gathering import Gathering
from app.games.durak.durak.options import DurakOptions
from app.games.durak.durak.poker import Poker
from app.games.durak.durak.rules import PlainDurak

TWISTS: dict[str, type[PlainDurak]] = {
    "albanian": twists.Albanian,
    "armenian": twists.Armenian,
    "blind": Blind,
    "bluff": Bluff,
    "boring": twists.Boring,
    "chinese": twists.Chinese,
    "circular": twists.Circular,
    "empty": twists.Empty,
    "magadan": twists.Magadan,
    "poker": Poker,
    "recycle": twists.Recycle,
    "royal": twists.Royal,
}


class Durak(PlainDurak):
    @classmethod
    def variant(cls, options: DurakOptions) -> type[PlainDurak]:
        # Twists never combine, with each other or with gathering.
        return Gathering if options.deal == "gather" else TWISTS.get(options.twist, cls)
