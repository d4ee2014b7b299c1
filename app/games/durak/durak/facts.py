"""What Durak tells its bots."""

from app.engine import Card, Fact


class BoutState(Fact, frozen=True):
    defender: int
    leading: bool  # the attacker has not closed the lead yet
    taking: bool  # the defender has given up


class Covered(Fact, frozen=True):
    """The attack card that was answered face down, until the attacker believes or doubts."""

    attack: Card
