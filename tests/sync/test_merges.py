"""Only the person's change is laid over the other side."""

import pytest

from support import WEEKLY, event, find, listing, week_of


def gym(*lines, when="tue 09:00-10:00", rule=WEEKLY, uid="gym", week=0):
    return event("Gym", when, rule, "DTSTAMP:20270101T000000Z", *lines, uid=uid, week=week)


def without(day):
    return f"EXDATE;TZID=Europe/Berlin:2027{day}T090000"


def instead(day, when, week, *lines):
    return event(
        "Gym", when, f"RECURRENCE-ID;TZID=Europe/Berlin:2027{day}T090000", *lines, uid="gym", week=week
    )


def starts(me, weeks=5):
    """The start of each week's occurrences."""
    return [" ".join(when[4:9] for _, when in listing(me, *week_of(week))) for week in range(weeks)]


def move(me, week, start, scope="this", **options):
    me.events.edit(find(me, "Gym", *week_of(week)).id, start=start, scope=scope, **options)


@pytest.mark.parametrize(
    ("theirs", "expected"),
    [
        ([gym(without("0202"))], ["09:00", "09:00", "11:00", "", "09:00"]),
        ([gym(), instead("0119", "tue 14:00-15:00", 1)], ["09:00", "14:00", "11:00", "09:00", "09:00"]),
        ([gym(rule=f"{WEEKLY};COUNT=4")], ["09:00", "09:00", "11:00", "09:00", ""]),
    ],
)
def test_changes_to_different_occurrences_are_combined(me, vdir, connect, theirs, expected):
    connect(folder := vdir(), gym=gym())
    move(me, 2, "11:00")
    folder.put("gym", *theirs)
    done = connect.sync()
    assert (done.disputed, done.sent, starts(me)) == (0, 1, expected)
    assert "T110000" in folder.files()["gym.ics"]


def test_cancellations_on_both_sides_add_up(me, vdir, connect):
    connect(folder := vdir(), gym=gym(without("0112")))
    me.events.remove(find(me, "Gym", *week_of(2)).id)
    folder.put("gym", gym(without("0202")))
    assert (connect.sync().disputed, starts(me)) == (0, ["09:00", "09:00", "", "", "09:00"])


@pytest.mark.parametrize(
    "theirs",
    [
        [gym(without("0126"))],
        [gym("LOCATION:Club")],
        [gym(), instead("0126", "tue 09:00-10:00", 2, "LOCATION:Club")],
    ],
)
def test_changes_to_one_occurrence_are_asked_about(me, vdir, connect, theirs):
    connect(folder := vdir(), gym=gym())
    move(me, 2, "11:00")
    folder.put("gym", *theirs)
    assert (connect.sync().disputed, starts(me)[2]) == (1, "11:00")
