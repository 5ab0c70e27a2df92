"""Use cases that only look: what is on, when to leave, and what is free."""

import re
from datetime import date, timedelta
from typing import NamedTuple
from zoneinfo import ZoneInfo

from daywise.assistant.calendar.timetable import Timetable
from daywise.assistant.core.context import Context
from daywise.assistant.core.days import Day
from daywise.assistant.core.shelf import Shelf
from daywise.errors import BadInput
from daywise.schedule.event import Details, Instance, Series
from daywise.schedule.journeys import Journey, journeys
from daywise.schedule.occurrence import Occurrence, Traits, chronological
from daywise.schedule.slots import openings
from daywise.schedule.span import DAY, Span, round_down, round_up
from daywise.schedule.timeline import Timeline
from daywise.schedule.words import plain, words

_FOUND = 50
_YEAR = 366


class Agenda(NamedTuple):
    span: Span
    zone: ZoneInfo
    occurrences: list[Occurrence]
    journeys: list[Journey]
    warnings: list[str]


def agenda(context: Context, first: Day | None, last: Day | None) -> Agenda:
    timetable = Timetable.of(context)
    clock = timetable.clock
    span = clock.days(first, last)
    around = timetable.occurrences(span.widened(DAY))
    found = journeys(Timeline(around, timetable.atlas), span, clock.zone, timetable.home_place)
    shown = [each for each in around if span.touches(each.start, each.end)]
    return Agenda(span, clock.zone, shown, list(found), timetable.present.warnings)


def free(
    context: Context, first: Day | None, last: Day | None, minutes: int, place: str, category: str
) -> list[Span]:
    if not 0 < minutes <= 24 * 60:
        raise BadInput("Ask for between 1 and 1440 free minutes.")
    timetable = Timetable.of(context)
    clock = timetable.clock
    span, length = clock.days(first, last), timedelta(minutes=minutes)
    timeline, hours = timetable.surroundings(span)
    probe = Occurrence("", "", "", *span, Details(""), Traits(place=timetable.atlas.locate(place).place))
    found = []
    for allowed in hours.during(span, category.strip().lower()):
        for opening in openings(probe, timeline, Span(max(allowed.start, clock.now), allowed.end), length):
            tidy = Span(round_up(opening.start), round_down(opening.end))
            found.append(tidy if tidy.length >= length else opening)
    return found


def search(context: Context, text: str) -> list[Occurrence]:
    from daywise.formats.ical.component import Component

    timetable, wanted = Timetable.of(context), words(text[:200])
    if not wanted:
        raise BadInput("Give a word to search for.")
    today, found = timetable.clock.today.toordinal(), list[Occurrence]()
    # The database folds the case of ASCII only, so it narrows the search and the rest is done here.
    for series in context.store.series.mentioning(
        re.findall("[a-z0-9]+", text[:200].lower()), today, 40 * _FOUND
    ):
        lines = Component(series.text).all("(?:SUMMARY|LOCATION|DESCRIPTION|CATEGORIES|ATTENDEE|ORGANIZER)")
        said = plain(" ".join(f"{each.parameters.get('CN', '')} {each.text}" for each in lines))
        if all(word in said for word in wanted) and (nearest := _nearest(timetable.shelf, series)):
            found.append(timetable.interpreter.understand(nearest))
        if len(found) == _FOUND:
            break
    return sorted(found, key=chronological)


def _nearest(shelf: Shelf, series: Series) -> Instance | None:
    """Its next occurrence, or else its last."""
    now, zone = shelf.clock.now, shelf.clock.zone
    day = min(max(shelf.clock.today.toordinal(), series.first_day), series.last_day)
    for reach in (7, _YEAR):
        around = Span.of_days(date.fromordinal(day - reach), date.fromordinal(day + reach), zone)
        if instances := list(shelf.index.expand([series], around)):
            return min(instances, key=lambda each: (each.end < now, abs(each.start - now)))
    return None
