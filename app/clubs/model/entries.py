"""Who plays in an event: entering, withdrawing, coming back, and partners."""

from collections.abc import Collection

from app.clubs.model.roster import Roster
from app.clubs.model.state import Entrant, Event
from app.core.messages import Msg, Refused

MOST_ENTRANTS = 256


def enter(event: Event, roster: Roster, user: str, partner: str | None = None) -> Event:
    """Also for coming back. Asking twice changes nothing."""
    if event.status == "over":
        raise Refused(Msg("event.is-over"))
    own = event.entrant_of([user])
    if own is None:
        if not takes_entries(event):
            raise Refused(Msg("event.entry-closed"))
        if len(event.entrants) >= MOST_ENTRANTS:
            raise Refused(Msg("event.full", most=MOST_ENTRANTS))
        own = max(event.entrants, default=-1) + 1
        event = event.but(entrants=event.entrants | {own: Entrant((user,))})
    if not roster.members.issuperset(event.entrants[own].users):
        raise Refused(Msg("event.partner-has-left"))
    event = event.with_entrant(own, attendance="in")
    return event if partner is None else _with_partner(event, roster, own, user, partner)


def takes_entries(event: Event) -> bool:
    """A late entrant scores nothing for the rounds that they have missed."""
    plan, begun = event.plan, len(event.rounds)
    if event.status != "playing" or plan.rounds is None:
        return event.status == "open"
    return begun < plan.rounds if plan.format == "social" else begun <= plan.rounds // 2


def withdraw(event: Event, user: str) -> Event:
    """From the rounds to come. Somebody not yet drawn leaves no trace, and their partner stays."""
    own = event.entrant_of([user])
    if own is None or event.status == "over":
        return event
    if event.has_played(own):
        return event.with_entrant(own, attendance="out")
    others = tuple(other for other in event.entrants[own].users if other != user)
    return event.with_entrant(own, users=others) if others else _without(event, own)


def is_absent(event: Event, ids: Collection[str]) -> bool:
    own = event.entrant_of(ids)
    return own is not None and event.status != "over" and event.entrants[own].attendance == "absent"


def come_back(event: Event, roster: Roster, user: str) -> Event:
    """Somebody who was withdrawn for being absent has come after all. Partners return together."""
    own = event.entrant_of([user])
    if own is None or not is_absent(event, [user]) or not roster.here.issuperset(event.entrants[own].users):
        return event
    return event.with_entrant(own, attendance="in")


def mark_absent(event: Event, entrants: Collection[int | None]) -> Event:
    for id in event.active:
        if id in entrants:
            event = event.with_entrant(id, attendance="absent")
    return event


def reconciled(event: Event, roster: Roster) -> Event:
    """Follow what has become of the entrants: a guest may have signed in, and a member left the club."""
    if event.status == "over":
        return event
    entered: set[str] = set()

    def is_spare(id: int) -> tuple[bool, bool]:
        """Of one person's two entries, one that they have not left is kept, and else one that is played."""
        return event.entrants[id].attendance == "out", bool(roster.merged) and not event.has_played(id)

    for id in sorted(event.entrants, key=is_spare):
        entrant = event.entrants[id]
        users = tuple(dict.fromkeys(map(roster.person, entrant.users)))
        free = tuple(user for user in users if user in roster.members and user not in entered)
        if free == entrant.users:
            pass
        elif free != users and event.has_played(id):
            event = event.with_entrant(id, attendance="out")
        else:
            event = event.with_entrant(id, users=free) if free else _without(event, id)
        entered.update(free)
    return event


def with_partners_found(event: Event) -> Event:
    """Those who came alone to an event for partners are put together, in the order in which they entered."""
    size, forming = event.plan.entrant_size, None
    for id in event.active:
        users = event.entrants[id].users
        if len(users) == size or event.has_played(id):
            continue
        if forming is None or len(event.entrants[forming].users) + len(users) > size:
            forming = id
        else:
            event = _without(event, id).with_entrant(forming, users=event.entrants[forming].users + users)
    return event


def _with_partner(event: Event, roster: Roster, own: int, user: str, partner: str) -> Event:
    users, theirs = event.entrants[own].users, event.entrant_of([partner])
    if event.plan.entrant_size == 1:
        raise Refused(Msg("event.no-partners"))
    if partner == user:
        raise Refused(Msg("event.own-partner"))
    if partner not in roster.members:
        raise Refused(Msg("event.not-a-member"))
    if theirs == own:
        return event
    if len(users) == event.plan.entrant_size or event.has_played(own):
        raise Refused(Msg("event.has-partner"))
    if theirs is not None:
        if len(event.entrants[theirs].users) > 1 or event.has_played(theirs):
            raise Refused(Msg("event.partner-taken"))
        event = _without(event, theirs)
    return event.with_entrant(own, users=(*users, partner))


def _without(event: Event, id: int) -> Event:
    return event.but(entrants={other: entrant for other, entrant in event.entrants.items() if other != id})
