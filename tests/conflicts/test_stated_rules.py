"""Rules in ordinary words are obeyed, and say what they match."""

import pytest

from daywise.assistant.skills.conflicts.statements import RULE
from daywise.conflicts.stated_rules import FixRule, Rules
from daywise.schedule.change import Change
from daywise.schedule.span import Span
from support import WEEKLY, at, event, find, hosting, load, only_conflict, summaries

TITLES = ["Gym", "Piano", "Piano tuner", "Stand up", "1:1 Ravi", "Swim", "Mum\u2019s party", "Project B"]


@pytest.mark.parametrize(
    ("said", "meant"),
    [
        ("Please don\u2019t reschedule the gym!", "never move the gym"),
        ("dont ever skip Choir", "never drop Choir"),
        ("never shorten, move or cancel Choir", "never move or shorten or drop Choir"),
        ("never remove \u201cChoir\u201d", "never drop Choir"),
        ("Choir can't be moved", "never move Choir"),
        ("my runs must never be cut short", "never shorten my runs"),
        ("Kids are more important than work", "Kids outranks work"),
        ("work is less important than Kids", "Kids outranks work"),
        ("prefer Choir over Tennis", "Choir outranks Tennis"),
    ],
)
def test_wordings(said, meant):
    assert str(FixRule.parse(said)) == meant
    assert FixRule.parse(meant) == FixRule.parse(said)


def test_subjects(me):
    events = (event(title, f"tue {8 + n:02}:00-{8 + n:02}:30") for n, title in enumerate(TITLES))
    load(me, *events, event("Roadmap", "wed 09:00-10:00", hosting("Anna")))
    expected = {
        "the gym": ["Gym"], "any of my gym sessions": ["Gym"], "my piano lessons": ["Piano"], "standups": ["Stand up"],
        "1:1s": ["1:1 Ravi"], "swimming or the gym": ["Gym", "Swim"], "mum's parties": ["Mum\u2019s party"],
        "meetings with Anna": ["Roadmap"], "Anna\u2019s meetings": ["Roadmap"], "exercise": ["Gym", "Swim"],
        "meetings": ["Stand up", "1:1 Ravi", "Roadmap"], "Project A": [], "meetings with Ann": [], "my sessions": [],
    }  # fmt: skip
    assert {
        each: me.learning.add_rule(f"never move {each}").matches[0].examples for each in expected
    } == expected
    assert me.learning.add_rule("never drop anything").matches[0].events == len(TITLES) + 1


@pytest.fixture
def clashing(me):
    load(me, event("Dentist", "tue 17:30-18:15"), event("Gym", "tue 18:00-19:00", WEEKLY))
    return me


def test_a_move_that_also_shortens_is_a_move_and_a_late_start_is_not(clashing):
    rules, gym = Rules([FixRule.parse("never move the gym")]), find(clashing, "Gym")
    assert rules.forbidding(Change(gym, Span(at("tue 18:30"), at("tue 19:10"))))
    assert not rules.forbidding(Change(gym, Span(at("tue 18:15"), at("tue 19:00"))))


def test_a_stored_rule_is_read_as_it_was_meant(clashing):
    with clashing.context.store.writing():
        RULE.put(clashing.context.store, {"abcdef": FixRule("move", "or shorten the gym", "")})
    assert sorted(each.partition(" (")[0] for each in summaries(only_conflict(clashing))) == [
        "Skip Dentist",
        "Skip Gym",
    ]
    weekly = [clashing.learning.add_rule(f"never drop the {each}") for each in ("weekly gym", "weekly")]
    assert [each.matches[0].examples for each in weekly] == [["Gym"], []]
    for each in weekly:
        clashing.learning.remove_rule(each.id)
    clashing.learning.remove_rule("don't shorten or move my gym sessions")
    assert clashing.learning.rules() == []


def test_a_rule_replaces_its_reverse_in_other_words(clashing):
    with clashing.context.store.writing():
        RULE.put(clashing.context.store, {"abcdef": FixRule("outranks", "the gym", "dentists")})
    clashing.learning.add_rule("the dentist beats Gym")
    assert [each.text for each in clashing.learning.rules()] == ["the dentist outranks Gym"]


def test_what_a_rule_matches_is_shown(clashing, daywise, api):
    load(clashing, event("Graduation", "fri 10:00-12:00", week=30), name="Later")
    added = daywise("rules", "add", "the gym outranks golf")
    for ran in (added, daywise("rules")):
        assert '"the gym" matches 4 events in the next 4 weeks: Gym.' in ran.out
        assert '"golf" matches no event' in ran.err
    answer = api.post("rules", json={"text": "never drop my graduation"}).json()
    assert answer["matches"] == [
        {"subject": "my graduation", "events": 1, "weeks": 52, "examples": ["Graduation"]}
    ]
    assert answer["warning"] == ""
    assert daywise("rules", "--json").json == api.get("rules").json()
