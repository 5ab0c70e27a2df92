"""Finding past decisions in a calendar: what was moved, removed or declined where it collided."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from daywise.assistant.calendar.timetable import Timetable
from daywise.assistant.core.change_set import ChangeSet
from daywise.assistant.skills.conflicts.decisions import record, record_events
from daywise.assistant.skills.conflicts.finder import Finder
from daywise.formats.ical.recurrence import Recurrence
from daywise.formats.ical.times import Clocks
from daywise.schedule.change import Change
from daywise.schedule.event import Series
from daywise.schedule.hours import AllowedHours, parse_hours
from daywise.schedule.occurrence import Occurrence
from daywise.schedule.span import DAY, WEEK, Span
from daywise.schedule.timeline import Timeline
from daywise.schedule.understanding import DECLINED

_BEHIND, _AHEAD = 365 * DAY, 90 * DAY
_MOST = 150
_MOST_OF_ONE_CLASH = 5


def learn_from_calendar(change: ChangeSet, added: Sequence[Series], updated: Sequence[Series]) -> int:
    """Journal the new events and the decisions that they show. Returns how many decisions."""
    timetable = Timetable(change.shelf)
    span = Span(change.clock.now - _BEHIND, change.clock.now + _AHEAD)
    series = [
        each
        for each in (*added, *updated)
        if each.first_day <= span.end.toordinal() and each.last_day >= span.start.toordinal()
    ]
    if not series:
        return 0
    events, new = timetable.occurrences(span), {each.id for each in added}
    record_events(change, (each for each in events if each.series in new))
    timeline = Timeline(events, timetable.atlas)
    hours = AllowedHours(parse_hours(change.present.setting("hours")), change.clock.zone, events)
    repeats, found = Counter[str](), []
    # A reply to a series with no exceptions was given once, for all of it.
    whole = {each.id for each in series if "RECURRENCE-ID" not in each.text}
    could_be_about = defaultdict[str, set[str]](set)
    for made in sorted(
        _departures(timetable, series, events, span), key=lambda each: each.occurrence.start, reverse=True
    ):
        event = made.occurrence
        choice = event.series if made.declines and event.series in whole else event.id
        clashes = [each for each in timeline.clashes_of(event) if event in each.events and not each.leave]
        counted = bool(could_be_about[choice])
        could_be_about[choice].update(each.id for each in clashes)
        clash = max(clashes, key=lambda each: (each.hard, each.lost), default=None)
        if clash is None or counted or repeats[clash.series_id] == _MOST_OF_ONE_CLASH:
            continue
        week = event.span.widened(WEEK)
        then = [
            *(each for each in timeline.busy(*week) + timeline.leave(*week) if each.id != event.id),
            event,
        ]
        finder = Finder(timetable, week, (Timeline(then, timetable.atlas), hours), now=week.start)
        if finder.fixer.removes(clash, [made]):
            repeats[clash.series_id] += 1
            found.append((finder, clash, made, could_be_about[choice]))
        if len(found) == _MOST:
            break
    known = change.store.journal.known(name for *_, names in found for name in names)
    known |= {each.about for each in change.entries}
    fresh = {
        clash.id: (finder, clash, made) for finder, clash, made, names in reversed(found) if not names & known
    }
    for finder, clash, made in fresh.values():
        record(change, finder, clash, [made], "recovered")
    return len(fresh)


def _departures(
    timetable: Timetable, series: Sequence[Series], events: Sequence[Occurrence], span: Span
) -> Iterator[Change]:
    """Each is an event as it was first planned, and what became of it."""
    ids, envelopes = {each.id for each in series}, timetable.store.series.envelopes(series)
    for event in events:
        if event.traits.why == DECLINED and event.series in ids:
            yield Change(event._replace(traits=event.traits._replace(commitment="firm", why="")), None)
    for each in series:
        if "EXDATE" in each.text or "RECURRENCE-ID" in each.text:
            recurrence = Recurrence.parse(each.text, Clocks(envelopes[each.envelope], timetable.clock.zone))
            for planned, became in recurrence.departures(each, span):
                event = timetable.interpreter.understand(planned)
                traits = event.traits
                # When an organiser moves or cancels a meeting, that is not the person's decision.
                if traits.ownership == "own" and traits.commitment != "none" and traits.kind != "leave":
                    yield Change(event, became)
