import pytest

from support import ME, event, find, hosting, invited, load, pairs


@pytest.mark.parametrize("step", [1, -1])
def test_the_person_is_the_one_who_is_invited(me, monkeypatch, step):
    monkeypatch.delenv("DAYWISE_ME")
    files = [
        ("Agenda", event("Forecast", "tue 09:00-10:00", invited())),
        ("kim@example.org", event("Tandarts", "tue 09:30-10:30")),
    ]
    for name, only in files[::step]:
        load(me, only, name=name)
    assert (ME in me.calendars.assumptions()[0], pairs(me)) == (True, [])


def test_a_host_is_not_taken_for_their_guest(me, monkeypatch):
    monkeypatch.delenv("DAYWISE_ME")
    load(me, event("Forecast", "tue 09:00-10:00", hosting("Ann")), name="Agenda")
    load(me, event("Tandarts", "tue 09:30-10:30"), name=ME)
    assert len(pairs(me)) == 1


def test_a_calendar_of_appointments_says_something_of_an_unclear_title(me):
    visits = [event(f"Home visit {number}", "mon 09:00-10:00", week=number) for number in range(20)]
    load(me, *visits, event("Coffee", "tue 09:00-10:00"), name="Round")
    load(me, event("Coffee!", "wed 09:00-10:00"))
    assert find(me, "Coffee").traits.fixed > find(me, "Coffee!").traits.fixed


def test_a_guest_who_declines_frees_none_of_the_hosts_time(me, monkeypatch):
    monkeypatch.delenv("DAYWISE_ME")
    refused = hosting("Bob").replace("ACCEPTED", "DECLINED")
    others = [event("Budget", "wed 09:00-10:00", hosting("Bob"), week=week) for week in range(12)]
    load(me, event("Kickoff", "tue 10:00-11:00", refused), *others, event("Dentist", "tue 10:30-11:30"))
    assert len(pairs(me)) == 1


@pytest.mark.parametrize(("when", "role"), [("tue 10:00-11:00", "mine"), ("tue", "information")])
def test_a_name_alone_does_not_silence_a_calendar_with_times(me, when, role):
    load(me, event("Exam", when), name="Work and holidays")
    assert me.calendars.all()[0].role == role
