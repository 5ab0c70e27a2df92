"""Telling which stored series an incoming one is, where its id does not."""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from datetime import timedelta
from functools import cache
from typing import NamedTuple

from daywise.assistant.core.clock import Clock
from daywise.assistant.core.shelf import Shelf
from daywise.formats.ical.component import Component
from daywise.formats.ical.recurrence import Recurrence
from daywise.formats.ical.times import Clocks
from daywise.formats.ical.versions import with_uid
from daywise.schedule.event import Series
from daywise.schedule.ids import series_id
from daywise.schedule.span import DAY, Span
from daywise.schedule.words import plain
from daywise.store.store import Store

_FURTHEST_RESCHEDULED = 31 * DAY
# Pairing is quadratic in the events of one title.
_MOST_OF_A_TITLE = 100


class Likeness(NamedTuple):
    """What a person would know an event by."""

    title: str
    span: Span
    location: str
    repeats: bool


def likeness_reader(shelf: Shelf, unstored: Mapping[str, str] = {}) -> Callable[[str, str], Likeness | None]:
    """Of a text, given the id of its envelope."""
    envelope = cache(lambda name: unstored.get(name) or shelf.store.series.envelope(name))

    @cache
    def likeness(text: str, wrapped_in: str) -> Likeness | None:
        try:
            series = Recurrence.parse(text, Clocks(envelope(wrapped_in), shelf.clock.zone))
            first = series.place(None)
            title, location = (plain(first.event.text(name)) for name in ("SUMMARY", "LOCATION"))
            return Likeness(title, first.span(series.clocks), location, series.repeats) if title else None
        except (ValueError, KeyError, OverflowError):
            return None

    return likeness


def recognise(
    shelf: Shelf,
    arrived: Sequence[Series],
    lost: Sequence[Series],
    beside: Sequence[Series] = (),
    envelopes: Mapping[str, str] = {},
) -> dict[str, Series]:
    """By its id, the lost series that each newcomer is. `beside` came with them, and were known by their ids.

    An event keeps its UID when it moves to another calendar. A table's rows have none of their own, and some
    sites make new ones for every download.
    """
    if not (arrived and lost):
        return {}
    found: dict[str, Series] = {}
    likeness = likeness_reader(shelf, envelopes)

    def unpaired() -> tuple[list[Series], list[Series]]:
        taken = {each.id for each in found.values()}
        return [each for each in arrived if each.id not in found], [
            each for each in lost if each.id not in taken
        ]

    def pair(new_key: Callable[[Series], Hashable], old_key: Callable[[Series], Hashable]) -> None:
        newcomers, left = unpaired()
        waiting = defaultdict[Hashable, list[Series]](list)
        for each in left if newcomers else ():
            waiting[old_key(each)].append(each)
        for each in newcomers if left else ():
            if (key := new_key(each)) and waiting[key]:
                found[each.id] = waiting[key].pop(0)

    def looks(text: Callable[[Series], str]) -> Callable[[Series], Hashable]:
        return lambda each: (known := likeness(text(each), each.envelope)) and (each.calendar, known)

    pair(lambda each: each.text, lambda each: each.text)
    uses = Counter(each.uid for each in arrived)
    pair(lambda each: uses[each.uid] == 1 and each.uid, lambda each: each.uid)
    known = len(found)
    for version in (lambda each: each.base, lambda each: each.text):
        pair(looks(lambda each: each.text), looks(version))
    newcomers, left = unpaired()
    if len(found) == known:
        newcomers, left = ([one for one in each if not _has_own_uid(one)] for each in (newcomers, left))
    if newcomers and left:
        days = [each.first_day + 1 for each in (*arrived, *beside) if each.last_day] or [0]
        covered = range(min(days), max(days) + 1)
        found |= _rescheduled(shelf.clock, newcomers, left, likeness, covered, bool(found or beside))
    return found


def _has_own_uid(series: Series) -> bool:
    return bool(series.uid) and not series.uid.endswith("@csv.daywise")


def _rescheduled(
    clock: Clock,
    newcomers: Sequence[Series],
    lost: Sequence[Series],
    likeness: Callable[[str, str], Likeness | None],
    days_covered: range,
    shares_events: bool,
) -> dict[str, Series]:
    """Next month's table also lacks last month's rows, and nothing in it may take their place."""
    by_title = defaultdict[tuple[str, str], tuple[list[tuple[Series, Span]], ...]](lambda: ([], []))
    for side, group in enumerate((newcomers, lost)):
        for each in group:
            if known := likeness(each.base, each.envelope):
                by_title[each.calendar, known.title][side].append((each, known.span))
    same_titles = all(len(new) == len(old) for new, old in by_title.values())

    def candidates() -> Iterator[tuple[timedelta, Series, Series]]:
        for news, olds in by_title.values():
            for new, now in news[:_MOST_OF_A_TITLE]:
                for old, was in olds[-_MOST_OF_A_TITLE:]:
                    covered = old.first_day + 1 in days_covered
                    left_out = (covered and same_titles) or (
                        shares_events and (covered or was.start > clock.now)
                    )
                    overlap = now.start < was.end and was.start < now.end
                    if overlap or (left_out and abs(now.start - was.start) <= _FURTHEST_RESCHEDULED):
                        yield abs(now.start - was.start), new, old

    found: dict[str, Series] = {}
    taken = set[str]()
    for _, new, old in sorted(candidates()):
        if new.id not in found and old.id not in taken:
            found[new.id] = old
            taken.add(old.id)
    return found


def known_as(stored: Series, arrived: Series) -> Series:
    """The stored series in the newcomer's calendar and under its UID. It keeps its id, and so its corrections."""
    if stored.uid != arrived.uid:
        stored = stored._replace(
            text=with_uid(stored.text, arrived.uid), base=with_uid(stored.base, arrived.uid)
        )
    return stored._replace(calendar=arrived.calendar, uid=arrived.uid)


def with_free_ids(store: Store, newcomers: Sequence[Series]) -> list[Series]:
    """A series that has moved on may still have the id that a newcomer's calendar and UID give."""
    taken = {each.id for each in store.series.get_many(each.id for each in newcomers)}

    def freed(series: Series) -> Series:
        while store.series.get(series.id):
            series = series._replace(id=series_id(series.id, series.uid))
        return series

    return [freed(each) if each.id in taken else each for each in newcomers]


def title_of(series: Series) -> str:
    text = series.text or series.base
    return Component(text).text("SUMMARY") if text else ""
