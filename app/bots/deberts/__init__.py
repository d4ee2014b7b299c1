"""The Deberts expert."""

from app.bots.deberts.decisions import decision
from app.bots.search import Expert
from app.games.tricks.deberts.options import DebertsOptions


def covers(options: DebertsOptions) -> bool:
    """Its model has no whole runs, announced tops, fixed number of deals or named stakes."""
    fixed_deals = options.mode == "points" and options.deals
    named_stakes = options.mode == "short" and options.dave != "off" and options.dave_amount
    return not (options.long_runs == "whole" or options.announce_top or fixed_deals or named_stakes)


EXPERT = Expert(covers=covers, decision=decision)
