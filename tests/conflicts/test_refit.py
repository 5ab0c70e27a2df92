"""One step at a time the ranker leans towards the latest decisions. A refit weighs them all together."""

import pytest

from support import WEEKLY, accept, event, invited, only_conflict, scratch, week_of

CHOICES = ["Skip Gym"] * 9 + ["Decline"] * 3


def person_who_chose(choices):
    person = scratch(
        event("Review", "tue 09:00-10:00", WEEKLY, invited()),
        event("Gym", "tue 09:45-10:45", WEEKLY),
        event("Budget", "thu 17:00-18:00", invited(), week=20),
        event("Gym", "thu 17:30-18:30", week=20),
    )
    for week, choice in enumerate(choices):
        accept(person, only_conflict(person, *week_of(week)), choice)
    return person


def chance_of_skipping(person):
    """In a clash that has no precedent, so that only the weights speak."""
    fixes = only_conflict(person, "2027-06-03", "2027-06-03").fixes
    return next(each.probability for each in fixes if each.summary.startswith("Skip Gym"))


def test_after_a_refit_the_order_of_the_decisions_no_longer_matters():
    untaught = chance_of_skipping(person_who_chose([]))
    people = [person_who_chose(CHOICES), person_who_chose(reversed(CHOICES))]
    declined_last, skipped_last = map(chance_of_skipping, people)
    assert declined_last < skipped_last - 0.2
    for each in people:
        each.learning.learn(skills=["conflicts"])
    declined_last, skipped_last = map(chance_of_skipping, people)
    assert declined_last == pytest.approx(skipped_last, abs=0.02)
    assert declined_last > 10 * untaught
