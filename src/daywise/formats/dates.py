"""Dates and times of day as spreadsheets spell them."""

import re
from collections.abc import Iterable
from datetime import datetime, time, timedelta, timezone, tzinfo
from functools import lru_cache
from typing import Literal

from dateutil import parser

from daywise.errors import BadInput, Give
from daywise.formats.cells import whole
from daywise.schedule.span import YEARS

DateOrder = Literal["day-first", "month-first"]

_NUMERIC = re.compile(r"(?:[^\W\d]+\.?,?\s+)?(\d\d?)([./-])(\d\d?)\2(?:\d{4}|\d\d)\b")
_TIME = re.compile(
    r"(\d\d?)(?:[:.h]?(\d\d)(?:[:.](\d\d)(?:[.,]\d+)?)?)?\s*(?:([ap])\.?\s?m?\.?|uhr|h)?", re.I
)
_ISO = re.compile(r"\d{4}-\d\d-\d\d(?:T[\d:.+Z-]+)?")
_SERIAL = re.compile(r"[2-7]\d{4}(?:[.,]\d+)?")
_FRACTION = re.compile(r"0[.,]\d{3,}|0[.,]\d")
_SPREADSHEET_EPOCH = datetime(1899, 12, 30)
_OFFSET = re.compile(r"(?:z|utc|gmt)|(?:utc|gmt)?\s?([+\u2212-])(\d\d?)(?::?([0-5]\d))?", re.I)
# Only after a time of day, or the day of 2027-01-04 would pass for an offset.
_TIME_AND_OFFSET = re.compile(
    rf"(.*\d:\d\d(?:[.,]\d+)?|.*\d\s?[ap]\.?m\.?)\s*\(?({_OFFSET.pattern})\)?", re.I
)
_TIME_RANGE = re.compile(r"(^|\s)(\d\d?):\d\d\s*-\s*(\d\d?):\d\d$")
_STARTS_WITH_TIME = re.compile(r"\d\d?(?::\d\d|\s?[ap]\.?m\b)(?!.*(?:\d{4}[./ -]\d|[./ ]\d{4}|\d/\d))", re.I)
# dateutil reads GMT+2 as two hours behind, and trips over the zone's name that JavaScript puts after it.
_NAMED_OFFSET = re.compile(r"(?:GMT|UTC)([+-][\d:]+)(?: \(.*\))?", re.I)
_HAS_TIME = re.compile(r"\d:\d\d|\dT\d|\d\s?[ap]\.?m\b|^\d{5}[.,]\d*[1-9]", re.I)
# A few lines against so many are slips, and the rest of the file still settles its order.
_LINES_PER_SLIP = 5


def settle_order(name: str, dates: Iterable[tuple[int, str]], stated: DateOrder | None) -> DateOrder:
    """Whether 01/02 is in January. Dates that can be read only one way settle it, whatever is stated."""
    shown: dict[DateOrder | None, dict[int, str]] = {"day-first": {}, "month-first": {}, None: {}}
    for line, text in dates:
        if match := _NUMERIC.match(text):
            first, second = int(match[1]), int(match[3])
            if (first > 12) != (second > 12) and max(first, second) <= 31:
                shown["day-first" if first > 12 else "month-first"].setdefault(line, text)
            elif first != second and first <= 12:
                shown[None].setdefault(line, text)
    orders: list[DateOrder] = ["day-first", "month-first"]
    usual, other = sorted(orders, key=lambda each: (-len(shown[each]), min(shown[each], default=0)))
    if shown[usual] and len(shown[usual]) >= _LINES_PER_SLIP * len(shown[other]):
        return usual
    if stated or not (shown[other] or shown[None]):
        return stated or usual
    line, text = min((shown[other] or shown[None]).items())
    if shown[other]:
        raise BadInput(
            f"{name}, line {line}: {text} has its day and month the other way round from line {min(shown[usual])}. "
            "One of them may be mistyped.",
            Give("date_order"),
        )
    raise BadInput(f"{name}, line {line}: {text} could be day or month first.", Give("date_order"))


def is_time(text: str) -> bool:
    """Whether it is meant for a time of day with no date."""
    if _ISO.fullmatch(text):
        return False
    bare = whole(text)
    return bool(_FRACTION.fullmatch(bare) or _TIME.fullmatch(bare) or _STARTS_WITH_TIME.match(bare[:60]))


def is_numeric_date(text: str) -> bool:
    return bool(_NUMERIC.match(text))


def has_time(text: str) -> bool:
    return bool(_HAS_TIME.search(text))


def parse_moment(text: str, order: DateOrder, clock: str | None = None, zone: str | None = None) -> datetime:
    """A date whose time and zone may come from cells of their own. An offset beats the zone. Raises ValueError."""
    day, offset = (text, None) if _ISO.fullmatch(text) else _without_offset(whole(text))
    try:
        moment = datetime.fromisoformat(day)
    except ValueError:
        moment = _parse_date(day, order)
    if moment.year not in YEARS:
        raise ValueError(f"{text[:60]!r} is not a likely date")
    offset = offset or moment.tzinfo
    if clock and has_time(clock) and not is_time(clock):
        # A spreadsheet gives a time a date of its own, often in 1899.
        timed = parse_moment(clock, order)
        moment, offset = datetime.combine(moment.date(), timed.time()), timed.tzinfo or offset
    elif clock:
        clock, own_offset = _without_offset(clock)
        moment, offset = datetime.combine(moment.date(), time()) + _parse_time(clock), own_offset or offset
    return moment.replace(microsecond=0, tzinfo=offset or (_parse_zone(zone) if zone else None))


def _may_be_range(text: str) -> bool:
    """09:00-10:00 may be, and so may a night such as 22:00-02:00 with no date. 09:00-05:00 has an offset."""
    if not (match := _TIME_RANGE.search(text)):
        return False
    start, end = int(match[2]), int(match[3])
    return len(match[3]) == 1 or end >= start or (not match[1] and end + 24 - start <= 8)


def _without_offset(text: str) -> tuple[str, tzinfo | None]:
    if _may_be_range(text):
        raise ValueError(
            f"{text[:60]!r} could be a range of times; give its end a column, or its offset as -HHMM"
        )
    match = _TIME_AND_OFFSET.fullmatch(text[:60])
    return (match[1], _parse_zone(match[2])) if match else (text, None)


@lru_cache(maxsize=256)
def _parse_zone(text: str) -> tzinfo:
    """An offset, or a zone's name in IANA's database or in Windows."""
    if (match := _OFFSET.fullmatch(text)) and int(match[2] or 0) <= 14:
        ahead = timedelta(hours=int(match[2] or 0), minutes=int(match[3] or 0))
        return timezone(ahead if match[1] == "+" else -ahead)
    from daywise.formats.ical.zones import find_zone

    if zone := find_zone(text[:100], ""):
        return zone
    raise ValueError(f"{text[:60]!r} is not a time zone; write it like Europe/Paris or +01:00")


@lru_cache(maxsize=4096)
def _parse_date(text: str, order: DateOrder) -> datetime:
    if _SERIAL.fullmatch(text):
        return _SPREADSHEET_EPOCH + timedelta(seconds=round(float(text.replace(",", ".")) * 86_400))
    numeric = _NUMERIC.match(text)
    day_first = bool(numeric) and order == "day-first"
    try:
        # dateutil fills what is missing from its default, so two defaults show whether anything is.
        one, other = (
            parser.parse(
                _NAMED_OFFSET.sub(r"\1", text[:100])[:60],
                default=datetime(year, year % 2 + 1, year % 2 + 1),
                dayfirst=day_first,
                tzinfos=_offset,
            )
            for year in (2000, 2001)
        )
    except (ValueError, OverflowError) as error:
        raise ValueError(f"{text[:60]!r} is not a date") from error
    if one != other:
        raise ValueError(f"{text!r} lacks its day, month or year")
    if numeric and one.day != int(numeric[1 if day_first else 3]):
        raise ValueError(f"{text!r} is not a {order} date")
    return one


def _offset(name: str | None, seconds: int | None) -> int | None:
    """dateutil would otherwise take an unknown name, such as IST, for the person's own zone."""
    if name and seconds is None:
        raise ValueError(name)
    return seconds


def _parse_time(text: str) -> timedelta:
    """Time since midnight."""
    if _FRACTION.fullmatch(text):
        return timedelta(seconds=round(float(text.replace(",", ".")) * 86_400))
    if match := _TIME.fullmatch(whole(text.strip())):
        hour, minute, second = (int(part or 0) for part in match.groups()[:3])
        if match[4] and hour <= 12:
            hour = hour % 12 + 12 * (match[4].lower() == "p")
        since_midnight = timedelta(hours=hour, minutes=minute, seconds=second)
        if minute < 60 and second < 60 and since_midnight <= timedelta(days=1):
            return since_midnight
    raise ValueError(f"{text[:60]!r} is not a time of day")
