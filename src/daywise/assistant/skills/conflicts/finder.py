"""Finding conflicts, and dressing each with its ranked fixes."""

from collections.abc import Iterator
from datetime import datetime
from typing import Any

from daywise.assistant.calendar.consent import audience
from daywise.assistant.calendar.timetable import Timetable
from daywise.assistant.core.loop import learner
from daywise.assistant.skills.conflicts.model import conflict_model
from daywise.conflicts.conflict import Conflict, Fix
from daywise.conflicts.explain import ask_organiser, cautions, summarise
from daywise.conflicts.fixes import Fixer
from daywise.conflicts.preferences import Preferences
from daywise.conflicts.ranking import Ranking, rank
from daywise.conflicts.stated_rules import FixRule, Rules
from daywise.schedule.clash import Clash
from daywise.schedule.hours import AllowedHours
from daywise.schedule.remembering import remembered
from daywise.schedule.span import Span, minutes
from daywise.schedule.timeline import Timeline


def severity(clash: Clash) -> dict[str, Any]:
    """What "keep both" remembers, to notice when a clash gets worse."""
    return {"minutes": minutes(clash.lost), "hard": clash.hard}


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
        self.rules = Rules(FixRule(*each) for each in timetable.stated["rule"].values())

    @property
    def preferences(self) -> Preferences:
        return learner(self.timetable.present, conflict_model(self.timetable.present))

    @remembered
    def ranking(self, clash: Clash) -> Ranking:
        return rank(clash, self.fixer, self.preferences, self.rules)

    def clashes(self, kept_too: bool = False) -> Iterator[Clash]:
        return (each for each in self.timeline.clashes(self.span) if kept_too or not self.is_kept(each))

    def is_kept(self, clash: Clash) -> bool:
        stated, now = self.timetable.stated, severity(clash)
        accepted = (stated["kept"].get(clash.id), stated["kept series"].get(clash.series_id))
        return any(then and all(now[measure] <= then[measure] for measure in now) for then in accepted)

    def conflict(self, clash: Clash) -> Conflict:
        ranking = self.ranking(clash)
        return self.without_fixes(clash)._replace(
            fixes=tuple(map(self._in_words, ranking.fixes)),
            message=self._message(clash),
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
        stated = self.timetable.stated
        kept = stated["kept"].get(clash.id) or stated["kept series"].get(clash.series_id)
        note = (kept["note"] or "keep both") if kept and self.is_kept(clash) else ""
        return Conflict(clash, (), advice=stated["advice"].get(clash.id, ""), kept=note)

    def _message(self, clash: Clash) -> str:
        invitations = [each for each in clash.events if each.traits.ownership == "invited"]
        if not invitations or self.fixer.is_crowded(invitations[-1]):
            return ""
        meeting = min(reversed(invitations), key=lambda each: each.traits.important)
        return ask_organiser(meeting, self.fixer.free_slots(meeting), self.timetable.clock.zone)
