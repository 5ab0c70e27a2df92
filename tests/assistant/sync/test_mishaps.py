"""Sources that go back to a backup, and items that are damaged there."""

import shutil

import pytest

from benchmarks import servers
from support import WEEKLY, event, find, ics, listing, week_of

STAMP = "DTSTAMP:20270101T000000Z"
YOGA = event(
    "Yoga", "tue 07:00-08:00", WEEKLY, "EXDATE;TZID=Europe/Berlin:20270119T070000", STAMP, uid="yoga"
)
CHESS = event("Chess", "wed 19:00-20:00", STAMP, uid="chess")


def titles(me):
    return [title for title, _ in listing(me)]


@pytest.fixture
def back_up(tmp_path, tmp_path_factory):
    """Gives the function that restores."""

    def back_up(phone):
        name = phone.address.rstrip("/").rpartition("/")[2]
        on_radicale = tmp_path_factory.getbasetemp().glob(f"radicale*[0-9]/**/{servers.USER}/{name}")
        folder = getattr(phone, "path", None) or next(on_radicale)
        shutil.copytree(folder, tmp_path / "backup")
        return lambda: (shutil.rmtree(folder), shutil.copytree(tmp_path / "backup", folder))

    return back_up


def test_an_event_added_here_and_edited_there_outlives_a_restore(me, radicale, connect, back_up):
    connect(phone := radicale(), chess=CHESS)
    restore = back_up(phone)
    me.events.add("Scan", "friday 10:00")
    connect.sync()
    name, text = next(each for each in phone.files().items() if each[0] != "chess.ics")
    phone.write(name, text.replace("SUMMARY:Scan", "SUMMARY:Knee scan"))
    connect.sync()
    restore()
    assert (connect.sync().disputed, titles(me)) == (1, ["Chess", "Knee scan"])


def test_a_sent_deletion_does_not_come_back_unasked(me, radicale, connect, back_up):
    connect(phone := radicale(), yoga=YOGA, chess=CHESS)
    restore = back_up(phone)
    me.events.remove(find(me, "Chess").id)
    connect.sync()
    restore()
    assert (connect.sync().disputed, titles(me)) == (1, ["Yoga"])
    me.calendars.settle(me.calendars.disputes()[0].id, "mine")
    connect.sync()
    assert list(phone.files()) == ["yoga.ics"]


def test_a_deleted_event_that_the_phone_brings_back_just_comes(me, phone, connect):
    connect(phone, yoga=YOGA, chess=CHESS)
    me.events.remove(find(me, "Chess").id)
    connect.sync()
    phone.put("chess", CHESS)
    assert (connect.sync().disputed, titles(me)) == (0, ["Yoga", "Chess"])


def test_several_sent_changes_that_vanish_from_a_folder_at_once_are_asked_about(me, vdir, connect, back_up):
    connect(folder := vdir(), yoga=YOGA, chess=CHESS)
    restore = back_up(folder)
    me.events.add("Scan", "friday 10:00")
    me.events.edit(find(me, "Chess").id, title="Go")
    connect.sync()
    restore()
    assert (connect.sync().disputed, titles(me)) == (2, ["Yoga", "Go", "Scan"])


@pytest.mark.parametrize(
    "damaged",
    [
        ics(YOGA.replace("20270119T070000", "202701")),
        ics(YOGA, event("Yoga", "tue 09:00-10:00", "RECURRENCE-ID:soon", uid="yoga")),
        ics(YOGA.replace("20270112T070000", "dawn")),
        ics(YOGA)[:-50],
        ics(),
    ],
    ids=["exception", "override", "start", "cut off", "no event"],
)
def test_a_damaged_item_replaces_nothing_and_is_not_written_over(me, vdir, connect, damaged):
    connect(folder := vdir(), yoga=YOGA, chess=CHESS)
    folder.write("yoga.ics", damaged)
    assert [len(me.sync.run()[0].problems) for _ in range(2)] == [1, 1]
    assert (titles(me), listing(me, *week_of(1))) == (["Yoga", "Chess"], [])
    assert me.sync.status()[0].state == "1 problem"
    me.events.edit(find(me, "Yoga").id, start="06:00")
    assert (me.sync.run()[0].sent, folder.files()["yoga.ics"]) == (0, damaged)
    folder.put("yoga", YOGA)
    assert (connect.sync().sent, me.sync.status()[0].state) == (1, "in step")


def test_a_series_that_always_had_a_flaw_still_takes_updates(me, vdir):
    (folder := vdir()).put("yoga", flawed := YOGA.replace("20270119T070000", "202701"))
    me.sync.run([me.sync.add("Work", folder.address).name])
    folder.put("yoga", flawed.replace("SUMMARY:Yoga", "SUMMARY:Pilates"))
    assert (me.sync.run()[0].updated, titles(me)) == (1, ["Pilates"])


def test_damage_in_a_subscription_is_reported_until_it_is_mended(me, site):
    def publish(text, etag):
        site.pages["/club.ics"] = lambda asked: (
            (304, {}, "") if asked["if-none-match"] == etag else (200, {"etag": etag}, ics(text, CHESS))
        )

    publish(YOGA, '"1"')
    me.sync.run([me.sync.add("Club", f"{site.url}/club.ics").name])
    publish(YOGA.replace("20270119T070000", "202701"), '"2"')
    assert [len(me.sync.run()[0].problems) for _ in range(2)] == [1, 1]
    publish(YOGA, '"3"')
    assert (me.sync.run()[0].problems, titles(me)) == ([], ["Yoga", "Chess"])
