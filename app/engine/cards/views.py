"""The one place where zones and events become what a viewer is sent."""

from collections.abc import Iterable, Mapping, Sequence

from app.engine.audience import EVERYONE, NOBODY, WATCHER, Audience, eyes
from app.engine.cards import events as ev
from app.engine.cards.marks import Mark
from app.engine.cards.verbs import Verb
from app.engine.cards.zones import COUNTED, Spot, Zone
from app.engine.json_types import Json

LOG_LINES = 60

_WATCHING = eyes(WATCHER)
_PUBLIC = frozenset({ev.Acted, ev.Rested, ev.Scored, ev.Ended})


def zones_view(zones: Iterable[Zone], viewer: int) -> Json:
    return _zones([(zone, zone.spots) for zone in zones], eyes(viewer))


def empty_zones_view(zones: Iterable[Zone]) -> Json:
    return _zones([(zone, ()) for zone in zones], NOBODY)


def marks_view(marks: Iterable[Mark], viewer: int) -> list[Json]:
    return _marks(marks, eyes(viewer))


def log_view(history: Iterable[ev.Event], viewer: int) -> list[Json]:
    sees = eyes(viewer)
    log = [
        event
        for event in history
        if isinstance(event, ev.Said) and not event.transient and event.seen_by & sees
    ]
    return [_said(event) for event in log[-LOG_LINES:]]


def zones_layout(zones: Iterable[Zone]) -> list[Json]:
    return [
        {"id": zone.id, "name": zone.name, "kind": zone.kind.value}
        | _present(seat=zone.seat, columns=zone.columns, size=zone.size)
        for zone in zones
    ]


def verbs_layout(verbs: Mapping[str, Verb]) -> Json:
    return {
        name: {"args": [{"kind": arg.kind, "zones": list(arg.zones)} for arg in verb.args]}
        | _present(to=verb.to, tap=verb.tap, confirm=verb.confirm, routine=verb.routine)
        | _present(reaction=verb.reaction, idle=verb.idle, source=verb.source, pairs_by=verb.pairs_by)
        for name, verb in verbs.items()
    }


def events_view(events: Iterable[ev.Event], viewer: int) -> list[Json]:
    sees = eyes(viewer)
    return [view for event in events if (view := _event(event, sees))]


class CardEventViews:
    """`events_view` for many viewers. An event is rendered once for all who see it as a watcher does."""

    __slots__ = ("_events", "_public", "insiders")

    def __init__(self, events: Iterable[ev.Event]) -> None:
        self._events: list[tuple[ev.Event, Audience, Json | None]] = []
        self._public: list[Json] = []
        self.insiders = NOBODY  # the viewers whose events may differ from a watcher's
        for event in events:
            insiders, view = _insiders(event), _event(event, _WATCHING)
            self._events.append((event, insiders, view))
            self.insiders |= insiders
            if view:
                self._public.append(view)

    def to(self, viewer: int) -> list[Json]:
        sees = eyes(viewer)
        if not self.insiders & sees:
            return self._public
        return [
            view
            for event, insiders, public in self._events
            if (view := _event(event, sees) if insiders & sees else public)
        ]


def _insiders(event: ev.Event) -> Audience:
    audiences: Iterable[Audience]
    if type(event) is ev.Moved:
        audiences = {spot.seen_by for spot in event.left + event.lying + event.before}
    elif type(event) in _PUBLIC:
        return NOBODY
    elif type(event) is ev.Marked:
        audiences = [mark.seen_by for mark in (*event.before, *event.marks)]
    elif type(event) is ev.Said:
        audiences = (event.seen_by,)
    else:
        return EVERYONE
    insiders = NOBODY
    for audience in audiences:
        insiders |= EVERYONE & ~audience if audience & _WATCHING else audience
    return insiders


def _event(event: ev.Event, sees: Audience) -> Json | None:
    # Nearly every event is one of these two, and a `match` would cost as much as rendering them.
    if isinstance(event, ev.Moved):
        source, target = event.source, event.target
        return {
            "event": "move",
            "from": source.id,
            "to": target.id,
            "cards": _in_flight(event, sees),
            "zones": {
                source.id: _zone(source, event.left, sees),
                target.id: _zone(target, event.lying, sees),
            },
        }
    if isinstance(event, ev.Acted):
        return {"event": "act", "seat": event.seat, "verb": event.verb}
    match event:
        case ev.Marked(earlier, marks):
            # A change in another seat's private mark must not show even as an event.
            view = _marks(marks, sees)
            return {"event": "marks", "marks": view} if view != _marks(earlier, sees) else None
        case ev.Said():
            return _said(event) if event.seen_by & sees else None
        case ev.Rested():
            return {"event": "rest"}
        case ev.Turned(zone, spots):
            return {"event": "turn", "zones": {zone.id: _zone(zone, spots, sees)}}
        case ev.Dealt(deal, dealer, goal, zones):
            return {
                "event": "deal",
                "deal": deal,
                "dealer": dealer,
                "goal": goal,
                "zones": _zones(zones, sees),
            }
        case ev.Scored(row):
            return {"event": "row", "row": row}
        case ev.Ended(winners, verdict):
            return {"event": "end", "winners": winners, "verdict": verdict}


def _zones(snapshots: Iterable[tuple[Zone, ev.Spots]], sees: Audience) -> Json:
    return {zone.id: _zone(zone, spots, sees) for zone, spots in snapshots}


def _zone(zone: Zone, spots: Sequence[Spot], sees: Audience) -> Json:
    if zone.kind in COUNTED:
        showing = spots[-zone.depth :] if zone.depth else spots
        cards = [
            spot.card if spot.seen_by & sees else spot.face
            for spot in showing
            if spot.seen_by & sees or spot.face
        ]
        return {"count": len(spots), "cards": cards}
    view = {"count": len(spots), "cards": [spot.card if spot.seen_by & sees else spot.face for spot in spots]}
    if spots and spots[0].slot is not None:
        view["slots"] = [spot.slot for spot in spots]
    return view


def _in_flight(event: ev.Moved, sees: Audience) -> list[str | None]:
    """A moving card shows to whoever saw it leave or sees it arrive, unless buried in a closed heap."""
    source, target, before, after = event.source, event.target, event.before, event.after
    if len(before) == 1:
        return [before[0].card if (before[0].seen_by | after[0].seen_by) & sees else before[0].face]
    leaves = sees if len(before) <= (source.depth or len(before)) else 0
    arrives = sees if len(after) <= (target.depth or len(after)) else 0
    faces = [
        old.card if old.seen_by & leaves or new.seen_by & arrives else old.face
        for old, new in zip(before, after, strict=True)
    ]
    if source.kind in COUNTED and len(faces) > 1 and None in faces:
        # A seen card's place among the unseen ones of a sorted hand would tell something about them.
        faces.sort(key=lambda face: face is None)
    return faces


def _marks(marks: Iterable[Mark], sees: Audience) -> list[Json]:
    views = []
    for text, seat, zone, slot, style, seen_by, of_side in marks:
        if seen_by & sees:
            view: Json = {"text": text, "style": style}
            if seat is not None:
                view["seat"] = seat
            if of_side:
                view["of_side"] = True
            if zone is not None:
                view |= _present(zone=zone.id, slot=slot)
            views.append(view)
    return views


def _said(event: ev.Said) -> Json:
    return {"event": "say", "text": event.text} | _present(
        seat=event.seat, cards=list(event.cards) or None, call=event.call, transient=event.transient
    )


def _present(**fields: object) -> Json:
    return {name: value for name, value in fields.items() if value is not None and value is not False}


def advance(table: Json, event: Json) -> None:
    """Bring a table view up to date with one event, as a client does."""
    table["zones"].update(event.get("zones", {}))
    match event["event"]:
        case "deal":
            table.update(deal=event["deal"], dealer=event["dealer"], goal=event.get("goal"), log=[])
        case "say" if not event.get("transient"):
            table["log"] = [*table["log"], event][-LOG_LINES:]
        case "marks":
            table["marks"] = event["marks"]
        case "row":
            table.update(sheet=[*table["sheet"], event["row"]], totals=event["row"]["totals"])
        case "end":
            table.update(over=True, winners=event["winners"], verdict=event.get("verdict"))
