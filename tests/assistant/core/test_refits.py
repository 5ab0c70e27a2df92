"""Each thing that makes a refit due does so by itself, and nothing smaller does."""

from datetime import timedelta

import pytest

from support import NOW, event, find, load


def errands(numbers):
    return [event(f"Errand {each}", "tue 09:00-10:00", week=-each) for each in numbers]


def refitted(me, skill="companions"):
    (learned,) = me.learning.learn(skills=[skill])
    return bool(learned.refit)


@pytest.fixture
def me(me):
    load(me, *errands(range(60)))
    me.settings.set("planner_method", "routine")
    assert refitted(me)
    return me


@pytest.mark.parametrize(("skill", "days"), [("companions", 7), ("planner", 28)])
def test_age(me, monkeypatch, skill, days):
    refitted(me, skill)
    monkeypatch.setenv("DAYWISE_NOW", (NOW + timedelta(days - 1)).isoformat())
    assert not refitted(me, skill)
    monkeypatch.setenv("DAYWISE_NOW", (NOW + timedelta(days)).isoformat())
    assert refitted(me, skill)


def test_growth(me):
    me.events.add("Haircut", "friday 09:00")
    assert not refitted(me)
    me.events.add("Dentist", "friday 11:00")
    assert refitted(me)


def test_edits(me):
    errand = find(me, "Errand 0")
    for number in range(24):
        me.events.edit(errand.id, title=f"Draft {number}")
    assert not refitted(me)
    me.events.edit(errand.id, title="Final")
    assert refitted(me)


def test_another_time_zone(me, monkeypatch):
    monkeypatch.setenv("DAYWISE_TZ", "Europe/Lisbon")
    assert refitted(me)
