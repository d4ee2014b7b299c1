from dataclasses import replace
from datetime import datetime
from zoneinfo import ZoneInfo

import pytest

from app.clubs.model import calendar, directing, entries, rounds, scoring
from app.clubs.model.state import DAY
from app.core.messages import Refused
from app.protocol.tables import TableResult
from tests.clubs.evening import EVERYBODY, FOUR, PAIRS, ROSTER, TWO, Evening


def refusal(do, *args):
    with pytest.raises(Refused) as caught:
        do(*args)
    return caught.value.reason["id"]


def kyiv(*when):
    return datetime(*when, tzinfo=ZoneInfo("Europe/Kyiv")).timestamp()


def test_a_win_is_one_a_draw_a_half_and_a_bye_one():
    evening = Evening("swiss", 5).start()
    won, drawn = evening.tables
    evening.finish(won, [1, 0])
    evening.finish(drawn, [0, 0])
    (bye,) = evening.event.rounds[0].byes
    expected = dict(zip((*won.seats, *drawn.seats), (0, 1, 0.5, 0.5), strict=True))
    assert evening.points == expected | {evening.event.entrants[bye].users[0]: 1}


def test_individuals_score_one_for_each_beaten_and_a_forfeit_nothing():
    assert scoring.place_points(FOUR, [0, 1, 1, 3]) == [3, 1.5, 1.5, 0]
    assert scoring.place_points(FOUR, [None, 0, None, 1]) == [0, 3, 0, 2]
    assert scoring.place_points(PAIRS, [0, 1, None, 1]) == [1, 0, 0, 0]


def test_those_who_are_level_go_by_their_opponents_points():
    evening = Evening("swiss", 8, rounds=3).start()
    while evening.event.status == "playing":
        evening.finish_all().progress()
    rows = scoring.standings(evening.event)
    points = {row.entrant: row.points for row in rows}
    for row in rows:
        tables = [table for table in evening.event.tables() if row.entrant in table.entrants]
        met = [id for table in tables for id in table.entrants if id != row.entrant]
        assert row.opponents_points == sum(map(points.get, met))
    keys = [(row.points, row.opponents_points) for row in rows]
    assert keys == sorted(keys, reverse=True) and len(set(points.values())) < len(set(keys))
    assert [row.place for row in rows] == [keys.index(key) + 1 for key in keys]


def test_a_duplicate_deal_is_compared_with_the_same_seats_elsewhere():
    evening = Evening("duplicate", 12, PAIRS, deals=2).start()
    deals = [[(100, 62), (0, 0)], [(100, 62), (0, 162)], [(120, 92), (90, 72)]]
    for table, scores in zip(evening.tables, deals, strict=True):
        assert set(evening.points.values()) == {0}, "points must not show while a table still plays"
        evening.finish(table, [0, 1, 0, 1], deals=tuple(deal * 2 for deal in scores))
    round = evening.progress().event.rounds[0]
    assert [[evening.points[user] for user in table.seats[:2]] for table in round.tables] == [
        [1.5 + 1, 0.5 + 1],
        [1.5 + 0, 0.5 + 2],
        [0 + 2, 2 + 0],
    ]


def test_in_duplicate_fewer_penalties_win_and_leaving_earns_nothing():
    evening = Evening("duplicate", 8, FOUR, deals=2).start()
    whole, left = evening.tables
    evening.finish(whole, [0, 1, 2, 3], deals=((0, 5, 8, 13), (1, 2, 3, 20)), lowest_wins=True)
    evening.finish(left, [0, 1, 2, None], deals=((13, 5, 8, 0),), lowest_wins=True)
    evening.progress()
    assert [evening.points[user] for user in whole.seats] == [1.5, 1, 1, 0.5]
    assert [evening.points[user] for user in left.seats] == [0.5, 1, 1, 0]


def test_a_no_show_is_withdrawn_until_they_return():
    evening = Evening("swiss", 4, rounds=3).start()
    missed, other = evening.tables
    absentee = missed.seats[1]
    evening.finish(missed, [0, None], absent=(1,))
    evening.finish(other, [0, 1])
    assert all(absentee not in table.seats for table in evening.progress().tables)
    evening.event = entries.come_back(evening.event, ROSTER, absentee)
    assert any(absentee in table.seats for table in evening.finish_all().progress().tables)
    assert evening.points[absentee] == 0


def test_somebody_who_chose_to_leave_is_not_put_back_by_looking():
    evening = Evening("swiss", 4).start()
    left = entries.withdraw(evening.event, "u0")
    assert entries.come_back(left, ROSTER, "u0") == left != evening.event


def test_late_entry_closes_at_halfway():
    evening = Evening("swiss", 4, rounds=4).start().finish_all().progress()
    evening.enter("u50")
    assert refusal(evening.finish_all().progress().enter, "u51") == "event.entry-closed"
    assert refusal(Evening("knockout", 4).start().enter, "u51") == "event.entry-closed"


def test_partners_enter_together_and_those_who_came_alone_are_put_together():
    evening = Evening("swiss", 4, PAIRS)
    evening.enter("u3", "u0")
    evening.enter("u0", "u3")
    evening.enter("u4")
    assert refusal(evening.enter, "u1", "u0") == "event.partner-taken"
    assert refusal(evening.enter, "u0", "u1") == "event.has-partner"
    assert refusal(evening.enter, "u1", "stranger") == "event.not-a-member"
    teams = {entrant.users for entrant in evening.start().event.entrants.values()}
    assert teams == {("u3", "u0"), ("u1", "u2"), ("u4",)}
    assert all(table.seats[0::2] in teams | {("u4", None)} for table in evening.tables)


def test_the_strongest_are_seeded_first():
    roster = replace(ROSTER, ratings={"u2": 1500, "u0": 1400, "u1": 900})
    evening = Evening("knockout", 3, roster=roster).start()
    assert evening.tables[0].seats == ("u0", "u1") and evening.points["u2"] == 1


def test_one_person_has_one_entry_whatever_merges_follow():
    evening = Evening("swiss", 4).start()
    evening.roster = replace(ROSTER, members=EVERYBODY - {"u0", "u2"}, merged={"u0": "u1", "u2": "u9"})
    evening.finish_all().progress()
    entered = [user for id in evening.event.active for user in evening.event.entrants[id].users]
    assert sorted(entered) == ["u1", "u3", "u9"]


def test_a_result_that_is_told_twice_counts_once():
    evening = Evening("swiss", 4).start()
    table = evening.tables[0]
    evening.finish(table, [0, 1])
    once = evening.event
    evening.finish(table, [1, 0])
    assert evening.event == once


def test_a_result_set_by_an_organiser_closes_the_table_and_stands():
    evening = Evening("swiss", 2).start()
    assert refusal(directing.set_result, evening.event, 1, 1, [1, 2], " ") == "typed.note-length"
    assert refusal(directing.set_result, evening.event, 1, 1, [1, 3], "why") == "event.bad-places"
    evening.event = directing.set_result(evening.event, 1, 1, [2, 1], "Played on real cards")
    (table,) = evening.progress().tables
    assert table.direction.closed and evening.event.current, "the round waits for the room"
    evening.finish(table, [0, 1])
    assert [evening.points[user] for user in table.seats] == [0, 1]


def test_an_order_for_a_round_that_has_ended_does_not_fall_on_the_next():
    event = Evening("swiss", 4).start().finish_all().progress().event
    assert refusal(directing.end_round, event, 1) == "event.round-has-moved"
    assert refusal(directing.add_time, event, 1, None, 60) == "event.round-has-moved"


def test_somebody_who_was_replaced_gets_no_second_seat_in_that_round():
    evening = Evening("duplicate", 4, deals=2).start()
    one, other = (table.seats[0] for table in evening.tables)
    event = directing.replace(evening.event, ROSTER, one, "u50")
    assert event.rounds[0].tables[0].seats[0] == "u50"
    assert refusal(directing.replace, event, ROSTER, other, one) == "event.has-seen-cards"
    assert refusal(directing.replace, event, ROSTER, other, "u50") == "event.already-entered"


def test_a_knockout_goes_on_when_neither_comes_or_a_level_match_is_ended():
    evening = Evening("knockout", 4).start()
    empty, ended = evening.tables
    evening.finish(empty, [None, None], absent=(0, 1))
    evening.finish(ended, [0, 0], closed=True)
    evening.progress()
    assert evening.event.status == "over"
    assert {user for user, points in evening.points.items() if points} == {ended.seats[0]}


@pytest.mark.parametrize(("format", "people"), [("knockout", 4), ("round-robin", 3)])
def test_a_round_of_nothing_but_byes_holds_nothing_up(format, people):
    evening = Evening(format, people, pause=10).start()
    for table in evening.tables:
        evening.finish(table, [0, 1])
    evening.event = entries.withdraw(evening.progress().event, evening.tables[0].seats[0])
    while evening.event.status == "playing" and (due := rounds.due_at(evening.event, evening.now)):
        evening.now = due
        if evening.progress().event.current and evening.tables:
            evening.finish_all().progress()
    assert evening.event.status == "over" and not all(round.tables for round in evening.event.rounds)


@pytest.mark.parametrize(
    ("format", "sides", "people", "points"),
    [
        ("knockout", TWO, 2, [0, 1]),
        ("swiss", TWO, 2, [0, 1]),
        ("swiss", PAIRS, 4, [0, 1, 0, 1]),
        ("social", PAIRS, 4, [0, 0.5, 0.5, 0.5]),
        ("duplicate", TWO, 4, [0, 1]),
    ],
)
def test_a_round_ended_before_a_table_began_rewards_no_no_show(format, sides, people, points):
    evening = Evening(format, people, sides, deals=2, pause=60).start()
    for table in evening.tables:
        evening.event = rounds.with_result(evening.event, table.code, TableResult(absent=(0,), closed=True))
    seats = evening.progress().tables[0].seats
    assert [evening.points[user] for user in seats] == points
    assert evening.event.entrant_of([seats[0]]) not in evening.event.active


def test_bots_fill_a_swiss_table_that_a_no_show_has_left_short():
    evening = Evening("swiss", 4, FOUR).start()
    evening.finish(evening.tables[0], [0, 1, 2, None], absent=(3,))
    (table,) = evening.progress().tables
    assert len(evening.event.rounds) == 2 and table.seats.count(None) == 1


@pytest.mark.parametrize("format", ["knockout", "swiss"])
def test_somebody_who_is_out_can_take_a_players_place(format):
    evening = Evening(format, 4, pause=60).start()
    for table in evening.tables:
        evening.finish(table, [0, 1])
    (_, spare), (leaver, _) = (table.seats for table in evening.progress().tables)
    if format == "swiss":
        evening.event = entries.withdraw(evening.event, spare)
    evening.event = directing.replace(evening.event, ROSTER, leaver, spare)
    evening.now += 60
    assert [user for table in evening.progress().tables for user in table.seats].count(spare) == 1


def test_an_evening_waits_for_enough_people_and_then_lapses():
    evening = Evening("swiss", 1, starts_at=1000.0).progress()
    assert evening.event.status == "open" and rounds.due_at(evening.event, 1000) == 1000 + rounds.LAPSES_AFTER
    lapsed = rounds.progress(evening.event, ROSTER, 1000 + rounds.LAPSES_AFTER, evening.random)
    assert (lapsed.status, lapsed.cancelled) == ("over", True)
    evening.enter("u1")
    assert evening.progress().event.current


def test_a_social_evening_seats_only_those_who_are_here():
    evening = Evening("social", 6, PAIRS, roster=replace(ROSTER, here=frozenset({"u0", "u1", "u2"}))).start()
    assert {*evening.tables[0].seats} == {"u0", "u1", "u2", None}


@pytest.mark.parametrize(
    ("first", "weeks"),
    [
        ((2027, 3, 21, 19), [(2027, 3, 28, 19), (2027, 4, 4, 19)]),
        ((2027, 10, 24, 19), [(2027, 10, 31, 19), (2027, 11, 7, 19)]),
        ((2027, 3, 21, 3, 30), [(2027, 3, 28, 4, 30), (2027, 4, 4, 3, 30)]),  # an hour that is skipped
    ],
)
def test_a_weekly_evening_keeps_its_local_time_when_the_clocks_change(first, weeks):
    plan = Evening("social", 0, starts_at=kyiv(*first), zone="Europe/Kyiv", weekly=True).event.plan
    for week in weeks:
        plan = calendar.next_week(plan, plan.starts_at - 600)  # the organiser has started early
        assert plan.starts_at == kyiv(*week)


def test_weeks_that_passed_with_the_server_off_are_left_out():
    plan = Evening("social", 0, starts_at=kyiv(2027, 1, 1, 19), zone="Europe/Kyiv", weekly=True).event.plan
    assert calendar.next_week(plan, kyiv(2027, 6, 4, 20)).starts_at == kyiv(2027, 6, 11, 19)


def test_a_league_plays_at_one_time_each_week_and_forgives_an_absence():
    evening = Evening("round-robin", 4, pause=7 * DAY, zone="Europe/Kyiv")
    evening.now = kyiv(2027, 3, 25, 19)
    evening.start().now += 5000
    for table in evening.tables:
        evening.finish(table, [0, None], absent=(1,))
    assert evening.progress().event.next_round_at == kyiv(2027, 4, 1, 19)
    evening.now = evening.event.next_round_at
    assert len(evening.progress().event.rounds[1].tables) == 2
