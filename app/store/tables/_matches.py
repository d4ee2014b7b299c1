"""The history of matches."""

from sqlalchemy import (
    BigInteger,
    Boolean,
    Column,
    ForeignKey,
    Index,
    Integer,
    LargeBinary,
    Table,
    Text,
    false,
    text,
)

from app.store.tables._base import IN_A_CLUB, CompressedJson, Instant, Json, metadata

_HAS_PLAYED_BY = text("played_by IS NOT NULL")
_IS_KEPT = text("keeper_id IS NOT NULL")

matches = Table(
    "matches",
    metadata,
    Column("id", Text, primary_key=True),
    Column("room_id", ForeignKey("rooms.id")),  # only a match on real cards can be without one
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
    Column("record", CompressedJson),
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
    # The indexes of the record's moves that a seat's own player did not make. Older matches have null.
    Column("proxy_moves", Json),
    Column("keeper_id", Text),  # of its score pad, if it was played on real cards
    Index(None, "room_id", "started_at", "id"),
    Index(None, "keeper_id", "started_at", "id", postgresql_where=_IS_KEPT, sqlite_where=_IS_KEPT),
    Index(None, "club_id", "started_at", "id", postgresql_where=IN_A_CLUB, sqlite_where=IN_A_CLUB),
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
    Column("name", Text),  # of a player on a score pad who is not a user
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
    Column("cells", CompressedJson, nullable=False),
    Column("holders", Json, nullable=False),  # by seat, the `turn` of each who played it in this deal
    Column("occasion", Json),
    Column("amendment", Text),  # "changed" on a score pad, or an agreed "correction"; the notes say how
)

# What a finished deal looked like with all hands open: its events, as compressed JSON, until it is packed.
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
    Column("good_moves", Json),  # older reviews have null
)
