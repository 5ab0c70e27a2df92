"""What could not be read of a calendar, and the days on which it might have fallen."""

from collections.abc import Sequence
from datetime import date
from typing import NamedTuple

from daywise.errors import OverLimit
from daywise.formats.ical.component import Component
from daywise.formats.ical.recurrence import Recurrence, is_override
from daywise.formats.ical.times import Clocks
from daywise.schedule.span import Span


class Unread(NamedTuple):
    label: str
    cause: str
    """Completes a sentence that begins with the label."""
    first: date = date.min
    last: date = date.max

    def __str__(self) -> str:
        return f"{self.label} {self.cause}"

    def touches(self, span: Span) -> bool:
        return self.first <= span.end.date() and span.start.date() <= self.last


class Reading(NamedTuple):
    bounds: tuple[int, int]
    """Both 0 for what is not an event or cannot be read. Its text is kept all the same."""
    unread: list[Unread]


def examine(events: Sequence[Component], clocks: Clocks) -> Reading:
    first = events[0]
    if first.kind != "VEVENT":
        return Reading(
            (0, 0), [] if first.is_closed else [_hidden(first, "it is cut off before its END line")]
        )
    try:
        recurrence = Recurrence(events, clocks)
        bounds = recurrence.bounds()
        overrides = filter(is_override, events) if recurrence.repeats else ()
        faults = [(each, fault) for each in overrides if (fault := recurrence.fault_in(each))]
    except OverLimit as error:
        bounds, faults = (0, 0), [(first, f"it {error}")]
    except (ValueError, OverflowError) as error:
        bounds, faults = (0, 0), [(first, str(error))]
    return Reading(bounds, [_hidden(*each) for each in faults])


def _hidden(event: Component, fault: str) -> Unread:
    label = f'"{(event.text("SUMMARY") or event.text("UID") or "An event with no title")[:80]}"'
    return Unread(label, f"is kept as text but not shown: {fault[:120]}")
