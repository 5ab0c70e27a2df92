"""Finding events by their words, whatever the case and the accents."""

import unicodedata
from collections.abc import Iterator, Sequence
from datetime import date, datetime
from itertools import chain, islice

from daywise.assistant.calendar.edits import clocks_of
from daywise.assistant.calendar.timetable import Timetable
from daywise.assistant.core.clock import Clock
from daywise.assistant.core.context import Context
from daywise.assistant.core.shelf import Shelf
from daywise.errors import BadInput
from daywise.formats.ical.component import Component, unfold
from daywise.formats.ical.recurrence import Recurrence, from_key
from daywise.schedule.event import Instance, Series
from daywise.schedule.occurrence import Occurrence, chronological
from daywise.schedule.span import Span
from daywise.schedule.words import plain, words

_MOST_EVENTS = 50
_MOST_DATES = 300
_YEAR = 366
_SEARCHED = "(?:SUMMARY|LOCATION|DESCRIPTION|CATEGORIES|ATTENDEE|ORGANIZER)"


def search(context: Context, text: str, every_date: bool) -> list[Occurrence]:
    timetable, wanted = Timetable.of(context), words(text[:200])
    if not wanted:
        raise BadInput("Give a word to search for.")
    shelf, now = timetable.shelf, timetable.clock.now
    found = (_matches(shelf, series, wanted, every_date) for series in _candidates(shelf, wanted))
    instances = chain.from_iterable(islice(filter(None, found), _MOST_EVENTS))
    nearest = sorted(instances, key=lambda each: abs(each.start - now))[
        : _MOST_DATES if every_date else _MOST_EVENTS
    ]
    return sorted(map(timetable.interpreter.understand, nearest), key=chronological)


def _letters(text: str) -> bytes:
    return unicodedata.normalize("NFKD", text.casefold()).encode("ascii", "ignore")


def _candidates(shelf: Shelf, wanted: Sequence[str]) -> Iterator[Series]:
    """A rough look at the raw text, which spares most series a parse. No database folds accents for us."""
    parts = [_letters(word) for word in wanted]
    for series in shelf.store.series.nearest_to(shelf.clock.today.toordinal()):
        letters = _letters(unfold(series.text))
        if b"quoted-printable" in letters or all(part in letters for part in parts):
            yield series


def _mentions(event: Component, wanted: Sequence[str]) -> bool:
    said = plain(" ".join(f"{each.parameters.get('CN', '')} {each.text}" for each in event.all(_SEARCHED)))
    return all(word in said for word in wanted)


def _matches(shelf: Shelf, series: Series, wanted: Sequence[str], every_date: bool) -> list[Instance]:
    recurrence, clock = Recurrence.parse(series.text, clocks_of(shelf, series)), shelf.clock
    master = recurrence.master
    matching = {each for each in recurrence.events if _mentions(each, wanted)}
    # An override with no title only moves its occurrence.
    matching |= {each for each in recurrence.events if master in matching and not each.tails("SUMMARY")}
    if not matching:
        return []
    changed = [
        recurrence.place(original).span(recurrence.clocks)
        for original, event in recurrence.overrides.items()
        if event in matching
    ]
    for reach in (_YEAR,) if every_date or changed else (7, _YEAR):
        spans = [_around(clock, series, reach), *changed]
        span = Span(min(each.start for each in spans), max(each.end for each in spans))
        found = [
            each
            for each in recurrence.instances(series, span)
            if recurrence.place(from_key(each.key) if each.key else None).event in matching
        ]
        if any(each.end >= clock.now for each in found):
            break
    return found if every_date else _one_of_each_title(found, clock.now)


def _around(clock: Clock, series: Series, reach: int) -> Span:
    day = min(max(clock.today.toordinal(), series.first_day), series.last_day)
    return Span.of_days(date.fromordinal(day - reach), date.fromordinal(day + reach), clock.zone)


def _one_of_each_title(instances: list[Instance], now: datetime) -> list[Instance]:
    """The next, or else the last."""
    best_last = sorted(instances, key=lambda each: (each.end < now, abs(each.start - now)), reverse=True)
    return list({each.details.title: each for each in best_last}.values())
