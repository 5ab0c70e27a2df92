"""Who hears of it when a series in a synced calendar is sent with another text."""

from collections.abc import Sequence

from daywise.assistant.calendar.statements import CORRECTION
from daywise.assistant.core.change_set import Replacement
from daywise.assistant.core.shelf import Shelf
from daywise.errors import Do, NotAllowed
from daywise.formats.ical.component import Component
from daywise.formats.ical.details import person
from daywise.formats.ical.versions import components, equivalent
from daywise.schedule.event import Series
from daywise.schedule.understanding import is_own_address


def told_of(shelf: Shelf, series: Series) -> list[str]:
    """The guests of one's own meeting, or the organiser of another's. Nobody if there is nothing to send."""
    calendar = shelf.calendar(series.calendar)
    if not calendar.is_written_back or "ATTENDEE" not in series.text + series.base:
        return []
    if equivalent(series.text, series.base):
        return []
    me, told = calendar.own_addresses(shelf.me), []
    for event in components(series.text + series.base):
        organizer = event.first("ORGANIZER")
        if organizer and not is_own_address(person(organizer).address, me):
            told.append(person(organizer).label)
        else:
            told += (each.label for each in map(person, event.all("ATTENDEE")) if each.address not in me)
    return list(dict.fromkeys(told))


def require_sendable(shelf: Shelf, replacements: Sequence[Replacement]) -> None:
    """What is changed while the person has marked a calendar read-only would be sent unasked once they lift that."""
    synced = {each.id for each in shelf.store.calendars.all() if each.is_written_back}
    for _, series in replacements:
        if (
            series
            and series.calendar in synced
            and not (series.incoming or equivalent(series.text, series.base))
        ):
            calendar = shelf.calendar(series.calendar)
            if calendar.read_only:
                raise NotAllowed(
                    f"{calendar.name} is marked read-only; make it writable first.", Do("set_role")
                )


def is_anothers(shelf: Shelf, series: Series) -> bool:
    """Whether someone else organises it, unless the person has said that it is their own."""
    me = shelf.calendar(series.calendar).own_addresses(shelf.me)
    organizer = Component(series.text).first("ORGANIZER") if series.text else None
    said_to_be_own = shelf.stated[CORRECTION].get(f"series:{series.id}", {}).get("mine")
    return not (organizer is None or is_own_address(person(organizer).address, me) or said_to_be_own)
