"""What every game is made of. Pure: no I/O, no clock, no asyncio."""

from app.engine.audience import EVERYONE, NOBODY, all_but, only
from app.engine.cards import RANKS, SUITS, Card, deck, of_rank, of_suit, rank, standard_order, suit
from app.engine.game import CLOCK, Game
from app.engine.marks import Mark
from app.engine.messages import Msg, Refused
from app.engine.options import Options, between
from app.engine.ordering import by_rank, by_suit
from app.engine.sheet import Cell, Item, Row
from app.engine.sight import Level, Sight
from app.engine.verbs import HAND_CARD, Arg, Move, verb
from app.engine.zones import Kind, Zone

__all__ = [
    "CLOCK",
    "EVERYONE",
    "HAND_CARD",
    "NOBODY",
    "RANKS",
    "SUITS",
    "Arg",
    "Card",
    "Cell",
    "Game",
    "Item",
    "Kind",
    "Level",
    "Mark",
    "Move",
    "Msg",
    "Options",
    "Refused",
    "Row",
    "Sight",
    "Zone",
    "all_but",
    "between",
    "by_rank",
    "by_suit",
    "deck",
    "of_rank",
    "of_suit",
    "only",
    "rank",
    "standard_order",
    "suit",
    "verb",
]
