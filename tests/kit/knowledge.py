"""The naming test: a viewer is told the name of a card only if it has seen that card since its shuffle.

The swap test cannot find a leak that is already in the history, because both of its sides share that history.
"""

import re
from collections import Counter

import msgspec

from app.engine import Shows
from app.engine.audience import WATCHER, only
from app.engine.cards import events as ev
from app.engine.cards import views

# The first character is matched before any look-behind, which makes the search several times faster.
_CARD = re.compile(
    rb"[0-9TJQKAXIU](?<!\w.)(?:(?<![01XIU])[CDHS]|(?<=X)[RB]|(?<=[IU])\d\d|(?<=\d)[mpsz])(?!\w)"
)


class Leak(AssertionError):
    pass


def cards_in(data):
    """Every card named anywhere in the data, even inside a longer string, once each."""
    return [card.decode() for card in dict.fromkeys(_CARD.findall(msgspec.json.encode(data)))]


def messages_in(data):
    """The outermost messages, each with the id under which a game would declare it."""
    if isinstance(data, dict) and "id" in data:
        yield data["id"], data
    elif isinstance(data, dict | list | tuple):
        for value in data.values() if isinstance(data, dict) else data:
            yield from messages_in(value)
    else:
        yield None, data


class Knowledge:
    """Who has seen each card, worked out from where the cards lay and not from the views."""

    def __init__(self, game):
        self.game = game
        self.viewers = only(*game.seats, WATCHER)
        self.declared = {disclosure.source: disclosure for disclosure in game.disclosures()}
        self.copies = Counter(game.pack())
        self.seen_by = {}
        self.shuffles = 0

    def follow(self, events, rendered=()):
        """Learn from one move's events, and check them for every viewer.

        For the `rendered` viewers, the faces in the events as they are sent are checked too.
        """
        decks = [deck for deck in self.game.table.decks[self.shuffles :] if deck]
        self.shuffles, start = len(self.game.table.decks), 0
        for at, event in enumerate(events):
            shuffled = decks and type(event) is ev.Turned and _holds(event.spots, decks[0])
            if shuffled or type(event) is ev.Dealt:
                self._follow_between_shuffles(events[start:at], rendered)
                start = at
                self._forget(decks.pop(0) if shuffled else None)
        self._follow_between_shuffles(events[start:], rendered)

    def check_turn(self, seat):
        turn = self.game.turn_view(seat)
        self._check_messages([turn["prompt"], *turn["captions"].values()], only(seat), "a prompt or caption")

    def check_refusal(self, seat, move, reason):
        self._check(reason["id"], reason, only(seat), "a refusal", echoed=move.split())

    def check_facts(self, facts):
        if cards_in(facts):
            for fact in facts:
                self._check(type(fact), fact, self.viewers, "a fact")

    def check_zones(self, viewer):
        self._check(None, self.game.view(viewer)["zones"], only(viewer), "a zone")

    def _follow_between_shuffles(self, events, rendered):
        # A move's events arrive together, so a card may be announced just before it is turned up.
        for event in events:
            self._learn(event)
        for event in events:
            if type(event) is ev.Said:
                self._check(event.text["id"], (event.text, event.cards), event.seen_by, "an announcement")
            elif type(event) is ev.Marked:
                for mark in event.marks:
                    if mark not in event.before:
                        self._check(mark.text["id"], mark.text, mark.seen_by, "a mark")
            elif type(event) is ev.Scored:
                self._check_messages(event.row, self.viewers, "a row")
            elif type(event) is ev.Ended:
                self._check_messages(event.verdict, self.viewers, "a verdict")
        for viewer in rendered:
            moved = [event for event in events if type(event) in (ev.Moved, ev.Turned, ev.Dealt)]
            self._check(None, views.events_view(moved, viewer), only(viewer), "an event")

    def _forget(self, shuffled):
        """With two packs, a shuffled card's twin may still be in sight, so only a new deal forgets it."""
        if shuffled is None:
            self.seen_by.clear()
        for card in shuffled or ():
            if self.copies[card] == 1:
                self.seen_by.pop(card, None)

    def _learn(self, event):
        if type(event) is ev.Moved:
            spots = []
            for zone, lying, moved in (
                (event.source, event.left, event.before),
                (event.target, event.lying, event.after),
            ):
                if zone.depth:
                    spots += lying[-zone.depth :]
                if not zone.depth or len(moved) <= zone.depth:
                    spots += moved
        elif type(event) is ev.Turned:
            spots = event.spots[-(event.zone.depth or 0) :]
        else:
            return
        for spot in spots:
            self.seen_by[spot.card] = self.seen_by.get(spot.card, 0) | spot.seen_by

    def _check_messages(self, data, audience, where):
        if cards_in(data):
            for source, message in messages_in(data):
                self._check(source, message, audience, where)

    def _check(self, source, data, audience, where, echoed=()):
        cards, audience = cards_in(data), audience & self.viewers
        unseen = [card for card in cards if audience & ~self.seen_by.get(card, 0) and card not in echoed]
        if not unseen:
            return
        disclosure = self.declared.get(source)
        if not disclosure or not disclosure.which(cards):
            blind = audience & ~self.seen_by.get(unseen[0], 0)
            viewers = [seat for seat in self.game.seats if blind & only(seat)]
            viewers += ["watchers"] if blind & only(WATCHER) else []
            raise Leak(f"{where} ({source}) names {' '.join(unseen)}, hidden from {viewers}")
        if isinstance(disclosure, Shows):
            for card in cards:
                self.seen_by[card] = self.seen_by.get(card, 0) | audience


def _holds(spots, deck):
    """Whether the zone's cards include this outcome of a shuffle, in its order."""
    lying = (spot.card for spot in spots)
    return all(card in lying for card in deck)
