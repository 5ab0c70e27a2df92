import io
import random
import zipfile

import icalendar
import pytest

from daywise import limits
from daywise.errors import BadInput, DaywiseError, OverLimit
from daywise.formats.files import File
from support import event, exported, find, hosting, ics, invited, listing, load, scratch, vevent

CAFE = ics(event("Café für zwei", "tue 09:00-10:00", uid="cafe"))
CAFE_LISTED = [("Café für zwei", "tue 09:00-10:00")]


def zipped(members):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, text in members.items():
            archive.writestr(name, text)
    return data.getvalue()


@pytest.mark.parametrize(
    "data",
    [
        CAFE.encode("utf-8-sig"),
        CAFE.encode("utf-16"),
        CAFE.encode("windows-1252"),
        CAFE.replace("\r\n", "\n").encode(),
        CAFE.replace("\r\n", "\r").encode(),
        CAFE.replace("\r\n", "\r\r\n").encode(),
        CAFE.replace("\r\n", "\r\n\r\n").encode(),
        CAFE.replace("BEGIN:VEVENT", "begin:vevent").replace("DTSTART", "dtstart").encode(),
        CAFE.encode().replace("é".encode(), b"\xc3\r\n \xa9"),
        f"My calendar\r\n{CAFE.strip()}".encode(),
    ],
)
def test_files_as_people_save_them(me, data):
    assert me.calendars.load([File("x.ics", data)])[0].problems == []
    assert listing(me) == CAFE_LISTED


def test_a_google_archive_holds_several_calendars_and_says_whose_they_are(me, write, monkeypatch):
    monkeypatch.delenv("DAYWISE_ME")
    members = {
        "anna@example.org.ics": ics(event("Hers", "tue 09:00-10:00"), name="anna@example.org"),
        "zoe@example.org.ics": ics(event("Mine", "tue 09:00-10:00"), name="zoe@example.org"),
        "Family_x@group.calendar.google.com.ics": ics(name="Family"),
        "__MACOSX/._zoe.ics": "junk",
    }
    me.calendars.load([write(zipped(members), "zoe@example.org.ical.zip")])
    roles = {each.name: each.role for each in me.calendars.all()}
    assert roles == {"zoe@example.org": "mine", "anna@example.org": "shared", "Family": "mine"}
    assert "Taking zoe@example.org as your address" in me.calendars.assumptions()[0]


def test_a_folder_is_one_calendar_and_a_bad_file_in_it_is_reported(me, write):
    write(ics(event("One", "tue 09:00-10:00"), name=""), "work/1.ics")
    write("not a calendar", "work/3.ics")
    (imported,) = me.calendars.load(
        [write(ics(event("Two", "wed 09:00-10:00"), name=""), "work/2.ICS").parent]
    )
    assert (imported.calendar, imported.added) == ("work", 2)
    assert "3.ics" in imported.problems[0]


def test_joined_files_are_separate_calendars(me):
    joined = ics(event("A", "tue 09:00-10:00"), name="One").strip() + ics(
        event("B", "wed 09:00-10:00"), name="Two"
    )
    assert [each.calendar for each in me.calendars.load([File("x.ics", joined.encode())])] == ["One", "Two"]


@pytest.mark.parametrize(
    "broken",
    [
        vevent("SUMMARY:Broken", "DTSTART:2027-13-45"),
        vevent("SUMMARY:Broken"),
        vevent("SUMMARY:Broken", "DTSTART:20270112T100000Z", "DTEND:20270112T090000Z"),
        vevent("SUMMARY:Broken", "DTSTART:20270112T100000Z", "RRULE:FREQ=SOMETIMES"),
        vevent("SUMMARY:Broken", "DTSTART:20270112T100000Z", "RRULE:FREQ=DAILY;INTERVAL=0"),
        vevent("SUMMARY:Broken", "DTSTART:20270112T100000Z", "DURATION:P99999999D"),
        "BEGIN:VEVENT\nSUMMARY:Broken\nDTSTART:20270112T100000Z",
    ],
)
def test_a_broken_event_is_reported_and_kept_and_the_rest_load(me, broken):
    (problem,) = load(me, broken, event("Fine", "tue 09:00-10:00")).problems
    assert "Broken" in problem
    assert listing(me) == [("Fine", "tue 09:00-10:00")]
    text = exported(me)
    assert broken.replace("\n", "\r\n") in text
    assert text.count("BEGIN:VEVENT") == text.count("END:VEVENT") == 2


def test_a_file_that_is_cut_off_says_so(me):
    (imported,) = me.calendars.load([File("x.ics", CAFE.removesuffix("END:VCALENDAR\r\n").encode())])
    assert "may be missing" in imported.problems[0]


def test_export_loses_nothing(me):
    parts = [
        "X-APPLE-CALENDAR-COLOR:#ff0000",
        event(
            "Odd\\, but fine",
            "tue 09:00-10:00",
            'X-VENDOR;A="b:c";D=e,f:long and\n  folded',
            "BEGIN:VALARM\nACTION:DISPLAY\nX-MORE:1\nEND:VALARM",
        ),
        "BEGIN:VTODO\nUID:todo\nSUMMARY:Tax\nEND:VTODO",
        "BEGIN:X-UNHEARD-OF\nX-A:1\nEND:X-UNHEARD-OF",
    ]
    load(me, *parts)
    text = exported(me)
    assert sorted(text.splitlines()) == sorted(ics(*parts).splitlines())
    assert all(part.replace("\n", "\r\n") in text for part in parts)


def test_text_that_the_person_types_stays_text(me):
    title = "A;B,C\\D\nEND:VEVENT\r\nBEGIN:VEVENT " + "é" * 90
    me.events.add(title, "tuesday 09:00", location=title, category=title)
    (parsed,) = icalendar.Calendar.from_ical(exported(me)).events
    assert parsed["SUMMARY"] == me.agenda().occurrences[0].title == title.replace("\r", "")


@pytest.mark.parametrize("data", [b"", b"\x89PNG\r\n\x1a\n\0\0", b"<html>Sign in</html>", b"PK\x03\x04junk"])
def test_what_is_not_a_calendar_is_refused(me, data):
    with pytest.raises(BadInput, match=r"x\.ics"):
        me.calendars.load([File("x.ics", data)])


def test_files_and_archives_past_the_limit_are_refused_unread(me, write, monkeypatch):
    huge = write(b"")
    with huge.open("wb") as file:
        file.truncate(limits.FILE_BYTES + 1)
    with pytest.raises(OverLimit, match="200 MB"):
        me.calendars.load([huge])
    monkeypatch.setattr(limits, "FILE_BYTES", 10_000)
    with pytest.raises(OverLimit):
        me.calendars.load([write(zipped({"a.ics": " " * 6_000, "b.ics": " " * 6_000}), "x.zip")])


def test_damaged_files_never_crash():
    chance = random.Random(0)
    clean = ics(
        event(
            "A", "tue 09:00-10:00", "RRULE:FREQ=WEEKLY;BYDAY=TU;UNTIL=20280101T000000Z", invited(), uid="a"
        ),
        event("A", "wed 09:00-10:00", "RECURRENCE-ID;RANGE=THISANDFUTURE:20270119T080000Z", uid="a"),
        event(
            "B",
            "tue 09:30-10:30",
            "GEO:52.5;13.4",
            "RDATE;VALUE=PERIOD:20270113T090000Z/PT1H",
            hosting("Ann"),
        ),
        event("Vacation", "thu-fri", "RRULE:FREQ=MONTHLY;BYDAY=2TH;COUNT=3", "X-APPLE-TRAVEL-DURATION:PT5M"),
    )
    survived = 0
    for _ in range(300):
        text = clean
        for _ in range(chance.randint(1, 4)):
            at = chance.randrange(len(text))
            text = (
                text[:at]
                + chance.choice(["", "9", "0", ":", ";", "=", '"', ",", "-", "\n", "\0"])
                + text[at + chance.choice([0, 1, 1, 9]) :]
            )
        assistant = scratch()
        try:
            assistant.calendars.load([File("x.ics", text.encode())])
        except DaywiseError:
            continue
        for conflict in assistant.conflicts.report().conflicts[:1]:
            assistant.conflicts.resolve(conflict.id, 1, notify=True)
        survived += "BEGIN:VCALENDAR" in exported(assistant)
    assert survived > 250


def test_vendors_say_the_same_things_differently(me):
    load(
        me,
        event(
            "Outlook", "mon 09:00-10:00", "X-MICROSOFT-CDO-BUSYSTATUS:FREE", "X-MICROSOFT-CDO-IMPORTANCE:2"
        ),
        event("Google", "tue 09:00-10:00", "X-GOOGLE-CONFERENCE:https://meet.google.com/a", place="Room 1"),
        event(
            "Apple",
            "wed 09:00-10:00",
            'X-APPLE-STRUCTURED-LOCATION;VALUE=URI;X-TITLE="Pier: 4":geo:52.5,13.4',
            "ORGANIZER;CN=Me;EMAIL=me@example.org:/123/principal/",
            "ATTENDEE;CUTYPE=ROOM:mailto:room@example.org",
            place="Pier 4",
        ),
    )
    outlook, google, apple = (find(me, title).traits for title in ("Outlook", "Google", "Apple"))
    assert (outlook.commitment, outlook.important, google.remote) == ("none", True, True)
    assert (apple.place.point, apple.ownership, apple.guests) == ((52.5, 13.4), "own", ())
