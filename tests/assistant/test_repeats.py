from datetime import date

import pytest

from daywise.errors import BadInput, NeedsConfirmation
from support import WEEKLY, event, exported, find, hosting, listing, load, week_of

DAILY = "RRULE:FREQ=DAILY"


def days(me, week=0):
    return [when[:3] for _, when in listing(me, *week_of(week))]


def on(me, day):
    return me.agenda(day, day).occurrences[0].id


@pytest.mark.parametrize(
    ("rule", "name", "until", "words"),
    [
        ("FREQ=WEEKLY;WKST=SU;INTERVAL=1;BYDAY=TU", "weekly", None, "weekly"),
        ("FREQ=DAILY;COUNT=3", "daily", date(2027, 1, 14), "daily"),
        ("FREQ=DAILY;UNTIL=20270115T075959Z", "daily", date(2027, 1, 14), "daily"),
        ("FREQ=MONTHLY;UNTIL=20270430T215959Z", "monthly", date(2027, 4, 30), "monthly"),
        ("FREQ=DAILY;UNTIL=99991231T235959Z", "daily", None, "daily"),
        ("FREQ=WEEKLY;INTERVAL=3;BYDAY=TU,FR", None, None, "every 3 weeks on Tuesday and Friday"),
        ("FREQ=MONTHLY;BYDAY=2TU", None, None, "every month on the second Tuesday"),
        ("FREQ=YEARLY;BYMONTHDAY=12", None, None, "by a rule of its own"),
    ],
)
def test_a_saved_repeat_is_read(me, rule, name, until, words):
    load(me, event("Choir", "tue 09:00-10:00", f"RRULE:{rule}"))
    assert me.events.repeat(find(me, "Choir").id) == (name or rule, until, words)


@pytest.mark.parametrize("start", ["tuesday 23:30", "tuesday 00:15", "tuesday"])
def test_the_last_day_is_included(me, start):
    added = me.events.add("Drops", start, repeat="daily", until="thursday")
    assert days(me) == ["tue", "wed", "thu"]
    assert me.events.repeat(added.id).until == date(2027, 1, 14)


def test_an_event_that_begins_to_repeat_keeps_its_hour_and_its_corrections(me):
    added = me.events.add("Choir", "tuesday 19:00")
    me.events.correct(added.id, "occurrence", important=True)
    before = exported(me)
    assert me.events.edit(added.id, repeat="weekly").traits.important
    assert listing(me, *week_of(20)) == [("Choir", "tue 19:00-20:00")]
    assert "BEGIN:VTIMEZONE" in exported(me)
    me.undo()
    assert exported(me) == before


def test_a_new_rule_keeps_the_exceptions_that_still_apply_and_its_end(me):
    load(me, event("Swim", "mon 09:00-10:00", f"{DAILY};COUNT=24"))
    me.events.remove(on(me, "2027-01-20"))
    me.events.edit(on(me, "2027-01-27"), start="15:00")
    me.events.edit(on(me, "2027-01-28"), title="Gala")
    chosen = on(me, "2027-01-13")
    assert me.events.edit(chosen, repeat="weekly", scope="all").id == chosen
    assert [listing(me, *week_of(week)) for week in range(5)] == [
        [("Swim", "wed 09:00-10:00")], [], [("Swim", "wed 15:00-16:00")], [("Swim", "wed 09:00-10:00")], [],
    ]  # fmt: skip


def test_a_new_rule_for_those_that_follow_leaves_the_earlier(me):
    load(me, event("Swim", "mon 09:00-10:00", DAILY))
    me.events.edit(on(me, "thursday"), repeat="weekly", start="11:00", scope="following")
    assert days(me) == ["mon", "tue", "wed", "thu"]
    assert listing(me, *week_of(1)) == [("Swim", "thu 11:00-12:00")]


def test_an_end_can_be_set_and_taken_away(me):
    load(me, event("Swim", "mon 09:00-10:00", DAILY, "RDATE;TZID=Europe/Berlin:20270116T170000"))
    me.events.remove(on(me, "friday"))
    last = me.events.edit(on(me, "sunday"), until="2027-01-13")
    assert (days(me), last.id) == (["mon", "tue", "wed"], on(me, "wednesday"))
    me.events.edit(last.id, until="never")
    assert days(me) == ["mon", "tue", "wed", "thu", "sat", "sun"]


@pytest.mark.parametrize(("scope", "left"), [("all", ["wed"]), ("following", ["mon", "tue", "wed"])])
def test_no_longer_repeating_keeps_this_occurrence(me, scope, left):
    load(me, event("Swim", "mon 09:00-10:00", DAILY))
    kept = me.events.edit(on(me, "wednesday"), repeat="never", scope=scope)
    assert (days(me), kept.repeats) == (left, False)


@pytest.mark.parametrize(
    ("title", "changes", "cause"),
    [
        ("Swim", {"repeat": "daily"}, "no repeat of its own"),
        ("Swim", {"repeat": "often", "scope": "following"}, "no way to repeat"),
        ("Swim", {"until": "2026-12-01", "title": "Dip", "scope": "all"}, "before it starts"),
        ("Tea", {"until": "friday"}, "Only a repeating event"),
    ],
)
def test_a_refusal_changes_nothing(me, title, changes, cause):
    load(me, event("Swim", "mon 09:00-10:00", WEEKLY, week=-1), event("Tea", "tue 15:00-16:00"))
    before = exported(me)
    with pytest.raises(BadInput, match=cause):
        me.events.edit(find(me, title).id, **changes)
    assert exported(me) == before


def test_ending_a_series_with_guests_needs_consent(me):
    load(me, event("Sync", "mon 09:00-10:00", WEEKLY, hosting("Ann")))
    with pytest.raises(NeedsConfirmation):
        me.events.edit(find(me, "Sync").id, until="friday")


def test_an_event_of_no_length_takes_a_new_start_and_end(me):
    load(me, event("Pills", "tue 09:00-09:00"))
    me.events.edit(find(me, "Pills").id, start="11:00", end="11:00")
    assert listing(me) == [("Pills", "tue 11:00-11:00")]


def test_at_the_terminal(daywise, me):
    daywise("add", "Drops", "--start", "tuesday 09:00", "--repeat", "daily", "--until", "thursday")
    drops = find(me, "Drops").id
    assert "--scope following" in daywise("edit", drops, "--repeat", "weekly").err
    daywise("edit", drops, "--repeat", "weekly", "--until", "2027-01-19", "--scope", "all")
    assert "Repeats weekly, until Tue 19 Jan 2027." in daywise("show", drops).out
    assert daywise("search", "drops", "--every-date").out.count("Drops") == 2
