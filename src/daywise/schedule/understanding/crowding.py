"""Calendars that no one person could live by: a school's fixtures, a programme, a family's."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable
from datetime import date

from daywise.schedule.occurrence import Occurrence

_DIFFERENT_CLASHES = 5
_DAYS = 2
_SHARE = 0.2


def crowded_calendars(events: Iterable[Occurrence], among: Collection[str]) -> set[str]:
    """Those in which events with set times and no guests keep overlapping. `events` are in order."""
    sizes, timed = Counter[str](), defaultdict[str, list[Occurrence]](list)
    for each in events if among else ():
        if each.calendar in among and each.traits.kind == "event":
            sizes[each.calendar] += 1
            if each.traits.fixed > 0.5 and each.traits.commitment == "firm" and not each.details.attendees:
                timed[each.calendar].append(each)
    return {name for name, own in timed.items() if _keeps_clashing(own, sizes[name])}


def _keeps_clashing(events: list[Occurrence], out_of: int) -> bool:
    overlapping, pairs, days = set[str](), set[frozenset[str]](), set[date]()
    running = events[0]
    for each in events[1:]:
        # What lies within a much longer event is that event's doing.
        if each.start < running.end and running.length < 3 * each.length:
            overlapping |= {running.id, each.id}
            pairs.add(frozenset((running.series, each.series)))
            days.add(each.start.date())
        running = max(running, each, key=lambda one: one.end)
    return len(pairs) >= _DIFFERENT_CLASHES and len(days) >= _DAYS and len(overlapping) >= _SHARE * out_of
