"""Rules give what dateutil gives when it is left to search for as long as it likes."""

from datetime import datetime, timedelta
from itertools import islice

import pytest
from dateutil.rrule import rrulestr
from hypothesis import given, settings
from hypothesis import strategies as st

from daywise.formats.ical.rules import parse_rule
from daywise.formats.ical.times import Stamp

RULES = [
    "SECONDLY;BYHOUR=7;BYMINUTE=1;BYSECOND=0,4,8,12,16,20,24,28,32,36,40,44,48,52,56", "MINUTELY;BYHOUR=9;BYDAY=MO,TH",
    "HOURLY;BYMINUTE=5,35;BYMONTH=3", "DAILY;BYMONTH=1,12", "DAILY;BYHOUR=8,20;BYSETPOS=-1", "WEEKLY",
    "WEEKLY;BYDAY=TU,SU;WKST=SU", "WEEKLY;BYDAY=TU,SU", "MONTHLY", "MONTHLY;BYMONTHDAY=-1,15",
    "MONTHLY;BYDAY=-1FR,2MO", "MONTHLY;BYDAY=MO,TU,WE,TH,FR;BYSETPOS=1,-2", "MONTHLY;BYDAY=FR;BYMONTHDAY=13",
    "YEARLY", "YEARLY;BYMONTH=2,8", "YEARLY;BYDAY=20MO", "YEARLY;BYMONTH=11;BYDAY=4TH",
    "YEARLY;BYWEEKNO=1,53;BYDAY=MO,SU", "YEARLY;BYYEARDAY=100,-1", "YEARLY;BYMONTHDAY=31",
]  # fmt: skip


@pytest.mark.parametrize("rule", RULES)
@settings(max_examples=15)
@given(
    start=st.datetimes(datetime(1895, 1, 1), datetime(2105, 1, 1)).map(
        lambda each: each.replace(microsecond=0)
    ),
    interval=st.sampled_from([1, 11, 13]),
    skipped=st.integers(0, 11),
)
def test_against_dateutil(rule, start, interval, skipped):
    rule = f"FREQ={rule};INTERVAL={interval}"
    expected = list(islice((each for each in rrulestr(rule, dtstart=start) if each > start), 12))
    since, far = expected[skipped], expected[-1] + timedelta(4000)
    assert list(parse_rule(rule, Stamp(start)).times(since, expected[-1], None)) == expected[skipped:]
    assert list(parse_rule(f"{rule};COUNT=13", Stamp(start)).times(since, far, None)) == expected[skipped:]


@pytest.mark.parametrize(
    ("rule", "days"),
    [
        ("MONTHLY;BYMONTHDAY=30,31;RSCALE=GREGORIAN;SKIP=BACKWARD", ["01-30", "01-31", "02-28"]),
        ("MONTHLY;BYMONTHDAY=1,31;RSCALE=GREGORIAN;SKIP=FORWARD", ["01-31", "02-01", "03-01", "03-31"]),
        ("MONTHLY;INTERVAL=2;BYMONTHDAY=31;RSCALE=GREGORIAN;SKIP=OMIT", ["01-31", "03-31", "05-31"]),
        ("MONTHLY;BYDAY=SU,1TU", ["01-03", "01-05", "01-10"]),
        ("WEEKLY;BYDAY=MO,TH,SA;BYSETPOS=3", ["01-02", "01-09"]),
    ],
)
def test_where_dateutil_is_no_guide(rule, days):
    start = datetime(2027, 1, 1)
    times = parse_rule(f"FREQ={rule}", Stamp(start)).times(start, datetime.max, None)
    assert [f"{each:%m-%d}" for each in islice(times, len(days))] == days
