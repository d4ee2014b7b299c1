"""The simpler trick games, where a card chosen by chance sets trumps and one option says how to follow."""

from collections.abc import Iterable, Iterator
from typing import Literal, TypeAlias, TypeVar

from app.engine import NOBODY, Card, Disclosure, Kind, Mark, Msg, Options, Shows, suit
from app.games.tricks.following import Limit, following
from app.games.tricks.trick import TrickGame

Follow: TypeAlias = Literal["suit", "trump", "beat"]


class FollowOptions(Options):
    follow: Follow = "suit"


FollowT = TypeVar("FollowT", bound=FollowOptions)


class PlainTricks(TrickGame[FollowT]):
    def lay_out(self) -> None:
        self.turned = self.table.zone("turned", Kind.PILE)
        self.put_away = self.table.zone("put-away", Kind.ASIDE, NOBODY)
        super().lay_out()

    def begin_deal(self, dealer: int) -> None:
        self.shown: Card | None = None
        super().begin_deal(dealer)

    def turn_trump(self) -> None:
        """The next card sets trumps, and stays on the table."""
        self.table.draw(self.stock, self.turned)
        self.set_trump(suit(self.turned.top))

    def show_trump(self, card: Card, holder: int) -> None:
        """A card that was dealt sets trumps, and stays in its hand."""
        self.shown = card
        self.table.say(Msg("shows-trump", suit=suit(card)), holder, cards=[card])
        self.set_trump(suit(card))

    def disclosures(self) -> Iterator[Disclosure]:
        yield from super().disclosures()
        yield Shows("shows-trump")

    def limits(self, seat: int) -> Iterable[Limit]:
        if not self.trick:
            return ()
        follow = self.options.follow
        return following(
            self.hands[seat].cards,
            self.trick.cards,
            self.ranking,
            must_trump=follow != "suit",
            must_beat="all" if follow == "beat" else "none",
        )

    def marks(self) -> Iterator[Mark]:
        trump = self.ranking.trump
        yield Mark(Msg("trump", suit=trump) if trump else Msg("no-trump"), style="accent")
        if self.shown:
            yield Mark(Msg("shown", card=self.shown))
