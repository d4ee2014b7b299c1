"""The Deberts teacher: one for the bidding, and one for the rest of the deal."""

from app.bots.coach.deberts.bidding import BiddingTeacher
from app.bots.coach.deberts.play import PlayTeacher
from app.bots.coach.teacher import Teacher
from app.engine import Sight
from app.games.parts.trumps import trump_of
from app.games.tricks.deberts.options import DebertsOptions


def teacher(sight: Sight[DebertsOptions]) -> Teacher:
    return PlayTeacher(sight) if trump_of(sight) else BiddingTeacher(sight)
