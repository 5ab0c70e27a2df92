"""A guess never hides a real conflict, and never spreads a change to another event."""

import pytest

from support import event, find, invited, listing, load, only_conflict, pairs, taking_time

HOUR = "tue 09:00-10:00"
TEST = event("Driving test", "tue 09:30-10:30")


@pytest.mark.parametrize(
    ("one", "other"),
    [
        (event("Weekly chat", HOUR, invited(by="Ann")), event("Weekly chat", HOUR, invited(by="Bo"))),
        (event("1:1", HOUR, place="https://zoom.us/j/1"), event("1:1", HOUR, place="https://zoom.us/j/2")),
        (event("Optician", HOUR), event("Optician", "tue 09:00-09:30")),
        *(
            (event(one, HOUR), event(other, HOUR))
            for one, other in [
                ("Annual eye test", "Annual eye test Leo"), ("Annual eye test", "Annual eye test (Tom)"),
                ("Spring sales pitch", "Spring sales pitch prep"), ("Flat 3, 8 Oak Rd", "Flat 8, 3 Oak Rd"),
                ("Physics 8 V", "Physics 8 W"), ("F# course", "F++ course"), ("Vet 🐶", "Vet 🐱"),
                ("Leeds to York", "York to Leeds"),
            ]
        ),
    ],
)  # fmt: skip
def test_events_that_differ_are_not_merged(me, one, other):
    load(me, one)
    load(me, other, name="Phone")
    assert len(pairs(me)) == 1


@pytest.mark.parametrize(
    ("title", "calendar", "left"),
    [("Optician appt", "Phone", 1), ("Optician", "Mine", 1), ("Optician", "Phone", 0)],
)
def test_a_change_does_not_reach_a_twin_that_is_a_guess(me, daywise, title, calendar, left):
    own = event("Optician", HOUR, uid="first@example.org")
    twin = event(title, HOUR, uid="second@example.org")
    for name, events in (
        {"Mine": [own, twin]} if calendar == "Mine" else {"Mine": [own], calendar: [twin]}
    ).items():
        load(me, *events, name=name)
    (merged,) = taking_time(me)
    daywise("remove", merged.id)
    assert len(listing(me)) == left


@pytest.mark.parametrize(
    "title",
    [
        "Fetch Leo - chess club cancelled", "Take Leo in (tram cancelled)", "Tram cancelled - drive Leo",
        "No bus today, collect Leo", "Cello (next week cancelled)", "Scan - cannot be cancelled",
        "Scan (can't be cancelled)", "Final no longer cancelled", "Cita (no cancelada)", "Audit postponed to 9:30",
        "Chor verschoben auf 9 Uhr", "Chor (vom 4.1. verschoben)", "Sick: see the nurse", "OOO - scan",
        "Hold a wake for Pat", "Focus MOT",
    ],
)  # fmt: skip
def test_what_goes_ahead_is_a_hard_conflict(me, title):
    load(me, TEST, event(title, HOUR))
    assert only_conflict(me).hard


@pytest.mark.parametrize(
    "title",
    [
        "Tom: choir cancelled",
        "Cello - lesson cancelled",
        "No hay natación",
        "Dan at football",
        "Babysitter",
        "Hold: Acme",
    ],
)
def test_their_lookalikes_raise_no_alarm(me, title):
    load(me, TEST, event(title, HOUR))
    assert not any(each.hard for each in me.conflicts.report().conflicts)


def test_nobody_steps_out_of_an_operation(me):
    load(me, TEST, event("Knee surgery", "tue 08:00-12:00"))
    assert only_conflict(me).hard


@pytest.mark.parametrize(
    ("free", "fixed"), [("Book flight to Oslo", "Flight to Oslo"), ("Tennis", "Tennis match")]
)
def test_flexible_does_not_carry_to_a_title_that_is_clearly_fixed(me, daywise, free, fixed):
    load(me, event(free, HOUR), event(fixed, "wed 09:00-10:00"))
    before = find(me, fixed).traits.fixed
    daywise("correct", find(me, free).id, "--for", "title", "--flexible")
    assert (find(me, free).traits.fixed, find(me, fixed).traits.fixed) == (0, before)


@pytest.mark.parametrize(
    ("title", "rigid"),
    [
        ("Pat's funeral", True), ("Wedding", True), ("Visa interview", True), ("Mark - hospital", True),
        ("Phone appointment GP", True), ("Recoger a Ana", True), ("Plan wedding", False), ("Phone the GP", False),
    ],
)  # fmt: skip
def test_what_others_set_is_rigid(me, title, rigid):
    load(me, event(title, HOUR))
    assert find(me, title).traits.rigid == rigid
