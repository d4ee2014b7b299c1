"""Which games have an expert."""

from app.bots import black_donka, deberts, durak
from app.bots.search import Expert
from app.engine import Options

EXPERTS = {"black-donka": black_donka.EXPERT, "deberts": deberts.EXPERT, "durak": durak.EXPERT}


def expert_for(game_id: str, options: Options) -> Expert | None:
    expert = EXPERTS.get(game_id)
    return expert if expert and expert.covers(options) else None
