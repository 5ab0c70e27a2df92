"""Nobody is told of a change before the person has seen who."""

import pytest

from daywise.errors import NeedsConfirmation
from support import WEEKLY, accept, event, exported, find, hosting, ics, invited, load, only_conflict

AUDIT = event("Audit", "tue 09:00-10:00", WEEKLY, invited(by="Rosa"), uid="audit")
PIANO = event("Piano", "tue 09:30-10:30", WEEKLY)
DECLINES = {
    "resolve": lambda me, **how: accept(me, only_conflict(me), "Decline", **how),
    "following": lambda me, **how: accept(me, only_conflict(me), "Decline", following=True, **how),
    "remove": lambda me, **how: me.events.remove(find(me, "Audit").id, **how),
    "remove all": lambda me, **how: me.events.remove(find(me, "Audit").id, "all", **how),
}


@pytest.fixture
def synced(me, write):
    def connect(text):
        me.sync.add("Work", str(write(ics(text, name=""), "vdir/audit.ics").parent))
        me.sync.run()

    return connect


def decline_in(daywise):
    (conflict,) = daywise("conflicts", "--json").json
    return next(each for each in conflict["fixes"] if each["summary"] == "Decline Audit")


@pytest.mark.parametrize("route", DECLINES)
def test_a_decline_in_a_synced_calendar_names_the_organiser_first(me, synced, route):
    synced(AUDIT)
    load(me, PIANO)
    with pytest.raises(NeedsConfirmation, match=r"^Rosa will be told"):
        DECLINES[route](me)
    assert "DECLINED" not in exported(me)
    DECLINES[route](me, notify=True)
    assert "DECLINED" in exported(me)


@pytest.mark.parametrize("name", ["Home", "Mine", "Old", "Phone"])
def test_a_synced_copy_is_enough_whichever_is_shown(me, synced, daywise, name):
    synced(AUDIT)
    load(me, AUDIT, PIANO, name=name)
    fix = decline_in(daywise)
    assert (fix["told"], fix["cautions"]) == (["Rosa"], ["Rosa would be told that you decline"])


def test_in_an_imported_copy_the_person_must_tell_the_organiser(me, daywise, api):
    load(me, AUDIT, PIANO)
    fix, audit = decline_in(daywise), find(me, "Audit").id
    assert (fix["told"], "tell Rosa yourself" in fix["cautions"][0]) == ([], True)
    ran = daywise("remove", audit)
    assert (ran.code, "tell Rosa yourself" in ran.err) == (0, True)
    me.undo()
    assert api.delete(f"events/{audit}").json()["cautions"] == fix["cautions"]


def test_a_synced_calendar_that_is_read_only_tells_nobody(me, synced):
    synced(AUDIT)
    load(me, PIANO)
    me.calendars.set("Work", read_only=True)
    assert "tell Rosa yourself" in DECLINES["resolve"](me).fix.cautions[0]


@pytest.mark.parametrize(
    "change",
    [
        lambda me: me.events.remove(find(me, "Piano").id, "all"),
        lambda me: me.events.edit(find(me, "Piano").id, start="15:00", scope="following"),
        lambda me: accept(me, only_conflict(me), "Move Piano", following=True),
    ],
)
def test_guests_of_a_later_occurrence_are_named(me, change):
    third = "RECURRENCE-ID;TZID=Europe/Berlin:20270126T093000"
    load(
        me,
        AUDIT,
        event("Piano", "tue 09:30-10:30", WEEKLY, uid="piano"),
        event("Piano", "tue 09:30-10:30", third, hosting("Ines"), uid="piano", week=2),
    )
    with pytest.raises(NeedsConfirmation, match="tell Ines yourself"):
        change(me)
    me.events.remove(find(me, "Piano", "2027-02-02").id, "following")
