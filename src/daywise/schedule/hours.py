"""The hours in which events of each category may be placed."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from datetime import date, datetime, time, tzinfo

from daywise.errors import BadInput
from daywise.schedule.clock_ranges import DAY_MINUTES, Hours, read_ranges
from daywise.schedule.occurrence import Occurrence
from daywise.schedule.remembering import remembered
from daywise.schedule.span import DAY, MINUTE, WEEK, Span, instant, local_day, monday_of, wall_clock

HABIT_WEEKS = 4
DEFAULT_HOURS = Hours(7 * 60, 22 * 60)
# What starts before four in the morning belongs to the evening before.
_NIGHT_ENDS = 4 * 60
_DAY_NAME = r"(?:(?:mon|tues?|wed(?:nes)?|thu(?:rs)?|fri|sat(?:ur)?|sun)(?:days?)?|week(?:day|end)s?)"
_DAY_NAMES = re.compile(rf"{_DAY_NAME}(?:\W+{_DAY_NAME})*")

StatedHours = dict[str, list[Hours]]
"""Each category's stretches, in order. Those for no category are filed under the empty name."""


def parse_hours(text: str) -> StatedHours:
    """`08:00-20:00, work=9-12, 1-5`. A range that could mean two things is read by the 24-hour clock."""
    stated: StatedHours = {}
    for _, category, readings in read_ranges(text):
        stated.setdefault(category, []).append(readings[0])
    return {category: _joined(stretches) for category, stretches in stated.items()}


def settle_hours(text: str) -> str:
    """The same hours, written so that they can be read in only one way. What is unclear is refused."""
    for part, category, readings in read_ranges(text):
        if len(readings) > 1:
            raise BadInput(f"{part!r} could mean {readings[0]} or {readings[1]}; write one of those.")
        if _DAY_NAMES.fullmatch(category):
            raise BadInput(f"{part!r} names days, but hours hold every day; name a category, such as work.")
    stated = sorted(parse_hours(text).items())
    return ", ".join(f"{name}={each}" if name else str(each) for name, hours in stated for each in hours)


def _joined(stretches: list[Hours]) -> list[Hours]:
    """Those that meet become one, across midnight too."""
    joined: list[Hours] = []
    for each in sorted(stretches):
        if joined and each.opens <= joined[-1].closes:
            each = Hours(joined[-1].opens, max(each.closes, joined.pop().closes))
        joined.append(each)
    while len(joined) > 1 and joined[0].opens + DAY_MINUTES <= joined[-1].closes:
        first = joined.pop(0)
        joined[-1] = Hours(joined[-1].opens, max(joined[-1].closes, first.closes + DAY_MINUTES))
    return [Hours(opens, min(closes, opens + DAY_MINUTES)) for opens, closes in joined]


class AllowedHours:
    """Stated hours hold as given. The default widens to hours used on two days of the last four weeks."""

    def __init__(self, stated: StatedHours, zone: tzinfo, history: Iterable[Occurrence] = ()) -> None:
        self._stated = stated
        self._zone = zone
        self._unusual: defaultdict[str, list[tuple[date, Hours]]] = defaultdict(list)
        for each in history:
            if each.traits.commitment != "none" and each.traits.kind in ("event", "focus"):
                day, used = self._used_by(each)
                if used.opens < DEFAULT_HOURS.opens or used.closes > DEFAULT_HOURS.closes:
                    self._unusual[each.traits.category].append((day, used))

    @remembered
    def on(self, day: date, category: str = "") -> list[Span]:
        """The stretches that open on that day, in order. The last may close on the next."""
        midnight = datetime.combine(day, time())
        return [
            Span(*(instant(midnight + minute * MINUTE, self._zone) for minute in hours))
            for hours in self._stated_for(category) or [self._habitual(category, day)]
        ]

    def during(self, span: Span, category: str = "") -> Iterator[Span]:
        """What is left of the night before, and then each stretch that opens in `span`, to its end."""
        since = span.start
        for day in Span(span.start - DAY, span.end).days(self._zone):
            for start, end in self.on(day, category):
                if since < end and start < span.end:
                    yield Span(max(start, since), end)
                    since = end

    def rule_out(self, span: Span, category: str) -> bool:
        """Whether the person has stated hours, and `span` is not within them."""
        return bool(self._stated_for(category)) and bool(span.without(self.during(span, category)))

    def day_of(self, occurrence: Occurrence) -> date:
        """The day whose hours it falls in, which after midnight may be the day before."""
        day = local_day(occurrence.start, self._zone)
        return day - DAY if occurrence.start < self.on(day - DAY, occurrence.traits.category)[-1].end else day

    def open_to(self, occurrence: Occurrence) -> list[Span]:
        """Where it may go on its own day. The time that it already takes is always allowed."""
        own, apart = occurrence.span, []
        for each in self.on(self.day_of(occurrence), occurrence.traits.category):
            if each.end < own.start or each.start > own.end:
                apart.append(each)
            else:
                own = Span(min(each.start, own.start), max(each.end, own.end))
        return [own, *apart]

    def around(self, occurrence: Occurrence) -> Span:
        """How far it may slide."""
        return self.open_to(occurrence)[0]

    def _stated_for(self, category: str) -> list[Hours] | None:
        return self._stated.get(category) or self._stated.get("")

    def _used_by(self, occurrence: Occurrence) -> tuple[date, Hours]:
        start = wall_clock(occurrence.start, self._zone) - _NIGHT_ENDS * MINUTE
        opens = start.hour * 60 + start.minute + _NIGHT_ENDS
        return start.date(), Hours(opens, opens + occurrence.length // MINUTE)

    def _habitual(self, category: str, day: date) -> Hours:
        until = monday_of(day) + WEEK
        opens: dict[date, int] = {}
        closes: dict[date, int] = {}
        for used_on, used in self._unusual.get(category, ()):
            if until - HABIT_WEEKS * WEEK <= used_on < until:
                opens[used_on] = min(used.opens, opens.get(used_on, DEFAULT_HOURS.opens))
                closes[used_on] = max(used.closes, closes.get(used_on, DEFAULT_HOURS.closes))
        if len(opens) < 2:
            return DEFAULT_HOURS
        return Hours(sorted(opens.values())[1], sorted(closes.values())[-2])
