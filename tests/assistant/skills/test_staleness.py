"""An answer is to what the person saw."""

import pytest

from daywise.errors import NeedsConfirmation, Stale
from support import DAYS, event, find, hosting, listing, load, only_conflict, pairs, when

CLASH = (event("Exam", "tue 09:00-10:00"), event("Gym", "tue 09:50-10:30"))


@pytest.fixture
def pitch(me):
    history = [
        event(f"{title} {name}", f"{DAYS[week]} {hour + week}:00-{hour + week + 1}:00", week=-1 - week)
        for week, name in enumerate(["Oak", "Ivy", "Yew", "Box"])
        for title, hour in (("Rehearse", 10), ("Pitch", 11))
    ]
    load(me, *history, event("Pitch Fir", "thu 15:00-16:00"))
    return find(me, "Pitch Fir")


@pytest.mark.parametrize("answer", [["--keep-both"], ["--move", "first", "--start", "12:00"]])
def test_an_answer_by_id_is_refused_until_the_changed_conflict_is_shown(me, daywise, answer):
    load(me, *CLASH)
    conflict = only_conflict(me).id
    me.events.edit(find(me, "Gym").id, start="08:45")
    me.conflicts.plan()
    ran = daywise("resolve", conflict, *answer)
    assert (ran.code, "has changed since you saw it" in ran.err) == (2, True)
    daywise("resolve", conflict)
    assert (daywise("resolve", conflict, *answer).code, pairs(me)) == (0, [])


def test_keeping_both_is_refused_though_another_tab_has_looked(me, api):
    load(me, *CLASH)
    (seen,) = api.get("conflicts").json()
    me.events.edit(find(me, "Gym").id, start="09:10")
    (now,) = api.get("conflicts").json()
    refused = api.post("resolve/keep-both", json={"id": seen["id"], "version": seen["version"]})
    assert (refused.status_code, refused.json()["fresh"]) == (409, now)
    assert api.post("resolve/keep-both", json={"id": now["id"], "version": now["version"]}).is_success


def test_a_companion_is_refused_though_another_tab_has_looked(me, api, pitch):
    (seen,) = api.get("suggest").json()
    me.events.add("Plumber", "thursday 14:30", "15:00")
    (now,) = api.get("suggest").json()
    refused = api.post(f"suggest/{seen['id']}/accept", json={"version": seen["version"]})
    assert (refused.status_code, refused.json()["fresh"]) == (409, now)
    assert api.post(f"suggest/{now['id']}/accept", json={"version": now["version"]}).is_success


def test_a_dismissed_companion_is_not_added(me, pitch):
    (offer,) = me.companions.suggest()
    me.companions.dismiss(offer.id)
    with pytest.raises(Stale):
        me.companions.accept(offer.id)


@pytest.mark.parametrize("action", ["move", "remove"])
def test_a_companion_with_guests_follows_its_event_only_with_consent(me, pitch, action):
    me.companions.accept(me.companions.suggest()[0].id, title="Rehearse")
    block = find(me, "Rehearse")
    series = me.context.store.series.get(block.series)
    with me.context.store.writing():
        text = series.text.replace("END:VEVENT", f"{hosting('Ines')}\nEND:VEVENT")
        me.context.store.series.put([series._replace(text=text)])
        me.context.store.memos.clear("index")
    me.events.edit(pitch.id, start="18:00") if action == "move" else me.events.remove(pitch.id)
    (offer,) = (each for each in me.companions.suggest() if each.action == action)
    with pytest.raises(NeedsConfirmation, match="Ines"):
        me.companions.accept(offer.id)
    assert me.companions.accept(offer.id, notify=True).lower().startswith(action)


def test_previewing_a_plan_leaves_another_tabs_good(me, api):
    load(me, *CLASH, event("Class", "thu 09:00-10:00"), event("Laundry", "thu 09:30-10:30"))
    plans = [
        api.get("resolve/all", params={"from": day, "to": day}).json() for day in ("tuesday", "thursday")
    ]
    assert [api.post("resolve/all", json={"id": each["id"]}).status_code for each in plans] == [200, 200]
    assert pairs(me) == []


def test_a_plan_is_refused_once_the_event_that_it_avoids_has_changed(me):
    load(me, *CLASH)
    plan = me.conflicts.plan()
    me.events.edit(find(me, "Exam").id, end="09:55")
    for refused in (lambda: me.conflicts.apply(plan), lambda: me.conflicts.last_plan(plan.id)):
        with pytest.raises(Stale):
            refused()


def test_previewing_a_plan_does_not_renumber_fixes(me):
    load(me, *CLASH)
    first = only_conflict(me)
    me.learning.add_rule("Gym outranks Exam")
    assert me.conflicts.plan().left[0].fixes[0].id != first.fixes[0].id
    me.conflicts.resolve(first.id, 1)
    assert ("Gym", when(first.fixes[0].changes[0].to)) in listing(me)


def test_applying_makes_only_the_plan_that_was_previewed(me, daywise):
    load(me, event("Dentist", "tue 09:00-10:00"), event("Gym", "tue 09:30-10:30"))
    daywise("resolve", "--all")
    me.events.add("Flight", "tuesday 10:30")
    before = listing(me)
    assert (daywise("resolve", "--all", "--apply").code, listing(me)) == (2, before)
    assert (daywise("resolve", "--all", "--apply").code, me.conflicts.report().conflicts) == (0, [])
