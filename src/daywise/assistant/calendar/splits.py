"""The halves of a series that was cut in two here. They are one change, wherever two versions meet."""

from collections.abc import Iterator
from contextlib import suppress

from daywise.assistant.calendar.edits import clocks_of
from daywise.assistant.calendar.statements import SPLIT
from daywise.assistant.core.shelf import Shelf
from daywise.formats.ical.recurrence import Recurrence, from_key
from daywise.schedule.event import Series
from daywise.schedule.span import DAY

_LOOKED_AHEAD = 400 * DAY


def later_halves(shelf: Shelf, series: str) -> Iterator[tuple[Series, str]]:
    """Those cut from this series or from its halves, each with the key of the occurrence where this one ends."""
    for name, split in shelf.stated[SPLIT].items():
        if split.of == series and (half := shelf.store.series.get(name)) and half.text:
            yield half, split.since
            yield from ((each, split.since) for each, _ in later_halves(shelf, name))


def doubled_by(shelf: Shelf, ours: Series, theirs: Series) -> list[Series]:
    """The halves that would be there twice if `theirs`, which was never cut, took the place of `ours`."""
    return [
        half
        for half, since in later_halves(shelf, ours.id)
        if since and _reaches(shelf, theirs, since) and not _reaches(shelf, ours, since)
    ]


def _reaches(shelf: Shelf, series: Series, key: str) -> bool:
    day = from_key(key).replace(hour=0, minute=0)
    with suppress(ValueError):
        recurrence = Recurrence.parse(series.text, clocks_of(shelf, series))
        return bool(recurrence.originals(day, day + _LOOKED_AHEAD))
    return False
