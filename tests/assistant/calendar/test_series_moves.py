from datetime import datetime

import pytest

from daywise.assistant.calendar import edits
from daywise.assistant.core.transaction import changing
from daywise.assistant.skills.conflicts.repeats import carry_on
from daywise.errors import NotAllowed
from daywise.formats.ical.editing import Edit
from daywise.schedule.change import Change
from support import WEEKLY, ZONE, event, exported, find, listing, load, only_conflict, vevent, week_of

BERLIN = f"TZID={ZONE.key}"


def club(start, *lines):
    return vevent("SUMMARY:Club", f"DTSTART;{BERLIN}:{start}00", "DURATION:PT1H", *lines, uid="club")


def everything(me, last="2027-12-31"):
    return me.agenda("2026-12-01", last).occurrences


def starts(me, form="%m-%d", last="2027-12-31"):
    return " ".join(f"{each.start.astimezone(ZONE):{form}}" for each in everything(me, last))


@pytest.fixture
def odd_one(me):
    """Of a series on Tuesdays at 09:00-09:30, the one that is now on Thursday at 14:00-16:00."""
    load(me, event("Gym", "tue 09:00-09:30", WEEKLY, week=-1))
    return me.events.edit(find(me, "Gym").id, start="thursday 14:00", minutes=120)


@pytest.mark.parametrize("scope", ["all", "following"])
@pytest.mark.parametrize(
    ("asked", "itself", "others"),
    [
        ({"start": "11:00"}, "thu 11:00-13:00", "tue 11:00-11:30"),
        ({"start": "14:00"}, "thu 14:00-16:00", "tue 14:00-14:30"),
        ({"start": "friday 10:00"}, "fri 10:00-12:00", "fri 10:00-10:30"),
        ({"start": "tuesday 10:00", "minutes": 45}, "tue 10:00-10:45", "tue 10:00-10:45"),
        ({"minutes": 45}, "thu 14:00-14:45", "tue 09:00-09:45"),
        ({"title": "Swim"}, "thu 14:00-16:00", "tue 09:00-09:30"),
    ],
)
def test_only_what_was_asked_spreads_from_a_moved_occurrence(me, odd_one, scope, asked, itself, others):
    me.events.edit(odd_one.id, scope=scope, **asked)
    title = asked.get("title", "Gym")
    assert listing(me) == [(title, itself)]
    assert listing(me, *week_of(20)) == [(title, others)]
    assert listing(me, *week_of(-1)) == [(title, others) if scope == "all" else ("Gym", "tue 09:00-09:30")]


@pytest.mark.parametrize(("typed", "others"), [("day", "thu 09:00-09:30"), ("length", "tue 09:00-11:00")])
def test_what_was_typed_spreads_though_the_occurrence_had_it(me, odd_one, typed, others):
    with changing(me.context) as change:
        edits.edit(change, odd_one, Edit(odd_one.span, typed=frozenset([typed])), "all")
    assert listing(me, *week_of(1)) == [("Gym", others)]


@pytest.mark.parametrize(
    ("rule", "first", "to", "expected"),
    [
        ("BYDAY=2WE", "0113", "01-11", "01-11 02-08 03-08 04-12"),
        ("BYDAY=1MO", "0201", "01-29", "01-29 02-26 03-26 04-30"),
        ("BYDAY=-1FR", "0226", "02-25", "02-25 03-25 04-29 05-27"),
        ("BYDAY=-1FR", "0226", "03-01", "03-01 04-05 05-03 06-07"),
        ("BYDAY=4TH", "0128", "01-29", "01-29 02-26 03-26 04-30"),
        ("BYDAY=1TU,3TU", "0202", "02-11", "02-11 02-25 03-11 03-25"),
        ("BYDAY=WE;BYSETPOS=2", "0113", "01-18", "01-18 02-15 03-15 04-19"),
        ("BYDAY=MO,TU,WE,TH,FR;BYSETPOS=-1", "0129", "01-28", "01-28 02-25 03-30 04-29"),
        ("BYDAY=TU;BYMONTHDAY=2,3,4,5,6,7,8", "0202", "02-03", "02-03 03-03 04-07 05-05"),
        ("BYMONTHDAY=1,15", "0201", "01-31", "01-31 02-14 02-28 03-14"),
        ("BYMONTHDAY=1", "0301", "02-28", "02-28 03-31 04-30 05-31"),
        ("BYMONTHDAY=-1", "0131", "01-30", "01-30 02-27 03-30 04-29"),
        ("BYMONTHDAY=-1", "0131", "01-20", "01-20 02-20 03-20 04-20"),
        ("INTERVAL=1", "0120", "01-30", "01-30 02-28 03-30 04-30"),
        ("INTERVAL=1", "0120", "01-31", "01-31 02-28 03-31 04-30"),
        ("INTERVAL=1", "0131", "01-20", "01-20 03-20 05-20 07-20"),
        ("INTERVAL=3", "0128", "02-02", "02-02 05-02 08-02 11-02"),
    ],
)
@pytest.mark.parametrize("ending", ["count", "until", "never"])
def test_a_monthly_series_keeps_each_occurrence_in_its_place(me, rule, first, to, expected, ending):
    end = ";COUNT=4" * (ending == "count")
    load(me, club(f"2027{first}T1900", f"RRULE:FREQ=MONTHLY;{rule}{end}"))
    if ending == "until":
        me.events.remove(everything(me, "2028-12-31")[4].id, "following")
    me.events.edit(everything(me)[0].id, start=f"2027-{to}", scope="all")
    assert starts(me, last="2028-12-31")[: len(expected) if ending == "never" else None] == expected


def test_what_is_particular_to_a_month_stays_with_it(me):
    load(me, club("20270202T1900", "RRULE:FREQ=MONTHLY;BYDAY=1TU;COUNT=6", "EXDATE;VALUE=DATE:20270406"))
    _, march, may, june, july = everything(me)
    me.events.edit(may.id, title="Outing")
    me.events.edit(june.id, start="2027-06-12T10:00")
    me.events.correct(july.id, "occurrence", important=True)
    me.events.edit(march.id, start="2027-03-05T18:00", scope="all")
    assert starts(me, "%m-%d/%H") == "02-05/18 03-05/18 05-07/18 06-12/10 07-02/18"
    assert [each.title for each in everything(me)].index("Outing") == 2
    assert [each.traits.important for each in everything(me)] == [False] * 4 + [True]


@pytest.mark.parametrize(
    ("first", "lines", "to"),
    [
        ("20270330T1900", ["RRULE:FREQ=MONTHLY;BYDAY=5TU"], "2027-03-09"),
        ("20270129T1900", ["RRULE:FREQ=MONTHLY"], "2027-01-15"),
        ("20270129T1900", ["RRULE:FREQ=MONTHLY;BYDAY=MO,TU,WE,TH,FR;BYSETPOS=-1"], "2027-01-30"),
        ("20270202T1900", ["RRULE:FREQ=MONTHLY;BYDAY=1TU", f"RDATE;{BERLIN}:20270330T190000"], "2027-02-04"),
    ],
)
def test_a_move_that_would_add_or_lose_an_occurrence_is_refused(me, first, lines, to):
    load(me, club(first, *lines))
    before = exported(me)
    with pytest.raises(NotAllowed, match="cannot be moved like that"):
        me.events.edit(everything(me)[0].id, start=to, scope="all")
    assert exported(me) == before


def test_a_leap_day_series_stays_in_leap_years(me):
    load(me, vevent("SUMMARY:Leap", "DTSTART;VALUE=DATE:20280229", "RRULE:FREQ=YEARLY"))
    me.events.edit(everything(me, "2028-12-31")[0].id, start="2028-03-01", scope="all")
    assert starts(me, "%Y-%m-%d", "2033-12-31") == "2028-03-01 2032-03-01"


def test_a_first_start_in_the_hour_that_clocks_skip_does_not_delay_the_rest(me):
    load(me, club("20270328T0900", "RRULE:FREQ=WEEKLY;COUNT=3"))
    me.events.edit(everything(me)[1].id, start="02:30", scope="all")
    assert starts(me, "%H:%M") == "03:30 02:30 02:30"


def test_a_series_kept_in_utc_moves_by_the_persons_clock(me):
    load(me, vevent("SUMMARY:Call", "DTSTART:20270112T080000Z", "DURATION:PT1H", "RRULE:FREQ=WEEKLY;COUNT=2"))
    moved = me.events.edit(everything(me)[0].id, start="thursday 15:00")
    me.events.edit(moved.id, start="00:30", scope="all")
    assert starts(me, "%a/%H:%M") == "Thu/00:30 Tue/00:30"


def test_an_extra_date_keeps_its_own_length_and_an_idle_exclusion_hides_nothing(me):
    extra = f"RDATE;VALUE=PERIOD;{BERLIN}:20270116T190000/20270116T220000"
    load(me, club("20270112T1900", "RRULE:FREQ=WEEKLY;COUNT=2", extra, "EXDATE;VALUE=DATE:20270120"))
    me.events.edit(everything(me)[0].id, start="wednesday 18:00", scope="all")
    assert [times for _, times in listing(me, last="2027-01-31")] == [
        "wed 18:00-19:00",
        "sun 18:00-21:00",
        "wed 18:00-19:00",
    ]


def test_following_spares_an_extra_date_before_the_first_start(me):
    load(me, club("20270119T1900", "RRULE:FREQ=WEEKLY;COUNT=2", f"RDATE;{BERLIN}:20270114T190000"))
    me.events.edit(everything(me)[1].id, start="20:00", scope="following")
    assert starts(me, "%d/%H") == "14/19 19/20 26/20"


def test_a_fix_that_is_carried_on_puts_each_month_in_the_slot_that_was_checked(me):
    rule = "RRULE:FREQ=MONTHLY;BYDAY=2TU;COUNT=4"
    load(me, event("Board", "tue 09:00-10:00", rule), event("Gym", "tue 09:30-10:30", rule))
    gym, thursday = find(me, "Gym"), datetime(2027, 1, 14, 9, 30, tzinfo=ZONE)
    with changing(me.context) as change:
        to = gym.span._replace(start=thursday, end=thursday + gym.length)
        carry_on(change, only_conflict(me).clash, [Change(gym, to)])
    moved = [f"{each.start:%m-%d}" for each in everything(me) if each.title == "Gym"]
    assert moved == ["01-14", "02-11", "03-11", "04-15"]


def test_revisions_are_numbered_unless_the_uid_is_shared(me):
    twins = event("Talk", "mon 09:00-10:00", uid="day"), event("Lab", "wed 09:00-10:00", uid="day")
    load(me, *twins, event("Gym", "tue 09:00-10:00"))
    me.events.edit(find(me, "Talk").id, start="11:00")
    assert "SEQUENCE" not in exported(me)
    with changing(me.context) as change:
        gym = me.context.store.series.get(find(me, "Gym").series)
        change.remove_series(gym._replace(base=""))
        change.put_series(gym._replace(id="anotherid0"))
    me.events.edit("anotherid0", start="11:00")
    assert exported(me).count("SEQUENCE:1") == 1


def test_both_halves_of_a_split_are_linked(me):
    load(me, event("Gym", "tue 09:00-10:00", WEEKLY))
    old = find(me, "Gym", *week_of(2))
    new = me.events.edit(old.id, start="11:00", scope="following")
    assert me.context.store.statements.of("split") == {
        new.series: {"of": old.series, "since": "20270126T0900"}
    }


def test_a_series_of_whole_days_keeps_its_days_across_a_clock_change(me):
    days = "DTSTART;VALUE=DATE:20270227", "DTEND;VALUE=DATE:20270301"
    load(me, vevent("SUMMARY:Camp", *days, "RRULE:FREQ=MONTHLY;BYDAY=-1SA;UNTIL=20270430"))
    me.events.edit(everything(me)[1].id, start="2027-03-26", end="2027-03-28", scope="all")
    assert starts(me) == "02-26 03-26 04-30"
    assert [f"{each.end.astimezone(ZONE):%a %H}" for each in everything(me)] == ["Mon 00"] * 3


def test_a_first_start_off_the_pattern_moves_with_the_rest(me):
    load(me, club("20270120T1900", "RRULE:FREQ=MONTHLY;BYDAY=1TU;COUNT=3"))
    me.events.edit(everything(me)[0].id, start="2027-01-21", scope="all")
    assert starts(me) == "01-21 02-03 03-03"


def test_a_mark_follows_its_occurrence(me):
    load(me, event("Gym", "tue 09:00-10:00", WEEKLY, week=-1))
    me.todos.mark(find(me, "Gym", *week_of(-1)).id, "skipped")
    me.events.edit(find(me, "Gym").id, start="11:00", scope="all")
    assert list(me.context.store.statements.of("mark")) == [find(me, "Gym", *week_of(-1)).id]


@pytest.mark.parametrize(
    ("asked", "others"),
    [
        ({"start": "friday"}, "fri 09:00-09:30"),
        ({"start": "thursday"}, "thu 09:00-09:30"),
        ({"minutes": 120}, "tue 09:00-11:00"),
    ],
)
def test_what_was_typed_decides_where_the_outcome_cannot(me, odd_one, asked, others):
    me.events.edit(odd_one.id, scope="all", **asked)
    assert listing(me, *week_of(1)) == [("Gym", others)]
