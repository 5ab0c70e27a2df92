from datetime import UTC, datetime, timedelta

import icalendar
import pytest
import recurring_ical_events
from hypothesis import given
from hypothesis import strategies as st

from daywise.errors import BadInput, NotAllowed
from support import (
    WEEKLY,
    ZONE,
    at,
    event,
    exported,
    find,
    invited,
    listing,
    load,
    scratch,
    vevent,
    week_of,
    when,
)


def test_an_edit_rewrites_only_what_it_changes(me):
    load(
        me,
        event(
            "Gym", "tue 09:00-10:00", "X-ODD;a=b:kept\n  as written", "BEGIN:VALARM\nSUMMARY:Ring\nEND:VALARM"
        ),
    )
    before = exported(me).splitlines()
    me.events.edit(find(me, "Gym").id, end="10:30", title="Swim")
    after = exported(me).replace("X-DAYWISE-EXPORT:TRUE\r\n", "").splitlines()
    assert [line for line in after if line not in before] == [
        "SUMMARY:Swim",
        "DTEND;TZID=Europe/Berlin:20270112T103000",
        "SEQUENCE:1",
    ]
    assert len(after) == len(before) + 1


def test_an_occurrence_keeps_its_id_when_it_moves(me):
    load(
        me,
        event("Gym", "tue 09:00-10:00", WEEKLY),
        vevent("SUMMARY:Nap", "DTSTART:20270112T120000Z", "DURATION:PT1H"),
    )
    for old in me.agenda().occurrences:
        new = me.events.edit(old.id, start="friday 15:00")
        assert (new.id, when(new.span)) == (old.id, "fri 15:00-16:00")


@pytest.mark.parametrize(
    ("start", "options", "expected"),
    [
        ("friday 2pm", {}, "fri 14:00-15:00"),
        ("tomorrow 23:00", {"end": "wed 01:00"}, "tue 23:00-01:00"),
        ("2027-01-13T08:00Z", {"minutes": 20}, "wed 09:00-09:20"),
        ("thu", {"end": "fri"}, "thu 00:00-00:00"),
    ],
)
def test_times_as_people_type_them(me, start, options, expected):
    assert when(me.events.add("X", start, **options).span) == expected


@pytest.mark.parametrize(
    "options",
    [{"start": "soon"}, {"start": "25:00"}, {"start": "10:00", "end": "09:00"}, {"start": "10:00", "repeat": "often"},
     {"start": "10:00", "repeat": "FREQ=SECONDLY"}, {"start": "0001-01-01"}, {"start": "10:00", "minutes": 10**12}],
)  # fmt: skip
def test_a_bad_event_is_not_added(me, options):
    with pytest.raises(BadInput):
        me.events.add("X", **options)
    assert me.calendars.all() == []


def test_an_added_series_keeps_its_hour_in_summer(me):
    me.events.add("Gym", "tuesday 09:00", repeat="weekly")
    assert listing(me, *week_of(20)) == [("Gym", "tue 09:00-10:00")]
    assert icalendar.Calendar.from_ical(exported(me)).get_missing_tzids() == set()


def test_anothers_meeting_is_declined_and_never_moved(me):
    load(me, event("Review", "tue 09:00-10:00", WEEKLY, invited()))
    with pytest.raises(NotAllowed, match="Boss"):
        me.events.edit(find(me, "Review").id, start="11:00")
    assert me.events.remove(find(me, "Review").id, "all") == "Decline Review"
    assert find(me, "Review", *week_of(3)).traits.why == "you declined"


def test_corrections_follow_a_series_when_it_is_split(me):
    load(me, event("Gym", "tue 09:00-10:00", WEEKLY))
    me.events.correct(find(me, "Gym").id, "series", important=True)
    me.events.correct(find(me, "Gym", *week_of(3)).id, "occurrence", rigid=True)
    me.events.edit(find(me, "Gym", *week_of(2)).id, start="11:00", scope="following")
    found = me.agenda(last=week_of(3)[1]).occurrences
    assert [(each.traits.important, each.traits.rigid) for each in found] == [(True, False)] * 3 + [
        (True, True)
    ]


def test_the_anchor_of_this_and_future_can_be_edited_alone(me):
    anchor = "RECURRENCE-ID;RANGE=THISANDFUTURE;TZID=Europe/Berlin:20270112T090000"
    load(
        me,
        event("A", "mon 09:00-10:00", "RRULE:FREQ=DAILY;COUNT=4", uid="a"),
        event("B", "tue 11:00-12:00", anchor, uid="a"),
    )
    me.events.edit(find(me, "B").id, start="15:00")
    assert [times for _, times in listing(me)] == [
        "mon 09:00-10:00",
        "tue 15:00-16:00",
        "wed 11:00-12:00",
        "thu 11:00-12:00",
    ]


def test_the_hour_that_repeats_in_autumn_can_be_named(me):
    load(me, event("Shift", "tue 09:00-10:00"))
    second_half_past_two = datetime(2027, 10, 31, 1, 30, tzinfo=UTC)
    assert me.events.edit(find(me, "Shift").id, start=second_half_past_two).start == second_half_past_two


def test_a_monthly_series_moves_to_another_weekday(me):
    load(me, event("Club", "tue 19:00-20:00", "RRULE:FREQ=MONTHLY;BYDAY=2TU;COUNT=3"))
    me.events.edit(find(me, "Club").id, start="thursday 19:00", scope="all")
    assert [f"{each.start:%m-%d}" for each in me.agenda(last="2027-12-31").occurrences] == [
        "01-14",
        "02-11",
        "03-11",
    ]


RULES = [
    "WEEKLY;COUNT=14",
    "DAILY;INTERVAL=5;UNTIL=20270420T070000Z",
    "WEEKLY;INTERVAL=2;BYDAY=TU,SU;UNTIL=20270501T000000Z",
]


@given(
    rule=st.sampled_from(RULES),
    index=st.integers(0, 9),
    scope=st.sampled_from(["this", "following", "all"]),
    hours=st.sampled_from([None, -2, 3, 24, -23]),
)
def test_series_edits_mean_the_same_to_another_program(rule, index, scope, hours):
    second = (
        scratch(event("A", "tue 09:00-10:00", f"RRULE:FREQ={rule}")).agenda(last="2027-02-28").occurrences[2]
    )
    assistant = scratch(
        event("A", "tue 09:00-10:00", f"RRULE:FREQ={rule}", f"EXDATE:{second.start:%Y%m%dT%H%M%SZ}")
    )
    assistant.events.edit(assistant.agenda(last="2027-06-30").occurrences[5].id, title="Special")
    before = assistant.agenda("2027-01-01", "2027-06-30").occurrences
    reached = {"this": before[index : index + 1], "following": before[index:], "all": before}[scope]

    def moved(each):
        return (each.start.astimezone(ZONE) + timedelta(hours=hours)).astimezone(UTC)

    if hours is None:
        assistant.events.remove(before[index].id, scope)
    else:
        assistant.events.edit(before[index].id, start=moved(before[index]), scope=scope)
    expected = sorted(
        (moved(each) if each in reached else each.start, each.title)
        for each in before
        if hours or each not in reached
    )
    assert [
        (each.start, each.title) for each in assistant.agenda("2027-01-01", "2027-06-30").occurrences
    ] == expected
    theirs = recurring_ical_events.of(icalendar.Calendar.from_ical(exported(assistant))).between(
        at("mon 00:00", -2), at("mon 00:00", 30)
    )
    assert sorted((each.start, each["SUMMARY"]) for each in theirs) == expected
