"""The expert in a person's seat, against the bots that people meet. This runs in a worker process."""

from app.bots.repeatable import choose_repeatably
from app.daily.plan import Plan
from app.engine import CLOCK, Level
from app.engine.sheet import deal_scores
from app.rooms.model.commands.daily_table import SEAT

BOTS: Level = "normal"


def expert_score(plan: Plan, deal: int, playouts: int) -> int:
    """Earlier deals have no bearing on this one, so the quick bot gets them out of the way."""
    game = plan.start()
    observer = game.observer()
    while not game.over and game.deals <= deal:
        if (seat := next((seat for seat in game.waiting() if seat in game.legal()), None)) is None:
            game.apply(CLOCK, "time")
            continue
        level: Level = "expert" if (seat, game.deals) == (SEAT, deal) else BOTS
        game.apply(seat, choose_repeatably(observer.sight(seat), level, playouts) or "")
    return deal_scores(game.sheet, deal, game.players)[SEAT]
