"""Connecting a calendar that was imported before, and disconnecting it again."""

import pytest

from daywise.errors import NeedsConfirmation, NotFound
from support import (
    WEEKLY,
    accept,
    event,
    find,
    hosting,
    ics,
    invited,
    listing,
    load,
    only_conflict,
    pairs,
    week_of,
)


def hourly(*titles, day="wed"):
    return {each: event(each, f"{day} {at:02}:00-{at:02}:30", uid=each) for at, each in enumerate(titles)}


def titles(me):
    return sorted(title for title, _ in listing(me))


def connected(me):
    return {each.name: each.connection for each in me.calendars.all()}


@pytest.fixture
def publish(site):
    def publish(*events, path="/private-key/basic.ics"):
        site.pages[path] = (200, {}, ics(*events))
        return site.url + path

    return publish


@pytest.mark.parametrize(("picked", "private"), [("ABC", "PQRST"), ("ABCDEF", "P"), ("ABC", "")])
def test_a_public_feed_never_takes_a_personal_calendar(me, publish, picked, private):
    talks = hourly(*"ABCDEF")
    load(me, *map(talks.get, picked), *hourly(*private, day="thu").values(), name="Personal")
    me.sync.add("Talks", publish(*talks.values(), path="/talks.ics"))
    me.sync.run()
    assert (connected(me), titles(me)) == ({"Personal": "", "Talks": "Talks"}, [*"ABCDEF", *private])


@pytest.mark.parametrize(("common", "private"), [("A", "P"), ("A", ""), ("ABC", ""), ("ABCDEFGH", "PQR")])
def test_a_few_events_in_common_upload_and_remove_nothing(me, vdir, connect, common, private):
    work = hourly(*"ABCDEFGHIJKL")
    load(me, *map(work.get, common), *hourly(*private, day="thu").values(), name="Private")
    me.events.add("Interview", "friday 10:00")
    done = connect(folder := vdir(), **work)
    assert (connected(me)["Private"], len(folder.files()), done.removed) == ("", 12, 0)
    assert any("Private may be a copy" in each for each in done.notes) == (
        2 * len(common) > len(common + private)
    )


def test_adding_says_what_became_of_the_copy(me, daywise, vdir):
    events, folder = hourly(*"ABCD"), vdir()
    load(me, *events.values(), name="Export")
    me.events.edit(find(me, "A").id, start="15:00")
    me.events.add("New", "friday 10:00")
    for name in "ABC":
        folder.put(name, events[name])
    assert daywise("sync", "add", "Work", folder.address).out.splitlines()[2:5] == [
        "  Took over the imported calendar Export (3 of its 4 events found at the source). "
        "Sending 1 event that you added to it.",
        "  The source lacks 1 event of the imported Export, now in the history.",
        "  Sending your changes to 1 event of the imported Export.",
    ]
    assert daywise("sync").out == "Work: no changes\n"


def test_an_event_whose_file_is_cut_off_is_not_taken_for_deleted(me, vdir):
    events, folder = hourly(*"ABCD"), vdir()
    load(me, *events.values(), name="Work")
    before = find(me, "D").id
    for name, text in events.items():
        folder.write(f"{name}.ics", ics(text)[: -60 if name == "D" else None])
    me.sync.add("Work", folder.address)
    assert ([len(me.sync.run()[0].problems) for _ in range(2)], titles(me)) == ([1, 1], [*"ABCD"])
    folder.put("D", events["D"])
    assert (me.sync.run()[0].added, find(me, "D").id, me.sync.status()[0].state) == (0, before, "in step")


def test_a_decline_whose_event_is_damaged_there_still_tells_nobody_unasked(me, vdir):
    load(me, meeting := event("Board", "wed 09:00-10:00", invited(), uid="board"), name="Work")
    me.events.remove(find(me, "Board").id)
    (folder := vdir()).put("board", meeting.replace("T090000", "Tnine"))
    me.sync.add("Work", folder.address)
    assert [me.sync.run(at_once=True)[0].sent for _ in range(2)] == [0, 0]
    folder.put("board", meeting)
    assert (me.sync.run(at_once=True)[0].sent, me.calendars.disputes()[0].tells) == (0, ["Boss"])


def test_a_read_only_source_overrules_fixes_and_leaves_added_events_editable(me, publish):
    review = event("Review", "tue 09:00-10:00", invited(), uid="review")
    load(me, review, gym := event("Gym", "tue 09:30-10:30", uid="gym"), name="Work")
    accept(me, only_conflict(me), "Move Gym to 10:00-11:00")
    me.events.add("Errand", "friday 10:00")
    me.sync.add("Work", publish(review, gym))
    _, overruled, rehoused = me.sync.run()[0].notes
    assert ("Yours is in the history" in overruled, "Work (added here) now holds" in rehoused) == (True, True)
    assert (len(pairs(me)), me.sync.status()[0].state) == (1, "in step")
    assert "10:00-11:00" in str([each.before for each in me.history.events(me.history.all()[0].id)])
    me.events.edit(find(me, "Errand").id, start="11:00")
    me.sync.remove("Work")
    assert listing(me) == [("Errand", "fri 11:00-12:00")]


def test_a_read_only_source_overrules_both_halves_of_a_split(me, publish):
    load(me, swim := event("Swim", "tue 07:00-08:00", WEEKLY, uid="swim"), name="Work")
    me.events.edit(find(me, "Swim", *week_of(1)).id, start="08:00", scope="following")
    me.sync.add("Work", publish(swim))
    me.sync.run()
    assert (listing(me, *week_of(2)), connected(me)) == ([("Swim", "tue 07:00-08:00")], {"Work": "Work"})


def test_disconnecting_keeps_the_events_in_the_history_until_they_are_erased(me, daywise, publish, home):
    load(me, *(events := hourly("Quince", "Medlar").values()), name="Work")
    me.sync.add("Work", publish(*events))
    me.sync.run()
    said, number = daywise("sync", "remove", "Work").out, me.history.all()[0].id
    assert (f"`daywise undo {number}`" in said, titles(me), me.sync.status()) == (True, [], [])
    me.undo(number)
    me.events.edit(find(me, "Quince").id, start="15:00")
    assert (titles(me), connected(me)) == (["Medlar", "Quince"], {"Work": ""})
    me.undo()
    me.history.redo(number)
    me.calendars.remove("Work")
    assert b"Quince" not in b"".join(each.read_bytes() for each in home.glob("*.db*"))
    with pytest.raises(NotFound):
        me.calendars.remove("Work")


@pytest.mark.parametrize(("side", "answer", "left"), [("there", "restore", 2), ("here", "accept", 0)])
def test_settling_deletions_names_who_would_be_told(me, daywise, api, vdir, connect, side, answer, left):
    connect(folder := vdir(), A=event("A", "wed 09:00-10:00", hosting("Ann")), **hourly("B"))
    for title in "AB":
        me.events.remove(find(me, title).id, notify=True) if side == "here" else folder.delete(title)
    assert connect.sync().withheld == 2
    with pytest.raises(NeedsConfirmation, match="Ann will be told"):
        me.sync.run(deletions=answer, at_once=True)
    assert api.post("sync", json={"deletions": answer}).status_code == 428
    assert (connect.sync(at_once=True).withheld, len(folder.files())) == (2, 2 - left)
    assert (daywise("sync", "--deletions", answer, "--notify", "--now").code, len(folder.files())) == (
        0,
        left,
    )
