"""The versions of a stored series: the person's, the other side's, and the one that both began from."""

from daywise.assistant.calendar.edits import clocks_of
from daywise.assistant.core.shelf import Shelf
from daywise.errors import NotAllowed
from daywise.formats.ical.occurrences import Occurrences
from daywise.formats.ical.versions import fingerprint
from daywise.schedule.event import Series

INDIVISIBLE = (ValueError, OverflowError, NotAllowed)
"""What is raised for a text that cannot be taken apart, and can only be kept or given up whole."""


def occurrences_of(shelf: Shelf, series: Series, text: str | None = None) -> Occurrences:
    return Occurrences(series.text if text is None else text, clocks_of(shelf, series), shelf.clock.now)


def went_back(shelf: Shelf, series: Series) -> bool:
    """Whether their side of a dispute is a version that was replaced from here, as after a restore."""
    return fingerprint(series.theirs) in (shelf.store.memos.get("written", series.id) or ())
