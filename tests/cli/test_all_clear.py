"""What could not be read may hide a conflict."""

import pytest

from support import event, ics, load

GYM = event("Gym", "tue 09:00-10:00", uid="gym")


def odd(week=0):
    return event("Exam", "wed 09:00-10:00", uid="exam", week=week).replace("T090000", "Tnine")


@pytest.mark.parametrize(
    ("text", "code"),
    [
        (ics(GYM, odd()), 2),
        (ics(GYM)[:-15], 2),
        (ics(GYM, odd(week=30)), 0),
        (ics(GYM, GYM.replace("gym", "2").replace("Gym", "Swim"), odd()), 1),
    ],
    ids=["in range", "cut off", "out of range", "with a conflict"],
)
def test_check_gives_no_all_clear(daywise, write, text, code):
    said = daywise("check", write(text))
    assert (said.code, "No conflicts" in said.out, "Not everything" in said.err) == (
        code,
        code == 0,
        code != 0,
    )


def test_a_stored_calendar_gives_none_until_it_is_repaired(me, api):
    load(me, GYM, odd())
    assert ["Exam" in each for each in api.get("inbox").json()["unread"]] == [True]
    load(me, GYM, event("Exam", "wed 09:00-10:00", uid="exam"))
    assert me.conflicts.report().unread == []
