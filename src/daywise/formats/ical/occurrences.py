"""One version of a series, seen occurrence by occurrence so that it can be set beside another."""

from datetime import datetime, time
from functools import cached_property

from daywise.formats.ical.component import Component, content_line
from daywise.formats.ical.editing import Editor
from daywise.formats.ical.recurrence import Recurrence, to_key
from daywise.formats.ical.rules import rule_parts, rule_text
from daywise.formats.ical.series_editing import cut, is_first
from daywise.formats.ical.times import Clocks, Stamp, stamps
from daywise.formats.ical.versions import with_uid
from daywise.schedule.span import DAY

_RULE_ENDS = ("UNTIL", "COUNT")
_NEAR, _FAR = 16 * DAY, 400 * DAY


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

    @property
    def pattern(self) -> dict[str, str]:
        """The rule without its end."""
        return {name: value for name, value in self.rule.items() if name not in _RULE_ENDS}

    @property
    def ending(self) -> dict[str, str]:
        return {name: value for name, value in self.rule.items() if name in _RULE_ENDS}

    def ends_like(self, other: "Occurrences") -> bool:
        """With the same occurrence, however that is written."""
        if self.last and other.last:
            return self.last == self.counterpart(other.last, other)
        return self.ending == other.ending

    def repeats_like(self, other: "Occurrences") -> bool:
        extra = [each.master and stamps(each.master, "RDATE") for each in (self, other)]
        return self.pattern == other.pattern and self.ends_like(other) and extra[0] == extra[1]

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
        return self.of(self.master.setting("RRULE", content_line("RRULE", rule_text(self.pattern))).source)

    def counterpart(self, original: datetime, other: "Occurrences") -> datetime:
        """The original start here of an occurrence of `other`. They differ once a whole series has moved."""
        if not (self.start and other.start) or self.start == other.start or self.endless.yields(original):
            return original
        if not other.endless.yields(original):
            return original
        moved = original + (self.start.wall - other.start.wall)
        that_day = self.endless.series.originals(
            *(datetime.combine(original, at) for at in (time.min, time.max))
        )
        near = that_day or self.endless.series.originals(moved - _NEAR, moved + _NEAR)
        return min(near, key=lambda each: abs(each - moved), default=moved)

    @cached_property
    def last(self) -> datetime | None:
        """The last original start of a rule that ends."""
        end = next((each.last_day() for each in self.series.rules()), None)
        return max(self.series.originals(end - _FAR, end + DAY), default=None) if end else None

    def following(self, original: datetime) -> datetime | None:
        """The next original start, if the rule went on."""
        later = self.endless.series.originals(original, original + _FAR)
        return next((each for each in later if each > original), None)

    @property
    def first_missing(self) -> datetime | None:
        """Where a later half would take over."""
        return self.last and self.following(self.last)

    def is_continued_by(self, other: "Occurrences") -> bool:
        """Whether `other` looks like what "this and following" made of the rest."""
        if not (self.master and other.master and other.start and self.last and (since := self.first_missing)):
            return False
        is_alike = other.start.wall == since or self.master.text("SUMMARY") == other.master.text("SUMMARY")
        takes_over = self.last < other.start.wall < (self.following(since) or since)
        return is_alike and takes_over and self.rule.get("FREQ") == other.rule.get("FREQ")

    def reaches(self, original: datetime) -> bool:
        """Whether it goes on until that day."""
        day = original.replace(hour=0, minute=0, second=0)
        return bool(self.series.originals(day, day + _FAR))

    def cut(self, original: datetime, uid: str) -> tuple["Occurrences", "Occurrences"]:
        """What comes before this occurrence, and the rest under another UID. Either may be empty."""
        editor, key = self.editor(), to_key(original)
        if not self.reaches(original):
            return self, self.of("")
        if is_first(editor, key):
            return self.of(""), self.of(with_uid(self.text, uid))
        rest = cut(editor, key, uid)
        return self.of(editor.text), self.of(rest)
