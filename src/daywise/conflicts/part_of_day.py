"""How far a meal or a school run can go and still be that."""

from datetime import time, tzinfo

from daywise.schedule.occurrence import Occurrence
from daywise.schedule.span import HOUR, MINUTE, Span, instant, wall_clock

# When breakfast, lunch and dinner can start.
_MEALTIMES = ((time(5), time(10)), (time(11), time(14, 30)), (time(17), time(21, 30)))
_AT_ANY_HOUR, _AT_A_MEALTIME = 45 * MINUTE, 2 * HOUR


def part_of_day(event: Occurrence, zone: tzinfo) -> Span:
    start = wall_clock(event.start, zone)
    earliest, latest = start - _AT_ANY_HOUR, start + _AT_ANY_HOUR
    for opens, closes in _MEALTIMES:
        if opens <= start.time() <= closes:
            earliest = min(earliest, max(start - _AT_A_MEALTIME, start.combine(start, opens)))
            latest = max(latest, min(start + _AT_A_MEALTIME, start.combine(start, closes)))
    return Span(instant(earliest, zone), instant(latest, zone) + event.length)
