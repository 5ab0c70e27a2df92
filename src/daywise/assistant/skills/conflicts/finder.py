"""Finding conflicts, and dressing each with its ranked fixes."""

from collections.abc import Iterator
from datetime import datetime

from daywise.assistant.calendar.consent import audience
from daywise.assistant.calendar.timetable import Timetable
from daywise.assistant.core.loop import learner
from daywise.assistant.skills.conflicts.model import conflict_model
from daywise.assistant.skills.conflicts.statements import ADVICE, KEPT, KEPT_SERIES, RULE, Kept
from daywise.conflicts.conflict import Conflict, Fix
from daywise.conflicts.explain import ask_organiser, cautions, summarise
from daywise.conflicts.fixes import Fixer
from daywise.conflicts.preferences import Preferences
from daywise.conflicts.ranking import Ranking, rank
from daywise.conflicts.stated_rules import Rules
from daywise.schedule.clash import Clash
from daywise.schedule.hours import AllowedHours
from daywise.schedule.occurrence import Occurrence
from daywise.schedule.remembering import remembered
from daywise.schedule.span import Span
from daywise.schedule.timeline import Timeline


class Finder:
    def __init__(
        self,
        timetable: Timetable,
        span: Span,
        world: tuple[Timeline, AllowedHours] | None = None,
        now: datetime | None = None,
    ) -> None:
        """`world` and `now` stand in for the stored calendars and the clock, to look at a conflict that is gone."""
        self.timetable = timetable
        self.span = span
        self.timeline, hours = world or timetable.surroundings(span)
        self.fixer = Fixer(self.timeline, hours, timetable.clock.zone, now or timetable.clock.now)
        self.rules = Rules(timetable.stated[RULE].values())

    @property
    def preferences(self) -> Preferences:
        present = self.timetable.present
        return learner(present, conflict_model(present))

    @remembered
    def ranking(self, clash: Clash) -> Ranking:
        return rank(clash, self.fixer, self.preferences, self.rules)

    def clashes(self, kept_too: bool = False) -> Iterator[Clash]:
        return (each for each in self.timeline.clashes(self.span) if kept_too or not self.is_kept(each))

    def is_kept(self, clash: Clash) -> bool:
        return any(each.covers(clash) for each in self._kept(clash))

    def _kept(self, clash: Clash) -> list[Kept]:
        """What was said of this very clash comes before what was said of its series."""
        stated = self.timetable.stated
        return list(filter(None, (stated[KEPT].get(clash.id), stated[KEPT_SERIES].get(clash.series_id))))

    def conflict(self, clash: Clash) -> Conflict:
        ranking, meeting = self.ranking(clash), self._meeting_to_ask_about(clash)
        return self.without_fixes(clash)._replace(
            fixes=tuple(map(self._in_words, ranking.fixes)),
            message=ask_organiser(meeting, self.fixer.free_slots(meeting), self.timetable.clock.zone)
            if meeting
            else "",
            message_to=meeting.traits.host if meeting else "",
            keep_both=ranking.keep_both,
            usually_kept=ranking.usually_kept,
        )

    def _in_words(self, fix: Fix) -> Fix:
        audiences = [audience(self.timetable.shelf, each) for each in fix.changes]
        of_people = dict.fromkeys(caution for each in audiences for caution in each.cautions)
        return fix._replace(
            summary=summarise(fix.changes, self.timetable.clock.zone),
            cautions=(*of_people, *cautions(fix.changes, self.timeline)),
            told=tuple(dict.fromkeys(name for each in audiences for name in each.told)),
        )

    def without_fixes(self, clash: Clash) -> Conflict:
        note = (self._kept(clash)[0].note or "keep both") if self.is_kept(clash) else ""
        return Conflict(clash, (), advice=self.timetable.stated[ADVICE].get(clash.id, ""), kept=note)

    def _meeting_to_ask_about(self, clash: Clash) -> Occurrence | None:
        invitations = [each for each in clash.events if each.traits.ownership == "invited"]
        if not invitations or self.fixer.is_crowded(invitations[-1]):
            return None
        return min(reversed(invitations), key=lambda each: each.traits.important)
