"""The expert at throw-in, transfer and team Durak."""

from app.bots.durak.decisions import Moving
from app.bots.durak.world import covers
from app.bots.search import Expert

EXPERT = Expert(covers=covers, decision=Moving)
