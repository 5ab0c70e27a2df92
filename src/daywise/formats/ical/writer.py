"""New events, and whole calendars, as iCalendar text."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from datetime import date, datetime
from functools import cache
from zoneinfo import available_timezones

from icalendar import Timezone

from daywise.formats.ical.component import Component, content_line, escape, split_lines, text_line, unfold
from daywise.formats.ical.document import split_components
from daywise.formats.ical.floating import on_one_clock
from daywise.formats.ical.times import IN_UTC, Stamp
from daywise.formats.ical.zones import definitions, floating_tzid, iana_zone
from daywise.schedule.event import Series

_HEADER = "VERSION:2.0\nPRODID:-//Daywise//Daywise//EN\n"
_OF_ONE_CALENDAR = {"X-WR-CALNAME", "NAME", "X-OWNER", "X-WR-RELCALID", "UID"}


@cache
def new_envelope(name: str, tzid: str = "") -> str:
    zone = Timezone.from_tzid(tzid, first_date=date(2020, 1, 1), last_date=date(2060, 1, 1)) if tzid else None
    defined = zone.to_ical().decode().replace("\r\n", "\n") if zone else ""
    return (
        f"BEGIN:VCALENDAR\n{_HEADER}{text_line('X-WR-CALNAME', name) if name else ''}{defined}END:VCALENDAR\n"
    )


def utc_line(name: str, moment: datetime) -> str:
    return Stamp(moment.replace(tzinfo=None), IN_UTC).line(name)


def categories_line(categories: Iterable[str]) -> str:
    return content_line("CATEGORIES", ",".join(map(escape, categories)))


def new_event(uid: str, start: Stamp, end: Stamp, made: datetime, lines: Iterable[str]) -> str:
    timing = start.line("DTSTART") + end.line("DTEND")
    return f"BEGIN:VEVENT\n{text_line('UID', uid)}{utc_line('DTSTAMP', made)}{timing}{''.join(lines)}END:VEVENT\n"


def write_calendar(
    series: Sequence[Series], envelopes: Mapping[str, str], more_header: str = ""
) -> Iterator[str]:
    """One VCALENDAR with every series as it is stored, in pieces with CR LF line ends."""
    zones = _Zones()
    renamed = {name: zones.add(envelope) for name, envelope in envelopes.items()}
    floating, series, pinned = on_one_clock(series, envelopes)
    for tzid in sorted(pinned - zones.texts.keys()):
        zones.add(new_envelope("", tzid if tzid in available_timezones() else ""))
    left_out = {"METHOD"} | (_OF_ONE_CALENDAR if len({each.calendar for each in series}) > 1 else set())
    header = _merge_headers(envelopes.values(), left_out, floating)
    yield _crlf(f"BEGIN:VCALENDAR\n{header}{more_header}{''.join(zones.texts.values())}")
    # An event that is in two calendars word for word is written once.
    for text in dict.fromkeys(_rename_zones(each.text, renamed[each.envelope]) for each in series):
        yield _crlf(_closed(text))
    yield _crlf("END:VCALENDAR\n")


def write_item(series: Sequence[Series], envelopes: Mapping[str, str]) -> str:
    """One resource of a CalDAV collection or a vdir, which names no calendar and no method (RFC 4791, 4.1)."""
    bare = {name: Component(text).without("X-WR-CALNAME").source for name, text in envelopes.items()}
    return "".join(write_calendar(series, bare))


def _crlf(text: str) -> str:
    return text.replace("\n", "\r\n")


def _merge_headers(envelopes: Iterable[str], left_out: set[str], floating: str) -> str:
    merged: dict[str, list[str]] = {}
    for envelope in [*envelopes, new_envelope("")]:
        own: dict[str, list[str]] = {}
        for name, line in Component(envelope).lines():
            is_other_zone = name == "X-WR-TIMEZONE" and floating_tzid(envelope) != floating
            if name not in ("", "BEGIN", "END", *left_out) and not is_other_zone:
                own.setdefault(name, []).append(line)
        merged |= {name: lines for name, lines in own.items() if name not in merged}
    return "".join(line for lines in merged.values() for line in lines)


class _Zones:
    """The VTIMEZONEs of several files, under names that tell different ones apart."""

    def __init__(self) -> None:
        self.texts: dict[str, str] = {}
        self._names: dict[str, str] = {}
        self._variants = Counter[str]()

    def add(self, envelope: str) -> dict[str, str]:
        """Returns new names for the zones that another file defines differently."""
        names = {tzid: self._name(tzid, text) for tzid, text in definitions(envelope).items()}
        return {tzid: name for tzid, name in names.items() if name != tzid}

    def _name(self, tzid: str, text: str) -> str:
        if self.texts.setdefault(tzid, text) == text or ("/" in tzid and iana_zone(tzid)):
            return tzid
        while text not in self._names:
            self._variants[tzid] += 1
            if (name := f"{tzid} {self._variants[tzid] + 1}") not in self.texts:
                self._names[text] = name
                self.texts[name] = Component(text).setting("TZID", text_line("TZID", name)).source
        return self._names[text]


def _rename_zones(text: str, renamed: Mapping[str, str]) -> str:
    for old, new in renamed.items():
        uses = re.compile(rf'(;TZID="?){re.escape(old)}(?="?[;:])')
        if uses.search(unfold(text)):
            text = uses.sub(lambda match, new=new: match[1] + new, unfold(text))  # type: ignore[misc]
    return text


def _closed(text: str) -> str:
    """A component that was cut off must not swallow the ones written after it."""
    if text.count("BEGIN:") == text.count("\nEND:"):
        return text
    return "".join(line for _, source in split_components(text) for line in _with_ends(source))


def _with_ends(source: str) -> Iterator[str]:
    still_open, depth_of = list[str](), Counter[str]()
    for line in split_lines(source):
        word, _, name = line.strip().upper().partition(":")
        if word == "BEGIN":
            still_open.append(name)
            depth_of[name] += 1
        elif word.startswith("DTSTART") and still_open[-1:] == ["VALARM"]:
            # No alarm has a start, so the event has resumed.
            depth_of[still_open.pop()] -= 1
            yield "END:VALARM\n"
        while word == "END" and depth_of[name]:
            depth_of[inner := still_open.pop()] -= 1
            if inner == name:
                break
            yield f"END:{inner}\n"
        yield line
    yield from (f"END:{name}\n" for name in reversed(still_open))
