import pytest

from daywise.errors import BadInput
from support import WEEKLY, event, find, listing, load, week_of


def test_one_occurrence_cannot_be_edited_together_with_the_last_day(me):
    load(me, event("Yoga", "tue 12:00-13:00", WEEKLY))
    with pytest.raises(BadInput, match="no last day of its own"):
        me.events.edit(find(me, "Yoga").id, title="Pilates", until="2027-01-20")


def test_weekly_made_fortnightly_keeps_its_start(me):
    load(me, event("Club", "tue 17:00-18:00", WEEKLY))
    me.events.edit(find(me, "Club", *week_of(1)).id, repeat="fortnightly", scope="all")
    assert [len(listing(me, *week_of(week))) for week in range(4)] == [1, 0, 1, 0]


@pytest.mark.parametrize(("end", "later"), [("", None), (";COUNT=6", 2)])
def test_other_dates_leave_out_the_cancelled(me, end, later):
    load(me, event("Club", "tue 17:00-18:00", WEEKLY + end))
    me.events.remove(find(me, "Club", *week_of(1)).id)
    assert me.events.other_dates(find(me, "Club", *week_of(3)).id) == (2, later)
