"""Daywise says what a person usually does only when they have done it."""

from support import WEEKLY, event, invited, load, only_conflict, week_of


def test_usually_takes_three_decisions(me, daywise, api):
    load(
        me,
        event("Audit", "tue 09:00-10:00", WEEKLY, invited()),
        event("Panel", "tue 09:30-10:30", WEEKLY, invited()),
    )
    claims = []
    for week in range(4):
        day = str(week_of(week)[0])
        claims.append({
            "you usually keep both" in daywise("conflicts", "--from", day).out,
            api.get("conflicts", params={"from": day}).json()[0]["usually_kept"],
            any("usually keep both" in each for each in me.learning.insights().sentences),
        })  # fmt: skip
        me.conflicts.keep_both(only_conflict(me, *week_of(week)).id)
    assert claims == [{False}, {False}, {False}, {True}]
