"""Erasing a calendar, or days of the diary."""

import re
from collections.abc import Iterable, Iterator
from typing import Any

from daywise.assistant.calendar.statements import ABOUT_EVENTS
from daywise.assistant.core.change_set import CALENDAR, SERIES
from daywise.assistant.core.erasure import Traces, erase_from_history, erase_learned, erase_memos
from daywise.assistant.core.loop import unlearn
from daywise.assistant.core.present import SETTING
from daywise.assistant.core.shelf import CALENDAR_USE, Shelf
from daywise.schedule.event import Series
from daywise.schedule.span import YEARS, Span, from_seconds
from daywise.store.change_log import Step
from daywise.store.store import Store

_ALWAYS = Span(from_seconds(0).replace(year=YEARS.start), from_seconds(0).replace(year=YEARS[-1]))


_TITLE = re.compile(r"^SUMMARY[;:].*(?:\n[ \t].*)*", re.M | re.I)


def erase_calendar(shelf: Shelf, calendar: str, name: str, *, decisions_too: bool) -> bool:
    """Says whether there was anything of it, if only in the history."""
    store = shelf.store

    def is_its(step: Step) -> bool:
        if step.kind == SERIES:
            return any(each["calendar"] == calendar for each in (step.before, step.after) if each)
        is_its_name = (step.kind, step.key) == (SETTING.name, "calendar") and Traces([name]).are_in(
            [*step[2:]]
        )
        return is_its_name or (step.kind in (CALENDAR, CALENDAR_USE.name) and step.key == calendar)

    series = store.series.of(calendar)
    past = [step for step in _steps(store) if is_its(step)]
    versions = [*series, *(Series(**step.before) for step in past if step.kind == SERIES and step.before)]
    if not (past or any(each.id == calendar for each in shelf.calendars)):
        return False
    store.series.delete(each.id for each in series)
    store.occurrences.delete(each.id for each in series)
    store.links.clear(calendar)
    store.calendars.delete(calendar)
    CALENDAR_USE.put(store, {calendar: None})
    if shelf.stated[SETTING].get("calendar", "").casefold() == name.casefold():
        SETTING.put(store, {"calendar": None})
    for kind in ("refreshed", "sync token", "listed", "gaps"):
        store.memos.put(kind, {calendar: None})
    store.memos.put("written", dict.fromkeys(each.id for each in versions))
    traces = Traces(
        [name, *(each.id for each in versions), *_titles(versions)], _remaining(store), ABOUT_EVENTS
    )
    erase_from_history(store, is_its, traces, store.journal.change_sets_about(calendar))
    if decisions_too:
        unlearn(shelf.store, dict.fromkeys(store.journal.forget_calendar(calendar), 0))
        erase_learned(store, traces, "calendars")
    erase_memos(store)
    return True


def erase_diary(store: Store, span: Span) -> None:
    def inside(entries: dict[str, Any]) -> list[str]:
        return [key for key in entries if span.start <= store.diary.start_of(key) < span.end]

    erased = [name for each in store.diary.during(span) for name in (each.title, each.category)]
    for logged in store.changes.before(None, None):
        steps = store.changes.steps(logged.number)
        for step in (each for each in steps if each.kind == "diary entries"):
            for entry in filter(None, [step.before.pop(key) for key in inside(step.before)]):
                erased += (store.diary.details_of(entry)[name] for name in ("title", "category"))
            store.changes.rewrite(
                logged.number, logged.summary, [each for each in steps if each.before != {}]
            )
    store.diary.delete(span)
    traces = Traces(erased, _remaining(store), ABOUT_EVENTS)
    erase_from_history(store, lambda _: False, traces)
    erase_learned(store, traces, "diary")
    erase_memos(store)


def _titles(series: Iterable[Series]) -> Iterator[str]:
    from daywise.formats.ical.component import Property, unfold

    lines = {
        line
        for each in series
        for text in {each.text, each.base, each.incoming}
        for line in _TITLE.findall(text)
    }
    return (Property.parse(unfold(line)[len("SUMMARY") :]).text for line in lines)


def _remaining(store: Store) -> Iterator[str]:
    for calendar in store.calendars.all():
        series = store.series.of(calendar.id)
        yield from (calendar.name, *(each.id for each in series), *_titles(series))
    yield from (name for each in store.diary.during(_ALWAYS) for name in (each.title, each.category))


def _steps(store: Store) -> Iterator[Step]:
    return (step for each in store.changes.before(None, None) for step in store.changes.steps(each.number))
