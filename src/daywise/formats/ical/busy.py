"""The busy periods of a VFREEBUSY, as events."""

from collections.abc import Iterator, Sequence
from datetime import datetime

from daywise.formats.ical.component import Component
from daywise.formats.ical.times import IN_UTC, Clocks, Length, Skipped, Stamp, parse_period, values_of
from daywise.schedule.span import Span

BUSY_PERIOD = "X-DAYWISE-BUSY-PERIOD"


def busy_events(listings: Sequence[Component], clocks: Clocks, skipped: list[Skipped]) -> list[Component]:
    """Periods that overlap are joined, so that a listing never conflicts with itself."""
    firm, tentative = list[Span](), list[Span]()
    for line in (line for listing in listings for line in listing.all("FREEBUSY")):
        # A type that is not known counts as busy (RFC 5545, 3.2.9).
        kind = line.parameters.get("FBTYPE", "").upper()
        for value, tzid in values_of(line) if kind != "FREE" else ():
            try:
                (tentative if kind == "BUSY-TENTATIVE" else firm).append(_span(value, tzid, clocks))
            except (ValueError, OverflowError):
                skipped.append(Skipped("FREEBUSY", value))
    if not (periods := firm + tentative):
        return []
    whole = Span(min(each.start for each in periods), max(each.end for each in periods))
    not_firm = whole.without(firm)
    return [
        *_events(whole.without(not_firm), "CONFIRMED"),
        *_events(whole.without([*whole.without(tentative), *firm]), "TENTATIVE"),
    ]


def _span(value: str, tzid: str, clocks: Clocks) -> Span:
    begins, ends = parse_period(value, tzid)
    start = clocks.instant(begins)
    end = start + ends.days + ends.exact if isinstance(ends, Length) else ends and clocks.instant(ends)
    if end is None or end < start:
        raise ValueError("not a period")
    return Span(start, end)


def _events(spans: Sequence[Span], status: str) -> Iterator[Component]:
    for start, end in (map(_written, each) for each in spans):
        yield Component(
            f"BEGIN:VEVENT\nRECURRENCE-ID:{start}\nDTSTART:{start}\nDTEND:{end}\n"
            f"SUMMARY:Busy\nSTATUS:{status}\n{BUSY_PERIOD}:TRUE\nEND:VEVENT\n"
        )


def _written(moment: datetime) -> str:
    return Stamp(moment.replace(tzinfo=None), IN_UTC).value
