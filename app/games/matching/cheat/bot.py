"""Tell the truth when it can, lie small when it cannot, and doubt seldom."""

from random import Random

from app.engine import Card, Level, Sight, of_rank, rank
from app.games.matching.cheat.options import CheatOptions
from app.games.matching.cheat.rules import Claim, Due
from app.games.parts.ranks import step, tally

DOUBTS = 1 / 5  # of claims, among all who may doubt: more drags a deal out
NEARLY_OUT = 2


def choose(sight: Sight[CheatOptions], level: Level, random: Random) -> str:
    if "doubt" in sight.legal and _doubts(sight, level, random):
        return "doubt"
    if "pass" in sight.legal:
        return "pass"
    due = sight.fact(Due)
    if not due:
        return f"name {_name(sight, level, random)}"
    cards = sight.args("lay")
    if true := of_rank(cards, due.rank):
        return f"lay {true[0]}"
    if "done" in sight.legal:
        return "done"
    return f"lay {random.choice(cards) if level == 'easy' else _needed_last(sight, due.rank)}"


def _doubts(sight: Sight[CheatOptions], level: Level, random: Random) -> bool:
    claim = sight.require(Claim)
    copies = len(of_rank(sight.options.pack(sight.players), claim.rank))
    own = len(of_rank(sight.hand, claim.rank))
    if level != "easy" and claim.size + own > copies:
        return True
    alone = sight.options.ranks == "same"
    if alone and not own and len(sight.hand) == 1:
        return True  # a false last card would be shown anyway
    chance = DOUBTS if alone else DOUBTS / (sight.players - 1)
    if sight.count("hand", claim.seat) <= NEARLY_OUT:
        chance *= 2
    return random.random() < chance


def _ranks(sight: Sight[CheatOptions]) -> str:
    return "".join(tally(sight.options.pack(sight.players)))


def _name(sight: Sight[CheatOptions], level: Level, random: Random) -> str:
    if sight.options.ranks == "same":
        return tally(sight.hand).most_common(1)[0][0]
    loses_count = level == "easy" and random.random() < 0.05
    return step("A", loses_count - len(sight.facts_of(Claim)), _ranks(sight))


def _needed_last(sight: Sight[CheatOptions], due: str) -> Card:
    if sight.options.ranks == "same":
        held = tally(sight.hand)
        return min(sight.hand, key=lambda card: held[rank(card)])
    ranks = _ranks(sight)
    coming = [step(due, -turns * sight.players, ranks) for turns in range(1, len(ranks) + 1)]
    return max(sight.hand, key=lambda card: [*coming, rank(card)].index(rank(card)))
