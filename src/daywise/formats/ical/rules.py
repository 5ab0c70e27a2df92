"""RRULEs, expanded on the wall clock, so that 09:00 stays 09:00 when the clocks change."""

from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Iterator
from datetime import date, datetime, time, timedelta
from functools import lru_cache
from typing import NamedTuple

from daywise.errors import OverLimit
from daywise.formats.ical.pattern import WITHIN_A_DAY, Day, Pattern, seconds_of
from daywise.formats.ical.times import IN_UTC, Clocks, Stamp
from daywise.limits import OCCURRENCES_A_YEAR
from daywise.schedule.span import DAY, HOUR, YEARS

# After this long, dates fall on the same weekdays again.
_CYCLE = 28 * 366 * DAY
_SECOND = timedelta(seconds=1)


def rule_parts(value: str) -> dict[str, str]:
    pairs = (part.partition("=") for part in value.upper().replace(" ", "").split(";"))
    return {name: setting for name, _, setting in pairs if setting}


def rule_text(parts: dict[str, str]) -> str:
    return ";".join(f"{name}={setting}" for name, setting in parts.items())


class RepeatRule(NamedTuple):
    start: Stamp
    pattern: Pattern
    total: int | None
    until: Stamp | None

    def times(self, since: datetime, before: datetime, clocks: Clocks | None) -> Iterator[datetime]:
        """Wall times after the start, in order. Without `clocks`, an UNTIL in UTC is taken at face value."""
        last = min(before, self._last(clocks))
        for day, seconds in self._days(since.date(), last.date()):
            midnight = datetime.fromordinal(day)
            for second in seconds[bisect_left(seconds, (since - midnight).total_seconds()) :]:
                if (each := midnight + timedelta(0, second)) > last:
                    return
                yield each

    def last_day(self) -> datetime | None:
        """A time after which nothing starts. None if there is none, or it is too far off to count to."""
        if self.total:
            days = [(day, len(seconds)) for day, seconds in self._first_cycle()]
            if sum(count for _, count in days) == self.total - 1:
                return (datetime.fromordinal(days[-1][0]) if days else self.start.wall) + DAY
        return self.until and self.until.wall + DAY

    def last_start(self, clocks: Clocks) -> datetime | None:
        """Its hour on the last day that it allows, whether or not anything starts then."""
        bound, hour = self.last_day(), self.start.wall.time()
        if bound is None or bound.year >= YEARS[-1]:
            return None
        last = min(self._last(clocks), bound - _SECOND) if self.total else self._last(clocks)
        # An end that is written as the moment before an occurrence leaves out that one's day.
        return datetime.combine(last.date() - (last.time() < hour) * DAY, hour)

    def is_too_frequent(self) -> bool:
        if self.pattern.most_in_a_day * 365 < OCCURRENCES_A_YEAR:
            return False
        by_year = Counter[int]()
        for day, seconds in self._first_cycle():
            year = (day - self.start.wall.toordinal()) // 365
            by_year[year] += len(seconds)
            if by_year[year] >= OCCURRENCES_A_YEAR:
                return True
        return False

    def _first_cycle(self) -> Iterator[Day]:
        return self._days(date.min, min(self.start.wall + _CYCLE, self._last(None)).date())

    def _days(self, first: date, last: date) -> Iterator[Day]:
        start, wanted = self.start.wall, first.toordinal()
        # DTSTART counts as the first occurrence even where the rule does not yield it.
        left = self.total - 1 if self.total else None
        for day, seconds in self.pattern.days(start.date() if self.total else max(first, start.date()), last):
            if day == start.toordinal():
                seconds = seconds[bisect_right(seconds, seconds_of(start)) :]
            if left is not None:
                seconds = seconds[:left] if left < len(seconds) else seconds
                left -= len(seconds)
            if seconds and day >= wanted:
                yield day, seconds
            if left == 0:
                return

    def _last(self, clocks: Clocks | None) -> datetime:
        until = self.until
        if until is None:
            return datetime.max
        if until.is_date:
            return datetime.combine(until.wall.date(), time.max)
        if self.start.is_date and until.tzid == IN_UTC and until.wall.minute % 15 == 0:
            # Exchange gives the last day's local midnight in UTC. Google's 23:59:59 ends the day before.
            return until.wall + 13 * HOUR
        if self.start.is_date or clocks is None:
            return until.wall
        return clocks.on_clock_of(self.start, until)


@lru_cache(maxsize=4096)
def parse_rule(value: str, start: Stamp) -> RepeatRule:
    """Raises ValueError for a rule that cannot be followed, and OverLimit for one that is too frequent."""
    rule = any_rule(value, start)
    if rule.is_too_frequent():
        raise OverLimit(f"repeats more often than the limit of {OCCURRENCES_A_YEAR:,} times a year")
    return rule


def any_rule(value: str, start: Stamp) -> RepeatRule:
    """However frequent, so it is not safe to list its times."""
    parts = rule_parts(value)
    if parts.get("RSCALE", "GREGORIAN") != "GREGORIAN":
        raise ValueError(f"it repeats by the {parts['RSCALE'].title()} calendar")
    if start.is_date:
        parts = {name: setting for name, setting in parts.items() if name not in WITHIN_A_DAY}
    try:
        until = Stamp.parse(parts["UNTIL"]) if "UNTIL" in parts else None
        rule = RepeatRule(
            start, Pattern(parts, start.wall), max(int(parts.get("COUNT", 0)), 0) or None, until
        )
    except ValueError:
        rule = None
    if rule is None or (start.is_date and rule.pattern.under_a_day):
        raise ValueError(f"its rule {value!r} makes no sense")
    return rule
