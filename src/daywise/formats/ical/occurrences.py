"""One version of a series, seen occurrence by occurrence so that it can be set beside another."""

from datetime import datetime
from functools import cached_property

from daywise.formats.ical.component import Component, content_line
from daywise.formats.ical.editing import Editor
from daywise.formats.ical.recurrence import Recurrence, to_key
from daywise.formats.ical.rules import rule_parts, rule_text
from daywise.formats.ical.series_editing import cut, is_first
from daywise.formats.ical.times import Clocks, Stamp, stamps
from daywise.formats.ical.versions import with_uid
from daywise.schedule.span import DAY

RULE_ENDS = ("UNTIL", "COUNT")
_SEARCHED = (8 * DAY, 400 * DAY)


class Occurrences:
    """Raises ValueError, at any point, for text that cannot be placed in time."""

    def __init__(self, text: str, clocks: Clocks, now: datetime) -> None:
        self.text, self.clocks, self._now = text, clocks, now
        self.series = Recurrence.parse(text, clocks)
        self.master = self.series.master
        self.start = self.series.timing.start if self.series.timing else None

    def of(self, text: str) -> "Occurrences":
        """Another version of the same series."""
        return Occurrences(text, self.clocks, self._now)

    def editor(self) -> Editor:
        return Editor(self.text, self.clocks, self._now)

    @cached_property
    def rule(self) -> dict[str, str]:
        return rule_parts(self.master.text("RRULE")) if self.master else {}

    @cached_property
    def exclusions(self) -> dict[datetime, Stamp]:
        return {self.series.wall(each): each for each in stamps(self.master, "EXDATE")} if self.master else {}

    @property
    def exceptions(self) -> set[datetime]:
        """The original starts of those that are not as the rule has them."""
        return {*self.exclusions, *self.series.overrides}

    def yields(self, original: datetime) -> bool:
        """By its rule or its extra dates, even if that one is cancelled."""
        return bool(self.series.originals(original, original))

    def at(self, original: datetime) -> Component | None:
        """That occurrence, spelled out. None if it is cancelled or never was."""
        placed = self.series.find(to_key(original))
        if placed is None:
            return None
        is_spelled_out = original in self.series.overrides and placed.event.tails("DTSTART")
        return placed.event if is_spelled_out else self.editor().as_override(placed)

    @cached_property
    def endless(self) -> "Occurrences":
        """The master alone, as if its rule went on."""
        if not (self.master and self.rule):
            return self
        parts = {name: value for name, value in self.rule.items() if name not in RULE_ENDS}
        return self.of(self.master.setting("RRULE", content_line("RRULE", rule_text(parts))).source)

    def counterpart(self, original: datetime, other: "Occurrences") -> datetime:
        """The original start here of an occurrence of `other`. They differ once a whole series has moved."""
        if not (self.start and other.start) or self.start == other.start or self.endless.yields(original):
            return original
        if not other.endless.yields(original):
            return original
        return self.nearest(original + (self.start.wall - other.start.wall))

    def nearest(self, wall: datetime) -> datetime:
        for reach in _SEARCHED:
            if near := self.endless.series.originals(wall - reach, wall + reach):
                return min(near, key=lambda each: abs(each - wall))
        return wall

    @cached_property
    def last(self) -> datetime | None:
        """The last original start of a rule that ends."""
        end = next((each.last_day() for each in self.series.rules()), None)
        return max(self.series.originals(end - _SEARCHED[-1], end + DAY), default=None) if end else None

    def following(self, original: datetime) -> datetime | None:
        """The next original start, if the rule went on."""
        later = self.endless.series.originals(original, original + _SEARCHED[-1])
        return next((each for each in later if each > original), None)

    def reaches(self, original: datetime) -> bool:
        """Whether it goes on until that day."""
        day = original.replace(hour=0, minute=0, second=0)
        return bool(self.series.originals(day, day + _SEARCHED[-1]))

    def cut(self, original: datetime, uid: str) -> tuple["Occurrences", "Occurrences"]:
        """What comes before this occurrence, and the rest under another UID. Either may be empty."""
        editor, key = self.editor(), to_key(original)
        if not self.reaches(original):
            return self, self.of("")
        if is_first(editor, key):
            return self.of(""), self.of(with_uid(self.text, uid))
        rest = cut(editor, key, uid)
        return self.of(editor.text), self.of(rest)
