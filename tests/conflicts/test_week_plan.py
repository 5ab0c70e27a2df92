from itertools import product

import pytest

from daywise.conflicts.ranking import plan_costs
from daywise.errors import Stale
from support import event, exported, find, hosting, invited, listing, load, pairs, summaries


def free(person, *titles):
    for title in titles:
        person.events.correct(find(person, title).id, "occurrence", rigid=False)


@pytest.mark.parametrize("seconds", [10, 0])
def test_a_knot_comes_out_right_and_is_undone_at_once(me, seconds):
    load(me, event("Dentist", "tue 12:00-13:00"), *(event(title, "tue 12:00-13:00") for title in "ABC"))
    free(me, *"ABC")
    before, plan = exported(me), me.conflicts.plan(seconds=seconds)
    assert (exported(me), plan.optimal) == (before, bool(seconds))
    me.conflicts.apply(plan)
    assert (pairs(me), plan.left) == ([], ())
    if plan.optimal:
        assert [times for _, times in listing(me)] in (
            [f"tue {hour}:00-{hour + 1}:00" for hour in range(first, first + 4)] for first in range(9, 13)
        )
    me.undo()
    assert exported(me) == before


def test_it_beats_taking_each_conflicts_best_fix(me):
    load(me, event("A", "tue 09:00-10:10"), event("B", "tue 10:00-11:00"), event("C", "tue 10:50-12:00"))
    free(me, *"ABC")
    conflicts = me.conflicts.report().conflicts
    plan = me.conflicts.plan()
    singles = (
        [change for fix in fixes for change in fix.changes]
        for fixes in product(*(each.fixes for each in conflicts))
    )
    assert len(plan.fixed) == 2
    cost = plan_costs(conflicts)
    apart = [each for each in singles if len({change.occurrence.id for change in each}) == len(each)]
    assert sum(map(cost, plan.changes)) <= min(sum(map(cost, each)) for each in apart) + 1e-6


def test_two_conflicts_do_not_take_the_same_slot(me):
    load(me, event("Exam", "tue 09:00-10:00"), event("A", "tue 09:30-10:30"))
    load(me, event("B", "tue 11:00-12:00"), event("Class", "tue 11:30-12:30"))
    free(me, *"AB")
    assert [summaries(each)[0] for each in me.conflicts.report().conflicts] == [
        "Move A to 10:00-11:00",
        "Move B to 10:30-11:30",
    ]
    me.conflicts.apply(me.conflicts.plan())
    assert pairs(me) == []


def test_other_people_are_left_out_unless_asked(me):
    load(me, event("Review", "tue 09:00-10:00", invited()), event("Sync", "tue 09:30-10:30", hosting("Ann")))
    free(me, "Sync")
    plan = me.conflicts.plan()
    assert (plan.changes, len(plan.left)) == ((), 1)
    me.conflicts.apply(me.conflicts.plan(involve_others=True), notify=True)
    assert pairs(me) == []


def test_a_plan_goes_stale(me):
    load(me, event("Exam", "tue 09:00-10:00"), event("A", "tue 09:30-10:30"))
    free(me, "A")
    plan = me.conflicts.plan()
    me.events.add("New", plan.changes[0].to.end - find(me, "A").length / 4, minutes=10)
    with pytest.raises(Stale):
        me.conflicts.apply(plan)
