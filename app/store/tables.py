"""The schema as it is today. Every change to it is also a new migration."""

from datetime import UTC, datetime

from sqlalchemy import (
    JSON,
    BigInteger,
    Boolean,
    Column,
    DateTime,
    Dialect,
    Double,
    ForeignKey,
    Index,
    Integer,
    LargeBinary,
    MetaData,
    Table,
    Text,
    TypeDecorator,
    UniqueConstraint,
    false,
    text,
)

from app.texts.typed import visible_name

metadata = MetaData(
    naming_convention={
        "pk": "pk_%(table_name)s",
        "fk": "fk_%(table_name)s_%(column_0_name)s",
        "uq": "uq_%(table_name)s_%(column_0_N_name)s",
        "ix": "ix_%(table_name)s_%(column_0_N_name)s",
    }
)

Serial = BigInteger().with_variant(Integer(), "sqlite")
Json = JSON(none_as_null=True)

_HAS_DUE_AT = text("due_at IS NOT NULL")
_HAS_PLAYED_BY = text("played_by IS NOT NULL")
_AWAITS_EXPERT = text("expert_due_at IS NOT NULL")
_IN_A_CLUB = text("club_id IS NOT NULL")

FOREVER = datetime(9000, 1, 1, tzinfo=UTC)


class Instant(TypeDecorator[datetime]):
    """A time in UTC. SQLite would drop an offset without converting."""

    impl = DateTime(timezone=True)
    cache_ok = True

    def process_bind_param(self, value: datetime | None, dialect: Dialect) -> datetime | None:
        return value and value.astimezone(UTC)

    def process_result_value(self, value: datetime | None, dialect: Dialect) -> datetime | None:
        return value and (value.astimezone(UTC) if value.tzinfo else value.replace(tzinfo=UTC))


class PersonName(TypeDecorator[str]):
    """Earlier releases stored names that draw nothing. They stay as stored, and read as a placeholder."""

    impl = Text
    cache_ok = True

    def process_result_value(self, value: str | None, dialect: Dialect) -> str | None:
        return value and visible_name(value)  # a deleted account's name is empty, and stays so


def now() -> datetime:
    return datetime.now(UTC)


# Journals name people by id, so a merged guest and a deleted account keep their rows.
users = Table(
    "users",
    metadata,
    Column("id", Text, primary_key=True),
    Column("name", PersonName, nullable=False),  # empty once the account is deleted
    Column("created_at", Instant, nullable=False),
    Column("login", Text),  # the user name as it was typed; a guest has none
    Column("login_key", Text, unique=True),  # the same, as it is compared
    Column("password_hash", Text),
    Column("merged_into", Text, index=True),
    Column("banned_at", Instant),
    Column("signed_out_at", Instant, index=True),  # when their sockets last had to be closed
    Column("face", Text),  # null until they choose one
)

tokens = Table(
    "tokens",
    metadata,
    Column("hash", Text, primary_key=True),
    Column("user_id", ForeignKey("users.id", ondelete="CASCADE"), nullable=False, index=True),
    Column("created_at", Instant, nullable=False),
)

# A person has at most one link that signs in another device.
links = Table(
    "links",
    metadata,
    Column("user_id", ForeignKey("users.id", ondelete="CASCADE"), primary_key=True),
    Column("hash", Text, nullable=False, unique=True),
    Column("expires_at", Instant, nullable=False),
)

# The journal is the truth about a room. These columns repeat what lists of rooms need.
rooms = Table(
    "rooms",
    metadata,
    Column("id", Serial, primary_key=True),
    Column("code", Text, nullable=False, unique=True),
    Column("checkpoint", Integer, nullable=False),  # the entry from which the room is loaded
    Column("host_id", Text, nullable=False, index=True),
    Column("game", Text, nullable=False),
    Column("preset", Text),
    Column("players", Integer, nullable=False),
    Column("free_seats", Integer, nullable=False),
    Column("status", Text, nullable=False),
    Column("public", Boolean, nullable=False),
    Column("quick", Boolean, nullable=False),
    Column("created_at", Instant, nullable=False),
    Column("active_at", Instant, nullable=False),
    Column("name", Text),
    Column("owner_id", Text, nullable=False, server_default="", index=True),
    Column("club_id", BigInteger),  # this and `event_id` are set when the room is opened
    Column("event_id", Text),
    Column("daily", Text),  # the day, if it is a try at the daily deal
    Index(None, "public", "status", "active_at"),
    Index(None, "club_id", "active_at", postgresql_where=_IN_A_CLUB, sqlite_where=_IN_A_CLUB),
    sqlite_autoincrement=True,
)

# No foreign key: checking one would be a large part of the cost of a move.
journal = Table(
    "journal",
    metadata,
    Column("room_id", BigInteger, primary_key=True),
    Column("seq", Integer, primary_key=True),
    Column("entry", Text, nullable=False),
    Column("due_at", Double),  # when the room must be looked at, if no later entry has come by then
    Index(None, "due_at", postgresql_where=_HAS_DUE_AT, sqlite_where=_HAS_DUE_AT),
    sqlite_with_rowid=False,
)

# One row, which every running process renews. Times are seconds since 1970, as in the journal.
uptime = Table(
    "uptime",
    metadata,
    Column("id", Integer, primary_key=True, autoincrement=False),
    Column("seen_at", Double, nullable=False),
    Column("alive_until", Double, nullable=False),  # a renewal later than this ends an outage
    Column("downtime", Double, nullable=False),  # the seconds of all outages so far
)

# Everyone who is or was a member of a room.
members = Table(
    "members",
    metadata,
    Column("room_id", ForeignKey("rooms.id", ondelete="CASCADE"), primary_key=True),
    Column("user_id", ForeignKey("users.id", ondelete="CASCADE"), primary_key=True, index=True),
    Column("seat", Integer),
    Column("removed", Boolean, nullable=False),
    Column("arrival", Integer),  # their order of joining, by which people of one name are numbered
    Column("private_until", Instant),  # they see the private matches begun by then: none, some, or FOREVER
    Column("replaced_by", Text),  # the id under which the same person reclaimed their seat
)

matches = Table(
    "matches",
    metadata,
    Column("id", Text, primary_key=True),
    Column("room_id", ForeignKey("rooms.id"), nullable=False),
    Column("game", Text, nullable=False),
    Column("players", Integer, nullable=False),
    Column("options", Json, nullable=False),
    Column("public", Boolean, nullable=False),
    Column("shared", Boolean, nullable=False, server_default=false()),  # open to anyone with its link
    Column("status", Text, nullable=False),  # playing, over, abandoned or broken
    Column("started_at", Instant, nullable=False),
    Column("ended_at", Instant),
    Column("commitment", Text, nullable=False),
    Column("opening", Json, nullable=False),  # the empty table, to which the stored events apply
    Column("totals", Json, nullable=False),
    Column("winners", Json, nullable=False),
    Column("record", Json),
    Column("rated", Boolean, nullable=False, server_default=false()),
    Column("ranks", Json),  # this and `reason` are the `Outcome`, once the match has ended
    Column("reason", Text),
    Column("bots_numbered", Boolean, nullable=False, server_default=false()),  # older matches keep "Bot"
    Column("first_bot", Integer),  # see `faces.bot_at`; null where bots had only numbers
    Column("verdict", Json),  # who won and why, in the game's words; older matches have none
    Column("club_id", BigInteger),
    Column("event_id", Text),
    # A duplicate match, until every table has played its deals: nobody gets its replay or its record.
    Column("sealed", Boolean, nullable=False, server_default=false()),
    # A daily match, while others may be playing its cards: it cannot be shared, exported or dealt again.
    Column("withheld_until", Instant),
    Index(None, "room_id", "started_at", "id"),
    Index(None, "club_id", "started_at", "id", postgresql_where=_IN_A_CLUB, sqlite_where=_IN_A_CLUB),
)

# A seat has a row for each person or bot that held it, in order.
match_seats = Table(
    "match_seats",
    metadata,
    Column("match_id", ForeignKey("matches.id", ondelete="CASCADE"), primary_key=True),
    Column("seat", Integer, primary_key=True),
    Column("turn", Integer, primary_key=True),
    Column("user_id", ForeignKey("users.id")),
    Column("bot", Text),
    # These two are the match's, so that a person's history is read from one index.
    Column("game", Text, nullable=False),
    Column("started_at", Instant, nullable=False),
    Column("side", Integer),  # this and `won` are set when the match is counted, in one row a person
    Column("won", Boolean),
    # Set when a later reclaim changed `user_id`. The figures and the rating stay with this id.
    Column("played_by", Text),
    Index(
        None,
        "played_by",
        "started_at",
        "match_id",
        postgresql_where=_HAS_PLAYED_BY,
        sqlite_where=_HAS_PLAYED_BY,
    ),
    Index(None, "user_id", "started_at", "match_id"),
    Index(None, "user_id", "game", "started_at", "match_id"),
)

sheet_rows = Table(
    "sheet_rows",
    metadata,
    Column("match_id", ForeignKey("matches.id", ondelete="CASCADE"), primary_key=True),
    Column("number", Integer, primary_key=True),
    Column("deal", Integer, nullable=False),
    Column("dealer", Integer, nullable=False),
    Column("scores", Json, nullable=False),
    Column("totals", Json, nullable=False),
    Column("notes", Json, nullable=False),
    Column("cells", Json, nullable=False),
    Column("holders", Json, nullable=False),  # by seat, the `turn` of each who played it in this deal
    Column("occasion", Json),
)

# What a finished deal looked like with all hands open: its events, as compressed JSON.
deal_events = Table(
    "deal_events",
    metadata,
    Column("match_id", ForeignKey("matches.id", ondelete="CASCADE"), primary_key=True),
    Column("deal", Integer, primary_key=True),
    Column("events", LargeBinary, nullable=False),
)

# The coach's review of one seat, with the slips found so far. It has none until the work has begun.
reviews = Table(
    "reviews",
    metadata,
    Column("match_id", ForeignKey("matches.id", ondelete="CASCADE"), primary_key=True),
    Column("seat", Integer, primary_key=True),
    Column("done", Integer, nullable=False),
    Column("total", Integer, nullable=False),
    Column("slips", Json),
    Column("touched_at", Instant, nullable=False),
)

# Work that a committed change has left to be done. A row is deleted when its job has succeeded.
outbox = Table(
    "outbox",
    metadata,
    Column("id", Serial, primary_key=True),
    Column("kind", Text, nullable=False),
    Column("payload", Json, nullable=False),
    Column("attempts", Integer, nullable=False),
    Column("retry_at", Instant),
    Index(None, "kind", "id"),
    sqlite_autoincrement=True,
)

# The house rules that people have chosen. The newest row of a person and game counts.
last_rules = Table(
    "last_rules",
    metadata,
    Column("id", Serial, primary_key=True),
    Column("user_id", ForeignKey("users.id", ondelete="CASCADE"), nullable=False),
    Column("game", Text, nullable=False),
    Column("players", Integer, nullable=False),
    Column("options", Json, nullable=False),
    Index(None, "user_id", "game", "id"),
    sqlite_autoincrement=True,
)

# Running sums, so that a profile costs the same however much has been played.
tallies = Table(
    "tallies",
    metadata,
    Column("user_id", ForeignKey("users.id", ondelete="CASCADE"), primary_key=True),
    Column("game", Text, primary_key=True),
    Column("public", Boolean, primary_key=True),
    Column("figure", Text, primary_key=True),  # "matches", "wins", or one that the game names
    Column("total", BigInteger, nullable=False),
)

ratings = Table(
    "ratings",
    metadata,
    Column("user_id", ForeignKey("users.id", ondelete="CASCADE"), primary_key=True),
    Column("game", Text, primary_key=True),
    Column("mu", Double, nullable=False),
    Column("sigma", Double, nullable=False),
    Column("points", Integer, nullable=False),  # the rating as it is shown
    Column("matches", Integer, nullable=False),
    Index(None, "game", "points", "user_id"),
)

# A rating after each of its matches.
rating_steps = Table(
    "rating_steps",
    metadata,
    Column("user_id", ForeignKey("users.id", ondelete="CASCADE"), primary_key=True),
    Column("game", Text, primary_key=True),
    Column("number", Integer, primary_key=True),
    Column("match_id", ForeignKey("matches.id"), nullable=False),
    Column("points", Integer, nullable=False),
)

chat = Table(
    "chat",
    metadata,
    Column("id", Serial, primary_key=True),
    Column("room_id", ForeignKey("rooms.id", ondelete="CASCADE"), nullable=False),
    Column("user_id", ForeignKey("users.id", ondelete="CASCADE"), nullable=False, index=True),
    Column("text", Text, nullable=False),
    Column("phrase", Text),
    Column("said_at", Instant, nullable=False, index=True),
    Index(None, "room_id", "id"),
    sqlite_autoincrement=True,
)

clubs = Table(
    "clubs",
    metadata,
    Column("id", Serial, primary_key=True),
    Column("code", Text, nullable=False, unique=True),
    Column("name", Text, nullable=False),
    Column("notice", Text, nullable=False),
    Column("joining", Text, nullable=False),  # open or approved
    Column("created_at", Instant, nullable=False),
    sqlite_autoincrement=True,
)

club_members = Table(
    "club_members",
    metadata,
    Column("club_id", ForeignKey("clubs.id", ondelete="CASCADE"), primary_key=True),
    Column("user_id", ForeignKey("users.id", ondelete="CASCADE"), primary_key=True, index=True),
    Column("role", Text, nullable=False),  # organiser, member, applicant, left or removed
    Column("joined_at", Instant, nullable=False),
    Column("seen_at", Instant, nullable=False),  # on the club's or an event's page
)

club_rules = Table(
    "club_rules",
    metadata,
    Column("club_id", ForeignKey("clubs.id", ondelete="CASCADE"), primary_key=True),
    Column("game", Text, primary_key=True),
    Column("players", Integer, nullable=False),
    Column("options", Json, nullable=False),
)

club_ratings = Table(
    "club_ratings",
    metadata,
    Column("club_id", ForeignKey("clubs.id", ondelete="CASCADE"), primary_key=True),
    Column("game", Text, primary_key=True),
    Column("user_id", ForeignKey("users.id", ondelete="CASCADE"), primary_key=True, index=True),
    Column("mu", Double, nullable=False),
    Column("sigma", Double, nullable=False),
    Column("points", Integer, nullable=False),
    Column("matches", Integer, nullable=False),
)

# A season lasts until the next begins.
seasons = Table(
    "seasons",
    metadata,
    Column("club_id", ForeignKey("clubs.id", ondelete="CASCADE"), primary_key=True),
    Column("number", Integer, primary_key=True),
    Column("name", Text),
    Column("started_at", Instant, nullable=False),
)

# `state` is the truth about an event. The other columns repeat what lists and the sweep need.
events = Table(
    "events",
    metadata,
    Column("id", Text, primary_key=True),
    Column("club_id", ForeignKey("clubs.id", ondelete="CASCADE"), nullable=False),
    Column("version", Integer, nullable=False),  # the arbiter between processes
    Column("state", Text, nullable=False),
    Column("status", Text, nullable=False),  # open, playing, over or cancelled
    Column("name", Text, nullable=False),
    Column("format", Text, nullable=False),
    Column("game", Text, nullable=False),
    Column("starts_at", Instant),  # as planned, and then as it was
    Column("due_at", Double),
    Index(None, "club_id", "status", "starts_at"),
    Index(None, "due_at", postgresql_where=_HAS_DUE_AT, sqlite_where=_HAS_DUE_AT),
)

# One game's deals of one day. The row is made when somebody first plays them.
dailies = Table(
    "dailies",
    metadata,
    Column("id", Serial, primary_key=True),
    Column("day", Text, nullable=False),  # as in 2031-05-17
    Column("game", Text, nullable=False),
    Column("players", Integer, nullable=False),
    Column("options", Json, nullable=False),
    Column("deals", Integer, nullable=False),
    Column("dealer", Integer, nullable=False),
    Column("seed", Text, nullable=False),
    Column("unit", Text, nullable=False),
    Column("lowest_wins", Boolean, nullable=False),
    Column("closes_at", Instant, nullable=False),  # a try that ends later has no place
    Column("expert", Json, nullable=False),  # its scores by deal, as far as it has played
    Column("expert_due_at", Instant),  # when any process may take up its next deal
    UniqueConstraint("day", "game"),
    Index(None, "expert_due_at", postgresql_where=_AWAITS_EXPERT, sqlite_where=_AWAITS_EXPERT),
    sqlite_autoincrement=True,
)

daily_tries = Table(
    "daily_tries",
    metadata,
    Column("room_id", ForeignKey("rooms.id", ondelete="CASCADE"), primary_key=True),
    Column("daily_id", ForeignKey("dailies.id"), nullable=False),
    Column("user_id", ForeignKey("users.id", ondelete="CASCADE"), nullable=False),
    Column("status", Text, nullable=False),  # playing, done, late or given-up
    Column("match_id", Text),  # this and the rest are set when it ends
    Column("scores", Json),
    Column("ended_at", Instant),
    UniqueConstraint("user_id", "daily_id"),
)

# The scores of the tries that have a place, so that a day's results are counted along one index.
daily_scores = Table(
    "daily_scores",
    metadata,
    Column("room_id", ForeignKey("daily_tries.room_id", ondelete="CASCADE"), primary_key=True),
    Column("deal", Integer, primary_key=True),  # from 1; 0 is the total
    Column("daily_id", BigInteger, nullable=False),
    Column("score", Integer, nullable=False),
    Index(None, "daily_id", "deal", "score"),
)
