"""Erased means gone: from every byte of the home, and from new backups."""

import io
import zipfile

import pytest

from daywise import Assistant
from daywise.errors import NotAllowed
from daywise.formats.files import File
from support import event, exported, find, furnish, ics, listing, load, only_conflict


def traces(me, home, *markers):
    me.backup(file := io.BytesIO())
    with zipfile.ZipFile(file) as archive:
        places = {each: archive.read(each) for each in archive.namelist()}
    places |= {each.name: each.read_bytes() for each in home.iterdir()}
    return [
        (name, each) for name, data in places.items() for each in markers if each.encode() in data.lower()
    ]


@pytest.fixture
def serving(me):
    """A second connection, as `serve` holds, keeps the write-ahead log from being removed."""
    with Assistant.open() as other:
        yield other


def test_a_removed_calendar_leaves_nothing(me, home, serving):
    furnish(me, "Zebu")
    load(me, event("Kept", "fri 09:00-10:00"), name="Other")
    me.events.edit(find(me, "Kept").id, start="10:00")
    me.companions.accept(me.companions.suggest()[0].id)
    me.calls.set_rule(me.calls.rules()[0].id, "confirmed")
    me.events.correct(find(me, "Zebu review").id, "title", important=True)
    me.conflicts.keep_both(only_conflict(me).id, series=True)
    me.events.remove(me.events.add("Okapi", "friday 15:00", calendar="Zebu calendar").id)
    me.undo()
    me.redo()
    me.learning.learn()
    serving.today()
    markers = ("zebu review", "zebu prep", "zebu calendar", "okapi", "pitch", "birch")
    assert {marker for _, marker in traces(me, home, *markers)} == set(markers)
    me.calendars.remove("Zebu calendar")
    assert traces(me, home, *markers) == []
    assert (me.undo(), listing(me)) == ("Edit Kept", [("Kept", "fri 09:00-10:00")])
    assert [each.title for each in me.todos.all()] == ["Zebu errand"]


def test_a_pinned_habit_outlives_its_calendar_without_its_examples(me, home):
    furnish(me)
    me.companions.set_habit(me.companions.habits()[0].id, "pinned")
    me.calendars.remove("Own calendar")
    assert ([each.state for each in me.companions.habits()], traces(me, home, "birch")) == (["pinned"], [])


def test_removed_diary_days_leave_nothing(me, home, serving):
    furnish(me, "Zebu")
    for category in ("Okapi", "Tapir"):
        me.diary.load(
            [
                File(
                    "d.csv",
                    f"start,end,title,category\n2027-01-05T08:00,2027-01-05T09:00,Ibex,{category}\n".encode(),
                )
            ]
        )
    me.planner.reject([each.id for each in me.planner.draft().tasks])
    me.diary.remove("2026-12-01", "2027-01-10")
    assert traces(me, home, "zebu reading", "okapi", "tapir", "ibex") == []


def test_cleared_calls_leave_nothing(me, home, serving):
    furnish(me, "Zebu")
    me.calls.group("okapi", ["Zebu caller"])
    me.calls.always_ring(["+12025550101"])
    me.calls.set_rule(me.calls.rules()[0].id, "confirmed")
    me.calls.decide("+12025550188")
    me.calls.clear()
    assert traces(me, home, "zebu caller", "2025550101", "2025550188", "okapi") == []


def test_a_deleted_account_leaves_nothing(me, home, serving):
    me.users.add("okapi", "a long password")
    furnish(me.users.open("okapi"), "Zebu")
    me.users.remove("okapi")
    assert traces(me, home, "zebu", "okapi", "2025550101") == []


def test_a_cleared_history_leaves_nothing(me, home, serving):
    me.events.add("Kept", "friday 09:00")
    me.events.edit(me.events.add("Zebu", "friday 15:00").id, title="Renamed")
    me.learning.forget(None)
    me.history.clear()
    assert (traces(me, home, "zebu"), len(listing(me))) == ([], 2)


def backup_of(me):
    me.backup(file := io.BytesIO())
    return file


def test_a_backup_holds_the_background_knowledge(me, home, tmp_path):
    load(me, event("Gym", "tue 09:00-10:00"))
    (home / "background.lp").write_text("% mine\n")
    with Assistant.open(tmp_path / "new") as new:
        (tmp_path / "new" / "background.lp").write_text("% newer\n")
        with pytest.raises(NotAllowed):
            new.restore(backup_of(me))
        new.restore(backup_of(me), replace=True)
    assert (tmp_path / "new" / "background.lp").read_text() == "% mine\n"


@pytest.mark.parametrize(("replace", "hours"), [(False, "08:00-16:00"), (True, "10:00-18:00")])
def test_restoring_keeps_the_settings_here_unless_told_to_replace(me, tmp_path, replace, hours):
    load(me, event("Gym", "tue 09:00-10:00"))
    me.settings.set("hours", "10:00-18:00")
    me.settings.set("travel_mode", "bike")
    with Assistant.open(tmp_path / "new") as new:
        new.settings.set("hours", "08:00-16:00")
        new.restore(backup_of(me), replace=replace)
        assert [new.settings.get(each).value for each in ("hours", "travel_mode")] == [hours, "bike"]
        assert exported(new) == exported(me)


def test_what_was_said_of_events_that_even_the_history_has_lost_goes_too(me, home):
    load(me, event("Zebu", "tue 09:00-10:00"), kept := event("Kept", "fri 09:00-10:00"))
    load(me, event("Ibex", "wed 09:00-10:00"), name="Other")
    me.events.correct(find(me, "Zebu").id, "series", host="Dr Okapi")
    for title in ("Zebu", "Ibex"):
        me.events.correct(find(me, title).id, "title", important=True)
    me.calendars.load([File("a.ics", ics(kept).encode())], prune=True)
    me.history.clear()
    me.calendars.remove("Mine")
    assert (traces(me, home, "zebu", "okapi"), find(me, "Ibex").traits.important) == ([], True)


def test_a_title_with_no_words_is_erased(me, home):
    load(me, event("\N{ZEBRA FACE}", "tue 09:00-10:00"))
    me.events.correct(find(me, "\N{ZEBRA FACE}").id, "title", important=True)
    me.calendars.remove("Mine")
    assert traces(me, home, "\N{ZEBRA FACE}", "ud83e") == []
