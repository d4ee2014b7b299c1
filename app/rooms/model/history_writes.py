"""What is stored in the same transaction as an entry: the ordinary tables that outlive the journal."""

from collections.abc import Iterator
from functools import partial

from app.engine.audience import REPLAY
from app.engine.cards.events import Event, Scored
from app.engine.cards.views import events_view
from app.engine.outcome import ABANDONED, Outcome, rank_seats
from app.engine.shuffles import commitment
from app.protocol import writes
from app.protocol.state import RoomState
from app.rooms.model.match import Match
from app.rooms.model.model import Before, Ledger
from app.store import history_writes
from app.store.journal import Effect


def summary(state: RoomState) -> writes.RoomListed:
    return writes.RoomListed(
        code=state.code,
        name=None,
        host_id=state.host,
        owner_id=state.host,
        game=state.game,
        preset=state.options.get("preset"),
        players=len(state.seats),
        free_seats=sum(seat.is_free for seat in state.seats),
        status=state.status,
        public=state.public,
        quick=state.quick,
    )


def effects(room: int, before: Before, ledger: Ledger, events: list[Event]) -> Iterator[Effect]:
    for write in _writes(before, ledger, events):
        yield partial(history_writes.apply, room=room, write=write)


def _writes(before: Before, ledger: Ledger, events: list[Event]) -> Iterator[writes.Write]:
    was, state, match = before.state, ledger.state, ledger.match
    started = match is not None and match is not before.match
    if match and not started and state is was and not match.finished and match.game.totals is before.totals:
        return  # a move in mid-deal
    if state is not was:
        if summary(state) != summary(was):
            yield summary(state)
        yield from _membership(was, state)
    if match and started:
        yield _begun(state, match, ledger.seq)
    if match and (started or was.status == "playing"):
        if state is not was:
            yield from _new_holders(match, [0] * len(state.seats) if started else before.holders)
        yield from _progress(match, events)
        if state.status == "over":
            yield from _ending(match, state)
    elif was.match and was.status == "playing":
        record = before.match.record() if before.match else before.wreck or {}
        yield writes.MatchEnded(was.match.id, "broken", None, record)


def _membership(was: RoomState, state: RoomState) -> Iterator[writes.Write]:
    for user in sorted({*was.members, *state.members}):
        now = state.seat_of(user), user not in state.members, state.public
        if now != (was.seat_of(user), user not in was.members, was.public):
            yield writes.MemberChanged(user, *now)


def _begun(state: RoomState, match: Match, seq: int) -> writes.Write:
    setup, players = match.setup, len(state.seats)
    opening = match.game.empty_view(setup.totals)
    fair = len(opening["layout"]["sides"]) > 1 and not any(opening["totals"]) and not setup.decks
    return writes.MatchBegun(
        match=setup.id,
        seq=seq,
        game=state.game,
        players=players,
        options=state.options,
        public=state.public,
        rated=state.public and len(state.people) == players and fair,
        started_at=setup.started_at,
        commitment=commitment(bytes.fromhex(setup.seed)),
        opening=opening,
    )


def _new_holders(match: Match, known: list[int]) -> Iterator[writes.Write]:
    for seat, holders in enumerate(match.holders):
        for turn, holder in enumerate(holders):
            if turn >= known[seat]:
                yield writes.HolderAdded(
                    match.setup.id, match.game.id, match.setup.started_at, seat, turn, *holder
                )


def _progress(match: Match, events: list[Event]) -> Iterator[writes.Write]:
    sheet = match.game.sheet
    for number in range(len(sheet) - sum(type(event) is Scored for event in events), len(sheet)):
        yield writes.RowScored(
            match.setup.id, number + 1, sheet[number] | {"holders": match.row_holders[number]}
        )
    if events and match.finished:
        yield _keeping(match, match.finished)


def _ending(match: Match, state: RoomState) -> Iterator[writes.Write]:
    game, layout = match.game, match.game.empty_view(None)["layout"]
    yield _keeping(match, game.history)
    ranks = rank_seats(layout["sides"], game.totals, game.winners, lowest_wins=layout["lowest_wins"])
    outcome = ABANDONED if state.ended else Outcome(ranks, "played")
    yield writes.MatchEnded(match.setup.id, state.ended or "over", outcome, match.record())


def _keeping(match: Match, events: list[Event]) -> writes.Write:
    seen = events_view(events, REPLAY)
    return writes.DealFinished(match.setup.id, seen[0]["deal"], seen)
