"""Shed low cards, keep trumps for the end, and take early rather than beat in vain."""

from collections.abc import Sequence
from random import Random

from app.engine import Card, Level, Sight, of_rank, rank, suit
from app.games.durak.durak import blind_bot
from app.games.durak.durak.facts import Covered
from app.games.durak.durak.options import DurakOptions
from app.games.durak.durak.reading import TRUMP_WORTH, Reading
from app.games.parts.beating import height

QUEEN = height("QC")
LONG_STOCK = 8


def choose(sight: Sight[DurakOptions], level: Level, random: Random) -> str | None:
    bout = Reading(sight)
    if sight.options.twist == "blind":
        return blind_bot.choose(bout, level)
    if sight.options.deal == "gather" and sight.count("shown"):
        return max(sight.legal, key=lambda move: bout.worth(move.split()[1]))
    if "doubt" in sight.legal:
        return _judge_cover(bout, level, random)
    if sight.seat == bout.defender:
        return _defend(bout, level, random)
    if not bout.table:
        return _lead(bout, level, random)
    return _add_to_lead(bout) if bout.leading else _throw_in(bout, level, random)


def _lead(bout: Reading, level: Level, random: Random) -> str:
    cards, legal = bout.sight.args("play"), bout.sight.legal
    if not cards:
        return legal[0]
    if level == "easy":
        cheapest, *others = sorted(cards, key=bout.worth)[:3]
        return f"play {random.choice([cheapest, *(card for card in others if bout.worth(card) <= QUEEN)])}"
    if winner := _sure_finish(bout, cards):
        return f"play {winner}"

    def price(card: Card) -> float:
        mates = [mate for mate in of_rank(bout.hand, rank(card)) if suit(mate) != bout.trump]
        return bout.worth(card) - (1.5 if bout.stock else 3) * max(len(mates) - 1, 0)

    card = min(cards, key=price)
    return "flip" if "flip" in legal and bout.stock > 1 and price(card) >= QUEEN else f"play {card}"


def _sure_finish(bout: Reading, cards: Sequence[Card]) -> Card | None:
    """With two ranks left, a card that nobody can beat keeps the lead for the other."""
    if bout.stock or len({rank(card) for card in bout.hand}) != 2:
        return None
    return next((card for card in cards if not bout.share_beating(card)), None)


def _add_to_lead(bout: Reading) -> str:
    cards, led = bout.sight.args("play"), [rank(card) for card in bout.table]
    if "done" in bout.sight.legal:
        cards = [card for card in cards if _can_spare(bout, card)]
    if not cards:
        return "done"
    return f"play {min(cards, key=lambda card: bout.worth(card) - 4 * (rank(card) in led))}"


def _can_spare(bout: Reading, card: Card) -> bool:
    if not bout.stock:
        return suit(card) != bout.trump or len({rank(other) for other in bout.hand}) <= 1
    return bout.worth(card) <= (QUEEN if bout.stock > LONG_STOCK or bout.taking else QUEEN + 1)


def _throw_in(bout: Reading, level: Level, random: Random) -> str | None:
    cards = [card for card in bout.sight.args("play") if _can_spare(bout, card)]
    hung = bout.options.scoring == "epaulettes" and bout.taking and len(bout.table) == 2
    overlooked = level == "easy" and random.random() < 0.5
    if cards and not hung and not overlooked:
        return f"play {min(cards, key=bout.worth)}"
    return "pass" if "pass" in bout.sight.legal else None


def _defend(bout: Reading, level: Level, random: Random) -> str:
    sight = bout.sight
    swaps = sorted(sight.args("swap"), key=bout.worth)
    if "take" not in sight.legal:
        return f"swap {swaps[0]}"
    plan = _plan_defence(bout)
    whole = len(plan) == len(bout.unbeaten)
    if handing_on := _hand_on(bout, plan):
        return handing_on
    if not whole and swaps and bout.worth(swaps[min(1, len(swaps) - 1)]) < TRUMP_WORTH:
        return f"swap {swaps[0]}"
    if plan and (whole or bout.options.partial) and (level == "easy" or not _too_dear(bout, plan)):
        attack, card = plan[0]
        face_down = bout.options.twist == "bluff" and random.random() < 0.5
        return f"{'cover' if face_down else 'beat'} {attack} {card}"
    if sight.args("cover") and random.random() < 0.5:
        return f"cover {bout.unbeaten[0]} {min(bout.hand, key=bout.worth)}"
    return "take"


def _hand_on(bout: Reading, plan: Sequence[tuple[Card, Card]]) -> str | None:
    """Transfer if it is no dearer than beating. Show a trump and keep it, except when going out."""
    whole = len(plan) == len(bout.unbeaten)
    going_out = not bout.stock and len(bout.hand) <= (len(plan) if whole else 1)
    shows = [] if going_out else bout.sight.args("show")
    if transfers := [card for card in bout.sight.args("transfer") if card not in shows]:
        card = min(transfers, key=bout.worth)
        if not whole or bout.worth(card) <= max(bout.worth(used) for _, used in plan):
            return f"transfer {card}"
    return f"show {shows[0]}" if shows else None


def _plan_defence(bout: Reading) -> list[tuple[Card, Card]]:
    """The cheapest answer to each card that has one, the hardest to answer first."""
    answers, hand, plan = bout.answers(), list(bout.hand), []
    on_table = {rank(card) for card in bout.table}
    for attack in sorted(bout.unbeaten, key=lambda attack: len(answers[attack])):
        if cards := [card for card in answers[attack] if card in hand]:
            # A rank that is on the table already lets nothing new be thrown in.
            card = min(cards, key=lambda card: bout.worth(card) - 2.5 * (rank(card) in on_table))
            hand.remove(card)
            plan.append((attack, card))
    return plan


def _too_dear(bout: Reading, plan: Sequence[tuple[Card, Card]]) -> bool:
    """Early on, one card is better picked up than beaten with a high trump."""
    early = bout.stock > LONG_STOCK and len(bout.table) == 1 and bout.options.scoring == "fool"
    return early and bout.worth(plan[0][1]) > TRUMP_WORTH + QUEEN


def _judge_cover(bout: Reading, level: Level, random: Random) -> str:
    """Doubt the more, the less likely it was that the defender held a card to beat with."""
    held = bout.sight.count("hand", bout.defender) + 1
    had_none = (1 - bout.share_beating(bout.sight.require(Covered).attack)) ** held
    return "doubt" if random.random() < (0.3 if level == "easy" else 1.5 * had_none) else "believe"
