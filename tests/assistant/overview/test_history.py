"""Whatever is replaced or removed can be brought back."""

import pytest

from daywise.errors import NotFound, Stale
from daywise.formats.files import File
from support import accept, event, exported, find, ics, listing, load, only_conflict

DENTIST = event("Dentist", "tue 09:00-10:00", uid="dentist")
GYM = event("Gym", "tue 09:30-10:30", uid="gym")
MOVED = event("Gym", "wed 18:00-19:00", uid="gym")


def last(me):
    return me.history.all()[0].id


def decisions(me):
    return [each.stimulus for each in me.learning.insights().episodes if each.stimulus != "added"]


def test_it_says_what_changed_and_by_whom(me):
    load(me, DENTIST, GYM)
    me.settings.set("hours", "08:00-18:00")
    me.events.remove(find(me, "Gym").id)
    load(me, DENTIST, GYM)
    me.undo()
    assert [each[2:6] for each in me.history.all()] == [
        ("person", "Undo: Remove Gym", False, 3),
        ("person", "Remove Gym", True, None),
        ("settings", "Set hours to 08:00-18:00", False, None),
        ("import", "Import Mine: 2 added", False, None),
    ]
    assert [each.id for each in me.history.all(2, before=4)] == [3, 2]


def test_an_import_is_undone_and_redone_exactly(me):
    load(me, DENTIST, GYM)
    before = exported(me)
    load(me, DENTIST, MOVED, event("Swim", "fri 07:00-08:00"))
    after, change = exported(me), last(me)
    assert [each[2:4] for each in me.history.events(change)] == [
        ("Gym, Tue 12 Jan 09:30-10:30", "Gym, Wed 13 Jan 18:00-19:00"),
        (None, "Swim, Fri 15 Jan 07:00-08:00"),
    ]
    me.undo(change)
    assert exported(me) == before
    me.redo(change)
    assert exported(me) == after
    me.undo()
    assert (load(me, DENTIST, MOVED).updated, me.calendars.disputes()) == (1, [])


def test_undoing_a_first_import_takes_its_calendar_unless_that_has_more(me):
    load(me, GYM)
    me.undo(last(me))
    assert me.calendars.all() == []
    me.redo()
    imported = last(me)
    me.events.add("Lunch", "friday 12:00")
    me.undo(imported)
    assert (len(me.calendars.all()), [title for title, _ in listing(me)]) == (1, ["Lunch"])


def test_undo_and_redo_walk_the_same_steps_and_keep_what_was_learned(me):
    load(me, DENTIST, GYM)
    states = [listing(me)]
    accept(me, only_conflict(me), "Move Gym")
    states.append(listing(me))
    learned = decisions(me)
    me.events.edit(find(me, "Gym").id, title="Swim")
    states.append(listing(me))
    assert [(me.undo(), listing(me))[1] for _ in range(2)] == states[1::-1]
    assert decisions(me) == [] != learned
    assert [(me.redo(), listing(me))[1] for _ in range(2)] == states[1:]
    assert decisions(me) == learned
    with pytest.raises(NotFound, match="nothing to redo"):
        me.redo()


def test_a_forgotten_decision_does_not_come_back_with_a_redo(me):
    load(me, DENTIST, GYM)
    accept(me, only_conflict(me), "Move Gym")
    me.undo()
    me.learning.forget(None)
    me.redo()
    assert decisions(me) == []


def test_an_older_change_is_undone_only_if_nothing_has_built_on_it(me):
    load(me, DENTIST, GYM)
    load(me, DENTIST.replace("Dentist", "Hygienist"), MOVED)
    imported = last(me)
    me.events.edit(gym := find(me, "Gym").id, start="19:00")
    edited = listing(me)
    with pytest.raises(Stale, match="Gym has changed since"):
        me.undo(imported)
    assert listing(me) == edited
    me.history.restore(imported, gym)
    assert listing(me) == [("Hygienist", "tue 09:00-10:00"), ("Gym", "tue 09:30-10:30")]
    me.undo()
    assert listing(me) == edited


def test_a_statement_that_was_changed_again_is_not_undone(me):
    me.places.set_travel("Dock", "Mill", 10)
    me.places.set_travel("Dock", "Mill", 20)
    with pytest.raises(Stale):
        me.undo(1)
    me.undo(2)
    with pytest.raises(Stale, match="undone already"):
        me.undo(2)
    assert {each.minutes for each in me.places.overview().stated} == {10}


def test_a_plain_undo_leaves_settings_alone(me):
    me.events.add("Lunch", "friday 12:00")
    me.settings.set("hours", "08:00-18:00")
    assert (me.undo(), me.settings.get("hours").value) == ("Add Lunch", "08:00-18:00")
    me.undo(2)
    assert me.settings.get("hours").value == ""


def test_pruning_is_undone_and_redone_and_the_event_can_come_again(me):
    load(me, DENTIST, GYM)
    me.calendars.load([File("x.ics", ics(DENTIST).encode())], prune=True)
    me.undo()
    me.redo()
    assert (len(listing(me)), load(me, DENTIST, GYM).added) == (1, 1)


def test_diaries_and_call_logs_are_undone_too(me):
    row = "start,end,title,category\n2027-01-08T09:00,2027-01-08T10:00,Read,{}\n"
    for category in ("Leisure", "Work"):
        me.diary.load([File("diary.csv", row.format(category).encode())])
    me.undo(last(me))
    assert [each.category for each in me.diary.entries()] == ["Leisure"]
    me.calls.load([File("calls.csv", b"time,caller,outcome,name\n2027-01-08T09:00,+12025550101,reject,Jo\n")])
    me.undo(last(me))
    assert me.calls.all() == []
    me.redo()
    assert [(each.number, each.name) for each in me.calls.callers()] == [("+12025550101", "Jo")]


@pytest.mark.parametrize(("later", "kept"), [("2027-04-10T12:00", True), ("2027-04-12T12:00", False)])
def test_it_keeps_ninety_days(me, monkeypatch, later, kept):
    load(me, GYM)
    me.events.remove(find(me, "Gym").id)
    monkeypatch.setenv("DAYWISE_NOW", later)
    me.events.add("Lunch", "friday 12:00")
    assert [each.id for each in me.history.all()] == ([3, 2, 1] if kept else [3])


def test_at_the_terminal(daywise, write):
    daywise("import", write(ics(DENTIST, GYM)))
    daywise("import", write(ics(DENTIST, MOVED)))
    assert "import  Import Mine: 1 updated" in daywise("history").out
    (gym,) = daywise("history", 2, "--json").json
    assert daywise("undo", 2, "--event", gym["id"]).out == "Done: Restore Gym, Tue 12 Jan 09:30-10:30.\n"
    assert [daywise(*each).code for each in (["undo"], ["redo"], ["undo", 99], ["history", "--clear"])] == [
        0,
        0,
        2,
        2,
    ]
    daywise("history", "--clear", "--yes")
    assert (daywise("history", "--json").json, daywise("undo").code) == ([], 2)


def test_over_http(me, api):
    load(me, DENTIST, GYM)
    load(me, DENTIST, MOVED)
    assert [each["origin"] for each in api.get("history").json()] == ["import", "import"]
    assert api.post("undo", json={"id": 2}).json() == {"summary": "Import Mine: 1 updated"}
    assert (api.post("undo", json={"id": 2}).status_code, api.post("redo").status_code) == (409, 200)
    api.post(f"history/2/restore/{api.get('history/2').json()[0]['id']}").raise_for_status()
    assert listing(me)[1] == ("Gym", "tue 09:30-10:30")
