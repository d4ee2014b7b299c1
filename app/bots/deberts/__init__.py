"""The Deberts expert."""

from app.bots.deberts.decisions import decision
from app.bots.search import Expert

EXPERT = Expert(covers=lambda options: True, decision=decision)
