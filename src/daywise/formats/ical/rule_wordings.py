"""Ways to word a rule once one of its occurrences is on another day. The caller checks which one holds."""

import re
from calendar import monthrange
from collections.abc import Iterator, Sequence
from datetime import datetime

from daywise.formats.ical.pattern import WEEKDAYS

Parts = dict[str, str]

_NAMING_DAYS = ("BYDAY", "BYMONTHDAY", "BYYEARDAY", "BYWEEKNO", "BYSETPOS")
_IN_EVERY_MONTH = 28


def by_the_calendar(parts: Parts) -> bool:
    """Whether it counts in months or years, so that its occurrences are unevenly spaced."""
    return parts["FREQ"] in ("MONTHLY", "YEARLY")


def months_between(earlier: datetime, later: datetime) -> int:
    return 12 * (later.year - earlier.year) + later.month - earlier.month


def days_in_month(moment: datetime) -> range:
    return range(1, monthrange(moment.year, moment.month)[1] + 1)


def spelled_out(parts: Parts, start: datetime) -> Parts:
    """With the day that a monthly or yearly rule otherwise takes from its start."""
    if not by_the_calendar(parts) or any(name in parts for name in _NAMING_DAYS):
        return parts
    month = {"BYMONTH": parts.get("BYMONTH", str(start.month))} if parts["FREQ"] == "YEARLY" else {}
    return parts | month | {"BYMONTHDAY": str(start.day)}


def wordings(parts: Parts, old: datetime, new: datetime, times: Sequence[datetime]) -> Iterator[Parts]:
    """Rules that have `new` where this one has `old`, the likeliest meaning first.

    `times` are enough of this rule's to show which months it passes over.
    """
    days, months = (new.date() - old.date()).days, months_between(old, new)
    if not days:
        yield parts
    elif not by_the_calendar(parts):
        yield _slid(parts, days)
    else:
        if "BYMONTH" in parts:
            parts = parts | _in_months(_numbers(parts["BYMONTH"]), months)
        # "The last of Tuesday to Saturday" is no reading of "the last working day".
        slid = [] if {"BYDAY", "BYSETPOS"} <= parts.keys() else [_slid(parts, days)]
        for each in (*_at_the_new_place(parts, old, new), *slid):
            yield each
            only_those_months = each | _in_months([time.month for time in times], months)
            yield only_those_months
            if parts["FREQ"] == "YEARLY" and (old.month, old.day) == (2, 29):
                yield only_those_months | {"INTERVAL": "4"}


def _numbers(setting: str) -> list[int]:
    return [int(each) for each in re.findall(r"[+-]?\d+", setting)]


def _listed(numbers: Sequence[int]) -> str:
    return ",".join(map(str, numbers))


def _in_months(months: Sequence[int], later_by: int) -> Parts:
    return {"BYMONTH": _listed(sorted({(each + later_by - 1) % 12 + 1 for each in months}))}


def _slid(parts: Parts, days: int) -> Parts:
    """Every day that the rule names, that many days later."""

    def turned(weekdays: str) -> str:
        return re.sub("[A-Z]{2}", lambda day: WEEKDAYS[(WEEKDAYS.index(day[0]) + days) % 7], weekdays)

    def counted(number: int) -> int:
        """There is no day 0: the day before the first is the last."""
        return number + days - (0 < number <= -days) + (-days <= number < 0)

    slid = dict(parts)
    if "BYDAY" in parts:
        slid["BYDAY"] = turned(parts["BYDAY"])
        if parts["FREQ"] == "WEEKLY" and (parts.get("INTERVAL", "1") != "1" or "BYSETPOS" in parts):
            # The days of one week must stay together.
            slid["WKST"] = turned(parts.get("WKST", "MO"))
    for name in {"BYMONTHDAY", "BYYEARDAY"}.intersection(parts):
        slid[name] = _listed([counted(each) for each in _numbers(parts[name])])
    return slid


def _at_the_new_place(parts: Parts, old: datetime, new: datetime) -> Iterator[Parts]:
    """By the place of `new` in its month: the 9th, the second Tuesday, the last working day."""
    if "BYDAY" not in parts:
        yield from _on_a_day_of_the_month(parts, old, new)
    elif "BYMONTHDAY" not in parts:
        yield from _on_a_weekday(parts, old, new)


def _on_a_day_of_the_month(parts: Parts, old: datetime, new: datetime) -> Iterator[Parts]:
    bare = {name: setting for name, setting in parts.items() if name not in _NAMING_DAYS}
    named = _numbers(parts.get("BYMONTHDAY", ""))
    for day in _places(new, days_in_month(new), named, months_between(old, new)):
        if day > 0 and bare == parts:
            yield parts
        yield bare | {"BYMONTHDAY": str(day)}
        if _IN_EVERY_MONTH < day < 31:
            # That day, or the last of a month that is too short for it.
            yield bare | {"BYMONTHDAY": _listed(range(_IN_EVERY_MONTH, day + 1)), "BYSETPOS": "-1"}


def _on_a_weekday(parts: Parts, old: datetime, new: datetime) -> Iterator[Parts]:
    def days_like(moment: datetime, weekdays: Sequence[str]) -> list[int]:
        days = days_in_month(moment)
        return [day for day in days if WEEKDAYS[moment.replace(day=day).weekday()] in weekdays]

    weekdays = sorted(set(re.findall("[A-Z]{2}", parts["BYDAY"])))
    named = _numbers(parts.get("BYSETPOS", parts["BYDAY"]))
    was_one = len(weekdays) == 1
    moved = [WEEKDAYS[new.weekday()]] if was_one else weekdays
    if not named or new.day not in (days := days_like(new, moved)):
        return
    for place in _places(new, days, named, months_between(old, new)):
        # The first and third Tuesday move together, to the second and fourth.
        by = place - (named[0] if len(named) == 1 else (old.day + 6) // 7)
        places = [each + by for each in named]
        if "BYSETPOS" in parts:
            yield parts | {"BYDAY": moved[0] if was_one else parts["BYDAY"], "BYSETPOS": _listed(places)}
        elif was_one:
            yield parts | {"BYDAY": ",".join(f"{each}{moved[0]}" for each in places)}


def _places(new: datetime, days: Sequence[int], named: Sequence[int], months: int) -> tuple[int, int]:
    """Where `new` is among `days`, from their start and from their end, the likelier first."""
    from_start = days.index(new.day) + 1
    from_end = from_start - len(days) - 1
    near_the_end = from_end >= (-3 if len(days) > 5 else -1)
    counts_back = from_end in named or (near_the_end and max(named, default=0) < 0)
    return (
        (from_end, from_start) if counts_back or (from_end == -1 and months < 0) else (from_start, from_end)
    )
