"""The names that games and bots import. Pure: no I/O, no clock, no asyncio."""

from app.core.messages import Msg, Refused
from app.engine.audience import EVERYONE, NOBODY, all_but, only
from app.engine.cards.disclosures import Disclosure, Mentions, Shows, one_rank
from app.engine.cards.game import CardGame
from app.engine.cards.marks import Mark
from app.engine.cards.memo import once_per_turn
from app.engine.cards.ordering import by_rank, by_suit
from app.engine.cards.pack import RANKS, SUITS, Card, deck, of_rank, of_suit, rank, standard_order, suit
from app.engine.cards.sight import Level, Sight
from app.engine.cards.verbs import HAND_CARD, Arg, Move, verb
from app.engine.cards.zones import Kind, Zone
from app.engine.facts import Fact
from app.engine.game import CLOCK
from app.engine.options import Options, between, in_halves, text
from app.engine.sheet import Cell, Item, Row
from app.engine.verdict import Occasion, Verdict, about, in_units

__all__ = [
    "CLOCK",
    "EVERYONE",
    "HAND_CARD",
    "NOBODY",
    "RANKS",
    "SUITS",
    "Arg",
    "Card",
    "CardGame",
    "Cell",
    "Disclosure",
    "Fact",
    "Item",
    "Kind",
    "Level",
    "Mark",
    "Mentions",
    "Move",
    "Msg",
    "Occasion",
    "Options",
    "Refused",
    "Row",
    "Shows",
    "Sight",
    "Verdict",
    "Zone",
    "about",
    "all_but",
    "between",
    "by_rank",
    "by_suit",
    "deck",
    "in_halves",
    "in_units",
    "of_rank",
    "of_suit",
    "once_per_turn",
    "one_rank",
    "only",
    "rank",
    "standard_order",
    "suit",
    "text",
    "verb",
]
