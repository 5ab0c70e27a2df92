"""Until the person says whether they go to everything in a calendar, nothing is done pair by pair."""

import pytest

from support import DAYS, event, invited, load


@pytest.fixture
def me(me):
    lessons = (
        event(f"{what} {day}", f"{day} 16:00-17:00")
        for day in DAYS[:4]
        for what in ("U8 Judo", "U10 Judo", "U12 Judo")
    )
    load(me, *lessons, event("Water the plants", "tue 16:30-17:00"), name="Family")
    load(me, event("Review", "fri 09:00-10:00", invited()), event("Laundry", "fri 09:30-10:30"))
    return me


def test_the_webhook_hears_one_question(me, site):
    me.settings.set("webhook_url", site.url + "/hook")
    site.pages["/hook"] = (200, {}, "")
    me.sync.announce()
    me.events.add("Shopping", "wednesday 16:15")
    me.sync.announce()
    (body,) = (body for *_, body in site.asked)
    question, pair, _ = body.splitlines()
    assert question == "Family keeps clashing with itself. Do you go to everything in it?"
    assert pair.startswith("Review")

    me.calendars.set("Family", role="mine")
    me.sync.announce()
    assert "U8 Judo mon" in site.asked[-1][-1]


def test_a_plan_waits_for_the_answer(me):
    plan = me.conflicts.plan()
    assert [each.occurrence.title for each in plan.changes] == ["Laundry"]
    assert {(each.cause, each.reason) for each in plan.obstacles} == {
        ("doubted_calendar", "Family keeps clashing with itself; say whether you go to everything in it")
    }
    assert plan.tally == (1, 0, 1)

    me.calendars.set("Family", role="mine")
    assert "Water the plants" in [each.occurrence.title for each in me.conflicts.plan().changes]
