"""The expert's go at the daily deals. The database knows how far it has come, so any process can go on."""

from datetime import timedelta

from app.daily.expert import expert_score
from app.daily.plan import Plan
from app.rooms.live.services import Services
from app.store.daily import deals

# After a crash or a failure, the deal is taken up again this much later. Playing one twice does no harm.
CLAIM_LASTS = timedelta(minutes=1)


async def play_awaited_deals(services: Services) -> None:
    """One deal at a time, in the worker that gives way to the tables, so that reviews have their turns."""
    database = services.database
    while True:
        async with database.read() as connection:
            daily = await deals.awaiting_expert(connection)
        if daily is None:
            return
        async with database.write() as connection:
            if not await deals.claim(connection, daily, CLAIM_LASTS):
                continue
        plan, deal = Plan.of(daily), len(daily.expert) + 1
        score = await services.bots.in_background(expert_score, plan, deal, services.settings.daily_playouts)
        async with database.write() as connection:
            await deals.note_expert(connection, daily, [*daily.expert, score])
