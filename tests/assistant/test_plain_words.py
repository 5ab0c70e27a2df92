"""What Daywise says to a new user is true, and what it changes is only what they saw."""

import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

from daywise.errors import BadInput, NeedsConfirmation, Unavailable
from support import WEEKLY, event, exported, find, hosting, ics, load, only_conflict


@pytest.mark.parametrize(
    ("lines", "category", "left"),
    [
        (["Client,Orion"], "Travel", ["Travel,Orion"]),
        (["Client,Orion"], "", ["Orion"]),
        (["Client,Orion"], "Orion", ["Orion"]),
        (["Client", r"Food\, drink"], "Travel", ["Travel", r"Food\, drink"]),
        ([r"Client,Food\, drink"], "Travel", [r"Travel,Food\, drink"]),
        ([], "Travel", ["Travel"]),
    ],
)
def test_only_the_category_shown_is_replaced(me, lines, category, left):
    load(me, event("Pitch", "tue 09:00-10:00", *(f"CATEGORIES:{each}" for each in lines)))
    me.events.edit(find(me, "Pitch").id, category=category)
    written = [each for each in exported(me).splitlines() if each.startswith("CATEGORIES")]
    assert written == [f"CATEGORIES:{each}" for each in left]


@pytest.mark.parametrize(
    ("synced", "words"), [(False, "tells nobody, so tell Ines yourself"), (True, "be told")]
)
def test_guests_are_told_only_by_a_server(me, write, synced, words):
    events = event("Review", "tue 09:00-10:00", hosting("Ines")), event("Dentist", "tue 09:30-10:30")
    if synced:
        me.sync.add("Work", str(write(ics(events[0], name=""), "vdir/review.ics").parent))
        me.sync.run()
    load(me, *events[synced:])
    assert words in next(each for each in only_conflict(me).fixes if each.told).cautions[0]
    with pytest.raises(NeedsConfirmation, match=words):
        me.events.edit(find(me, "Review").id, start="15:00")


def test_hours_for_a_category_with_a_comma(me):
    me.settings.set("hours", '8-20, "Music, Kids"=9-12, "Music, Kids" sat=off')
    assert [each[:2] for each in me.settings.hours().rules] == [
        ("", []),
        ("music, kids", []),
        ("music, kids", [5]),
    ]


def test_hours_that_end_when_they_start_are_refused(me):
    with pytest.raises(BadInput, match="09:00-09:00 end when they start"):
        me.settings.set("hours", "fri=09:00-09:00")
    me.settings.set("hours", "fri=00:00-00:00")
    assert me.settings.hours().rules[0].stretches == ["00:00-24:00"]


def test_a_draft_names_a_day_off_and_a_task_due_earlier(me):
    me.settings.set("hours", "wed=off")
    assert me.planner.draft("wed").warnings == ["Wednesday is a day off in your hours."]
    me.todos.add("Tax form", minutes=60, due="wed")
    assert me.planner.draft("wed").warnings == [
        "Tax form is due Wed 13 Jan, but Wednesday is a day off in your hours."
    ]
    assert me.planner.draft("thu").warnings == [
        "Tax form is due Wed 13 Jan, before this day; plan it earlier."
    ]


def test_the_history_gives_a_repeat_in_words_and_knows_which_changes_have_events(me):
    load(me, event("Swim", "tue 07:00-08:00", WEEKLY))
    me.events.edit(find(me, "Swim").id, repeat="FREQ=WEEKLY;BYDAY=TU,TH", scope="all")
    me.settings.set("hours", "8-20")
    setting, edit = me.history.all(2)
    assert (setting.has_events, edit.has_events) == (False, True)
    (difference,) = me.history.events(edit.id)[0].differences
    assert (difference.before, difference.after) == ("weekly", "every week on Tuesday and Thursday")


def test_arrivals_can_be_left_out_of_the_episodes(me, api):
    load(me, event("Swim", "tue 07:00-08:00"), event("Call", "tue 07:30-08:30"))
    me.conflicts.resolve(only_conflict(me).id, 1)
    assert "added" in [each["stimulus"] for each in api.get("insights").json()["episodes"]]
    assert [each["stimulus"] for each in api.get("insights?arrivals=false").json()["episodes"]] == [
        "accepted"
    ]


def test_a_server_without_encryption_has_no_certificate_to_blame(me):
    with HTTPServer(("127.0.0.1", 0), BaseHTTPRequestHandler) as server:
        server.RequestHandlerClass = type("Plain", (BaseHTTPRequestHandler,), {"handle": _answer_plainly})
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        try:
            with pytest.raises(Unavailable, match="start its address with http://"):
                me.sync.add("Work", f"127.0.0.1:{server.server_port}", user="me", password="secret")
        finally:
            server.shutdown()


def _answer_plainly(handler):
    handler.request.recv(65536)
    handler.wfile.write(b"HTTP/1.0 400 Bad Request\r\n\r\n")


@pytest.mark.parametrize(
    ("rule", "condition"),
    [
        ("never move Gym on Fridays", "on Fridays"),
        ("never skip gym but you can move it", "but you can move it"),
        ("Gym outranks Dinner after 18:00", "after 18:00"),
    ],
)
def test_a_rule_with_a_condition_is_refused(me, rule, condition):
    load(me, event("Gym", "fri 07:00-08:00"), event("Drinks on Friday", "fri 18:00-19:00"))
    with pytest.raises(BadInput, match=f'cannot say "{condition}"'):
        me.learning.add_rule(rule)
    assert me.learning.rules() == []
    assert me.learning.add_rule("never move Drinks on Friday").matches[0].events == 1


def test_a_rule_says_that_it_replaced_its_reverse(me, daywise):
    assert [me.learning.add_rule("Gym outranks Dinner").replaced for _ in range(2)] == ["", ""]
    assert "It replaces: Gym outranks Dinner." in daywise("rules", "add", "Dinner outranks Gym").out


@pytest.mark.parametrize(
    ("end", "remedy"),
    [("09:00", "the end's day too"), ("2027-01-12T09:00", "a later end"), ("tue 09:00", "a later end")],
)
def test_an_early_end_is_asked_for_a_day_only_if_it_has_none(me, end, remedy):
    with pytest.raises(BadInput, match=remedy):
        me.events.add("Call", start="tue 10:00", end=end)
