"""Each case is a fault that calendar software has had."""

from datetime import UTC, date, datetime, timedelta

import icalendar
import pytest
import recurring_ical_events
from hypothesis import given
from hypothesis import strategies as st

from support import ZONE, ics, load, scratch, vevent

BERLIN = "TZID=Europe/Berlin"


def zone(name, winter, summer):
    def part(kind, before, after, rule):
        return (
            f"BEGIN:{kind}\nDTSTART:16010101T020000\nTZOFFSETFROM:{before}\nTZOFFSETTO:{after}\n"
            f"RRULE:FREQ=YEARLY;{rule}\nEND:{kind}"
        )

    standard = part("STANDARD", summer, winter, "BYMONTH=10;BYDAY=-1SU")
    daylight = part("DAYLIGHT", winter, summer, "BYMONTH=3;BYDAY=-1SU")
    return f"BEGIN:VTIMEZONE\nTZID:{name}\n{standard}\n{daylight}\nEND:VTIMEZONE"


def starts(assistant, first="2027-01-01", last="2027-12-31"):
    return [
        f"{each.start.astimezone(ZONE):%m-%d}" if each.all_day else f"{each.start:%m-%d %H:%M}"
        for each in assistant.agenda(first, last).occurrences
    ]


def series(*components):
    return [vevent(*lines, uid="series") for lines in components]


CASES = {
    "a series keeps its hour when the clocks change": (
        series([f"DTSTART;{BERLIN}:20270322T090000", "RRULE:FREQ=WEEKLY;COUNT=2"]),
        ["03-22 08:00", "03-29 07:00"],
    ),
    "a newer master excludes an older override": (
        series(
            ["DTSTART:20270201T090000Z", "RRULE:FREQ=DAILY;COUNT=2", "SEQUENCE:1"],
            ["RECURRENCE-ID:20270202T090000Z", "DTSTART:20270205T090000Z", "SEQUENCE:1"],
            ["DTSTART:20270201T090000Z", "RRULE:FREQ=DAILY;COUNT=2", "EXDATE:20270202T090000Z", "SEQUENCE:2"],
        ),
        ["02-01 09:00"],
    ),
    "an override is cancelled": (
        series(
            ["DTSTART:20270201T090000Z", "RRULE:FREQ=DAILY;COUNT=2"],
            ["RECURRENCE-ID:20270201T090000Z", "STATUS:CANCELLED"],
        ),
        ["02-02 09:00"],
    ),
    "an override reaches forward": (
        series(
            ["DTSTART:20270201T090000Z", "RRULE:FREQ=DAILY;COUNT=3"],
            ["RECURRENCE-ID;RANGE=THISANDFUTURE:20270202T090000Z", "DTSTART:20270202T150000Z"],
        ),
        ["02-01 09:00", "02-02 15:00", "02-03 15:00"],
    ),
    "a time is floating": (series(["DTSTART:20270701T180000"]), ["07-01 16:00"]),
    "the start is off the rule's pattern and counts": (
        series(["DTSTART:20270201T090000Z", "RRULE:FREQ=WEEKLY;BYDAY=WE;COUNT=2"]),
        ["02-01 09:00", "02-03 09:00"],
    ),
    "a rule never fires": (
        series(["DTSTART:20270201T090000Z", "RRULE:FREQ=MINUTELY;BYMONTH=2;BYMONTHDAY=30"]),
        ["02-01 09:00"],
    ),
    "extra dates, one with its own length": (
        series(
            ["DTSTART:20270201T090000Z", "RDATE:20270203T090000Z", "RDATE;VALUE=PERIOD:20270204T100000Z/PT2H"]
        ),
        ["02-01 09:00", "02-03 09:00", "02-04 10:00"],
    ),
}


@pytest.mark.parametrize("case", CASES)
def test_instances(me, case):
    parts, expected = CASES[case]
    assert load(me, *parts).problems == []
    assert starts(me) == expected
    assert starts(me, "2020-01-01") == expected, "outside the index's window too"


@pytest.mark.parametrize(("duration", "hours"), [("PT10H", 10), ("P1D", 23), ("P1DT1H", 24)])
def test_hours_are_exact_and_days_follow_the_clock(me, duration, hours):
    load(me, vevent(f"DTSTART;{BERLIN}:20270327T210000", f"DURATION:{duration}"))
    (night,) = me.agenda("2027-03-27", "2027-03-27").occurrences
    assert night.length == timedelta(hours=hours)


def test_two_files_define_one_zone_name_differently_and_survive_an_export(me):
    for name, offsets in (("East", ("+0800", "+0900")), ("West", ("-0400", "-0300"))):
        load(me, zone("Custom", *offsets), vevent("DTSTART;TZID=Custom:20270201T120000"), name=name)
    assert starts(me) == ["02-01 04:00", "02-01 16:00"]
    again = scratch()
    load(
        again,
        "".join(me.calendars.export())
        .replace("\r\n", "\n")
        .split("\n", 1)[1]
        .removesuffix("\nEND:VCALENDAR\n"),
    )
    assert starts(again) == starts(me)


def test_floating_and_all_day_times_follow_the_person_to_another_zone(me, monkeypatch):
    load(me, vevent("DTSTART:20270112T090000"), vevent("DTSTART;VALUE=DATE:20270113"))
    assert [each.start.hour for each in me.agenda().occurrences] == [8, 23]
    monkeypatch.setenv("DAYWISE_TZ", "America/New_York")
    assert [each.start.hour for each in me.agenda().occurrences] == [14, 5]


@pytest.mark.parametrize(
    "rule", ["FREQ=SECONDLY", "FREQ=MINUTELY;INTERVAL=30", "FREQ=SECONDLY;COUNT=999999999"]
)
def test_too_frequent_a_rule_is_reported_and_the_rest_loads(me, rule):
    read = load(me, vevent("DTSTART:20270201T090000Z"), vevent("DTSTART:20270202T090000Z", f"RRULE:{rule}"))
    (problem,) = read.problems
    assert "10,000" in problem
    assert starts(me) == ["02-01 09:00"]


def test_an_hourly_rule_from_long_ago_is_within_the_limit(me):
    load(me, vevent("DTSTART:19700101T003000Z", "RRULE:FREQ=HOURLY"))
    assert len(starts(me, "2027-01-12", "2027-01-12")) == 24


RULES = [
    "DAILY", "DAILY;INTERVAL=3", "WEEKLY", "WEEKLY;INTERVAL=2;BYDAY={day},SU;WKST=SU", "WEEKLY;BYDAY={day},FR",
    "MONTHLY", "MONTHLY;BYDAY={nth}{day}", "YEARLY", "HOURLY;INTERVAL=50",
]  # fmt: skip


@given(
    start=st.datetimes(datetime(2024, 1, 1), datetime(2027, 3, 1)).filter(lambda each: each.hour > 3),
    rule=st.sampled_from(RULES),
    ending=st.sampled_from(["", ";COUNT=40", ";UNTIL=20270410T120000Z"]),
    tzid=st.sampled_from(["Europe/Berlin", "America/New_York", "Australia/Sydney"]),
    skipped=st.integers(0, 800),
)
def test_expansion_agrees_with_an_independent_library(start, rule, ending, tzid, skipped):
    day = ["MO", "TU", "WE", "TH", "FR", "SA", "SU"][start.weekday()]
    text = vevent(
        f"DTSTART;TZID={tzid}:{start:%Y%m%dT%H%M00}",
        f"RRULE:FREQ={rule.format(day=day, nth=(start.day + 6) // 7)}{ending}",
        f"EXDATE;TZID={tzid}:{start + timedelta(skipped):%Y%m%dT%H%M00}",
    )
    first, last = (datetime(2027, month, 1, tzinfo=ZONE) for month in (2, 5))
    theirs = recurring_ical_events.of(icalendar.Calendar.from_ical(ics(text))).between(first, last)
    ours = scratch(text).agenda(first.date(), date(2027, 4, 30)).occurrences
    assert [each.start for each in ours] == sorted(each.start.astimezone(UTC) for each in theirs)
