"""Keeping floating times at their instants, when calendars that read them differently share one file."""

import re
from collections.abc import Mapping, Sequence

from daywise.formats.ical.component import content_line, unfold
from daywise.formats.ical.zones import floating_tzid
from daywise.schedule.event import Series

_FLOATING = re.compile(
    r"^(DTSTART|DUE|DTEND|EXDATE|RDATE|RECURRENCE-ID)((?:;(?!TZID=|VALUE=DATE[;:])[^;:\n]*)*):"
    r"(?=\d{8}T\d{6}(?:$|[,/]))",
    re.I | re.M,
)
_FIXED_START = re.compile(r"^DTSTART(?:.*TZID=|.*Z$)", re.I | re.M)


def on_one_clock(
    series: Sequence[Series], envelopes: Mapping[str, str]
) -> tuple[str, list[Series], set[str]]:
    """The zone that the file may state, the series with every other one written out, and those others."""
    stated = {name: floating_tzid(text) for name, text in envelopes.items()}
    common = next(filter(None, stated.values()), "")
    if set(stated.values()) <= {common}:
        return common, list(series), set()
    floating = {each.id: stated[each.envelope] for each in series if _FLOATING.search(unfold(each.text))}
    # A time that follows the person has no zone to write, so the file must then state none.
    common = common if all(floating.values()) else ""
    others = {name: tzid for name, tzid in floating.items() if tzid != common}
    pinned = [_pinned(each, others[each.id]) if each.id in others else each for each in series]
    return common, pinned, set(others.values())


def _pinned(series: Series, tzid: str) -> Series:
    text, parameter = unfold(series.text), content_line("", "", {"TZID": tzid}).rstrip()
    # Ends and exceptions with no zone are on the clock of their start.
    starts_only = bool(_FIXED_START.search(text))

    def pin(line: re.Match[str]) -> str:
        return (
            line[0] if starts_only and line[1].upper() not in ("DTSTART", "DUE") else line[0][:-1] + parameter
        )

    return series._replace(text=_FLOATING.sub(pin, text))
