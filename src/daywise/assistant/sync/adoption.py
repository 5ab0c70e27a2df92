"""Telling whether an imported calendar is a copy of one at a source, and so may be taken over.

A wrong yes would upload private events or remove them, and a wrong no only shows events in two calendars.
"""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from daywise.assistant.calendar.identity import recognise
from daywise.assistant.core.shelf import Shelf
from daywise.assistant.sync.arrival import Arrival, pull
from daywise.assistant.sync.connection import Connection
from daywise.assistant.sync.outcome import Outcome
from daywise.schedule.calendar import Calendar, calendar_id
from daywise.schedule.event import Series
from daywise.schedule.wording import say_count
from daywise.sync.remote import Collection, Remote

_FEWEST_IN_COMMON = 3
_BEYOND_COINCIDENCE = 20


class Overlap(NamedTuple):
    """What a calendar here has in common with one at a source."""

    calendar: Calendar
    shared: int
    same_uid: int
    here: int
    """Those that came from outside."""
    recent: int
    """Those of them that end no earlier than the source's first, since a published calendar drops its past."""
    added: int
    there: int

    @property
    def is_most(self) -> bool:
        return 2 * self.shared > self.here


class Copy(NamedTuple):
    overlap: Overlap
    is_sure: bool

    def say(self, collection: Collection) -> str:
        overlap, name = self.overlap, self.overlap.calendar.name
        found = f"{overlap.shared:,} of its {say_count(overlap.here, 'event')} found at the source"
        if not self.is_sure:
            return (
                f"The imported calendar {name} may be a copy ({found}), and is left as it is. "
                f"To have it taken over, connect that calendar under the name {name}."
            )
        sending = f" Sending {say_count(overlap.added, 'event')} that you added to it."
        return f"Took over the imported calendar {name} ({found})." + sending * bool(
            overlap.added and not collection.read_only
        )


def overlap(shelf: Shelf, calendar: Calendar, arrival: Arrival) -> Overlap:
    stored = shelf.store.series.of(calendar.id)
    here = [each for each in stored if each.base]
    there = {each.id: each._replace(calendar=calendar.id) for each in arrival.series.values()}
    shared = recognise(shelf, list(there.values()), here, envelopes=arrival.envelopes)
    since = min((each.last_day for each in there.values() if each.last_day), default=0)
    return Overlap(
        calendar, len(shared), sum(there[name].uid == each.uid for name, each in shared.items()), len(here),
        sum(not 0 < each.last_day < since for each in here), sum(map(_was_added_here, stored)), len(there),
    )  # fmt: skip


def _was_added_here(series: Series) -> bool:
    return bool(series.text) and not series.base


def preview(shelf: Shelf, source: Remote, collection: Collection) -> Arrival:
    return pull(shelf.present, source, collection.address, Calendar("", collection.name))


def find_copies(
    shelf: Shelf, connection: Connection, source: Remote, found: Iterable[Collection]
) -> dict[str, Copy]:
    """By a collection's address, the imported calendar that is a copy of it, or may be."""
    unclaimed = [
        each
        for each in shelf.calendars
        if not each.connection and any(one.base for one in shelf.store.series.of(each.id))
    ]
    copies: dict[str, Copy] = {}
    for collection in sorted(found, key=lambda each: each.shared):
        # Someone else's calendar holds many of the person's meetings, and is no original of theirs.
        is_anothers = collection.shared and collection.address
        if candidates := [each for each in unclaimed if not (is_anothers and each.role(shelf.me) == "mine")]:
            arrival = preview(shelf, source, collection)
            overlaps = (overlap(shelf, each, arrival) for each in candidates)
            weighed = (Copy(each, _is_sure(each, connection, collection)) for each in overlaps)
            best = max(weighed, key=lambda each: (each.is_sure, each.overlap.is_most, each.overlap.shared))
            if best.is_sure or best.overlap.is_most:
                copies[collection.address] = best
            if best.is_sure:
                unclaimed.remove(best.overlap.calendar)
    return copies


def _is_sure(overlap: Overlap, connection: Connection, collection: Collection) -> bool:
    shared, here = overlap.shared, overlap.here
    if overlap.calendar.id == calendar_id(connection.name):
        # The person gave them one name.
        is_most_of_late = shared >= _FEWEST_IN_COMMON and 2 * shared > overlap.recent
        return overlap.is_most or 2 * overlap.same_uid >= here or is_most_of_late
    # The talks that someone picked from a programme are all in it, and are no copy of it.
    if collection.shared and 4 * shared < 3 * overlap.there:
        return False
    if 2 * shared < overlap.there and shared < _BEYOND_COINCIDENCE:
        return False
    if shared == here and (collection.read_only or not overlap.added):
        return True
    # Something of the person's would be removed or uploaded.
    return not collection.shared and shared >= _FEWEST_IN_COMMON and 4 * shared >= 3 * here


def say_fate(outcome: Outcome) -> Iterator[str]:
    """What a sync did with the events of a copy that was taken over."""
    name, imported = outcome.arrival.calendar.name, outcome.arrival.imported
    removed = sum(old.id in imported and not new.text for old, new in outcome.edited)
    fixed = sum(
        old.id in imported and new.text != new.base and not new.incoming
        for old, new in outcome.changed
        if old.text != old.base and old.id not in outcome.doubtful
    )
    if removed:
        yield f"The source lacks {say_count(removed, 'event')} of the imported {name}, now in the history."
    if fixed and not outcome.arrival.calendar.read_only:
        yield f"Sending your changes to {say_count(fixed, 'event')} of the imported {name}."
