"""Ranking and learning after 1,000 simulated decisions, through the store."""

from datetime import UTC, date, datetime

from benchmarks.harness import Bench, show, show_spread, timed
from daywise import Assistant
from daywise.assistant.calendar.timetable import Timetable
from daywise.assistant.core.loop import catch_up
from daywise.assistant.core.transaction import changing
from daywise.assistant.skills.conflicts.decisions import record
from daywise.assistant.skills.conflicts.finder import Finder
from daywise.assistant.skills.conflicts.model import conflict_model
from daywise.evaluation.people import calendar_file, move_in
from daywise.evaluation.tastes import live
from daywise.schedule.span import WEEK

_MONDAY = date(2027, 1, 4)
_WEEKS = 58


def run(bench: Bench) -> None:
    now = datetime(2027, 1, 4, tzinfo=UTC)
    with Assistant.open(bench.folder, environment={"DAYWISE_TZ": "UTC"}, clock=lambda: now) as person:
        move_in(person, calendar_file(_MONDAY, _WEEKS + 8, bench.seed, one_offs_a_week=27))
        live(person, _MONDAY, _WEEKS, bench.seed, drifts=True)
        context = person.context
        show("past decisions", len(context.store.journal.decisions("conflicts", 10_000)))
        ranking, learning = [], []
        for conflict in person.conflicts.report(
            _MONDAY + _WEEKS * WEEK, _MONDAY + (_WEEKS + 7) * WEEK
        ).conflicts:
            timetable = Timetable.of(context)
            finder = Finder(timetable, conflict.clash.first.span)
            ranking.append(timed(finder.ranking, conflict.clash))
            with context.store.writing():
                with changing(context) as change:
                    record(change, finder, conflict.clash, conflict.fixes[-1].changes)
                    drafts, change.entries = change.entries, []
                context.store.journal.append(drafts, 0, now)
            learning.append(timed(catch_up, timetable.store, conflict_model(timetable.present)))
        show_spread("find and rank one conflict's fixes, from disk", ranking)
        show_spread("learn one decision, and commit", learning)
        show("fit to all decisions, off the command's path", f"{timed(person.learning.learn):.2f} s")
