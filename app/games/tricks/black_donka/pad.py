"""Black Donka on real cards."""

from collections.abc import Sequence

from app.engine import RANKS
from app.engine.pad import Entry, Field, Form, Pad
from app.games.tricks.black_donka.rules import BlackDonka
from app.games.tricks.black_donka.score import DONKA, LUCKY_JACK, score_deal

HEARTS = [f"{rank}H" for rank in RANKS]


class DonkaPad(Pad[BlackDonka]):
    house_rules = ("target", "injection", "jack_of_diamonds")

    def deal_forms(self) -> Sequence[Form]:
        jack = [Field("jack", "seat")] if self.game.options.jack_of_diamonds else []
        hearts = Field("hearts", "numbers", high=len(HEARTS), total=len(HEARTS))
        return [Form("played", [Field("donka", "seat"), *jack, hearts])]

    def write(self, entry: Entry) -> None:
        taken = [HEARTS[:count] for count in entry["hearts"]]  # which hearts they were makes no difference
        taken[entry["donka"]].append(DONKA)
        if "jack" in entry:
            taken[entry["jack"]].append(LUCKY_JACK)
        self.game.end_deal(score_deal(taken, self.game.options))
