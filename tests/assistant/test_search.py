from datetime import date

import pytest

from support import WEEKLY, ZONE, event, load, vevent, week_of


def found(me, text, **options):
    return [(each.title, each.start.astimezone(ZONE).date()) for each in me.search(text, **options)]


@pytest.mark.parametrize("text", ["creche", "CRÈCHE", "cre\u0300che"])
def test_accents_are_ignored_on_both_sides(me, text):
    quoted = vevent(
        "SUMMARY;ENCODING=QUOTED-PRINTABLE;CHARSET=UTF-8:Cr=C3=A8che fees", "DTSTART:20270114T090000"
    )
    load(
        me,
        event("Crèche", "tue 09:00-10:00"),
        event("Creche tour", "wed 09:00-10:00"),
        quoted,
        event("Café", "fri"),
    )
    assert [title for title, _ in found(me, text)] == ["Crèche", "Creche tour", "Crèche fees"]


def test_words_in_another_alphabet(me):
    load(me, event("Урок", "tue 09:00-10:00"), event("Обед", "tue 12:00-13:00"))
    assert found(me, "урок") == [("Урок", date(2027, 1, 12))]


def test_a_renamed_occurrence_is_found_under_its_own_title_however_far_off(me):
    load(me, event("Choir", "tue 19:00-20:00", WEEKLY))
    for week, title in ((0, "Auditions"), (80, "Choir concert")):
        me.events.edit(me.agenda(*week_of(week)).occurrences[0].id, title=title)
    assert found(me, "auditions") == [("Auditions", date(2027, 1, 12))]
    assert found(me, "choir") == [("Choir", date(2027, 1, 19)), ("Choir concert", date(2028, 7, 25))]


def test_a_series_shows_its_next_date_or_every_one(me):
    load(me, event("Rent", "tue 09:00-10:00", "RRULE:FREQ=MONTHLY;COUNT=3", week=-1))
    assert found(me, "rent") == [("Rent", date(2027, 2, 5))]
    assert [day.month for _, day in found(me, "rent", every_date=True)] == [1, 2, 3]
