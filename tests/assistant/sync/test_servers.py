"""Servers as they really behave: tokens that lie, backups, deleted calendars, and events that move."""

import re
import shutil
from datetime import timedelta
from functools import partial

import pytest

from benchmarks import servers
from daywise.assistant.sync import round as rounds
from daywise.errors import NeedsConfirmation, NotAllowed
from daywise.formats.files import File
from daywise.sync.remote import ChangedMeanwhile
from support import WEEKLY, event, find, ics, invited, listing, load, vevent, week_of

STAMP = "DTSTAMP:20270101T000000Z"


def once(title, when="wed 12:00-13:00", *lines):
    return event(title, when, STAMP, *lines, uid=title.lower())


def titles(me):
    return sorted(title for title, _ in listing(me))


def titles_there(phone):
    return sorted(re.findall(r"SUMMARY:(\w+)", "".join(phone.files().values())))


@pytest.fixture
def misbehave(monkeypatch):
    """Replace methods of the source. Each replacement is given the real one first."""

    def misbehave(**methods):
        def opened(*given):
            source = real(*given)
            for name, method in methods.items():
                setattr(source, name, partial(method, getattr(source, name)))
            return source

        monkeypatch.setattr(rounds, "open_source", opened)

    real = rounds.open_source
    return misbehave


def silent(true, address, known, token):
    """Accepts any token, and reports no change."""
    full = true(address, {}, "")
    return full._replace(etags=dict(known), continues=True) if token else full


def a_day_later(me):
    later = me.context.clock() + timedelta(hours=25)
    me.context = me.context._replace(clock=lambda: later)


def test_a_removal_is_confirmed_before_it_is_followed(me, radicale, connect, misbehave):
    connect(radicale(), a=once("A"), b=once("B"))

    def forgetful(true, *given):
        listed = true(*given)
        return listed._replace(etags={href: etag for href, etag in listed.etags.items() if href != "a.ics"})

    misbehave(listing=forgetful)
    assert (connect.sync().removed, titles(me)) == (0, ["A", "B"])


def test_a_daily_full_listing_finds_what_the_token_hid(me, radicale, connect, misbehave):
    connect(phone := radicale(), a=once("A"), b=once("B"))
    misbehave(listing=silent)
    phone.delete("a")
    phone.put("c", once("C"))
    connect.sync()
    assert titles(me) == ["A", "B"]
    a_day_later(me)
    connect.sync()
    assert titles(me) == ["B", "C"]


def test_something_sent_that_is_gone_without_a_word_is_asked_about(me, daywise, radicale, connect, misbehave):
    connect(phone := radicale(), a=once("A"))
    me.events.add("New", "friday 10:00")
    connect.sync()
    phone.delete(next(name for name in phone.files() if name != "a.ics").removesuffix(".ics"))
    misbehave(listing=silent)
    assert (connect.sync().disputed, titles(me)) == (1, ["A", "New"])
    assert "no changes" not in daywise("sync").out
    me.calendars.settle(me.calendars.disputes()[0].id, "mine")
    connect.sync()
    assert titles_there(phone) == ["A", "New"]


def test_something_sent_and_then_deleted_on_the_phone_just_goes(me, phone, connect):
    connect(phone, a=once("A"))
    me.events.add("New", "friday 10:00")
    connect.sync()
    phone.delete(next(name for name in phone.files() if name != "a.ics").removesuffix(".ics"))
    assert (connect.sync().removed, me.calendars.disputes()) == (1, [])


def test_a_server_that_goes_back_to_its_backup_takes_nothing(
    me, radicale, connect, tmp_path, tmp_path_factory
):
    connect(phone := radicale(), **{each: once(each) for each in "ABCDEF"})
    name = phone.address.rstrip("/").rpartition("/")[2]
    (folder,) = tmp_path_factory.getbasetemp().glob(f"radicale*[0-9]/**/{servers.USER}/{name}")
    shutil.copytree(folder, tmp_path / "backup")
    me.events.add("New", "friday 10:00")
    me.events.edit(find(me, "A").id, title="Edited")
    for _ in range(2):
        connect.sync()
    shutil.rmtree(folder)
    shutil.copytree(tmp_path / "backup", folder)
    assert (connect.sync().disputed, titles(me)) == (2, [*"BCDE", "Edited", "F", "New"])
    for each in me.calendars.disputes():
        me.calendars.settle(each.id, "mine")
    connect.sync()
    assert titles_there(phone) == titles(me)


def test_what_a_sync_took_is_brought_back_there_too(me, phone, connect):
    connect(phone, a=once("A"), b=once("B"), c=once("C"))
    phone.delete("a")
    phone.put("b", once("B").replace("SUMMARY:B", "SUMMARY:Spoilt"))
    connect.sync()
    assert me.undo(me.history.all()[0].id) == "Sync Work: 1 updated, 1 removed"
    connect.sync()
    assert titles_there(phone) == titles(me) == ["A", "B", "C"]


def test_undoing_a_sync_deletes_nothing_there_unasked(me, vdir, connect):
    connect(vdir(), a=once("A"))
    with pytest.raises(NeedsConfirmation, match="deletes 1 event from"):
        me.undo(me.history.all()[0].id)


def test_the_version_that_was_overruled_can_still_be_had(me, vdir, connect):
    connect(folder := vdir(), a=once("A"))
    me.events.edit(find(me, "A").id, start="15:00")
    folder.put("a", once("A", "wed 08:00-09:00"))
    connect.sync()
    me.calendars.settle(me.calendars.disputes()[0].id, "mine")
    connect.sync()
    me.undo()
    connect.sync()
    assert "T080000" in folder.files()["a.ics"]


def test_undoing_a_sent_decline_asks_and_keeps_the_override(me, vdir, connect):
    connect(folder := vdir(), a=once("A", "wed 12:00-13:00", WEEKLY, invited("TENTATIVE")))
    for week in (0, 1):
        me.events.remove(find(me, "A", *week_of(week)).id, notify=True)
        connect.sync(at_once=True)
    with pytest.raises(NeedsConfirmation, match="Boss will be told"):
        me.undo()
    for _ in range(2):
        me.undo(notify=True)
        connect.sync(at_once=True)
    sent = folder.files()["a.ics"].replace("\r\n ", "")
    assert [sent.count(each) for each in ("RECURRENCE-ID", "PARTSTAT=TENTATIVE", "DECLINED")] == [2, 3, 0]


def test_a_lasting_412_is_reported_as_what_it_is(me, daywise, radicale, connect, misbehave):
    def refusing(*_):
        raise ChangedMeanwhile

    connect(radicale(), a=once("A"))
    me.events.edit(find(me, "A").id, start="15:00")
    misbehave(put=refusing)
    said = daywise("sync")
    assert ("status 412" in said.err, "notifies" in said.err, said.out) == (True, False, "")


@pytest.fixture
def account(me, vdir, tmp_path):
    """Two calendars of one connection."""
    (root := tmp_path / "account").mkdir()
    work, home = (type(vdir())(root / name) for name in ("work", "home"))
    for name in "ABC":
        work.put(name, once(name))
    me.sync.add("Me", str(root))
    me.sync.run()
    return work, home


def test_events_that_move_between_calendars_stay_the_same_events(me, account):
    work, home = account
    me.events.correct(find(me, "A").id, important=True)
    me.events.edit(moved := find(me, "B").id, start="15:00")
    for name in "ABC":
        (work.path / f"{name}.ics").rename(home.path / f"{name}.ics")
    (done,) = me.sync.run()
    assert (done.added, done.removed, done.withheld, done.disputed) == (0, 0, 0, 0)
    assert (find(me, "A").traits.important, find(me, "B").id, find(me, "B").calendar) == (
        True,
        moved,
        "Me/home",
    )
    assert ("T150000" in home.files()["B.ics"], work.files()) == (True, {})
    home.put("A", once("A", "thu 08:00-09:00"))
    work.put("A", once("A", "fri 08:00-09:00"))
    me.sync.run()
    assert [when for title, when in listing(me) if title == "A"] == ["thu 08:00-09:00", "fri 08:00-09:00"]


def test_a_calendar_deleted_there_is_retired_into_the_history(me, account):
    shutil.rmtree(account[0].path)
    (done,) = me.sync.run()
    assert (done.error, titles(me), [each.name for each in me.calendars.all()]) == ("", [], ["Me/home"])
    assert me.sync.run()[0].problems == []
    me.undo(me.history.all()[0].id)
    assert (titles(me), me.sync.run()[0].sent) == (["A", "B", "C"], 0)


def test_a_deleted_calendar_with_unsent_changes_stays_as_a_copy(me, account):
    me.events.edit(find(me, "B").id, start="15:00")
    shutil.rmtree(account[0].path)
    assert "stays here as a copy" in me.sync.run()[0].problems[0]
    me.sync.run()
    assert (titles(me), me.sync.status()[0].state) == (["A", "B", "C"], "in step")


def test_removing_a_calendar_counts_its_unsent_changes(me, vdir, connect):
    connect(vdir(), a=once("A"))
    me.events.add("New", "friday 10:00")
    with pytest.raises(NotAllowed, match="1 change not sent"):
        me.calendars.remove("Work")
    me.calendars.remove("Work", discard=True)
    assert titles(me) == []


@pytest.mark.parametrize(("keep", "expected"), [("mine", "tue 08:00-09:00"), ("theirs", "tue 07:00-08:00")])
@pytest.mark.parametrize("sent_first", [False, True])
def test_a_split_never_doubles_its_series(me, phone, connect, keep, expected, sent_first):
    connect(phone, swim=once("Swim", "tue 07:00-08:00", WEEKLY))
    me.events.edit(find(me, "Swim", *week_of(1)).id, start="08:00", scope="following")
    if sent_first:
        connect.sync()
    phone.put("swim", once("Swim", "tue 07:00-08:00", WEEKLY, "LOCATION:Lido"))
    assert (connect.sync().disputed, len(phone.files())) == (1, 1 + sent_first)
    me.calendars.settle(me.calendars.disputes()[0].id, keep)
    connect.sync()
    assert (listing(me, *week_of(2)), len(phone.files())) == ([("Swim", expected)], 1 + (keep == "mine"))


@pytest.mark.parametrize("name", ["Work", "my export"])
def test_connecting_adopts_the_imported_copy_with_its_fixes(me, phone, connect, name):
    events = {each: once(each, f"wed {at}:00-{at + 1}:00") for at, each in enumerate("ABCD", 10)}
    load(me, *events.values(), name=name)
    me.events.edit(find(me, "A").id, start="08:00")
    me.events.add("New", "friday 10:00")
    connect(phone, A=events["A"], B=once("B", "thu 09:00-10:00"), C=events["C"])
    assert [(each.name, each.connection) for each in me.calendars.all()] == [(name, "Work")]
    assert listing(me) == [
        ("A", "wed 08:00-09:00"),
        ("C", "wed 12:00-13:00"),
        ("B", "thu 09:00-10:00"),
        ("New", "fri 10:00-11:00"),
    ]
    assert (titles_there(phone), "T080000" in phone.files()["A.ics"]) == (titles(me), True)
    assert me.sync.status()[0].state == "in step"


def test_an_adopted_decline_tells_nobody_unasked(me, vdir, connect):
    load(me, meeting := once("A", "wed 12:00-13:00", invited()), name="Work")
    me.events.remove(find(me, "A").id)
    connect(folder := vdir(), a=meeting)
    connect.sync(at_once=True)
    (dispute,) = me.calendars.disputes()
    assert (dispute.tells, "DECLINED" in folder.files()["a.ics"]) == (["Boss"], False)


def test_an_unrelated_calendar_of_the_same_name_is_not_adopted(me, vdir, connect):
    load(me, once("Old"), name="Work")
    connect(folder := vdir(), a=once("A"))
    assert (titles(me), titles_there(folder)) == (["A", "Old"], ["A"])


def test_a_subscription_that_makes_new_uids_is_in_step(me, site):
    def publish():
        site.pages["/club.ics"] = (200, {}, ics(*(event(each, "tue 18:00-19:00") for each in "ABC")))

    publish()
    me.sync.add("Club", f"{site.url}/club.ics")
    for _ in range(3):
        (done,) = me.sync.run()
        publish()
    assert (done.added, done.updated, done.withheld, titles(me)) == (0, 0, 0, ["A", "B", "C"])


def test_a_mailed_cancellation_reaches_a_synced_calendar(me, vdir, connect):
    connect(folder := vdir(), a=once("A", "wed 12:00-13:00", invited()))
    me.calendars.load(
        [File("mail.ics", ics("METHOD:CANCEL", vevent("SEQUENCE:1", uid="a"), name="").encode())], notify=True
    )
    connect.sync(at_once=True)
    assert (titles(me), "STATUS:CANCELLED" in folder.files()["a.ics"], len(me.calendars.all())) == (
        [],
        True,
        1,
    )
