"""One file for each way in which calendar programs depart from the standard, or use a rare part of it."""

from pathlib import Path

import icalendar
import pytest

from daywise.errors import NotAllowed
from daywise.formats.files import File
from daywise.formats.redaction import redact
from support import ZONE, event, exported, find, load, pairs, scratch, vevent

QUIRKS = Path(__file__).with_name("quirks")
# On the clock in Berlin.
EXPECTED = {
    "busy-periods": ["02-05 09:00 +180 Busy", "02-05 12:00 +60 Busy"],
    "date-with-midnight": ["04-12 00:00 +2880 Fair"],
    "exdate-on-single-event": ["02-04 19:00 +60 Still on"],
    "floating-under-calendar-zone": [
        "02-05 16:00 +60 Standup",
        "02-07 16:00 +60 Standup",
        "02-08 00:00 +1440 Holiday",
    ],
    "numeric-offset": ["02-04 23:00 +90 Ferry", "02-11 23:00 +90 Ferry"],
    "offset-as-zone": ["02-05 09:15 +60 Kathmandu", "02-06 13:00 +60 Cairo", "02-07 18:00 +60 Recife"],
    "quoted-printable": ["02-05 11:00 +60 Wykład w Łodzi: część druga", "02-06 11:00 +60 Crêpes"],
    "skip-backward": ["02-28 20:00 +60 Leap party"],
    "skip-forward": ["01-30 10:00 +60 Rent", "03-01 10:00 +60 Rent", "03-30 11:00 +60 Rent"],
    "unclosed-alarm": ["02-05 11:00 +60 Vet"],
    "unreadable-exdate": ["02-03 19:00 +60 Pottery", "02-17 19:00 +60 Pottery"],
    "unreadable-rdate": ["02-03 19:00 +60 Pottery", "03-05 19:00 +60 Pottery"],
    "windows-label-as-zone": ["07-05 13:00 +60 Athens", "07-06 16:00 +60 Denver", "07-07 17:00 +60 Phoenix"],
    "override-before-master": ["03-22 09:00 +0 Class", "03-26 11:00 +0 Class"],
    "google-override-without-master": ["02-02 11:00 +0 Class"],
    "utc-exdate-floating-until": ["07-05 08:00 +0 Class", "07-07 08:00 +0 Class"],
    "dates-on-a-timed-series": ["07-05 20:00 +0 Class", "07-07 20:00 +0 Class"],
    "exchange-all-day-by-local-midnight": [
        "06-02 00:00 +1440 Class",
        "06-10 00:00 +1440 Class",
        "06-23 00:00 +1440 Class",
    ],
    "google-until-before-midnight": ["06-02 00:00 +1440 Class", "06-03 00:00 +1440 Class"],
    "reused-uid": ["02-01 10:00 +0 One", "02-01 11:00 +0 Two"],
    "undefined-windows-zone": ["07-01 11:00 +0 Class"],
    "redefined-windows-zone": ["07-01 16:00 +0 Class"],
    "outlook-unquoted-zone": ["07-01 14:00 +0 Class"],
    "mozilla-zone-prefix": ["07-01 11:00 +0 Class"],
    "apple-alarm-with-uid": ["02-01 10:00 +0 Class"],
}
each_quirk = pytest.mark.parametrize("path", sorted(QUIRKS.glob("*.ics")), ids=lambda path: path.stem)


def year(assistant):
    return [
        f"{each.start.astimezone(ZONE):%m-%d %H:%M} +{each.length.total_seconds() / 60:.0f} {each.title}"
        for each in assistant.agenda("2027-01-01", "2027-12-31").occurrences
    ]


def reread(text):
    again = scratch()
    again.calendars.load([File("again.ics", text.encode())])
    return year(again)


@each_quirk
def test_it_is_read_and_survives_an_export(me, path):
    (imported,) = me.calendars.load([path])
    assert len(imported.problems) == path.stem.startswith("unreadable")
    assert year(me) == EXPECTED[path.stem]
    assert reread(exported(me)) == EXPECTED[path.stem]


@each_quirk
def test_a_redacted_copy_has_the_same_times(path):
    assert [each.split()[:3] for each in reread(redact([path]).text)] == [
        each.split()[:3] for each in EXPECTED[path.stem]
    ]


@each_quirk
@pytest.mark.parametrize("since", ["2027-01-01", "2020-01-01"], ids=["in the index", "outside it"])
def test_what_an_earlier_version_could_not_read_is_read_again(me, path, since):
    me.calendars.load([path])
    store = me.context.store
    with store.writing():
        stored = store.series.of(store.calendars.all()[0].id)
        store.series.put(each._replace(first_day=0, last_day=0) for each in stored)
        store.memos.put("index", {"stamp": [1, *store.memos.get("index", "stamp")[1:]]})
    assert len(me.agenda(since, "2027-12-31").occurrences) >= len(EXPECTED[path.stem])


def test_busy_periods_conflict_with_events_and_not_with_each_other(me):
    me.calendars.load([QUIRKS / "busy-periods.ics"])
    load(me, event("Haircut", "fri 08:30-09:30", week=3))
    assert pairs(me, "2027-02-05", "2027-02-05") == [("Haircut", "Busy", "hard")]


def test_a_busy_period_is_rigid_and_cannot_be_changed(me):
    me.calendars.load([QUIRKS / "busy-periods.ics"])
    busy = find(me, "Busy", "2027-02-05")
    assert (busy.traits.rigid, busy.read_only) == (True, True)
    with pytest.raises(NotAllowed, match="busy period"):
        me.events.remove(busy.id)


@pytest.mark.parametrize("header", [[], ["X-WR-TIMEZONE:Asia/Tokyo"]])
def test_an_export_of_calendars_on_different_clocks_keeps_every_instant(me, header):
    load(me, *header, vevent("SUMMARY:Tea", "DTSTART:20270209T200000", "DTEND:20270209T210000"))
    me.calendars.load([QUIRKS / "floating-under-calendar-zone.ics"])
    assert reread(exported(me)) == year(me)
    assert icalendar.Calendar.from_ical(exported(me)).get_missing_tzids() == set()


def test_renaming_leaves_nothing_of_a_quoted_printable_title(me):
    me.calendars.load([QUIRKS / "quoted-printable.ics"])
    me.events.edit(find(me, "Wykład w Łodzi: część druga", "2027-02-05").id, title="Lecture")
    assert "druga" not in exported(me)
    assert year(me)[0] == "02-05 11:00 +60 Lecture"


def test_moving_a_time_with_an_offset_invents_no_zone(me):
    load(me, vevent("SUMMARY:Call", "DTSTART:20270205T070000-0500", "DTEND:20270205T080000-0500"))
    me.events.edit(find(me, "Call", "2027-02-05").id, start="2027-02-05 15:00")
    assert year(me) == ["02-05 15:00 +60 Call"]
    assert "TZID" not in exported(me)


def test_a_soft_line_break_may_be_padded():
    padded = (QUIRKS / "quoted-printable.ics").read_text().replace("=\n=", "=  \n=")
    assert reread(padded) == EXPECTED["quoted-printable"]
