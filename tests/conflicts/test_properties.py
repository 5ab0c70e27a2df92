"""Random days, checked against an oracle that shares no code with the product."""

from itertools import combinations
from typing import NamedTuple

from hypothesis import example, given
from hypothesis import strategies as st

from daywise.schedule.span import MINUTE
from support import NOW, WEEKLY, at, event, exported, invited, listing, scratch, week_of

TRAVEL = {
    ("Hill", "Dale"): 20,
    ("Dale", "Hill"): 35,
    ("Hill", "Port"): 90,
    ("Port", "Hill"): 90,
    ("Dale", "Port"): 12,
    ("Port", "Dale"): 12,
}


class Plain(NamedTuple):
    start: int
    end: int
    place: str
    rigid: bool


def plain(start, length, place, rigid):
    return Plain(start, start + length, place, rigid)


_minutes = st.integers(84, 230).map(lambda fives: fives * 5) | st.integers(540, 720)
_lengths = st.sampled_from([10, 25, 30, 47, 60, 90, 170])
days = st.lists(
    st.builds(plain, _minutes, _lengths, st.sampled_from(["", "Hill", "Dale", "Port"]), st.booleans()),
    min_size=2,
    max_size=8,
)


def person(day, *lines):
    def text(number, each):
        times = "-".join(f"{minute // 60}:{minute % 60}" for minute in each[:2])
        return event(f"E{number}", f"tue {times}", *lines, *[invited()] * each.rigid, place=each.place)

    assistant = scratch(*(text(number, each) for number, each in enumerate(day)))
    for (origin, destination), minutes in TRAVEL.items():
        assistant.places.set_travel(origin, destination, minutes, one_way=True)
    return assistant, {f"E{number}": each for number, each in enumerate(day)}


def brute_force(events):
    found = set()
    for (one, a), (other, b) in combinations(sorted(events.items(), key=lambda each: each[1][:2]), 2):
        calls = [
            each for each in events.values() if not each.place and each.start > a.start and each.end < b.end
        ]
        free = [
            minute
            for minute in range(a.end, b.start)
            if not any(each.start <= minute < each.end for each in calls)
        ]
        if b.start < a.end or len(free) < TRAVEL.get((a.place, b.place), 0):
            found.add(frozenset((one, other)))
    return found


def titles(conflict):
    return frozenset(each.title for each in conflict.clash.events)


def changed(events, changes):
    events = dict(events)
    for change in changes:
        old = events.pop(change.occurrence.title)
        if change.to:
            start, end = ((each - at("tue 00:00")) // MINUTE for each in change.to)
            assert not old.rigid
            assert 2 * (end - start) >= old.end - old.start
            assert start % 1440 >= 7 * 60
            assert start % 1440 + end - start <= 22 * 60
            assert change.to.start >= NOW
            events[change.occurrence.title] = old._replace(start=start, end=end)
    return events


@given(days)
def test_detection_equals_brute_force(day):
    assistant, events = person(day)
    found = [titles(each) for each in assistant.conflicts.report().conflicts]
    assert (set(found), len(found)) == (brute_force(events), len(brute_force(events)))


@given(days)
def test_every_fix_keeps_its_guarantees(day):
    assistant, events = person(day)
    before = brute_force(events)
    for conflict in assistant.conflicts.report().conflicts:
        assert abs(sum(fix.probability for fix in conflict.fixes) - 1) < 1e-9
        assert len({fix.id for fix in conflict.fixes}) == len(conflict.fixes) >= 2
        for fix in conflict.fixes:
            assert brute_force(changed(events, fix.changes)) <= before - {titles(conflict)}


@given(days)
@example(  # A call that is moved lands in the journey between two others.
    [
        plain(685, 170, "", False),
        plain(561, 10, "Hill", False),
        plain(630, 60, "Port", True),
        plain(635, 47, "Dale", False),
        plain(599, 60, "Dale", False),
    ]
)
def test_a_plan_removes_all_but_what_it_names_and_keeps_the_guarantees(day):
    assistant, events = person(day)
    plan = assistant.conflicts.plan(involve_others=True, soft_too=True)
    assert brute_force(changed(events, plan.changes)) == set(map(titles, plan.left))
    assistant.conflicts.apply(plan)
    assert {each.id for each in assistant.conflicts.report().conflicts} == {each.id for each in plan.left}


@given(days, st.sampled_from([(), (WEEKLY,)]), st.data())
def test_undo_restores_the_export_exactly(day, repeat, data):
    assistant, _ = person(day, *repeat)
    exports = []
    while len(exports) < 3 and (conflicts := assistant.conflicts.report().conflicts):
        exports.append(exported(assistant))
        fix = data.draw(st.integers(1, len(conflicts[0].fixes)))
        assistant.conflicts.resolve(conflicts[0].id, fix, following=bool(repeat) and data.draw(st.booleans()))
        assert exported(assistant) != exports[-1]
    for expected in reversed(exports):
        assistant.undo()
        assert exported(assistant) == expected


@given(days, st.data())
def test_fixing_one_occurrence_leaves_its_series_otherwise_unchanged(day, data):
    assistant, events = person(day, WEEKLY)
    others = [listing(assistant, *week_of(week)) for week in (0, 2, 12)]
    for conflict in assistant.conflicts.report(*week_of(1)).conflicts[:1]:
        fix = conflict.fixes[data.draw(st.integers(0, len(conflict.fixes) - 1))]
        assistant.conflicts.resolve(conflict.id, fix.id)
        attended = {
            each.title: each.span
            for each in assistant.agenda(*week_of(1)).occurrences
            if each.traits.commitment != "none"
        }
        assert [attended.get(each.occurrence.title) for each in fix.changes] == [
            each.to for each in fix.changes
        ]
        assert len(attended) == len(events) - sum(each.to is None for each in fix.changes)
    assert [listing(assistant, *week_of(week)) for week in (0, 2, 12)] == others
