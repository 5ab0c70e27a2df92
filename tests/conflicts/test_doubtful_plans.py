"""A plan leaves alone what probably has a fixed time."""

import io
import sys

import pytest

from support import WEEKLY, accept, event, find, invited, load, only_conflict, week_of

CLIENT = event("Noor Haddad", "tue 13:30-14:30", WEEKLY), event("Audit", "tue 13:00-14:00", WEEKLY, invited())


def test_it_is_left_open_with_the_question(me, daywise, api):
    load(me, *CLIENT)
    plan = api.get("resolve/all").json()
    assert (plan["changes"], [each["cause"] for each in plan["left_open"]]) == ([], ["may_be_fixed"])
    assert [each["text"] for each in plan["move_questions"]] == ["Can Noor Haddad move?"]
    assert "Can Noor Haddad move? daywise correct" in daywise("resolve", "--all").out


def test_it_moves_once_the_person_says_that_it_can(me):
    load(me, *CLIENT)
    me.events.correct(find(me, "Noor Haddad").id, "title", rigid=False)
    assert len(me.conflicts.plan().changes) == 1


def test_it_moves_once_the_person_has_moved_it(me):
    load(me, *CLIENT)
    accept(me, only_conflict(me), "Move Noor Haddad")
    assert len(me.conflicts.plan(*week_of(1)).changes) == 1


@pytest.mark.parametrize(("typed", "changes"), [("y\n1\n", 1), ("n\n1\n", 0), ("\n", 0)])
def test_a_terminal_asks_once(me, daywise, monkeypatch, typed, changes):
    load(me, *CLIENT)
    monkeypatch.setattr(sys, "stdin", io.StringIO(typed))
    monkeypatch.setattr(sys.stdin, "isatty", lambda: True)
    shown = daywise("resolve", "--all", "--apply")
    assert (shown.out + shown.err).count("(s)kip") == 1
    assert f"for {changes} of 1 conflict" in shown.out
