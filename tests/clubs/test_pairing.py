"""The rules of each format, for any number of entrants, whoever withdraws and comes back."""

import sys
from collections import Counter
from itertools import combinations

import pytest
import rustworkx
from hypothesis import given, settings
from hypothesis import strategies as st

from app.clubs.model import entries, lineups, scoring
from app.clubs.pairing import swiss
from app.clubs.pairing.draws import bracket
from app.clubs.pairing.history import History
from tests.clubs.evening import FOUR, PAIRS, THREE, TWO, Evening

MANY = settings(max_examples=60, derandomize=True, deadline=None, database=None)
SOME = settings(MANY, max_examples=15)
entrants = st.integers(2, 12) | st.integers(2, 64)
seeds = st.integers(0, 10**6)
restlessness = st.sampled_from([0, 0.05, 0.3])


def each_round(evening, restless):
    """Yields every new round with those who were in for it. In between, people withdraw and return."""
    evening.start()
    seen = 0
    while True:
        for round in evening.event.rounds[seen:]:  # one with no table is followed by the next at once
            seen, active = seen + 1, evening.event.active
            placed = [*(id for table in round.tables for id in table.playing), *round.byes, *round.resting]
            assert len(placed) == len(set(placed)) and set(placed) <= set(active)
            assert evening.event.plan.format == "knockout" or set(placed) == set(active)
            yield round, active
        if evening.event.status != "playing":
            return
        evening.finish_all()
        for entrant in list(evening.event.entrants.values()):
            if entrant.attendance == "out" and evening.random.random() < 0.4:
                evening.enter(entrant.users[0])
            elif evening.random.random() < restless:
                evening.event = entries.withdraw(evening.event, entrant.users[0])
        evening.progress()


def meetings(round):
    return [frozenset(two) for table in round.tables for two in combinations(table.playing, 2)]


def can_all_meet_strangers(players, met, size):
    """By brute force, or for two at a table by a matching with no weights."""
    if size == 2:
        graph = rustworkx.PyGraph()
        graph.add_nodes_from(players)
        edges = combinations(range(len(players)), 2)
        graph.add_edges_from_no_data(
            [(a, b) for a, b in edges if frozenset((players[a], players[b])) not in met]
        )
        return 2 * len(rustworkx.max_weight_matching(graph, max_cardinality=True)) == len(players)
    return not players or any(
        met.isdisjoint(map(frozenset, combinations((players[0], *others), 2)))
        and can_all_meet_strangers([id for id in players[1:] if id not in others], met, size)
        for others in combinations(players[1:], size - 1)
    )


def check_swiss(evening, restless):
    size, met, byes = len(evening.event.plan.rules.sides), set(), Counter()
    for round, active in each_round(evening, restless):
        assert len(round.byes) == (len(active) % size if len(active) >= size else 0)  # bots fill a lone table

        def is_fair(chosen, active=active):
            return all(byes[id] <= byes[other] for id in chosen for other in active if other not in chosen)

        assert is_fair(round.byes), "a second bye before everybody has had one"
        if not met.isdisjoint(meetings(round)) and (size == 2 or len(active) <= 13):
            for chosen in filter(is_fair, combinations(active, len(round.byes))):
                playing = [id for id in active if id not in chosen]
                assert not can_all_meet_strangers(playing, met, size), (
                    "a rematch that could have been avoided"
                )
        met.update(meetings(round))
        byes.update(round.byes)


@MANY
@given(entrants, st.sampled_from([TWO, PAIRS]), st.integers(1, 11), seeds, restlessness)
def test_a_swiss_avoids_rematches_and_second_byes(count, sides, rounds, seed, restless):
    check_swiss(Evening("swiss", count * len(sides[0]), sides, seed=seed, rounds=rounds), restless)


@SOME
@given(st.integers(4, 13) | st.integers(4, 64), st.sampled_from([THREE, FOUR]), seeds, restlessness)
def test_so_does_a_swiss_of_larger_tables(count, sides, seed, restless):
    check_swiss(Evening("swiss", count, sides, seed=seed, rounds=4), restless)


@pytest.mark.parametrize("forgotten", ["opponents", "byes"])
def test_the_check_catches_a_pairing_that_forgets(monkeypatch, forgotten):
    def forgetful(event, whole=lineups.history_of):
        return History(**vars(whole(event)) | {forgotten: Counter()})

    monkeypatch.setattr(lineups, "history_of", forgetful)
    with pytest.raises(AssertionError, match=r"a rematch|a second bye"):
        for seed in range(5):
            check_swiss(Evening("swiss", 7, seed=seed, rounds=6), 0)


def test_a_swiss_puts_like_scores_together_and_the_upper_half_against_the_lower():
    points = dict.fromkeys(range(4), 1) | dict.fromkeys(range(4, 9), 0)
    assert swiss.swiss(range(9), points, History(), 2) == ([(0, 2), (1, 3), (4, 6), (5, 7)], [8])


@pytest.mark.parametrize(("people", "sides"), [(7, TWO), (9, FOUR)])
def test_missing_a_round_does_not_earn_the_bye(people, sides):
    evening = Evening("swiss", people - 1, sides).start().finish_all()
    evening.enter("u99")
    evening.progress()
    assert evening.event.rounds[1].byes and evening.points["u99"] == 0


@SOME
@given(entrants, seeds, restlessness)
def test_in_a_round_robin_everybody_meets_everybody_once(count, seed, restless):
    evening, met = Evening("round-robin", count, seed=seed), Counter()
    always_in = set(range(count))
    for round, active in each_round(evening, restless):
        met.update(meetings(round))
        always_in &= set(active)
    assert len(evening.event.rounds) == count - 1 + count % 2
    assert set(met.values()) <= {1}
    assert met.keys() >= set(map(frozenset, combinations(always_in, 2)))


@MANY
@given(entrants, seeds, restlessness)
def test_a_knockout_leaves_one(count, seed, restless):
    evening = Evening("knockout", count, seed=seed)
    list(each_round(evening, restless))
    event, beaten = evening.event, set()
    assert len(event.rounds) == (count - 1).bit_length()
    assert len(event.rounds[0].byes) == 2 ** len(event.rounds) - count
    for round in event.rounds:
        assert beaten.isdisjoint([*round.byes, *(id for table in round.tables for id in table.playing)])
        for table in {tuple(table.playing): table for table in round.tables}.values():
            assert len(set(table.ranks)) == 2, "a drawn match was not replayed"
            beaten.add(table.entrants[table.ranks.index(max(table.ranks))])
    if not restless:
        assert {scoring.standings(event)[0].entrant} == set(range(count)) - beaten


def test_the_best_seeds_get_the_byes_and_meet_last():
    assert bracket("abcdef") == ("a", None, "d", "e", "b", None, "c", "f")


@SOME
@given(entrants, st.sampled_from([TWO, PAIRS, THREE, FOUR]), seeds, restlessness)
def test_a_social_evening_seats_everybody_with_bots_at_the_last_table(count, sides, seed, restless):
    for round, _ in each_round(Evening("social", count, sides, seed=seed), restless):
        assert not round.byes and all(None not in table.seats for table in round.tables[:-1])
        assert any(round.tables[-1].seats)


@pytest.mark.parametrize(("people", "rounds"), [(4, 3), (8, 5), (12, 6), (24, 6)])
def test_nobody_has_a_partner_twice(people, rounds):
    evening = Evening("social", people, PAIRS, rounds=rounds)
    list(each_round(evening, 0))
    history = lineups.history_of(evening.event)
    assert set(history.partners.values()) == {1}
    assert max(history.opponents.values()) <= (2 if people < 24 else 1)


def test_people_take_turns_with_the_bots():
    evening = Evening("social", 10, PAIRS, rounds=5)
    list(each_round(evening, 0))
    assert lineups.history_of(evening.event).with_bots == dict.fromkeys(range(10), 1)


@SOME
@given(entrants, st.sampled_from([TWO, PAIRS, FOUR]), seeds, restlessness)
def test_a_duplicate_round_always_has_tables_to_compare(count, sides, seed, restless):
    evening = Evening("duplicate", count * len(sides[0]), sides, seed=seed, deals=2)
    for round, _ in each_round(evening, restless):
        assert len(round.tables) >= 2 and all(table.playing for table in round.tables)


def test_where_rustworkx_has_no_wheel_the_matching_is_as_cheap(monkeypatch):
    costs = {(one, other): (7 * one + 3) * (other + 5) % 23 for one, other in combinations(range(12), 2)}

    def cheapest():
        pairs = swiss._cheapest_matching(12, [(*two, cost) for two, cost in costs.items()])
        return len(pairs), sum(costs[tuple(sorted(two))] for two in pairs)

    usual = cheapest()
    monkeypatch.setitem(sys.modules, "rustworkx", None)
    assert cheapest() == usual
