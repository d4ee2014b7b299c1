"""Owners, outcomes, the outbox, last rules, and who may see a room's private matches.

The new columns are filled in from the stored matches and the rooms' journals. This file imports nothing from
`app`, so that it does the same whatever the program becomes.
"""

import json
from collections import Counter, defaultdict
from collections.abc import Iterator
from datetime import UTC, datetime
from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"

BATCH = 500
FOREVER = datetime(9000, 1, 1, tzinfo=UTC)

Serial = sa.BigInteger().with_variant(sa.Integer(), "sqlite")
Json = sa.JSON(none_as_null=True)
Instant = sa.DateTime(timezone=True)


def _table(name: str, *plain: str, **typed: Any) -> sa.TableClause:
    return sa.table(name, *map(sa.column, plain), *(sa.column(name, type) for name, type in typed.items()))


users = _table("users", "id", "name", "merged_into")
rooms = _table("rooms", "id", "host_id", "owner_id")
journal = _table("journal", "room_id", "seq", "entry")
members = _table("members", "room_id", "user_id", "arrival", "replaced_by", private_until=Instant)
matches = _table(
    "matches",
    *("id", "room_id", "game", "status", "reason"),
    **dict.fromkeys(("public", "rated", "bots_numbered"), sa.Boolean),
    **dict.fromkeys(("opening", "totals", "winners", "ranks"), Json),
)
seats = _table("match_seats", "match_id", "seat", "turn", "user_id", "played_by", "side", won=sa.Boolean)
sheet_rows = _table("sheet_rows", "match_id", cells=Json, holders=Json)
tallies = _table("tallies", "user_id", "game", "figure", "total", public=sa.Boolean)
rating_steps = _table("rating_steps", "match_id")
uncounted = _table("uncounted", "match_id", "ended_at")
outbox = _table("outbox", "kind", "attempts", payload=Json)


def upgrade() -> None:
    _change_schema()
    connection = op.get_bind()
    connection.execute(rooms.update().values(owner_id=rooms.c.host_id))
    for match in connection.scalars(sa.select(uncounted.c.match_id).order_by(uncounted.c.ended_at)).all():
        _enqueue(connection, "match-over", match=match)
    op.drop_table("uncounted")
    _add_outcomes(connection)
    _count_merged_people_once(connection)
    merged = sa.select(users.c.id, users.c.merged_into).where(users.c.merged_into.is_not(None))
    heirs = dict(connection.execute(merged).all())
    deleted = set(connection.scalars(sa.select(users.c.id).where(users.c.name == "")))
    for room in connection.scalars(sa.select(rooms.c.id).order_by(rooms.c.id)).all():
        RoomHistory(connection, room, heirs).backfill(deleted)


def _change_schema() -> None:
    op.add_column("rooms", sa.Column("name", sa.Text()))
    op.add_column("rooms", sa.Column("owner_id", sa.Text(), nullable=False, server_default=""))
    op.create_index("ix_rooms_owner_id", "rooms", ["owner_id"])
    op.add_column("members", sa.Column("arrival", sa.Integer()))
    op.add_column("members", sa.Column("private_until", Instant))
    op.add_column("members", sa.Column("replaced_by", sa.Text()))
    op.add_column("matches", sa.Column("rated", sa.Boolean(), nullable=False, server_default=sa.false()))
    op.add_column("matches", sa.Column("ranks", Json))
    op.add_column("matches", sa.Column("reason", sa.Text()))
    op.add_column(
        "matches", sa.Column("bots_numbered", sa.Boolean(), nullable=False, server_default=sa.false())
    )
    op.add_column("match_seats", sa.Column("played_by", sa.Text()))
    is_set = sa.text("played_by IS NOT NULL")
    op.create_index(
        "ix_match_seats_played_by_started_at_match_id",
        "match_seats",
        ["played_by", "started_at", "match_id"],
        postgresql_where=is_set,
        sqlite_where=is_set,
    )
    op.create_table(
        "outbox",
        sa.Column("id", Serial, nullable=False),
        sa.Column("kind", sa.Text(), nullable=False),
        sa.Column("payload", Json, nullable=False),
        sa.Column("attempts", sa.Integer(), nullable=False),
        sa.Column("retry_at", Instant),
        sa.PrimaryKeyConstraint("id", name="pk_outbox"),
        sqlite_autoincrement=True,
    )
    op.create_index("ix_outbox_kind_id", "outbox", ["kind", "id"])
    op.create_table(
        "last_rules",
        sa.Column("id", Serial, nullable=False),
        sa.Column("user_id", sa.Text(), nullable=False),
        sa.Column("game", sa.Text(), nullable=False),
        sa.Column("players", sa.Integer(), nullable=False),
        sa.Column("options", Json, nullable=False),
        sa.ForeignKeyConstraint(["user_id"], ["users.id"], name="fk_last_rules_user_id", ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("id", name="pk_last_rules"),
        sqlite_autoincrement=True,
    )
    op.create_index("ix_last_rules_user_id_game_id", "last_rules", ["user_id", "game", "id"])


def _enqueue(connection: sa.Connection, kind: str, **payload: object) -> None:
    connection.execute(outbox.insert().values(kind=kind, payload=payload, attempts=0))


def _add_outcomes(connection: sa.Connection) -> None:
    """`rated` gets all its conditions but one here: only the journal says whether the decks were stacked."""
    change, status = matches.update(), matches.c.status
    connection.execute(change.where(status == "playing").values(bots_numbered=True))
    connection.execute(change.where(status.in_(["abandoned", "broken"])).values(reason="abandoned", ranks=[]))
    by_id = change.where(matches.c.id == sa.bindparam("match"))
    starters = sa.select(sa.func.count(seats.c.user_id.distinct())).filter_by(match_id=matches.c.id, turn=0)
    query = sa.select(matches, starters.scalar_subquery().label("people")).order_by(matches.c.id).limit(BATCH)
    last = ""
    while batch := connection.execute(query.where(matches.c.id > last)).all():
        if played := [{"match": row.id, "ranks": _ranks(row)} for row in batch if row.status == "over"]:
            connection.execute(by_id.values(reason="played"), played)
        if rated := [row.id for row in batch if _is_rated(row)]:
            connection.execute(change.where(matches.c.id.in_(rated)).values(rated=True))
        last = batch[-1].id
    # These were rated, even if two of their players have been merged since.
    connection.execute(change.where(matches.c.id.in_(sa.select(rating_steps))).values(rated=True))


def _is_rated(match: sa.Row[Any]) -> bool:
    sides, totals = match.opening["layout"]["sides"], match.opening["totals"]
    return bool(match.public and match.people == len(totals) and len(sides) > 1 and not any(totals))


def _ranks(match: sa.Row[Any]) -> list[int]:
    """By seat, how many sides did better. Winners come first, and the rest go by their totals."""
    layout = match.opening["layout"]
    sign = 1 if layout["lowest_wins"] else -1
    keys = [
        (0, 0) if set(side) & set(match.winners) else (1, sign * match.totals[side[0]])
        for side in layout["sides"]
    ]
    by_seat = {seat: key for side, key in zip(layout["sides"], keys, strict=True) for seat in side}
    return [sum(other < by_seat[seat] for other in keys) for seat in sorted(by_seat)]


def _count_merged_people_once(connection: sa.Connection) -> None:
    """A merge used to add up two ids' tallies even where both had played in one match."""
    twice = sa.select(seats.c.match_id, seats.c.user_id).where(seats.c.won.is_not(None))
    twice = twice.group_by(seats.c.match_id, seats.c.user_id).having(sa.func.count() > 1)
    for id, user in connection.execute(twice).all():
        held = sa.select(seats).filter_by(match_id=id, user_id=user).order_by(seats.c.seat, seats.c.turn)
        rows = connection.execute(held).all()
        extra = [row for row in rows if row.won is not None][:-1]
        surplus = Counter(matches=len(extra), wins=sum(row.won for row in extra))
        for deal in connection.execute(sa.select(sheet_rows).filter_by(match_id=id)).all():
            turns = Counter(row.seat for row in rows if row.turn in deal.holders[row.seat])
            for seat, count in turns.items():
                for _ in range(min(count - 1, len(extra))):
                    surplus.update(deal.cells[seat]["figures"])
        match = connection.execute(sa.select(matches.c.game, matches.c.public).filter_by(id=id)).one()
        theirs = tallies.update().filter_by(user_id=user, game=match.game, public=match.public)
        for figure, count in surplus.items():
            connection.execute(theirs.filter_by(figure=figure).values(total=tallies.c.total - count))
        for row in extra:
            one = seats.update().filter_by(match_id=id, seat=row.seat, turn=row.turn)
            connection.execute(one.values(side=None, won=None))


class RoomHistory:
    """Follows one room's journal, to find who was a member when, and who reclaimed whose seat."""

    def __init__(self, connection: sa.Connection, room: int, heirs: dict[str, str]) -> None:
        self.connection, self.room, self.heirs = connection, room, heirs
        self.state: dict[str, Any] = {}
        self.matches: list[str] = []
        self.last_start: datetime | None = None
        self.arrival: dict[str, int] = {}
        self.private_until: dict[str, datetime | None] = defaultdict(lambda: None)
        self.replaced_by: dict[str, str] = {}

    def backfill(self, deleted: set[str]) -> None:
        for seq, entry in self._entries():
            before, self.state = self.state, self.state | entry["set"]
            if entry["type"] == "start":
                self._start(self.state["match"])
            elif entry["type"] == "reclaim":
                for old, new in zip(before["seats"], self.state["seats"], strict=True):
                    if old["user"] and new["user"]:
                        self._reclaim(self._person(old["user"]), self._person(new["user"]))
            self._note_members(seq)
        self._store_members()
        # The room itself still names guests who were merged and accounts that were deleted.
        for id in self.state.get("members", ()):
            if id in deleted:
                _enqueue(self.connection, "user-deleted", room=self.room, ids=[id])
            elif id in self.heirs:
                _enqueue(self.connection, "user-merged", room=self.room, old_ids=[id], new=self.heirs[id])

    def _entries(self) -> Iterator[tuple[int, dict[str, Any]]]:
        query = sa.select(journal.c.seq, journal.c.entry).filter_by(room_id=self.room).order_by(journal.c.seq)
        for seq, text in self.connection.execute(query.where(journal.c.entry.like('%"set"%'))).all():
            if "set" in (entry := json.loads(text)):
                yield seq, entry

    def _person(self, id: str) -> str:
        return self.heirs.get(id, id)

    def _start(self, setup: dict[str, Any]) -> None:
        self.matches.append(setup["id"])
        self.last_start = datetime.fromtimestamp(setup["started_at"], UTC)
        if setup.get("decks"):
            self.connection.execute(matches.update().filter_by(id=setup["id"]).values(rated=False))

    def _reclaim(self, old: str, new: str) -> None:
        if old == new:
            return
        self.replaced_by = {id: new if by == old else by for id, by in self.replaced_by.items()} | {old: new}
        self.arrival[new] = min(self.arrival[id] for id in (old, new) if id in self.arrival)
        del self.arrival[old]
        self.private_until[new] = max(filter(None, map(self.private_until.get, (old, new))), default=None)
        played_by = sa.func.nullif(sa.func.coalesce(seats.c.played_by, seats.c.user_id), new)
        theirs = seats.update().where(seats.c.user_id == old, seats.c.match_id.in_(self.matches))
        self.connection.execute(theirs.values(user_id=new, played_by=played_by))

    def _note_members(self, seq: int) -> None:
        present = [self._person(id) for id in self.state["members"]]
        for user in present:
            self.arrival.setdefault(user, seq)
            self.replaced_by.pop(user, None)
            if not self.state["public"]:
                self.private_until[user] = FOREVER
        for user, until in self.private_until.items():
            if until == FOREVER and user not in present:
                self.private_until[user] = self.last_start

    def _store_members(self) -> None:
        stored = set(self.connection.scalars(sa.select(members.c.user_id).filter_by(room_id=self.room)))
        for user in stored:
            if self.heirs.get(user) in stored:  # a room wrote this row after the merge had moved it
                self.connection.execute(members.delete().filter_by(room_id=self.room, user_id=user))
                continue
            row = members.update().filter_by(room_id=self.room, user_id=user)
            self.connection.execute(
                row.values(
                    arrival=self.arrival.get(user),
                    private_until=self.private_until[user],
                    replaced_by=self.replaced_by.get(user),
                )
            )
