"""What a new time for one occurrence means for the rest of its series."""

from collections.abc import Set
from datetime import datetime

from daywise.formats.ical.editing import Aspect, Edit
from daywise.formats.ical.recurrence import Placed, Recurrence
from daywise.formats.ical.rule_move import RuleMove, starts_on_pattern
from daywise.formats.ical.rules import rule_parts
from daywise.formats.ical.times import Length
from daywise.schedule.span import DAY, NO_TIME, Span, instant, wall_clock


class SeriesMove:
    """Only what was asked for spreads, and it is measured from the rule, not from where the occurrence is now."""

    def __init__(self, series: Recurrence, placed: Placed, edit: Edit) -> None:
        assert series.master and series.timing and placed.original and edit.span
        self._series, self._start = series, series.timing.start
        local = series.clocks.local
        was, wanted = (_aspects(series, each) for each in (placed.span(series.clocks), edit.span))
        meant = _meant({name for name in was if was[name] != wanted[name]}, edit.typed)
        begins = wall_clock(edit.span.start, local)
        self._days = begins.date() - self._local(placed.original).date() if "day" in meant else NO_TIME
        self._clock = begins.time() if "clock" in meant and not self._start.is_date else None
        self.length = _length(series, edit.span) if "length" in meant else series.timing.length(series.clocks)

        parts = rule_parts(series.master.text("RRULE"))
        self._edited, self._anchor = placed.original, self._nearest_on_rule(parts, placed.original)
        self._shift = self._as_asked(self._anchor) - self._anchor
        self.rule = (
            RuleMove(parts, self._start, series.clocks, self._anchor, self._anchor + self._shift)
            if parts and self._shift
            else None
        )

    def moved(self, original: datetime) -> datetime:
        """An occurrence's original start afterwards."""
        if self.rule and (by_rule := self.rule.moved(original)):
            return by_rule
        if is_on_rule(self._series, original):
            return original + self._shift
        if original == self._edited:
            return self._as_asked(original)
        return original + (self._shift if original.time() == self._anchor.time() else self._days)

    @property
    def shifts(self) -> bool:
        return bool(self._shift) or self.moved(self._edited) != self._edited

    def _nearest_on_rule(self, parts: dict[str, str], original: datetime) -> datetime:
        """An extra date says nothing of the rule's place in a month, so the one before it stands in."""
        if not parts:
            return self._start.wall
        (rule,), clocks = self._series.rules(), self._series.clocks
        first = self._start.wall
        if not starts_on_pattern(parts, self._start):
            first = next(rule.times(first, datetime.max, clocks), first)
        return max(rule.times(first, original, clocks), default=first)

    def _local(self, original: datetime) -> datetime:
        clocks, stamp = self._series.clocks, self._start.at(original)
        return (
            original
            if clocks.zone(stamp) == clocks.local
            else wall_clock(clocks.instant(stamp), clocks.local)
        )

    def _as_asked(self, original: datetime) -> datetime:
        """Days and clock times are the person's, while the series may keep another zone's."""
        clocks, local = self._series.clocks, self._local(original) + self._days
        if self._clock is not None:
            local = datetime.combine(local.date(), self._clock)
        if clocks.zone(self._start) == clocks.local:
            return local
        if local == self._local(original):
            return original
        return clocks.like(self._start, instant(local, clocks.local)).wall


def is_on_rule(series: Recurrence, original: datetime) -> bool:
    """False for an extra date, and for an override of a time that the series never had."""
    assert series.timing
    return original == series.timing.start.wall or any(
        original in rule.times(original, original, series.clocks) for rule in series.rules()
    )


def _meant(changed: Set[Aspect], typed: Set[Aspect] | None) -> Set[Aspect]:
    """Where only the outcome is known, anything but a bare change of length is taken to name a clock time."""
    if typed is None:
        typed = set() if changed == {"length"} else {"clock"}
    return changed | typed


def _aspects(series: Recurrence, span: Span) -> dict[Aspect, object]:
    start = wall_clock(span.start, series.clocks.local)
    return {"day": start.date(), "clock": start.time(), "length": _length(series, span)}


def _length(series: Recurrence, span: Span) -> Length:
    assert series.timing
    return (
        Length(days=round(span.length / DAY) * DAY)
        if series.timing.start.is_date
        else Length(exact=span.length)
    )
