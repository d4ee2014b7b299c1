"""The form that starts a score pad: the room form's rules, and a name for each seat."""

from collections.abc import Mapping, Sequence

from app.engine.options import Option
from app.games.listing import Listing
from app.games.pads import own_pad
from app.pads.opening import NewPad
from app.pads.venues import Venue
from app.store.matches.pads import Player
from app.texts import Reader
from app.web.views.room_form import RoomForm


class PadForm(RoomForm):
    def __init__(self, listing: Listing, given: Mapping[str, str], t: Reader) -> None:
        super().__init__(listing, given)
        self._t = t

    @property
    def takes_plain_numbers(self) -> bool:
        return own_pad(self.listing, self.options) is None

    @property
    def scoring_rules(self) -> list[Option]:
        asked = self.listing.pad.house_rules if self.listing.pad else ()
        return [rule for rule in self.rules if rule.name in asked]

    @property
    def names(self) -> dict[int, str]:
        """By seat. Nobody has to type a name to begin."""
        return {
            seat: self[f"player.{seat}"].strip() or self._t("pad.player", number=seat + 1)
            for seat in range(self.players)
        }

    def suggest(self, field: str, values: Sequence[object]) -> None:
        """By seat, for the fields that the address has not filled in."""
        self.fields = {f"{field}.{seat}": str(value) for seat, value in enumerate(values)} | self.fields

    def seated(self, venue: Venue) -> list[Player]:
        return [venue.player(name) for name in self.names.values()]

    def asked(self, venue: Venue) -> NewPad:
        """Or `Refused` with the reason."""
        rules, lowest_wins = self.validate(), {"lowest": True, "highest": False}.get(self["wins"])
        players = venue.checked(self.seated(venue))
        asked = NewPad(self.listing.id, players, rules.options, rules.totals, lowest_wins, self["title"])
        asked.match()
        return asked
