"""The schema as it is today. Every change to it is also a new migration."""

from app.store.tables._backups import last_backups
from app.store.tables._base import FOREVER, CompressedJson, Instant, Json, metadata, now
from app.store.tables._clubs import club_members, club_ratings, club_rules, clubs, events, seasons
from app.store.tables._daily import dailies, daily_scores, daily_tries
from app.store.tables._matches import deal_events, match_seats, matches, reviews, sheet_rows
from app.store.tables._moderation import (
    blocks,
    invitations,
    operator_links,
    operator_log,
    report_lines,
    reports,
    site_settings,
)
from app.store.tables._packs import deal_packs, journal_packs, pack_queue
from app.store.tables._pads import corrections, pads
from app.store.tables._people import last_rules, links, rating_steps, ratings, tallies, tokens, users
from app.store.tables._push import push_key, subscriptions
from app.store.tables._receipts import handovers, receipts
from app.store.tables._rooms import chat, journal, members, outbox, rooms, uptime

__all__ = [
    "FOREVER",
    "CompressedJson",
    "Instant",
    "Json",
    "blocks",
    "chat",
    "club_members",
    "club_ratings",
    "club_rules",
    "clubs",
    "corrections",
    "dailies",
    "daily_scores",
    "daily_tries",
    "deal_events",
    "deal_packs",
    "events",
    "handovers",
    "invitations",
    "journal",
    "journal_packs",
    "last_backups",
    "last_rules",
    "links",
    "match_seats",
    "matches",
    "members",
    "metadata",
    "now",
    "operator_links",
    "operator_log",
    "outbox",
    "pack_queue",
    "pads",
    "push_key",
    "rating_steps",
    "ratings",
    "receipts",
    "report_lines",
    "reports",
    "reviews",
    "rooms",
    "seasons",
    "sheet_rows",
    "site_settings",
    "subscriptions",
    "tallies",
    "tokens",
    "uptime",
    "users",
]
