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
