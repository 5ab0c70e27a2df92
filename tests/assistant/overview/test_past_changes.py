"""What the history shows of a change, and which change a number stands for."""

import pytest

from daywise.errors import NotFound
from support import event, find, listing, load

LUNCH = event("Lunch", "tue 12:00-13:00", uid="lunch")


def test_an_undone_edit_still_shows_what_it_did(me, daywise):
    load(me, LUNCH)
    me.events.edit(find(me, "Lunch").id, start="13:00", description="Soup")
    me.undo()
    (changed,) = me.history.events(2)
    assert (changed.after, changed.now) == ("Lunch, Tue 12 Jan 13:00-14:00", changed.before)
    assert [each[1:] for each in changed.differences] == [
        ("time", "Tue 12 Jan 12:00-13:00", "Tue 12 Jan 13:00-14:00"),
        ("notes", "", "Soup"),
    ]
    assert "Soup" in daywise("history", 2).out


def test_an_import_shows_what_it_did_after_later_changes(me):
    for place in ("", "Canteen", "Park"):
        load(me, event("Lunch", "tue 12:00-13:00", uid="lunch", place=place))
    assert [each[1:] for each in me.history.events(2)[0].differences] == [("place", "", "Canteen")]


def test_a_number_stands_for_its_change_after_a_redo(me):
    load(me, LUNCH)
    me.events.edit(find(me, "Lunch").id, start="15:00")
    for _ in range(3):
        me.undo(2)
        assert listing(me) == [("Lunch", "tue 12:00-13:00")]
        me.redo(2)
        assert listing(me) == [("Lunch", "tue 15:00-16:00")]
    with pytest.raises(NotFound, match="is not undone"):
        me.redo(2)


def test_undo_says_how_to_take_back_a_setting(daywise):
    daywise("config", "me", "other@example.org")
    assert "`daywise undo 1` takes that back" in daywise("undo").err


def test_with_my_edit_undone_the_files_version_holds(me):
    load(me, LUNCH)
    me.events.edit(find(me, "Lunch").id, start="15:00")
    assert load(me, event("Lunch", "tue 11:00-12:00", uid="lunch")).disputed == 1
    me.undo()
    assert (me.calendars.disputes(), listing(me)) == ([], [("Lunch", "tue 11:00-12:00")])
