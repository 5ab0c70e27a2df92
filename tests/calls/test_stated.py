"""What the person says of a caller holds, however the callers are grouped and the rules relearned."""

from datetime import timedelta

import pytest

from daywise.calls.rules import ScreeningRule, choose
from daywise.errors import BadInput
from daywise.evaluation.office_workers import as_csv
from daywise.formats.files import File
from daywise.schedule.call import Call
from support import WEEKLY, at, event, load

SISTER, COUSIN, UNCLE = (f"+1202555017{each}" for each in range(3))


def rehearsals(me, outcomes):
    """Ten Mondays of calls during a rehearsal, each caller always met in the same way."""
    load(me, event("Rehearsal", "mon 05:00-09:00", WEEKLY, week=-10))
    calls = [
        Call(at("mon 05:00", -week) + turn * timedelta(minutes=10), caller, outcome, 0, "Kin")
        for week in range(1, 11)
        for turn, (caller, outcome) in enumerate(outcomes)
    ]
    me.calls.load([File("calls.csv", as_csv(sorted(calls)))])


def actions(me, *callers):
    return [me.calls.decide(each, "monday 06:30").action for each in callers]


def rule_about(me, caller):
    return next(each.id for each in me.calls.rules() if each.conditions.get("caller") == caller)


@pytest.mark.parametrize(
    ("usual", "hers", "word", "expected"),
    [
        ("reject", "accept", "confirmed", ["ring", "silence"]),
        ("reject", "accept", "off", ["ring", "silence"]),
        ("accept", "reject", "confirmed", ["reject", "ring"]),
    ],
)
def test_a_rule_about_a_caller_holds_in_and_out_of_a_group(me, usual, hers, word, expected):
    rehearsals(me, [*[(SISTER, hers)] * 2, *[(COUSIN, usual), (UNCLE, usual)] * 8])
    me.calls.set_rule(rule_about(me, SISTER), word)
    for group in ("family", "choir", None):
        me.calls.group(group, [SISTER, COUSIN, UNCLE])
        assert actions(me, SISTER, COUSIN) == expected


def test_a_rule_about_one_member_goes_before_the_rule_about_their_group():
    def rule(caller, action):
        return ScreeningRule((("caller", caller),), None, action, 1, (0, 0, 0), state="confirmed")

    stated = {"group": rule("family", "ring"), "hers": rule(SISTER, "reject")}
    assert choose([], stated, 0, SISTER).action == "reject"


def test_a_switched_off_rule_does_not_come_back_in_narrower_words():
    off = ScreeningRule((("caller", SISTER),), "reject", "ring", 1, (0, 9, 0), state="off")
    narrower = ScreeningRule((("caller", SISTER), ("time", "night")), "reject", "silence", 1, (0, 9, 0))
    assert choose([narrower], {"off": off}, 0, SISTER).action == "ring"


def test_a_lapsed_rule_is_no_exception_to_a_confirmed_one():
    confirmed = ScreeningRule((("event", "rehearsal"),), "reject", "reject", 1, (0, 9, 0), state="confirmed")
    lapsed = ScreeningRule(
        (*confirmed.conditions, ("time", "night")), "missed", "silence", 1, (0, 0, 9), lapses=5
    )
    assert choose([lapsed], {"confirmed": confirmed}, 10).action == "reject"


@pytest.mark.parametrize("chosen", [SISTER, "family"])
def test_the_phone_is_not_quiet_while_a_usual_caller_always_rings(me, chosen):
    rehearsals(me, [(SISTER, "reject"), (COUSIN, "reject")] * 4)
    me.calls.group("family", [SISTER])
    assert me.calls.quiet().quiet
    me.calls.always_ring([chosen])
    assert not me.calls.quiet().quiet


def test_a_group_that_always_rings_can_be_left_to_the_rules_only_as_a_whole(me):
    rehearsals(me, [(SISTER, "reject"), (COUSIN, "reject")] * 4)
    me.calls.group("family", [SISTER])
    me.calls.always_ring(["Family"])
    with pytest.raises(BadInput, match="one of the group family"):
        me.calls.always_ring([SISTER], on=False)
    me.calls.group(None, [SISTER])
    me.calls.always_ring(["family"], on=False)
    me.calls.group("family", [SISTER])
    assert actions(me, SISTER) == ["silence"]
