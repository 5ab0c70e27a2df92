"""Copies of events that came only in messages, and stand in until a calendar of the person's has the event."""

from collections.abc import Iterable, Sequence

from daywise.assistant.calendar.identity import is_same_event, likeness_reader, title_of
from daywise.assistant.core.change_set import ChangeSet
from daywise.assistant.core.shelf import Shelf
from daywise.formats.ical.revisions import latest_sequence
from daywise.schedule.calendar import calendar_id
from daywise.schedule.event import Series
from daywise.store.store import Store


def note_mailed(store: Store, series: Iterable[Series], is_mailed: bool = True) -> None:
    store.memos.put("mailed", {each.id: each.calendar if is_mailed else None for each in series})


def mailed_copies(shelf: Shelf) -> list[Series]:
    noted = shelf.store.memos.of("mailed")
    imported = {each.id for each in shelf.calendars if not each.connection}
    stored = shelf.store.series.get_many(noted)
    return [each for each in stored if each.calendar == noted[each.id] and each.calendar in imported]


def copies_of(shelf: Shelf, series: Sequence[Series]) -> list[tuple[Series, Series]]:
    """Each mailed copy, with the one among `series` that it stands in for. Another person's calendar is no home."""
    copies, likeness = mailed_copies(shelf), likeness_reader(shelf)
    own = {each.id for each in shelf.calendars if each.role(shelf.me) == "mine"}
    real = {each.uid: each for each in series if each.uid and each.calendar in own} if copies else {}
    return [
        (copy, theirs)
        for copy in copies
        if (theirs := real.get(copy.uid))
        and theirs.calendar != copy.calendar
        and (not theirs.text or is_same_event(copy, theirs, likeness))
    ]


def retire_mailed(change: ChangeSet, synced: Sequence[Series]) -> list[str]:
    """Remove the copies of series that just arrived or were deleted. Says what the person should know of it."""
    said, retired = list[str](), list[Series]()
    for copy, theirs in copies_of(change.shelf, synced):
        called = f'"{title_of(copy) or title_of(theirs)}"'
        if theirs.text and latest_sequence(theirs.text) < latest_sequence(copy.base):
            # Writing it there would answer the organiser.
            said.append(f"{called} is kept twice until the server has the later revision that was mailed")
            continue
        retired.append(copy)
        if theirs.text and copy.text != copy.base:
            said.append(
                f"{called} is now as the server has it; your change to the mailed copy is in the history"
            )
    change.replace_series([(each, None) for each in retired])
    drop_emptied(change, retired)
    return said


def drop_emptied(change: ChangeSet, gone: Iterable[Series]) -> None:
    """A calendar that held nothing but these copies goes with them, unless new events are to go there."""
    for name in {each.calendar for each in gone} - {calendar_id(change.present.setting("calendar"))}:
        if not change.store.series.of(name):
            change.delete_calendar(name)
