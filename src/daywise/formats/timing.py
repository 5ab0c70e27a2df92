"""When a row of a calendar or a diary starts and ends, however its columns share that out."""

from collections.abc import Mapping, Sequence
from datetime import datetime, time, timedelta
from typing import NamedTuple, Self

from daywise.formats.dates import DateOrder, has_time, is_numeric_date, is_time, parse_moment, settle_order
from daywise.formats.durations import DURATION_HEADINGS, duration_of, usual_unit
from daywise.formats.table import Row, headings
from daywise.schedule.span import DAY

ZONE_HEADINGS = headings(
    zone="start time zone, start timezone, starttimezone, time zone, timezone, tz, tzid, utc offset, "
    "zeitzone, fuseau horaire, zona horaria"
)
# Outlook names its columns in the language that it runs in.
TIMING_HEADINGS = {
    **headings(
        start="start date, startdate, start, begin, started, started at, start at, beginnt am, debut, "
        "date de debut, fecha de comienzo, fecha de inicio, data inizio, begindatum, data de inicio",
        start_time="start time, starttime, beginnt um, heure de debut, comienzo, hora de inicio, ora inizio, begintijd",
        end="end date, enddate, end, stop, stop date, finish, ended, ended at, end at, endet am, fin, "
        "date de fin, fecha de finalizacion, data fine, einddatum, data de termino",
        end_time="end time, endtime, stop time, endet um, heure de fin, finalizacion, hora de finalizacion, "
        "ora fine, eindtijd, hora de termino",
        date="date, day, datum",
        end_zone="end time zone, end timezone, endtimezone",
    ),
    **ZONE_HEADINGS,
    **DURATION_HEADINGS,
}
# French Outlook heads both a date and its time "Début", and both of the others "Fin".
SECOND_COLUMNS = {"start": "start_time", "end": "end_time"}


class Moment(NamedTuple):
    at: datetime
    """With a zone only if the row gives one."""
    timed: bool
    """False for a date alone."""


class Timing(NamedTuple):
    """What only a whole table can settle about its rows. The methods raise ValueError."""

    order: DateOrder
    unit: timedelta | None

    @classmethod
    def of(cls, name: str, rows: Sequence[Row], stated: DateOrder | None) -> Self:
        dates = (
            (line, day)
            for line, cells, _ in rows
            for day in (cells.get("date"), _day_and_clock(cells, "start")[0], _day_and_clock(cells, "end")[0])
            if day
        )
        return cls(settle_order(name, dates, stated), usual_unit(rows))

    def start(self, cells: Mapping[str, str]) -> Moment:
        day, clock = _day_and_clock(cells, "start")
        if not (day := day or cells.get("date")):
            raise ValueError("it has no start date" if clock else "it has no start")
        return _moment(parse_moment(day, self.order, clock, cells.get("zone")), day, clock)

    def end(self, cells: Mapping[str, str], start: datetime) -> Moment | None:
        """What the end does not say, its day or its zone, is the start's. None if it says nothing."""
        day, clock = _day_and_clock(cells, "end")
        if not (day or clock):
            return None
        at = parse_moment(day or start.date().isoformat(), self.order, clock, cells.get("end_zone"))
        at = at.replace(tzinfo=at.tzinfo or start.tzinfo)
        if not day and at < start.replace(tzinfo=start.tzinfo or at.tzinfo):
            at += DAY
        return _moment(at, day or "", clock)

    def length(self, cells: Mapping[str, str]) -> timedelta | None:
        return duration_of(cells, self.unit)


def _day_and_clock(cells: Mapping[str, str], field: str) -> tuple[str | None, str | None]:
    """Either column may hold a date with its time, and either may hold a time alone."""
    first, second = cells.get(field), cells.get(f"{field}_time")
    if first and second:
        return first, second
    only = first or second
    # 10.01.27 passes for a time too, but a row needs a date from somewhere.
    is_date = not only or not is_time(only) or (first and "date" not in cells and is_numeric_date(first))
    return (only, None) if is_date else (None, only)


def _moment(at: datetime, day: str, clock: str | None) -> Moment:
    return Moment(at, bool(clock) or at.time() != time() or has_time(day))
