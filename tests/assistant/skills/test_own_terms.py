import pytest
from usual import prepared_pitch

from daywise.errors import Stale
from support import event, exported, find, invited, listing, load, only_conflict, when


@pytest.fixture
def offer(me):
    load(me, *prepared_pitch(), event("Lunch", "thu 12:30-13:30"))
    (found,) = me.companions.suggest()
    assert when(found.span) == "thu 14:00-15:00"
    return found.id


@pytest.fixture
def task(me):
    load(me, event("Dentist", "tue 15:00-16:00"), event("Annual leave", "fri"))
    me.todos.add("Post the form", minutes=30)
    (found,) = me.planner.draft().tasks
    return found.id


@pytest.mark.parametrize(
    ("terms", "times"),
    [
        ({"minutes": 80}, "thu 13:40-15:00"),
        ({"minutes": 20}, "thu 14:40-15:00"),
        ({"minutes": 80, "start": "10:00"}, "thu 10:00-11:20"),
    ],
)
def test_what_goes_before_keeps_its_end_unless_it_is_given_a_start(me, offer, terms, times):
    trial = me.companions.trial(offer, **terms)
    assert (when(trial[:2]), trial.warnings) == (times, [])
    me.companions.accept(offer, **terms)
    assert ("Prepare Fir", times) in listing(me)


@pytest.mark.parametrize(
    ("start", "warnings"),
    [
        ("tuesday 16:00", []),
        ("tuesday 15:45", ["It clashes with Dentist, 15:00-16:00."]),
        ("tuesday 14:45", ["It clashes with Dentist, 15:00-16:00."]),
        ("friday 10:00", ["It falls within Annual leave."]),
        ("today 05:45", ["It would start in the past."]),
        ("today 05:00", ["That time has passed."]),
    ],
)
def test_a_trial_says_what_is_wrong_and_changes_nothing(me, task, start, warnings):
    before = exported(me), me.history.all()
    assert me.planner.trial(task, start=start).warnings == warnings
    assert (exported(me), me.history.all()) == before


def test_a_trial_counts_the_journey_that_it_gets_in_the_way_of(me, task):
    load(
        me,
        event("Class", "wed 09:00-10:00", place="School"),
        event("Swim", "wed 10:45-11:30", place="Pool"),
        name="More",
    )
    me.places.set_travel("School", "Pool", 30)
    assert me.planner.trial(task, start="wednesday 10:00").warnings == [
        "After Class, you would be 15 min late for Swim."
    ]


def test_the_terminal_warns_and_can_only_try(daywise, me, offer):
    before = exported(me)
    tried = daywise("suggest", "accept", offer, "--minutes", 120, "--dry-run")
    assert tried.out == "Thu 14 Jan 13:00-15:00: It clashes with Lunch, 12:30-13:30.\n"
    assert exported(me) == before
    done = daywise("suggest", "accept", offer, "--minutes", 120)
    assert (done.code, done.err) == (0, "It clashes with Lunch, 12:30-13:30.\n")


def test_the_terminal_does_the_same_for_a_drafted_task(daywise, me, task):
    before = exported(me)
    assert "That time is free." in daywise("plan", "--accept", task, "--dry-run").out
    (tried,) = daywise("plan", "--accept", task, "--start", "15:00", "--dry-run", "--json").json
    assert (tried["end"], exported(me)) == ("2027-01-12T15:30:00+01:00", before)
    assert "It clashes with Dentist" in daywise("plan", "--accept", task, "--start", "15:00").err
    assert ("Post the form", "tue 15:00-15:30") in listing(me)


def test_a_suggestion_that_has_changed_since_it_was_seen_is_not_dismissed(me, offer):
    seen = me.companions.suggest()[0].version
    me.events.edit(find(me, "Pitch Fir").id, start="16:00")
    (fresh,) = me.companions.suggest()
    with pytest.raises(Stale):
        me.companions.dismiss(fresh.id, version=seen)
    assert me.companions.dismiss(fresh.id, version=fresh.version) == "Dismiss Prepare Fir"


def test_the_message_is_for_the_organiser_of_the_meeting_that_it_names(me):
    load(
        me,
        event("Budget", "tue 09:00-10:00", invited(by="Ada")),
        event("Chat", "tue 09:30-10:30", invited(by="Ben")),
    )
    conflict = only_conflict(me)
    assert (conflict.message_to, '"Chat"' in conflict.message) == ("Ben", True)
