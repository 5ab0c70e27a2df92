"""Events and calendars that move at the source, however that is spread over syncs."""

import shutil

import pytest

from support import event, find, listing

LUNCH = event("Lunch", "tue 12:00-13:00", uid="lunch")


@pytest.fixture
def account(me, vdir, tmp_path):
    (root := tmp_path / "account").mkdir()
    work, home = (type(vdir())(root / name) for name in ("work", "home"))
    work.put("lunch", LUNCH)
    work.put("desk", event("Desk", "wed 09:00-10:00"))
    home.put("bins", event("Bins", "thu 07:00-07:10"))
    me.sync.add("Me", str(root))
    me.sync.run()
    return work, home


def lunches(me):
    return [when for title, when in listing(me) if title == "Lunch"]


def test_an_edit_sent_between_the_copy_and_the_deletion_is_asked_about(me, account):
    work, home = account
    me.events.edit(find(me, "Lunch").id, start="13:00")
    home.put("lunch", LUNCH)
    me.sync.run()
    work.delete("lunch")
    assert (me.sync.run()[0].disputed, lunches(me)) == (1, ["tue 13:00-14:00"])
    me.calendars.settle(me.calendars.disputes()[0].id, "mine")
    me.sync.run()
    assert ("T140000" in home.files()["lunch.ics"], list(work.files())) == (True, ["desk.ics"])


def test_an_unsent_edit_follows_an_event_that_turns_up_a_sync_later(me, account):
    work, home = account
    me.events.edit(find(me, "Lunch").id, start="13:00")
    work.delete("lunch")
    me.sync.run()
    home.put("lunch", LUNCH)
    me.sync.run()
    assert (lunches(me), me.sync.status()[0].state) == (["tue 13:00-14:00"], "in step")
    assert "T140000" in home.files()["lunch.ics"]


@pytest.mark.parametrize("order", [1, -1], ids=["deleted first", "copied first"])
def test_a_correction_survives_a_move_over_two_syncs(me, account, order):
    work, home = account
    me.events.correct(before := find(me, "Lunch").id, category="client")
    for step in (lambda: work.delete("lunch"), lambda: home.put("lunch", LUNCH))[::order]:
        step()
        me.sync.run()
    lunch = find(me, "Lunch")
    assert (lunch.id, lunch.calendar, lunch.traits.category, lunch.copies) == (
        before,
        "Me/home",
        "client",
        (),
    )
    home.delete("lunch")
    assert (me.sync.run()[0].removed, lunches(me)) == (1, [])


def test_a_calendar_merged_into_another_takes_its_unsent_edit_along(me, account):
    work, home = account
    me.events.edit(find(me, "Lunch").id, start="13:00")
    for each in work.path.iterdir():
        each.rename(home.path / each.name)
    work.path.rmdir()
    me.sync.run()
    assert ([each.name for each in me.calendars.all()], len(listing(me))) == (["Me/home"], 3)
    assert "T140000" in home.files()["lunch.ics"]


def test_a_renamed_calendar_keeps_its_events_its_role_and_its_unsent_changes(me, account):
    work, _ = account
    me.events.add("New", "friday 10:00", calendar="Me/work")
    me.calendars.set("Me/work", role="shared")
    before = me.agenda().occurrences
    work.path = work.path.rename(work.path.with_name("job"))
    (done,) = me.sync.run()
    assert (done.problems, done.sent, len(work.files()), me.agenda().occurrences) == ([], 1, 3, before)


def test_a_deleted_calendar_is_not_taken_for_an_unrelated_new_one(me, account):
    work, _ = account
    shutil.rmtree(work.path)
    type(work)(work.path.with_name("club")).put("darts", event("Darts", "fri 19:00-20:00"))
    me.sync.run()
    assert (sorted(each.name for each in me.calendars.all()), lunches(me)) == (["Me/club", "Me/home"], [])
