"""Which of the person's events a stated rule is about, so that one which does nothing is noticed."""

from collections import Counter
from collections.abc import Mapping
from functools import cache
from typing import NamedTuple

from daywise.assistant.calendar.timetable import Timetable
from daywise.conflicts.rule_subjects import is_about
from daywise.conflicts.stated_rules import FixRule
from daywise.schedule.occurrence import Occurrence
from daywise.schedule.span import DAY, WEEK, Span
from daywise.schedule.wording import say_count

# The whole year is read only for a subject that the first weeks do not hold.
_WEEKS_AHEAD = (4, 52)
_EXAMPLES = 3


class Reach(NamedTuple):
    subject: str
    events: int
    weeks: int
    """How far ahead they were counted."""
    examples: list[str]

    def __str__(self) -> str:
        if not self.events:
            return (
                f'"{self.subject}" matches no event in the next {self.weeks} weeks, so the rule has no effect '
                "yet; use words from a title, a category or a name."
            )
        count = say_count(self.events, "event")
        return f'"{self.subject}" matches {count} in the next {self.weeks} weeks: {", ".join(self.examples)}.'


class StatedRule(NamedTuple):
    id: str
    text: str
    matches: list[Reach]
    """One for each subject."""
    summary: str
    """Of the subjects that match something."""
    warning: str
    """Of those that do not."""
    replaced: str = ""
    """For a rule just added, the one that it took the place of, such as its reverse."""


def with_reach(timetable: Timetable, rules: Mapping[str, FixRule]) -> list[StatedRule]:
    @cache
    def ahead(weeks: int) -> list[Occurrence]:
        today, zone = timetable.clock.today, timetable.clock.zone
        span = Span.of_days(today, today + weeks * WEEK - DAY, zone)
        return [each for each in timetable.occurrences(span) if each.traits.commitment != "none"]

    def reach(subject: str) -> Reach:
        for weeks in _WEEKS_AHEAD:
            if titles := Counter(each.title for each in ahead(weeks) if is_about(subject, each)):
                break
        return Reach(subject, titles.total(), weeks, [title for title, _ in titles.most_common(_EXAMPLES)])

    def described(name: str, rule: FixRule) -> StatedRule:
        matches = [reach(each) for each in (rule.subject, rule.other) if each]
        summary = " ".join(str(each) for each in matches if each.events)
        warning = " ".join(str(each) for each in matches if not each.events)
        return StatedRule(name, str(rule), matches, summary, warning)

    return [described(name, rule) for name, rule in rules.items()]
