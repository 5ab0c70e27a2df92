"""Hours for each day of the week, and settings that would have no effect."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from daywise.errors import BadInput
from daywise.schedule.hours import parse_hours, settle_hours
from support import event, load, only_conflict, summaries, when


def free(me, first, last=None, **options):
    return [when(each) for each in me.free(first, last or first, **options)]


@pytest.mark.parametrize(
    ("written", "meant"),
    [
        ("sun=OFF, Sat=10-2, Mon-Fri=9-5", "mon-fri=09:00-17:00, sat=10:00-14:00, sun=off"),
        ("fri=9-1, weekdays=9-5", "mon-thu=09:00-17:00, fri=09:00-13:00"),
        ("monday to tuesday=9-12, 1-5", "mon-tue=09:00-12:00, mon-tue=13:00-17:00"),
        ("sat, sun=off, 8-20", "08:00-20:00, sat-sun=off"),
        ("fri-mon=off", "mon/fri-sun=off"),
        ("deep work mon & wed=9-11", "deep work mon/wed=09:00-11:00"),
        ("sun salutation=6-7, lazy sunday=9-11", "lazy sunday=09:00-11:00, sun salutation=06:00-07:00"),
    ],
)
def test_days_are_shown_as_they_were_read(written, meant):
    assert settle_hours(written) == meant


@given(
    st.dictionaries(
        st.sampled_from(["mon-fri", "wed", "sat-tue", "work tue/thu", "work sun"]),
        st.sampled_from(["off", "9-17", "22-6"]),
    )
)
def test_settled_days_read_back_the_same(hours):
    text = ", ".join(["work=8-18", *map("=".join, hours.items())])
    assert parse_hours(settle_hours(text)) == parse_hours(text)


@pytest.mark.parametrize(
    ("written", "message"), [("work=off", "names no day"), ("sun=off, sun=9-5", "keep one")]
)
def test_a_day_off_must_be_clear(me, written, message):
    with pytest.raises(BadInput, match=message):
        me.settings.set("hours", written)


def test_each_day_has_its_own_free_time(me):
    me.settings.set("hours", "fri=22-2, sat=off, sun=10-14")
    assert free(me, "thursday", "sunday") == ["thu 07:00-22:00", "fri 22:00-02:00", "sun 10:00-14:00"]


def test_a_day_off_holds_unless_the_category_names_it(me):
    me.settings.set("hours", "fri=9-12, weekends=off, study=18-20, study sun=8-9")
    assert free(me, "friday", "sunday", category="study") == ["fri 18:00-20:00", "sun 08:00-09:00"]


def test_fixes_and_plans_skip_a_day_off(me):
    me.settings.set("hours", "9-11, mon=off, wed=off")
    load(me, event("Dentist", "tue 09:00-11:00"), event("Reading", "tue 09:00-11:00"))
    assert "Move Reading to Thu 14 Jan 09:00-11:00" in summaries(only_conflict(me))
    me.todos.add("Invoices", minutes=30, due="friday")
    assert [len(me.planner.draft(day).tasks) for day in ("wednesday", "thursday")] == [0, 1]


def test_hours_of_a_category_that_nothing_is_in_get_a_warning(me, daywise):
    load(me, event("Standup", "tue 09:00-10:00"))
    me.todos.add("Weeding", category="Garden")
    assert daywise("config", "hours", "work=9-5, garden=6-8").err == ""
    warning = daywise("config", "hours", "wrok=9-5").err
    assert "category wrok" in warning
    assert "garden and work" in warning


def test_a_digest_needs_a_webhook(me, site):
    me.settings.set("digest_time", "20:00")
    assert "set a webhook" in me.settings.get("digest_time").warning
    me.settings.set("webhook_url", site.url)
    assert me.settings.get("digest_time").warning == ""


def test_a_refusal_starts_with_its_cause(api):
    assert (
        api.put("config/home_place", json={"value": "Zoom"})
        .json()["error"]
        .startswith("'Zoom' names no place")
    )
