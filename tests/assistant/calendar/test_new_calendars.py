import pytest

from support import event, load

ADD = ("add", "Tea", "--start", "friday 16:00")


def names(me):
    return [each.name for each in me.calendars.all()]


@pytest.mark.parametrize("by_setting", [False, True])
def test_a_misspelt_name_makes_no_calendar(me, daywise, monkeypatch, by_setting):
    load(me, event("Piano", "tue 09:00-10:00"), name="Family")
    if by_setting:
        monkeypatch.setenv("DAYWISE_CALENDAR", "Famly")
    ran = daywise(*ADD, *([] if by_setting else ["--calendar", "Famly"]))
    assert (ran.code, "no calendar 'Famly', only Family." in ran.err, names(me)) == (2, True, ["Family"])


def test_the_first_calendar_is_made_unasked_and_others_on_request(me, daywise):
    daywise(*ADD, "--calendar", "Family")
    daywise(*ADD, "--calendar", "Club", "--new-calendar")
    assert names(me) == ["Family", "Club"]
