"""Whatever a teacher could say of any move is true, in matches of random play under random house rules."""

from collections import Counter
from random import Random
from types import SimpleNamespace

import pytest

from app.bots import choose
from app.bots.coach import black_donka
from app.bots.coach.deberts.bidding import BiddingTeacher
from app.bots.coach.deberts.play import PlayTeacher
from app.bots.coach.durak.attack import AttackTeacher
from app.bots.coach.durak.defence import DefenceTeacher
from app.bots.coach.plain import PlainTeacher
from app.bots.coach.teachers import hint, teacher_for
from app.bots.experts import EXPERTS
from app.bots.search import Choice
from app.engine import CLOCK
from app.engine.shuffles import Seeded
from app.games import find_game
from app.texts import LANGUAGES, Reader, catalogue
from tests.bots.coach import deberts_truths, donka_truths, durak_truths, truths
from tests.bots.tables import varied
from tests.kit import CARD_GAMES
from tests.kit.audit import random_options

TRUTHS = {
    BiddingTeacher: (deberts_truths.DebertsPosition, deberts_truths.BID),
    PlayTeacher: (deberts_truths.DebertsPosition, deberts_truths.PLAY),
    black_donka.DonkaTeacher: (donka_truths.DonkaPosition, donka_truths.DONKA),
    AttackTeacher: (durak_truths.DurakPosition, durak_truths.ATTACK),
    DefenceTeacher: (durak_truths.DurakPosition, durak_truths.DEFENCE),
    PlainTeacher: (truths.Position, truths.PLAIN),
}
# In these the card is not the one that is played.
OTHER_CARD = {"swap", "dealer", "upcard-to-partner", "upcard-to-rival", "stake-top", "stake-no-top"}
OTHER_CARD |= {"saves", "dear-transfer"}
ABOUT_THE_BETTER = {"feeds-partner"}


def positions(game, seed, most):
    """Yields whoever is to move. The game is given what the checks need to know of its past."""
    random, deal = Random(seed), None
    for _ in range(most):
        if game.over:
            return
        if game.deals != deal:
            deal, game.suits_led, game.cards_seen = game.deals, set(), set()
        seat = random.choice(list(game.legal()))
        move = random.choice([move for move in game.legal()[seat] if move != "claim"] or ["claim"])
        if seat != CLOCK:
            sight = game.observer().sight(seat)
            if game.id == "durak":
                shown = [event["cards"] for event in sight.events if event.get("cards")]
                game.cards_seen = {card for cards in shown for card in cards}
            yield seat, sight
            move = choose(sight, "normal", random) or move if seed % 2 else move
        if game.id == "deberts" and move.startswith(("play", "bella")) and not game.trick:
            game.suits_led.add((seat, move[-1]))
        game.apply(seat, move)


def check(game, seat, sight, random, said):
    teacher, reader = teacher_for(sight), Reader("en", game.id)
    position, claims = TRUTHS[type(teacher)]
    moves = random.sample(sight.legal, min(len(sight.legal), 5))
    cases = [(move, None, teacher.merits(Choice(move))) for move in moves]
    cases += [
        (move, other, teacher.faults(move, Choice(other)))
        for move in moves
        for other in moves
        if move != other
    ]
    if game.id == "black-donka" and game.options.injection != "off":
        cases.append((moves[0], None, teacher.merits(Choice(moves[0], bold=True))))
        cases += [(move, moves[0], teacher.giving_up(move, moves[0])) for move in moves[1:]]
    if type(teacher) is BiddingTeacher and "pass" in moves:
        cases += [("pass", None, teacher.advantages(Choice("pass"), move)) for move in moves]
    for move, better, remarks in cases:
        real = position(game, seat, move, better)
        for name, values in remarks:
            sentence = reader(f"reason.{teacher.topic}.{name}", **values)
            context = f"{sentence} ({game.id}, seat {seat}, {move}, {better}, {real.hand})"
            assert claims[name](real, SimpleNamespace(**values)), context
            assert "{" not in sentence and None not in values.values(), context
            if "card" in values and name not in OTHER_CARD:
                assert values["card"] in (better if better and name in ABOUT_THE_BETTER else move), context
            assert values.get("better", "") in (better or ""), context
            said[type(teacher), name] += 1
    if still_out := teacher.still_out():
        real = position(game, seat, moves[0])
        assert sorted(still_out) == sorted(real.out)
        assert all(holder in (None, real.holder(card)) for card, holder in still_out.items())


def check_match(game, seed, most, said):
    random = Random(seed)
    for seat, sight in positions(game, seed, most):
        check(game, seat, sight, random, said)


def near_the_end(seed):
    options = {"claim": "risky", "declare": "manual", "long_runs": "whole"}
    return find_game("deberts").start(2 + seed % 3, options, Seeded(seed), totals=[440] * (2 + seed % 3))


@pytest.mark.parametrize("game_id", EXPERTS)
@pytest.mark.parametrize(
    "seeds", [pytest.param(range(2), id="few"), pytest.param(range(2, 8), id="many", marks=pytest.mark.sweep)]
)
def test_every_reason_is_true(game_id, seeds):
    said = Counter()
    for seed in seeds:
        check_match(varied(game_id, seed), seed, 70, said)
    assert len(said) > 20


@pytest.mark.sweep
def test_a_plain_reason_is_true_in_every_game():
    said = Counter()
    for listing in CARD_GAMES.values():
        players, options = random_options(listing, Random(listing.id))
        check_match(listing.start(players, options, Seeded(0)), 0, 25, said)
    assert {name for teacher, name in said if teacher is PlainTeacher} > {"only-move", "only-card", "heads"}


@pytest.mark.soak
def test_every_kind_of_reason_comes_up_and_is_true():
    said = Counter()
    for seed in range(8, 48):
        for game in (*(varied(game_id, seed) for game_id in EXPERTS), near_the_end(seed)):
            check_match(game, seed, 120, said)
        check_match(find_game("durak").start(2, {"preset": "transfer"}, Seeded(seed)), seed, 120, said)
    taught = TRUTHS.keys() - {PlainTeacher}
    assert not [name for teacher in taught for name in teacher.habits if not said[teacher, name]]


@pytest.mark.soak
def test_every_kind_of_plain_reason_comes_up_and_is_true():
    said = Counter()
    for listing in CARD_GAMES.values():
        for seed in range(30 if listing.id == "durak" else 4):
            players, options = random_options(listing, Random(seed))
            check_match(listing.start(players, options, Seeded(seed)), seed, 60, said)
    assert not [name for name in PlainTeacher.habits if not said[PlainTeacher, name]]


@pytest.mark.parametrize("teacher", TRUTHS)
def test_every_kind_of_reason_has_a_check_and_its_words(teacher):
    assert TRUTHS[teacher][1].keys() == teacher.habits.keys()
    for language in LANGUAGES:
        texts, prefix = catalogue(language), f"reason.{teacher.topic}."
        assert {id.removeprefix(prefix) for id in texts if id.startswith(prefix)} == teacher.habits.keys()
        assert all(f"habit.{habit}" in texts for habit in teacher.habits.values() if habit)


@pytest.mark.parametrize("game_id", EXPERTS)
def test_a_hint_is_the_bots_own_move_and_has_a_reason(game_id):
    hints = []
    for seat, sight in positions(game := varied(game_id, 1), 1, 40):
        if seat in game.waiting():
            hints.append(hint(sight, "expert", Random(0), playouts=4))
            assert hints[-1].move == choose(sight, "expert", Random(0), playouts=4)
    reasons = [each.reason["id"] for each in hints]
    assert sum(not id.startswith("reason.hint.") for id in reasons) > len(reasons) / 2
