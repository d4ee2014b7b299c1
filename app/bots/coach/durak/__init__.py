"""The Durak teacher, for the house rules that have an expert: one for each part in a bout."""

from app.bots.coach.durak.attack import AttackTeacher
from app.bots.coach.durak.defence import DefenceTeacher
from app.bots.coach.teacher import Teacher
from app.engine import Sight
from app.games.durak.durak.options import DurakOptions


def teacher(sight: Sight[DurakOptions]) -> Teacher:
    return DefenceTeacher(sight) if "take" in sight.legal else AttackTeacher(sight)
