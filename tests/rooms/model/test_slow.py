"""Playing over days: docs/slow-rooms.md, with a made-up clock."""

import json

import pytest

from app.core.errors import reason_of
from app.core.messages import Refused
from app.games import all_games
from app.protocol.commands import HouseRules
from app.protocol.frames import encode
from app.protocol.state import DAY
from app.rooms.live.frames import Frames
from app.rooms.live.update import Update
from app.rooms.model import turns
from app.rooms.model.commands.rules import preview
from tests.rooms.model.simulation import Simulation

HOUR = 3600


def refusal(**rules):
    with pytest.raises(Refused) as refused:
        preview(HouseRules.model_validate({"game": "durak", **rules}))
    return reason_of(refused.value)


def frames(room):
    return Frames(room.model, {}, room.now, {})


def state_text(room, user):
    seen = frames(room)
    return b"".join(seen.text(seen.state(user, room.allowed(user), [], None), None))


def test_limits():
    assert preview(HouseRules(game="durak", slow=True)).clock is None
    assert preview(HouseRules(game="durak", slow=True, public=True)).clock == 3 * DAY
    assert preview(HouseRules(game="durak", slow=True, clock=14 * DAY)).clock == 14 * DAY
    assert refusal(clock=2 * DAY) == "input.wrong"
    assert refusal(slow=True, bank={"seconds": 600}) == "room.slow-bank"
    room = Simulation(public=True)
    room.do("ann", "configure", slow=True)
    assert room.state.clock == 3 * DAY
    room.do("ann", "configure", slow=False)
    assert room.state.clock == 45


def test_games_of_reaction_refuse_it_as_their_rules_decide():
    quick = {id for id, game in all_games().items() if game.is_real_time(game.options.resolve({}))}
    assert {"oink", "karuta", "donkey", "lotto", "gawkers", "cheat"} <= quick
    assert quick.isdisjoint({"durak", "deberts", "black-donka", "mau-mau", "memory"})
    assert {refusal(game=id, slow=True) for id in quick} == {"room.too-quick-for-slow"}
    assert refusal(game="mau-mau", options={"call": "one"}, slow=True) == "room.too-quick-for-slow"
    assert Simulation(slow=True).refused("ann", "configure", game="oink") == "room.too-quick-for-slow"


def test_bots_play_with_nobody_there_and_then_the_room_waits():
    room = Simulation.playing("black-donka", "ann", slow=True)
    room.play_until(lambda: len(room.model.match.moves) > 14 and room.mover == "ann")
    room.move()
    room.disconnect("ann")
    room.wait(10 * DAY)
    assert room.steps[-1].entry.awaited == (0,)
    assert room.steps[-1].due_at == room.steps[-1].entry.at + 14 * DAY
    assert not room.state.away and not room.state.seats[0].bot


def test_a_vote_waits_for_everybody():
    room = Simulation.playing("durak", "ann bob cat", players=3, slow=True)
    room.do("ann", "propose", what="abandon")
    room.disconnect("ann", "bob", "cat")
    room.wait(5 * DAY)
    room.agree("bob")
    room.wait(5 * DAY)
    assert room.state.status == "playing" and room.state.proposal.voters == ("bob", "cat")
    room.agree("cat")
    assert room.state.ended == "abandoned"


@pytest.mark.parametrize(("clock", "limit"), [(2 * DAY, 2 * DAY), (None, 14 * DAY)])
def test_running_out_among_friends_costs_nothing_by_itself(clock, limit):
    room, late, other = Simulation.duel(slow=True, clock=clock)
    seat = room.seat(late)
    room.disconnect(late)
    room.wait(limit - 1)
    for what in ("bot", "claim"):
        assert room.refused(other, "propose", what=what, seat=seat) == "vote.not-overdue"
    room.wait(100 * DAY)
    assert room.state.overdue == (seat,) and not room.model.match.moves
    assert room.steps[-1].due_at is None
    assert room.allowed(other).propose.claim == (seat,) and not room.allowed(late).propose.claim
    room.move(late)
    assert not room.state.overdue and not room.allowed(other).propose.claim


def test_friends_may_claim_the_match_or_let_a_bot_move():
    room, late, other = Simulation.duel(slow=True, clock=DAY)
    room.disconnect(late)
    room.wait(DAY)
    room.do(other, "propose", what="bot", seat=room.seat(late))
    room.wait(1)
    assert len(room.model.match.moves) == 1
    room.connect(late)
    assert not room.state.seats[room.seat(late)].bot
    room.wait(DAY)
    loser = room.seat(room.mover)
    room.do(room.state.seats[1 - loser].user, "propose", what="claim", seat=loser)
    assert (room.state.outcome.reason, room.state.outcome.winners) == ("time", [1 - loser])


def test_a_partner_cannot_claim_and_a_hanging_vote_does_not_block_a_bot():
    room = Simulation.playing("deberts", players=4, slow=True, clock=DAY)
    seat = room.game.waiting()[0]
    partner, opponent = (room.state.seats[(seat + step) % 4].user for step in (2, 1))
    room.do(partner, "propose", what="adjourn")
    room.wait(DAY)
    assert room.refused(partner, "propose", what="claim", seat=seat) == "vote.own-side"
    room.do(opponent, "propose", what="bot", seat=seat)
    assert room.state.seats[seat].bot


def test_a_rated_match_starts_with_nobody_there_and_is_lost_on_time():
    room = Simulation("deberts", players=2, slow=True, public=True)
    room.do("bob", "sit", seat=1)
    room.do("bob", "start")
    assert room.state.match.rated
    winner = 1 - room.game.waiting()[0]
    room.wait(3 * DAY - 1)
    assert room.state.status == "playing" and room.changes[-1] == "low-time"
    room.wait(1)
    assert (room.state.outcome.reason, room.state.outcome.winners) == ("time", [winner])
    room.do("ann", "rematch")
    assert room.state.status == "over"


def test_nobody_is_started_under_rules_that_changed_while_they_were_out():
    room = Simulation("deberts", players=2, slow=True, public=True)
    room.do("bob", "sit", seat=1)
    room.do("ann", "configure", clock=5)
    room.do("ann", "start")
    assert room.state.status == "waiting"
    room.do("bob", "start")
    assert room.state.status == "playing"


@pytest.mark.parametrize("sits", [True, False])
def test_a_clubs_match_is_rated_and_lost_on_time_for_those_who_took_their_own_seats(sits):
    room = Simulation("deberts", players=2, slow=True, clock=DAY)
    room.model.state = room.state.but(club=1)
    room.connect("bob")
    room.do("bob", "sit", seat=1) if sits else room.do("ann", "place", user="bob", seat=1)
    room.disconnect("bob")
    assert frames(room).room.rated == sits
    room.do("ann", "start")
    assert room.state.match.rated == sits
    room.wait(DAY)
    assert (room.state.outcome.reason == "time") if sits else room.state.overdue


def test_an_outage_is_given_back():
    room, _, _ = Simulation.duel(slow=True, public=True, clock=DAY)
    stored = room.steps[-1].entry.deadlines
    room.wait(10 * HOUR)
    room.restart(5 * DAY)
    assert room.steps[-1].entry.deadlines == stored  # which leave out the site's downtime
    room.wait(14 * HOUR - 1)
    assert room.state.status == "playing"
    room.wait(1)
    assert room.state.outcome.reason == "time"


def at_a_pass(seed, wish, *, has_choice):
    """Durak for two, where somebody who has this wish has just been asked whether to throw in."""
    room = Simulation.playing("durak", "ann bob", players=2, slow=True, seed=seed)
    for user in ("ann", "bob"):
        room.do(user, "automate", moves=wish)
    while room.state.is_running:
        legal = room.game.legal()[room.seat(room.mover)]
        if "pass" in legal and (len(legal) > 1) == has_choice and len(room.model.match.moves) > 1:
            return room
        room.move()
    return None


def pauses_before_the_pass(wish, *, has_choice):
    for room in filter(None, (at_a_pass(seed, wish, has_choice=has_choice) for seed in range(8))):
        asked_at, steps = room.now, len(room.steps)
        room.wait(DAY)
        yield next((step.entry.at - asked_at for step in room.steps[steps:] if step.entry.automatic), None)


def test_only_a_forced_move_is_made_and_never_at_a_set_time():
    assert set(pauses_before_the_pass("forced", has_choice=True)) == {None}
    assert set(pauses_before_the_pass("off", has_choice=False)) == {None}
    pauses = list(pauses_before_the_pass("forced", has_choice=False))
    assert len(set(pauses)) > 4 and all(0 <= pause <= 2 * HOUR for pause in pauses)


def test_a_standing_pass_comes_at_the_same_time_whatever_the_hand():
    for has_choice in (True, False):
        assert set(pauses_before_the_pass("passes", has_choice=has_choice)) == {HOUR}


def test_the_pause_is_like_the_players_own():
    room = Simulation.playing("black-donka", "ann bob", slow=True)
    while len(room.model.match.own_moves.pauses.get(0, ())) < 12:
        room.wait(20)
        if 0 in room.game.waiting() or 1 in room.game.waiting():
            room.move("ann" if 0 in room.game.waiting() else "bob")
    room.do("ann", "automate", moves="forced")
    room.play_until(lambda: room.mover == "ann" and len(room.game.legal()[0]) == 1)
    [(_, move)] = turns.automatic_moves(room.model)
    assert room.now < move.at <= room.now + 26


def test_an_automatic_move_looks_like_any_other():
    by_hand, by_room = (at_a_pass(1, "forced", has_choice=False) for _ in range(2))
    mover = by_hand.mover
    assert by_room.seat(mover) not in by_room.steps[-1].entry.awaited
    by_hand.move()
    by_room.wait(dict(turns.automatic_moves(by_room.model))[by_room.seat(mover)].at - by_room.now)
    assert by_room.steps[-1].entry.automatic
    for viewer in ("ann", "bob", None):
        made, automatic = (
            Update(frames(room), room.steps[-1]).text(viewer, None, None) for room in (by_hand, by_room)
        )
        assert made == automatic
    assert b"forced" not in state_text(by_room, None)
    assert turns.unseen(by_room.state) == {"ann", "bob"}


def test_switching_it_on_does_not_make_the_move_at_once():
    room = at_a_pass(1, "off", has_choice=False)
    room.wait(DAY)
    room.do(room.mover, "automate", moves="forced")
    room.wait(0)
    assert room.changes[-1] == "automate"


def test_what_was_missed_leads_from_ones_last_move_to_the_present_table():
    room = Simulation.playing("black-donka", "ann", slow=True)
    room.play_until(lambda: len(room.model.match.moves) > 20 and room.mover == "ann")
    room.move()
    assert frames(room).missed("ann") is None
    then, made = json.loads(state_text(room, "ann"))["table"], len(room.steps)
    room.wait(60)
    sent = [room.game.event_views(step.events).to(0) for step in room.steps[made:]]
    room.load()
    missed = frames(room).missed("ann")
    assert sent and (json.loads(encode(missed.table)), missed.moves) == (then, sent)
    assert frames(room).missed("eve") is None
