"""Edits to a whole series, and cutting one in two for "this and following"."""

from collections.abc import Callable, Sequence
from datetime import datetime, time, timedelta

from daywise.errors import NotAllowed
from daywise.formats.ical.component import Component, Property, content_line, text_line
from daywise.formats.ical.editing import Edit, Editor
from daywise.formats.ical.recurrence import (
    Placed,
    Recurrence,
    Timing,
    from_key,
    is_override,
    reaches_forward,
    to_key,
)
from daywise.formats.ical.rule_move import cannot_move, until_value
from daywise.formats.ical.rule_wordings import spelled_out
from daywise.formats.ical.rules import parse_rule, rule_parts, rule_text
from daywise.formats.ical.series_move import SeriesMove, is_on_rule
from daywise.formats.ical.times import IN_UTC, Length, Stamp, stamp, time_values
from daywise.schedule.span import DAY

Rekeying = Callable[[str], str]
"""From an occurrence's key before an edit to its key afterwards."""

_SECOND = timedelta(seconds=1)
_TEXTS = {"title": "SUMMARY", "location": "LOCATION", "description": "DESCRIPTION", "category": "CATEGORIES"}


def same_key(key: str) -> str:
    return key


def is_first(editor: Editor, key: str) -> bool:
    """Whether "this and following" means the whole series."""
    return not key or not any(
        editor.series.find(to_key(each)) for each in _before(editor.series, from_key(key))
    )


def _before(series: Recurrence, since: datetime) -> list[datetime]:
    return sorted(
        each for each in {*series.originals(datetime.min, since), *series.overrides} if each < since
    )


def cut(editor: Editor, key: str, uid: str) -> str:
    """End the series before this occurrence. Returns the rest, as a series with the new UID."""
    series, since = editor.series, from_key(key)
    later = [
        each
        for each in series.events
        if is_override(each) and not series.fault_in(each) and series.original_of(each) >= since
    ]
    rest = list(later)
    replacements: dict[Component, Component | None] = dict.fromkeys(later)
    if series.master and series.timing:
        require_one_plain_rule(editor)
        replacements[series.master] = editor.revised(_stopped(editor, series.master, series.timing, since))
        rest.insert(0, _resumed(editor, series.master, series.timing, since))
    editor.replace(replacements)
    return "".join(each.setting("UID", text_line("UID", uid)).source for each in rest)


def require_one_plain_rule(editor: Editor) -> None:
    series = editor.series
    if (
        series.rules("EXRULE")
        or len(series.rules()) > 1
        or any(map(reaches_forward, series.overrides.values()))
    ):
        raise NotAllowed(
            "This series has several rules laid over each other; change one occurrence at a time."
        )


def _stopped(editor: Editor, master: Component, timing: Timing, since: datetime) -> Component:
    """The master up to `since`."""
    earlier = filter_dates(editor, master, lambda wall: wall < since)
    if timing.start.wall >= since:
        return _of_dates_alone(editor, earlier, timing, _before(editor.series, since)[0])
    if not earlier.text("RRULE"):
        return _of_dates_alone(editor, earlier, timing, timing.start.wall)
    return earlier.rewritten("RRULE", lambda rule: _ended(editor, rule, timing.start, since))


def _ended(editor: Editor, rule: Property, start: Stamp, since: datetime) -> str | None:
    parts = rule_parts(rule.value)
    if (
        not parts
        or next(parse_rule(rule.text, start).times(since, datetime.max, editor.clocks), None) is None
    ):
        return None
    parts.pop("COUNT", None)
    until = until_value(start.at(since - (DAY if start.is_date else _SECOND)), editor.clocks)
    return content_line("RRULE", rule_text(parts | {"UNTIL": until}))


def _resumed(editor: Editor, master: Component, timing: Timing, since: datetime) -> Component:
    """The master from `since` on. It has to start on its own pattern, even if `since` is an extra date."""
    resumed = filter_dates(editor, master, lambda wall: wall >= since)
    if timing.start.wall >= since:
        return (
            resumed if resumed.tails("(?:RRULE|RDATE)") else _of_dates_alone(editor, resumed, timing, since)
        )
    rule = next(iter(editor.series.rules()), None)
    first = next(rule.times(since, datetime.max, editor.clocks), None) if rule else None
    if rule is None or first is None:
        return _of_dates_alone(editor, resumed, timing, since)
    parts = rule_parts(master.text("RRULE"))
    if rule.total:
        parts["COUNT"] = str(sum(1 for _ in rule.times(first, datetime.max, editor.clocks)))
    if "SKIP" in parts:  # `first` may be a 28th that stands in for the 31st
        parts = spelled_out(parts, timing.start.wall)
    return starting(editor, with_rule(resumed, parts), timing.start.at(first), timing.length(editor.clocks))


def _of_dates_alone(editor: Editor, master: Component, timing: Timing, first: datetime) -> Component:
    """With no rule left it needs an RDATE, or it would stop being a series and its ids would change."""
    start = timing.start.at(first)
    master = master.without("RRULE")
    master = master if master.tails("RDATE") else master.adding(start.line("RDATE"))
    return starting(editor, master, start, timing.length(editor.clocks))


def with_rule(master: Component, parts: dict[str, str]) -> Component:
    unchanged = parts == rule_parts(master.text("RRULE"))
    return master if unchanged else master.setting("RRULE", content_line("RRULE", rule_text(parts)))


def starting(editor: Editor, master: Component, start: Stamp, length: Length) -> Component:
    master = editor.edited(master, Edit(Placed(None, start, length, master).span(editor.clocks)))
    # A start in the hour that the clocks skip must stay as written, or every later one would be an hour late.
    return master if stamp(master, "DTSTART") == start else master.setting("DTSTART", start.line("DTSTART"))


def _map_dates(event: Component, name: str, change: Callable[[Stamp], Sequence[Stamp]]) -> Component:
    """Each of its EXDATEs or RDATEs gives way to those that `change` returns for it."""
    lines, changed = [], False
    for value, tzid in time_values(event, name):
        begins, _, ends = value.partition("/")
        try:
            old = Stamp.parse(begins, tzid)
        except ValueError:  # what cannot be read is kept for a program that can
            lines.append(content_line(name, value, {"TZID": tzid} if tzid else None))
            continue
        new = change(old)
        changed |= list(new) != [old]
        lines += [_period_line(name, each, old, ends) if ends else each.line(name) for each in new]
    return event.setting(name, "".join(lines)) if changed else event


def _period_line(name: str, start: Stamp, old: Stamp, ends: str) -> str:
    if "P" not in ends.upper():
        ends = start.at(start.wall + (Stamp.parse(ends).wall - old.wall)).value
    zone = {} if start.tzid in ("", IN_UTC) else {"TZID": start.tzid}
    return content_line(name, f"{start.value}/{ends}", {"VALUE": "PERIOD", **zone})


def filter_dates(
    editor: Editor,
    master: Component,
    keep: Callable[[datetime], bool],
    names: Sequence[str] = ("EXDATE", "RDATE"),
) -> Component:
    for name in names:
        master = _map_dates(master, name, lambda each: [each] if keep(editor.series.wall(each)) else [])
    return master


def edit_all(editor: Editor, key: str, edit: Edit) -> Rekeying:
    """Make to every occurrence the change that `edit` makes to this one.

    An occurrence with its own times, title or place keeps them.
    """
    series, placed = editor.series, editor.placed(key)
    whole_days = series.timing.start.is_date if series.timing else placed.start.is_date
    if edit.span and (placed.start.is_date if edit.all_day is None else edit.all_day) != whole_days:
        raise NotAllowed(
            "A series cannot switch between all-day and timed; change one occurrence, or add it anew."
        )
    move = None
    if edit.span and series.timing:
        require_one_plain_rule(editor)
        move = SeriesMove(series, placed, edit)
    edited: dict[Component, Component] = {}
    for event in series.events:
        if event is series.master:
            moved = _moved_master(editor, event, move) if move else event
            edited[event] = editor.edited(moved, edit._replace(span=None))
        elif is_override(event) and not series.fault_in(event):
            moved = _moved_override(editor, event, move) if move else event
            wanted = edit if event is placed.event else _inherited(edit, event, series.master)
            edited[event] = editor.edited(moved, wanted)
    editor.replace({old: editor.revised(new) for old, new in edited.items() if new.source != old.source})
    if move is None:
        return same_key
    _require_all_apart(series, editor.series, move)

    def rekeyed(key: str) -> str:
        return to_key(move.moved(from_key(key)))

    # An extra date with its own length, or the second of two like hours in autumn, is beyond the rule.
    if editor.placed(rekeyed(key)).span(editor.clocks) != edit.span:
        editor.edit(rekeyed(key), Edit(edit.span))
    return rekeyed


def _inherited(edit: Edit, override: Component, master: Component | None) -> Edit:
    own = [field for field, name in _TEXTS.items() if master and override.text(name) != master.text(name)]
    return edit._replace(**dict.fromkeys(["span", *own]))


def _moved_master(editor: Editor, master: Component, move: SeriesMove) -> Component:
    series = editor.series
    assert series.timing
    start = series.timing.start

    def added(named: Stamp) -> list[Stamp]:
        original = series.wall(named)
        return [named if move.moved(original) == original else start.at(move.moved(original))]

    def excluded(named: Stamp) -> list[Stamp]:
        """One that excludes nothing goes, since it might after the move."""
        first = last = series.wall(named)
        if named.is_date:
            first, last = (datetime.combine(first, each) for each in (time.min, time.max))
        originals = {
            *series.originals(first, last),
            *(each for each in series.overrides if first <= each <= last),
        }
        return [start.at(move.moved(each)) for each in sorted(originals)]

    if move.shifts:
        master = _map_dates(_map_dates(master, "RDATE", added), "EXDATE", excluded)
    if move.rule:
        master = with_rule(master, move.rule.parts)
    return starting(editor, master, start.at(move.moved(start.wall)), move.length)


def _moved_override(editor: Editor, override: Component, move: SeriesMove) -> Component:
    series, clocks = editor.series, editor.clocks
    assert series.timing
    original = series.original_of(override)
    by_rule = Placed(original, series.timing.start.at(original), series.timing.length(clocks), override)
    moved = by_rule._replace(start=by_rule.start.at(move.moved(original)), length=move.length)
    has_own_times = series.place(original).span(clocks) != by_rule.span(clocks)
    if moved.start != by_rule.start:
        override = override.setting("RECURRENCE-ID", moved.start.line("RECURRENCE-ID"))
    return override if has_own_times else editor.edited(override, Edit(moved.span(clocks)))


def _require_all_apart(before: Recurrence, after: Recurrence, move: SeriesMove) -> None:
    """Two occurrences with one original start would be one."""
    assert before.master
    dates = Recurrence([before.master.without("RRULE")], before.clocks).originals(datetime.min, datetime.max)
    extra = [each for each in {*dates, *before.overrides} if not is_on_rule(before, each)]
    moved = set(map(move.moved, extra))
    if len(moved) < len(extra) or any(is_on_rule(after, each) for each in moved):
        raise cannot_move("one of its extra dates would fall on another occurrence")
