"""An event's fields, beside those of its tables' rules."""

import time
from collections.abc import Mapping
from datetime import datetime, tzinfo
from typing import get_args

from app.clubs.model.state import DAY, Format
from app.clubs.planning import MOST_DEALS, MOST_ROUNDS, USUAL_ROUNDS, EventRules, NewEvent, plan_of, unfit_for
from app.core.messages import Msg, Refused
from app.games.listing import Listing
from app.web.views.numbers import whole_number
from app.web.views.room_form import RoomForm

PAUSES = (20, 45, 120, 300, 600, DAY, 7 * DAY)
_USUAL = {"format": "social", "rounds": str(USUAL_ROUNDS), "pause": "45"}


class EventForm(RoomForm):
    pauses = PAUSES

    def __init__(self, listing: Listing, given: Mapping[str, str], zone: tzinfo) -> None:
        """Its time is as the clocks of this `zone` show it."""
        super().__init__(listing, _USUAL | dict(given))
        self.zone = zone

    @property
    def needs_limit(self) -> bool:
        return True

    @property
    def formats(self) -> list[Format]:
        """Those that these rules suit, and the chosen one, whose refusal will say why it does not."""
        fitting = [format for format in get_args(Format) if not unfit_for(format, self.listing, self.sides)]
        return [format for format in get_args(Format) if format in fitting or format == self["format"]]

    @property
    def has_rounds(self) -> bool:
        return self["format"] not in ("round-robin", "knockout")

    def check(self) -> None:
        """As the form is filled in, a name that is still to come is no fault."""
        plan_of(self.asked().model_copy(update={"name": self["title"].strip() or "…"}), time.time())

    def asked(self) -> NewEvent:
        format = next((format for format in get_args(Format) if format == self["format"]), None)
        if format is None:
            raise Refused(Msg("form.choose", label=Msg("events.form.format")))
        return NewEvent(
            name=self["title"],
            format=format,
            rules=EventRules(**dict(self.validate())),
            rounds=self._number("rounds", 1, MOST_ROUNDS) if self.has_rounds else None,
            deals=self._number("deals", 1, MOST_DEALS) if self["deals"].strip() else None,
            starts_at=self._starts_at(),
            pause=self._number("pause", 0, max(PAUSES)),
            weekly=self["weekly"] == "true",
            zone=str(self.zone),
        )

    def _number(self, name: str, low: int, high: int) -> int:
        return whole_number(self[name], Msg(f"events.form.{name}"), low, high)

    def _starts_at(self) -> datetime | None:
        try:
            return datetime.fromisoformat(self["when"]).replace(tzinfo=self.zone) if self["when"] else None
        except ValueError:
            raise Refused(Msg("events.form.bad-time")) from None
