"""A rule moved so that one of its occurrences is at another time, with every other kept in its place."""

from collections.abc import Iterator
from datetime import datetime
from itertools import chain, islice, takewhile

from daywise.errors import NotAllowed
from daywise.formats.ical.rule_wordings import (
    Parts,
    by_the_calendar,
    days_in_month,
    months_between,
    wordings,
)
from daywise.formats.ical.rules import parse_rule, rule_text
from daywise.formats.ical.times import IN_UTC, Clocks, Stamp
from daywise.schedule.span import DAY

# An endless rule is checked through enough months and years to meet every shape of month.
_PLACES_AHEAD = 100
_TIME_AHEAD = 40 * 365 * DAY


def cannot_move(why: str) -> NotAllowed:
    return NotAllowed(
        f"This series cannot be moved like that: {why}; choose another time, or move one alone."
    )


def until_value(last: Stamp, clocks: Clocks) -> str:
    """UNTIL is in UTC wherever the start has a zone (RFC 5545, 3.3.10)."""
    return (Stamp(clocks.instant(last).replace(tzinfo=None), IN_UTC) if last.tzid else last).value


def starts_on_pattern(parts: Parts, start: Stamp) -> bool:
    """A start counts whether or not its rule yields it, so ask whether the rule yields the second after it."""
    ignored = ("COUNT", "UNTIL", *(("BYHOUR", "BYMINUTE") if start.is_date else ()))
    probe = {name: setting for name, setting in parts.items() if name not in ignored} | {"BYSECOND": "1"}
    before, after = start.wall.replace(second=0), start.wall.replace(second=1)
    return after in parse_rule(rule_text(probe), Stamp(before)).times(after, after, None)


class RuleMove:
    """The nth occurrence of the old rule becomes the nth of the new one, which has `parts` and `start`.

    Raises NotAllowed if no rule takes `old` to `new` without adding or losing an occurrence.
    """

    def __init__(self, parts: Parts, start: Stamp, clocks: Clocks, old: datetime, new: datetime) -> None:
        self._clocks, self._old, self._new = clocks, old, new
        self.parts, self.start = self._reworded(parts, start)
        self._pairs = zip(self._times(parts, start), self._times(self.parts, self.start), strict=False)
        self._paired: dict[datetime, datetime] = {}
        if "UNTIL" in parts:
            self.parts["UNTIL"] = self._until(parts["UNTIL"])

    def moved(self, original: datetime) -> datetime | None:
        """None for a time that the old rule does not yield."""
        while next(reversed(self._paired), datetime.min) < original and (pair := next(self._pairs, None)):
            self._paired[pair[0]] = pair[1]
        return self._paired.get(original)

    def _until(self, written: str) -> str:
        until = Stamp.parse(written).wall
        if until > self._old + 3 * _TIME_AHEAD:  # some programs write "never" as a far year
            return written
        self.moved(until + 2 * DAY)
        return until_value(self.start.at(max(self._paired.values())), self._clocks)

    def _times(self, parts: Parts, start: Stamp) -> Iterator[datetime]:
        rule = parse_rule(rule_text(parts), start)
        return chain([start.wall], rule.times(start.wall, datetime.max, self._clocks))

    def _reworded(self, parts: Parts, start: Stamp) -> tuple[Parts, Stamp]:
        """The new rule has no UNTIL yet, because that is found by counting."""
        times = list(takewhile(lambda each: each <= self._old + _TIME_AHEAD, self._checked(parts, start)))
        on_pattern = starts_on_pattern(parts, start)
        endless = {name: setting for name, setting in self._at_the_new_time(parts).items() if name != "UNTIL"}
        for wording in wordings(endless, self._old, self._new, times):
            for first in map(start.at, self._starts(parts, start.wall, on_pattern)):
                try:
                    if on_pattern and not starts_on_pattern(wording, first):
                        continue
                except ValueError:  # such as a weekday numbered 0
                    break
                moved = list(islice(self._times(wording, first), len(times)))
                if self._in_step(parts, times, moved):
                    return dict(wording), first
        raise cannot_move("no rule for that time has the same occurrences")

    def _checked(self, parts: Parts, start: Stamp) -> Iterator[datetime]:
        times = self._times(parts, start)
        for each in times:
            yield each
            if each >= self._old:
                yield from islice(times, _PLACES_AHEAD)
                return

    def _at_the_new_time(self, parts: Parts) -> Parts:
        clock = {"BYHOUR": self._new.hour, "BYMINUTE": self._new.minute, "BYSECOND": self._new.second}
        return parts | {name: str(value) for name, value in clock.items() if parts.get(name, "").isdigit()}

    def _starts(self, parts: Parts, start: datetime, on_pattern: bool) -> Iterator[datetime]:
        slid = start + (self._new - self._old)
        yield slid
        if on_pattern and by_the_calendar(parts):
            year, month = divmod(12 * start.year + start.month - 1 + months_between(self._old, self._new), 12)
            first = slid.replace(year, month + 1, 1)
            yield from (first.replace(day=day) for day in days_in_month(first))

    def _in_step(self, parts: Parts, times: list[datetime], moved: list[datetime]) -> bool:
        """Whether all move as the one that was asked for does: by as long, or else by as many months."""
        if len(moved) != len(times) or moved[times.index(self._old)] != self._new:
            return False
        shift, months = self._new - self._old, months_between(self._old, self._new)
        return all(
            new - old == shift
            or (
                by_the_calendar(parts)
                and not (new - old - shift) % DAY
                and months_between(old, new) == months
            )
            for old, new in zip(times, moved, strict=True)
        )
