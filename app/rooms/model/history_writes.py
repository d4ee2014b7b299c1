"""What a step stores beside its entry: the lists of rooms, their members, and each match's history."""

from collections.abc import Iterator, Sequence
from typing import Literal

from msgspec.structs import replace

from app.engine.game import Event, Json
from app.engine.shuffles import commitment
from app.protocol import writes as w
from app.protocol.entries import Entry
from app.protocol.state import RoomState
from app.rooms.model.commands import daily_table, event_table
from app.rooms.model.match import Match, Played
from app.rooms.model.model import RoomModel


def listing(state: RoomState) -> w.RoomListed:
    return w.RoomListed(
        code=state.code,
        name=state.name,
        host_id=state.host,
        owner_id=state.owner,
        game=state.game,
        preset=state.options.get("preset"),
        players=len(state.seats),
        free_seats=sum(seat.is_free for seat in state.seats),
        status=listed_status(state),
        public=state.public,
        quick=state.quick or state.is_seeking,
        club_id=state.club,
        event_id=state.event.event if state.event else None,
        daily=state.daily.day if state.daily else None,
        slow=state.slow,
    )


def listed_status(state: RoomState) -> str:
    """A room that still shows a result is waiting for players as soon as a seat is free."""
    if state.event_is_done or state.daily_is_done:
        return "over"
    return state.status if state.is_full else "waiting"


def rules_chosen(user: str, state: RoomState) -> w.RulesChosen:
    return w.RulesChosen(user, state.game, len(state.seats), state.options)


def of_step(
    model: RoomModel, entry: Entry, before: RoomState, played: Played, user: str | None, given_up: Json | None
) -> list[w.Write]:
    """`user` gave the command. `given_up` is the record of a match that the entry closes as broken."""
    state, match = model.state, model.match
    writes: list[w.Write] = []
    if entry.set:
        writes += _of_room(before, state)
    if match and entry.type == "start":
        writes += [_begun(model.seq, state, match), *played.inherited]
        played = replace(played, rows=len(match.game.sheet))
    if match and (before.status == "playing" or entry.type == "start"):
        writes += _of_match(state, match, played)
    elif before.match and before.status == "playing":
        writes.append(w.MatchEnded(before.match.id, "broken", None, given_up or {}))
    if state.event and state.event_is_done and not before.event_is_done:
        result = event_table.result(state, state.event, match.game if match else None)
        writes.append(w.TableDone(state.event.event, state.code, result))
    if state.daily_is_done and not before.daily_is_done:
        writes.append(daily_table.result(state, match.game if match else None))
    if entry.set and "aliases" in entry.set:
        writes += [w.SamePerson(old, new) for old, new in state.aliases.items() if old not in before.aliases]
    if user and entry.type == "configure" and rules_chosen(user, state) != rules_chosen(user, before):
        writes.append(rules_chosen(user, state))
    return writes


def _of_room(before: RoomState, state: RoomState) -> Iterator[w.Write]:
    if listing(state) != listing(before):
        yield listing(state)

    def membership(of: RoomState, user: str) -> w.MemberChanged:
        return w.MemberChanged(user, of.seat_of(user), user not in of.members, of.public)

    # The store reads a merged guest's id as the account's. So those who left come first, and then their
    # successors, whether or not anything else about those has changed.
    gone = {*before.members, *set(state.removed).difference(before.removed)}.difference(state.members)
    yield from (membership(state, user) for user in sorted(gone))
    successors = set(map(state.person, gone))
    for user in state.members:
        if user in successors or membership(state, user) != membership(before, user):
            yield membership(state, user)


def _begun(seq: int, state: RoomState, match: Match) -> w.MatchBegun:
    setup = match.setup
    return w.MatchBegun(
        match=setup.id,
        seq=seq,
        game=state.game,
        players=len(state.seats),
        options=state.options,
        public=state.public,
        rated=setup.rated,
        started_at=setup.started_at,
        commitment=commitment(bytes.fromhex(setup.seed)),
        opening=match.game.empty_view(setup.totals),
        club_id=state.club,
        event_id=state.event.event if state.event else None,
        sealed=bool(state.event and state.event.is_duplicate),
        first_bot=setup.first_bot,
        withheld_until=state.daily.closes_at if state.daily else None,
    )


def _of_match(state: RoomState, match: Match, played: Played) -> list[w.Write]:
    setup, holders, sheet = match.setup, match.holders, match.game.sheet
    writes: list[w.Write] = [
        w.HolderAdded(setup.id, state.game, setup.started_at, seat, turn, *holders.by_seat[seat][turn])
        for seat, turn in holders.take_added()
    ]
    for index in range(len(sheet) - played.rows, len(sheet)):
        writes.append(w.RowScored(setup.id, index + 1, sheet[index] | {"holders": holders.by_row[index]}))
    if played.finished:
        writes.append(_deal(match, played.finished))
    if outcome := state.outcome:
        follows_from_moves = outcome.reason == "played" and not state.forfeits
        record = match.record(None if follows_from_moves else outcome)
        writes.append(_deal(match, match.game.history))
        status: Literal["over", "abandoned"] = "abandoned" if state.ended else "over"
        rated = bool(state.match and state.match.rated)
        proxied = match.proxy_moves(state)
        writes.append(w.MatchEnded(setup.id, status, outcome, record, match.game.verdict, rated, proxied))
    return writes


def _deal(match: Match, events: Sequence[Event]) -> w.DealFinished:
    return w.DealFinished.of(match.setup.id, match.game.replay_view(events))
