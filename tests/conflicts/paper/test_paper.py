"""Each part of the conflicts paper's method, on an example small enough to work out on paper."""

import math
from collections import Counter

import numpy as np
import pytest

from daywise.conflicts.case import Alike, Arrivals, Case, Decision, Effect, Option, Profile, Side
from daywise.conflicts.paper import likeness, similar
from daywise.conflicts.paper.likeness import INVERSE, Situation
from daywise.conflicts.paper.matrix import empty_matrix, recommendation, weighted_cross_entropy
from daywise.conflicts.paper.relations import Relations, relation
from daywise.conflicts.paper.smart_calendar import GRID, SmartCalendar
from daywise.conflicts.paper.values import Values
from daywise.conflicts.strategy import STRATEGIES
from daywise.schedule.learning import Entry, Memory
from support import NOW

OPTIONS = tuple(Option(Effect(each.first), Effect(each.second)) for each in STRATEGIES)
EVERY = tuple(range(17))
DROP_SECOND, DROP_FIRST = 3, 8


def profile(category="c", activity="a", host="h", important=False):
    return Profile(category, activity, host, "p", "l", "once", important)


def case(first, second, temporal_class="DTI-O1"):
    return Case(Side(first, False), Side(second, False), temporal_class, 0, None, OPTIONS)


def teach(learner, conflict, chosen):
    return learner.learn(Entry(1, "conflicts", "overruled", NOW, Decision(conflict, chosen)))


def test_a_values_importance_is_its_share_of_important_events():
    values = Values({profile("work", important=True): 3, profile("work"): 1, profile("play"): 4})
    assert values.importance(profile("work"), 1, 0)[:2] == [3 / 4, 3 / 8]


def test_a_rare_value_borrows_from_the_one_that_it_correlates_with():
    events = Counter()
    for category, activity, important_with in (("work", "meet", "boss"), ("play", "game", "pal")):
        for host in ("boss", "pal"):
            events[profile(category, activity, host, important=host == important_with)] = 10
    events[profile("play", "game", "guest")] = 20
    rare = profile("new", "meet", "boss")
    events[rare] = 1
    values = Values(events)
    assert values.hidden_correlation((0, "work"), (1, "meet")) > 0.9
    assert values.hidden_correlation((0, "play"), (1, "meet")) < 0
    assert values.hidden_correlation((0, "new"), (1, "meet")) == 0
    assert (values.importance(rare, 1, 0)[0], values.importance(rare, 5, 0)[0]) == (0, 0.5)


def test_relations_are_closed_under_transitivity():
    relations = Relations()
    relations.add(relation(profile("a"), profile("b")))
    relations.add(relation(profile("b"), profile("c")))
    assert relations.difference(profile("c"), profile("a")) == [-1, 0, 0, 0, 0, 0]


def test_a_relation_that_holds_against_a_known_one_yields_the_rest():
    relations = Relations()
    relations.add(relation(profile("a", "x"), profile("b", "y")))
    assert relations.difference(profile("a", "x"), profile("b", "y"))[:2] == [0.5, 0.5]
    relations.add(relation(profile(activity="y"), profile(activity="x")))
    assert relations.difference(profile("a"), profile("b"))[0] == 1


def test_decomposition_is_sparse_and_signed():
    past = np.array([[1.0, 0, 0], [0, 1, 0], [1, 1, 0], [1, 1, 0]])
    assert similar.decompose(past, np.array([-2.0, -2, 0])) == [(pytest.approx(-2), [2, 3])]
    assert similar.decompose(past, np.array([0.0, 0, 1])) == []


def test_inverse_strategies():
    by_number = {one + 1: other + 1 for one, other in INVERSE.items()}
    assert [by_number.get(each) for each in (1, 3, 4, 5, 15, 17)] == [6, 7, 9, None, 15, 17]
    assert all(INVERSE[INVERSE[each]] == each for each in INVERSE)


def test_the_two_svms_learn_which_situations_are_alike_and_mirrored():
    one, twin, unlike = (Situation(each, (True, False), EVERY) for each in ("DTI-O1", "DTI-S1", "ITI-M1"))
    mirror = Situation("DTI-O1", (False, True), EVERY)
    regular, inverse = likeness.train(
        {(one, DROP_SECOND): 9, (twin, DROP_SECOND): 9, (unlike, 0): 9, (mirror, DROP_FIRST): 9}
    )
    assert likeness.likeness(regular, one, twin) > 0.8 > 0.2 > likeness.likeness(regular, one, unlike)
    assert likeness.likeness(inverse, one, mirror) > 0.8 > 0.2 > likeness.likeness(inverse, one, twin)
    found = similar.references([(-0.5, [0])], [(one, DROP_SECOND)], mirror, [regular, inverse])
    assert similar.scores(found, 0.1, 0.5) == {DROP_FIRST: 0.5}
    assert similar.scores(found, 0.6, 0.5) == {}


def test_the_matrix_and_the_weighted_cross_entropy():
    matrix = empty_matrix()
    matrix[0][:2], matrix[1][:2] = [3, 1], [1, 1]
    assert recommendation(matrix)[:3] == [0.75, 0.5, 0]
    loss = weighted_cross_entropy({0: 0.6, 1: 0.4}, 1, recommendation(matrix))
    assert loss == pytest.approx(-math.log(0.4) - 0.25 * math.log(0.4))


def test_identical_then_similar_then_the_matrix():
    work, chore, play = profile("work", important=True), profile("chore"), profile("play")
    for version, second_method in ((1, "GSSD"), (2, "RSSC")):
        learner = SmartCalendar(Memory(), version)
        learner.learn(
            Entry(0, "conflicts", "added", NOW, Arrivals([Alike(each, 20) for each in (work, chore, play)]))
        )
        assert learner.answer(case(work, play)).method == "GSSD"
        teach(learner, case(work, play), DROP_SECOND)
        identical, alike = learner.answer(case(work, play)), learner.answer(case(work, chore))
        assert (identical.method, identical.best, alike.method) == ("RSIC", DROP_SECOND, second_method)
    assert alike.best == DROP_SECOND


def test_lc3_takes_the_thresholds_with_the_least_loss():
    learner = SmartCalendar(Memory(), 3)
    for number in range(45):
        components = teach(learner, case(profile(), profile(), f"DTI-O{number}"), DROP_SECOND)
    assert "LC3" in components or learner.asks_for_refit()
    learner.refit([])
    assert GRID[learner.state["setting"]].matrix_after == 15
