"""A setting that is accepted has its effect."""

import pytest

from daywise.errors import BadInput
from daywise.formats.files import File
from support import ME, event, find, invited, load


@pytest.mark.parametrize(("name", "value"), [("region", "EN"), ("home_place", "https://zoom.us/j/1")])
def test_a_value_that_could_do_nothing_is_refused(me, name, value):
    with pytest.raises(BadInput, match=f"^{value!r}"):
        me.settings.set(name, value)


def test_uk_is_taken_as_its_iso_code(me):
    me.settings.set("region", "uk")
    me.calls.load([File("calls.csv", b"time,caller,outcome\n2027-01-05T10:00,020 7946 0018,accept\n")])
    assert [each.caller for each in me.calls.all()] == ["+442079460018"]


@pytest.mark.parametrize("written", [f"mailto:{ME}", f"<{ME}>"])
def test_an_address_is_known_as_it_is_pasted(me, monkeypatch, written):
    monkeypatch.setenv("DAYWISE_ME", written)
    load(me, event("Budget", "tue 09:00-10:00", invited("DECLINED")), event("Tea", "tue 15:00-16:00"))
    assert "declined" in find(me, "Budget").traits.why
