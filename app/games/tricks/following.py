"""What a seat that does not lead may play."""

from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple, TypeAlias

from app.engine import Card, Msg
from app.games.tricks.ranking import Ranking

MustBeat: TypeAlias = Literal["trumps", "all", "none"]


class Limit(NamedTuple):
    """One rule that narrows a seat's choice. A limit that would leave no card is dropped."""

    cards: Sequence[Card]
    reason: Msg  # why any other card is refused
    prompt: Msg | None = None


def following(
    hand: Sequence[Card],
    trick: Sequence[Card],
    ranking: Ranking,
    *,
    must_trump: bool = False,
    must_beat: MustBeat = "none",
) -> Iterator[Limit]:
    led = ranking.suit_of(trick[0])
    if cards := ranking.in_suit(hand, led):
        if led == ranking.trump:
            yield Limit(cards, Msg("must-follow-trumps"), Msg("prompt.trump"))
        else:
            yield Limit(cards, Msg("must-follow", suit=led), Msg("prompt.follow", suit=led))
    elif must_trump and (cards := ranking.trumps(hand)):
        yield Limit(cards, Msg("must-trump", suit=led), Msg("prompt.trump"))
    else:
        return
    if must_beat == "all" or (must_beat == "trumps" and ranking.is_trump(cards[0])):
        best, higher = ranking.best_of(trick), ranking.heading(cards, trick)
        if len(higher) < len(cards):
            yield Limit(higher, Msg("must-beat", card=best), Msg("prompt.beat", card=best))
