"""The Black Donka expert."""

from app.bots.black_donka.decisions import decision
from app.bots.search import Expert

EXPERT = Expert(covers=lambda options: True, decision=decision)
