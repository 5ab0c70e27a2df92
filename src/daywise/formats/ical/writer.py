"""New events, and whole calendars, as iCalendar text."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from datetime import date, datetime
from functools import cache

from icalendar import Timezone

from daywise.formats.ical.component import Component, content_line, escape, text_line, unfold
from daywise.formats.ical.document import split_components
from daywise.formats.ical.times import IN_UTC, Stamp
from daywise.formats.ical.zones import definitions, iana_zone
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


def write_calendar(series: Sequence[Series], envelopes: Mapping[str, str]) -> Iterator[str]:
    """One VCALENDAR with every series as it is stored, in pieces with CR LF line ends."""
    zones: dict[str, str] = {}
    renamed = {name: _merge_zones(zones, envelope) for name, envelope in envelopes.items()}
    several = len({each.calendar for each in series}) > 1
    yield _crlf(f"BEGIN:VCALENDAR\n{_merge_headers(envelopes.values(), several)}{''.join(zones.values())}")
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


def _merge_headers(envelopes: Iterable[str], several: bool) -> str:
    merged: dict[str, list[str]] = {}
    for envelope in [*envelopes, new_envelope("")]:
        own: dict[str, list[str]] = {}
        for name, line in Component(envelope).lines():
            if name not in ("", "BEGIN", "END", "METHOD") and not (several and name in _OF_ONE_CALENDAR):
                own.setdefault(name, []).append(line)
        merged |= {name: lines for name, lines in own.items() if name not in merged}
    return "".join(line for lines in merged.values() for line in lines)


def _merge_zones(zones: dict[str, str], envelope: str) -> dict[str, str]:
    """Add an envelope's zones. Returns new names for those that another file defines differently."""
    renamed = {}
    for tzid, text in definitions(envelope).items():
        name, number = tzid, 1
        while zones.setdefault(name, text) != text and not ("/" in tzid and iana_zone(tzid)):
            name = renamed[tzid] = f"{tzid} {(number := number + 1)}"
            text = Component(text).setting("TZID", text_line("TZID", name)).source
    return renamed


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
    closed = []
    for _, source in split_components(text):
        still_open: list[str] = []
        for word, name in re.findall(r"(?im)^(BEGIN|END):(\S+)", source):
            still_open = [*still_open, name] if word.upper() == "BEGIN" else still_open[:-1]
        closed.append(source + "".join(f"END:{name}\n" for name in reversed(still_open)))
    return "".join(closed)
