import pytest

from support import event, invited, load

HOUR = "tue 09:00-10:00"


@pytest.mark.parametrize(
    ("place", "shown"),
    [
        ("https://zoom.us/j/5550100?pwd=abc", "Review @ online"),
        ("Room 4 / https://meet.example.org/abc", "Review @ Room 4 or online"),
        ("Town library", "Review @ Town library"),
        ("", "Review"),
    ],
)
def test_it_names_the_place_and_never_the_link(me, daywise, place, shown):
    load(me, event("Review", HOUR, place=place))
    assert f"  {shown}  " in daywise("agenda").out


def test_it_says_whose_an_event_is(me, daywise):
    load(me, event("Review", HOUR, invited(by="Ines")))
    audit = event("Audit", "wed 11:00-12:00", "ORGANIZER;CN=Pat:mailto:pat@example.org")
    load(me, event("Pottery", "wed 18:00-19:00"), audit, name="Kim")
    me.calendars.set("Kim", role="shared")
    shown = daywise("agenda").out
    for label in ("Review (Ines's)", "Pottery (in Kim)", "Audit (Pat's, in Kim)"):
        assert label in shown
