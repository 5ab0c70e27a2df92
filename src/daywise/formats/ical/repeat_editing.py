"""Changing how an event repeats, and when it stops."""

from datetime import date, datetime

from daywise.errors import BadInput, NotAllowed
from daywise.formats.ical.component import Component
from daywise.formats.ical.editing import RECURRENCE_LINES, Editor
from daywise.formats.ical.recurrence import Recurrence, Timing, from_key, is_override, to_key
from daywise.formats.ical.repeat import NEVER, NO_LAST_DAY, Parts, ending, endless, last_day, parts_for
from daywise.formats.ical.rule_move import starts_on_pattern
from daywise.formats.ical.rules import parse_rule, rule_parts, rule_text
from daywise.formats.ical.series_editing import filter_dates, require_one_plain_rule, starting, with_rule
from daywise.formats.ical.times import IN_UTC, Stamp
from daywise.schedule.span import DAY, local_day

_LEAP_CYCLE = 4 * 366 * DAY


def set_repeat(editor: Editor, key: str, repeat: str | None, until: date | str | None, tzid: str) -> str:
    """Returns the key of this occurrence afterwards, or of the nearest if it is no more.

    None leaves a thing as it is, and `NEVER` removes it. An event in UTC that begins to repeat moves to the zone
    `tzid`, so that it keeps its hour when the clocks change.
    """
    if repeat == NEVER or (repeat is None and not editor.series.repeats):
        if isinstance(until, date):
            raise BadInput(NO_LAST_DAY)
        _keep_only(editor, key)
        return ""
    series = editor.series
    if not (series.master and series.timing):
        raise NotAllowed("Only some occurrences of this series are here; change it where it comes from.")
    require_one_plain_rule(editor)
    master, start = series.master, series.timing.start
    if not series.repeats and start.tzid == IN_UTC and tzid:
        master, start = _zoned(editor, master, series.timing, tzid)
    parts = parts_for(repeat, start) if repeat else rule_parts(master.text("RRULE"))
    if not parts:
        raise BadInput("This series is a list of dates; say how it should repeat as well.")
    if repeat and key and (first := _first_in_step(parts, start, from_key(key))) != start:
        master, start = starting(editor, master, first, series.timing.length(editor.clocks)), first
    if until is None and parts == endless(parts):
        until = last_day(series)
    if isinstance(until, date):
        parts = ending(parts, until, start, editor.clocks)
        master = filter_dates(
            editor, master, lambda wall: _day_of(editor, start.at(wall)) <= until, ("RDATE",)
        )
    elif until == NEVER:
        parts = endless(parts)
    _replace_master(editor, with_rule(master, parts))
    return _nearest(editor.series, from_key(key) if key else start.wall)


def _day_of(editor: Editor, stamp: Stamp) -> date:
    return local_day(editor.clocks.instant(stamp), editor.clocks.local)


def _keep_only(editor: Editor, key: str) -> None:
    if editor.series.repeats:
        placed = editor.placed(key)
        single = editor.as_override(placed).without("RECURRENCE-ID", *RECURRENCE_LINES)
        master = editor.series.master
        # It takes the master's place, so it must count as the later revision of that.
        if master and master.number("SEQUENCE") > single.number("SEQUENCE"):
            single = single.setting("SEQUENCE", f"SEQUENCE:{master.number('SEQUENCE')}\n")
        editor.replace(dict.fromkeys(editor.series.events), editor.revised(single))


def _zoned(editor: Editor, master: Component, timing: Timing, tzid: str) -> tuple[Component, Stamp]:
    clocks = editor.clocks
    start = clocks.like(Stamp(timing.start.wall, tzid), clocks.instant(timing.start))
    if isinstance(timing.end, Stamp):
        master = master.setting("DTEND", clocks.like(start, clocks.instant(timing.end)).line("DTEND"))
    return master.setting("DTSTART", start.line("DTSTART")), start


def _first_in_step(parts: Parts, start: Stamp, chosen: datetime) -> Stamp:
    """The earliest start from which the rule reaches `chosen`: daily made weekly on a Friday means Fridays.

    The series keeps its start if only the interval misses `chosen`, as when weekly is made fortnightly.
    """

    def reaches(rule: Parts, first: Stamp) -> bool:
        times = parse_rule(rule_text(endless(rule)), first).times
        return (first.wall == chosen or chosen in times(chosen, chosen, None)) and starts_on_pattern(
            parts, first
        )

    if reaches(parts | {"INTERVAL": "1"}, start):
        return start
    for days in range(min(chosen - start.wall, _LEAP_CYCLE).days + 1):
        if reaches(parts, first := start.at(start.wall + days * DAY)):
            return first
    return start


def _replace_master(editor: Editor, master: Component) -> None:
    """A changed occurrence goes if the new rule has none there. A cancelled date stays cancelled."""
    old, new = editor.series, Recurrence([master], editor.clocks)
    assert old.master
    changed = {
        each: old.original_of(each) for each in old.events if is_override(each) and not old.fault_in(each)
    }
    gone = [each for each, original in changed.items() if not new.originals(original, original)]
    if gone or master.source != old.master.source:
        editor.replace({**dict.fromkeys(gone), old.master: editor.revised(master)})


def _nearest(series: Recurrence, original: datetime) -> str:
    around = series.originals(datetime.min, original + _LEAP_CYCLE)
    for key in map(to_key, sorted(around, key=lambda each: abs(each - original))):
        if series.find(key):
            return key
    raise BadInput("No occurrence would be left; remove the series instead.")
