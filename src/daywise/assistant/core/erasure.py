"""Erasing for good: the thing itself, and every copy of its words that Daywise made."""

import re
from collections.abc import Callable, Collection, Iterable, Iterator
from contextlib import contextmanager
from typing import Any

from daywise.assistant.core.change_set import CALENDAR, SERIES
from daywise.assistant.core.context import Context
from daywise.assistant.core.loop import unlearn
from daywise.assistant.core.present import Present
from daywise.assistant.core.shelf import Shelf
from daywise.schedule.event import Series
from daywise.schedule.span import YEARS, Span, from_seconds
from daywise.schedule.words import words
from daywise.store.change_log import Step
from daywise.store.database import scrub
from daywise.store.store import Store

_ABOUT_CALLERS = ("call rule", "caller group", "always ring")
# For statements that quote events or diaries, the part that does. What the person typed themselves stays.
_QUOTES: dict[str, Callable[[str, Any], Any]] = {
    "correction": lambda key, _: key.partition(":")[2],
    "mark": lambda key, _: key,
    "closed": lambda key, _: key,
    "split": lambda key, _: key,
    "advice": lambda _, fix: fix,
    "kept series": lambda _, kept: kept["series"],
    "scheduled": lambda _, block: block["event"],
    "companion": lambda key, link: [key, link["event"], link["title"]],
    "refused": lambda _, task: task["kind"],
    "habit": lambda _, habit: habit and habit[-1],
    "call rule": lambda _, rule: [value for context, value in rule[0] if context == "event"],
}
# Any other memo may quote something, and is made again when it is needed.
_MEMOS_WITHOUT_WORDS = {
    "index", "refreshed", "sync token", "listed", "written", "notifies", "announced", "webhook", "route", "gaps",
}  # fmt: skip
_SKILLS_THAT_QUOTE = ("companions", "calls", "planner")
_ALWAYS = Span(from_seconds(0).replace(year=YEARS.start), from_seconds(0).replace(year=YEARS[-1]))
_TITLE = re.compile(r"^SUMMARY[;:].*(?:\n[ \t].*)*", re.M | re.I)


class Traces:
    """Titles and ids that are to be found nowhere any more."""

    def __init__(self, erased: Iterable[str], remaining: Iterable[str] = ()) -> None:
        self._phrases = set(map(words, erased)) - set(map(words, remaining)) - {()}
        self._lengths = set(map(len, self._phrases))

    def are_in(self, value: Any) -> bool:
        if isinstance(value, str):
            said = words(value)
            return any(said[at : at + n] in self._phrases for n in self._lengths for at in range(len(said)))
        parts = value.values() if isinstance(value, dict) else value if isinstance(value, list) else ()
        return any(map(self.are_in, parts))

    def are_quoted_by(self, kind: str, key: str, *values: Any) -> bool:
        return kind in _QUOTES and any(self.are_in(_QUOTES[kind](key, each)) for each in values if each)


@contextmanager
def erasing(context: Context) -> Iterator[Shelf]:
    with context.store.writing():
        yield Shelf.of(context)
    scrub(context.store.database)


def erase_calendar(shelf: Shelf, calendar: str, name: str, *, decisions_too: bool) -> bool:
    """Says whether there was anything of it, if only in the history."""
    store = shelf.store

    def is_its(step: Step) -> bool:
        if step.kind == SERIES:
            return any(each["calendar"] == calendar for each in (step.before, step.after) if each)
        is_its_name = (step.kind, step.key) == ("setting", "calendar") and Traces([name]).are_in([*step[2:]])
        return is_its_name or (step.kind in (CALENDAR, "calendar") and step.key == calendar)

    series = store.series.of(calendar)
    past = [step for step in _steps(store) if is_its(step)]
    versions = [*series, *(Series(**step.before) for step in past if step.kind == SERIES and step.before)]
    if not (past or any(each.id == calendar for each in shelf.calendars)):
        return False
    store.series.delete(each.id for each in series)
    store.occurrences.delete(each.id for each in series)
    store.links.clear(calendar)
    store.calendars.delete(calendar)
    store.statements.put("calendar", {calendar: None})
    if shelf.stated["setting"].get("calendar", "").casefold() == name.casefold():
        store.statements.put("setting", {"calendar": None})
    for kind in ("refreshed", "sync token", "listed", "gaps"):
        store.memos.put(kind, {calendar: None})
    store.memos.put("written", dict.fromkeys(each.id for each in versions))
    traces = Traces([name, *(each.id for each in versions), *_titles(versions)], _remaining(store))
    _erase_from_history(store, traces, is_its, store.journal.change_sets_about(calendar))
    if decisions_too:
        unlearn(shelf.store, dict.fromkeys(store.journal.forget_calendar(calendar), 0))
        _erase_quotes(shelf.present, traces, _SKILLS_THAT_QUOTE)
    _erase_memos(store)
    return True


def erase_diary(present: Present, span: Span) -> None:
    store = present.store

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
    traces = Traces(erased, _remaining(store))
    _erase_from_history(store, traces, lambda _: False)
    _erase_quotes(present, traces, ("companions", "planner"))
    _erase_memos(store)


def erase_calls(store: Store) -> None:
    store.calls.clear()
    for kind in store.phone.kinds():
        store.phone.clear(kind)
    for kind in _ABOUT_CALLERS:
        store.statements.clear(kind)
    store.journal.forget_where("calls", lambda _: True)
    _erase_from_history(store, Traces(()), lambda step: step.kind in ("calls", "names", *_ABOUT_CALLERS))
    unlearn(store, {"calls": 0})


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


def _erase_from_history(
    store: Store, traces: Traces, is_erased: Callable[[Step], bool], also: Collection[int] = ()
) -> None:
    """The rest of a change set can still be undone. `also` are those whose summaries must go in any case."""
    envelopes = set[str]()
    for logged in store.changes.before(None, None):
        steps = store.changes.steps(logged.number)
        left = [each for each in steps if not (is_erased(each) or traces.are_quoted_by(*each))]
        if len(left) < len(steps) or logged.number in also or traces.are_in(logged.summary):
            store.changes.rewrite(
                logged.number, "A change that named something since erased" * bool(left), left
            )
        envelopes |= {each.before["envelope"] for each in left if each.kind == SERIES and each.before}
    store.series.drop_envelopes(spared=envelopes)


def _erase_quotes(present: Present, traces: Traces, skills: Collection[str]) -> None:
    store = present.store
    for kind in _QUOTES:
        quoting = {
            key: each for key, each in present.stated[kind].items() if traces.are_quoted_by(kind, key, each)
        }
        # A pinned habit is the person's own by now, and loses only its examples.
        store.statements.put(
            kind, {key: [*each[:-1], []] if kind == "habit" else None for key, each in quoting.items()}
        )
    for skill in skills:
        store.journal.forget_where(skill, traces.are_in)
    unlearn(present.store, dict.fromkeys(skills, 0))


def _erase_memos(store: Store) -> None:
    for kind in store.memos.kinds() - _MEMOS_WITHOUT_WORDS:
        store.memos.clear(kind)
