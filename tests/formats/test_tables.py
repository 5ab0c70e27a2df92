"""Headings, zones, durations, numbers and date orders, in each reader that can meet them."""

import json
from datetime import timedelta
from zoneinfo import ZoneInfo

import pytest

from daywise.errors import BadInput
from daywise.formats.call_logs import read_call_log
from daywise.formats.diary import read_diary
from daywise.formats.files import File
from daywise.formats.phone_numbers import normalise
from support import exported, find, listing

BERLIN = ZoneInfo("Europe/Berlin")


def load(me, text, **options):
    return me.calendars.load([File("calendar.csv", text.encode())], **options)[0]


def diary(text, order=None, **options):
    return read_diary(File("diary.csv", text.encode()), BERLIN, order, **options)


def calls(text, order=None):
    return read_call_log(File("calls.csv", text.encode()), BERLIN, "US", order)


@pytest.mark.parametrize(
    ("header", "yes", "no", "high"),
    [
        ("Objet;Début;Début;Fin;Fin;Journée entière;Emplacement;Priorité;Afficher la disponibilité", "Vrai", "Faux", "Haute"),
        ("Objet;Date de début;Heure de début;Date de fin;Heure de fin;Journée entière;Emplacement;Priorité;Afficher la disponibilité", "Vrai", "Faux", "Haute"),
        ("Betreff;Beginnt am;Beginnt um;Endet am;Endet um;Ganztaegiges Ereignis;Ort;Priorität;Zeitspanne zeigen als", "Ein", "Aus", "Hoch"),
        ("Asunto;Fecha de comienzo;Comienzo;Fecha de finalización;Finalización;Todo el día;Location;Priority;Show time as", "Verdadero", "Falso", "Alta"),
        ("Oggetto;Data inizio;Ora inizio;Data fine;Ora fine;Giornata intera;Luogo;Priorità;Mostra ora come", "Vero", "Falso", "Alta"),
        ("Onderwerp;Begindatum;Begintijd;Einddatum;Eindtijd;Gebeurtenis, duurt hele dag;Locatie;Prioriteit;Tijd weergeven als", "Waar", "Onwaar", "Hoog"),
        ("Assunto;Data de início;Hora de início;Data de término;Hora de término;O dia inteiro;Local;Prioridade;Mostrar horário como", "Verdadeiro", "Falso", "Alta"),
        ("Subject;Start Date;Start;End Date;End;All Day;Location;Priority;Show time as", "1.0", "0.0", "High"),
    ],
)  # fmt: skip
def test_outlook_in_each_language(me, header, yes, no, high):
    rows = (
        f"Kiln;13/1/2027;14:00:00;13/1/2027;15:30:00;{no};Shed;{high};2",
        f"Idle;14/1/2027;09:00:00;14/1/2027;10:00:00;{no};;;3.0",
        f"Fair;15/1/2027;00:00:00;17/1/2027;00:00:00;{yes};;;2",
    )
    assert load(me, "\n".join((header, *rows))).problems == []
    kiln, idle, fair = (find(me, title) for title in ("Kiln", "Idle", "Fair"))
    assert listing(me)[0] == ("Kiln", "wed 14:00-15:30")
    assert (kiln.details.location, kiln.traits.important, idle.traits.commitment) == ("Shed", True, "none")
    assert (fair.all_day, fair.length.days) == (True, 2)


def test_of_two_columns_for_one_field_the_better_is_read_and_the_other_kept(me):
    load(me, "Subject,Summary,Start\nKiln,Second firing,2027-01-13 14:00")
    assert listing(me) == [("Kiln", "wed 14:00-15:00")]
    assert "X-NAME=Summary:Second firing" in exported(me)
    (task,) = diary("start,minutes,title,description\n2027-01-13 14:00,30,Kiln,Second firing").tasks
    assert task.title == "Kiln"


@pytest.mark.parametrize(
    ("header", "cells"),
    [
        ("Start,End", "2027-01-13 08:00 GMT-5,2027-01-13 09:30 GMT-5"),
        ("Start,End", "13 Jan 2027 18:30 UTC+05:30,13 Jan 2027 20:00"),
        ("Start,End", "Jan 13 2027 3pm GMT+2,Wed Jan 13 16:30:00 GMT+02:00 2027"),
        ("Start,Minutes", "Wed Jan 13 2027 15:00:00 GMT+0200 (Eastern European Standard Time),90"),
        ("Start Date,Start Time,Minutes", "2027-01-13,1pm UTC,90"),
        ("Start Date,Start Time,Minutes", "2027-01-13,1899-12-30 14:00:00,90"),
        ("Date,Start,End", "2027-01-13,14.00.00,15.30.00"),
        ("Start,Minutes", "13 Jan 2027 14h00,90"),
        ("Start,End", "2027-01-13T08:00:00-0500,2027-01-13T15:30:00+01:00"),
        ("Start Date,Start Time,End Time", "2027-01-13,08:00-05:00,9:30 AM -0500"),
        ("Start Date,Start Time,End Time", "2027-01-13T00:00Z,13:00,14:30Z"),
        ("Date,Start,End,Time Zone", "2027-01-13,08:00:00 AM,09:30:00 AM,America/New_York"),
        ("Start Time,End Time,Timezone", "2027-01-13 22:00,2027-01-13 23:30,Tokyo Standard Time"),
        ("Start,Minutes,UTC offset", "2027-01-13 10:00,90,-03:00"),
        ("Start,End,Time zone", "2027-01-13T13:00Z,2027-01-13T14:30Z,Asia/Tokyo"),
        ("Start,End,Start Time Zone,End Time Zone", "2027-01-13 15:00,2027-01-13 14:30,Europe/Athens,UTC"),
    ],
)
def test_offsets_and_zones(me, header, cells):
    text = f"Title,{header}\nKiln,{cells}"
    assert load(me, text).problems == []
    assert listing(me) == [("Kiln", "wed 14:00-15:30")]
    assert [f"{each.start:%H:%M}-{each.end:%H:%M}" for each in diary(text).tasks] == ["13:00-14:30"]


@pytest.mark.parametrize("cells", ["08:00 -0500,", "18:30 GMT+5:30,", "22:00,Asia/Tokyo"])
def test_offsets_and_zones_of_calls(cells):
    (call,) = calls(f"caller,outcome,date,time,time zone\n2025550101,missed,2027-01-13,{cells}").calls
    assert f"{call.time:%H:%M}" == "13:00"


@pytest.mark.parametrize(
    ("cells", "cause"),
    [("2027-01-13 09:00-10:00,", "range of times"), ("2027-01-13 09:00,Mars/Olympus", "not a time zone")],
)
def test_an_unclear_zone_is_not_guessed(cells, cause):
    with pytest.raises(BadInput, match=cause):
        diary(f"Title,Minutes,Start,Time zone\nKiln,30,{cells}")


@pytest.mark.parametrize(
    ("heading", "cell"),
    [
        *(("Duration", each) for each in ("90", "90.0", "1:30", "01:30:00", "1h 30m", "1h30", "90 min", "1,5 Std.", "PT1H30M", "1 hour and 30 minutes", "1:30 h")),
        ("Duration (h)", "1.5"), ("Duration (h)", "1:30"), ("Duration (h)", "90 min"), ("Dauer (Std.)", "1,5"),
        ("Hours", "1.500"), ("Minutes", "90"), ("duration_seconds", "5400"), ("Durée en secondes", "5 400"),
        ("Hours;Minutes", "1;30"), ("Hours;Minutes", "1.5;90"), ("Duration (decimal);Duration (h)", "1.49;01:30:00"),
    ],
)  # fmt: skip
def test_durations(me, heading, cell):
    text = f"Title;Start;{heading}\nKiln;2027-01-13 14:00;{cell}"
    assert load(me, text).problems == []
    assert listing(me) == [("Kiln", "wed 14:00-15:30")]
    assert diary(text).tasks[0].length == timedelta(minutes=90)


@pytest.mark.parametrize(
    ("heading", "cell"),
    [("Duration", "1.5"), ("Duration", "2"), ("Duration", "5400"), ("Duration", "45:00"), ("Minutes", "1:30"),
     ("Minutes", "1.200"), ("Duration", "P1M"), ("Duration", "a while"), ("Hours", "9999999")],
)  # fmt: skip
def test_an_unclear_duration_is_not_guessed(me, heading, cell):
    text = f"Title;Start;{heading}\nKiln;2027-01-13 14:00;{cell}\nGlaze;2027-01-13 18:00;1h"
    (problem,) = load(me, text).problems
    assert "line 2" in problem and "duration" in problem
    assert listing(me) == [("Glaze", "wed 18:00-19:00")]
    tasks, (problem,) = diary(text)
    assert ([each.title for each in tasks], "duration" in problem) == (["Glaze"], True)


def test_an_end_beats_a_duration_and_days_lengthen_an_all_day_event(me):
    load(me, "Title,Start,End,Duration\nKiln,2027-01-13 14:00,2027-01-13 15:30,2\nFair,2027-01-15,,3 days")
    assert (listing(me)[0], find(me, "Fair").length.days) == (("Kiln", "wed 14:00-15:30"), 3)


def test_a_short_date_with_dots_is_no_time_of_day(me):
    load(me, "Title,Start,End\nFair,13.01.27,14.01.27")
    assert find(me, "Fair").length.days == 2


def test_a_night_in_one_cell_is_no_offset():
    with pytest.raises(BadInput, match="range of times"):
        diary("Title,Date,Start,Minutes\nKiln,2027-01-13,22:00-02:00,30")


def test_an_end_with_no_date_may_be_after_midnight():
    (task,) = diary("Title,Start date,Start time,End time\nSleep,2027-01-13,23:00,06:00").tasks
    assert task.length == timedelta(hours=7)


@pytest.mark.parametrize(
    ("heading", "cell"),
    [("Duration", "90.0"), ("Duration", "1:30"), ("Duration", "1m 30s"), ("Duration (min)", "1.5"), ("Minutes", "1:30")],
)  # fmt: skip
def test_lengths_of_calls(heading, cell):
    assert calls(f"time,caller,type,{heading}\n2027-01-13 14:00,2025550101,1,{cell}").calls[0].seconds == 90


def test_whole_numbers_with_a_decimal_point():
    (task,) = diary(
        "start,minutes,title,priority,done,delay,interruptions\n2027-01-13 14:00,30,Kiln,4.0,1.0,10.0,2.0"
    ).tasks
    assert (task.importance, task.status, task.delay, task.interruptions) == (4, "done", 10, 2)
    log = calls(
        "date,number,type,duration,block_reason\n1799845200000.0,2025550101.0,1.0,0.0,0.0\n1799845260.0,-2.0,3.0,0.0,1.0"
    )
    assert [(f"{each.time:%H:%M}", *each[1:3]) for each in log.calls] == [
        ("13:00", "+12025550101", "reject"),
        ("13:01", "", "unheard"),
    ]


@pytest.mark.parametrize(
    "written",
    ["2025550101,0", "2.025550101E+09", "2,025,550,101", "'+12025550101", '="2025550101"', "202.555.0101"],
)
def test_phone_numbers_that_a_spreadsheet_saved(written):
    assert normalise(written, "US") == "+12025550101"


def dated(*days):
    header = "Title,Caller,Outcome,Minutes,Date,Start,Time\n"
    return header + "".join(
        f"Kiln {at},2025550101,missed,30,{day}/2027,14:00,14:00\n" for at, day in enumerate(days)
    )


def test_a_file_that_settles_its_date_order_overrules_what_is_stated(me):
    text = dated("01/12", "01/13")
    load(me, text, date_order="day-first")
    assert [when for _, when in listing(me)] == ["tue 14:00-14:30", "wed 14:00-14:30"]
    assert [each.start.day for each in diary(text, "day-first").tasks] == [12, 13]
    assert [each.time.day for each in calls(text, "day-first").calls] == [12, 13]


def test_a_file_that_contradicts_itself_says_so():
    text = dated("01/13", "14/01", "01/12")
    with pytest.raises(BadInput, match=r"line 3: 14/01/2027 .* from line 2"):
        diary(text)
    tasks, (problem,) = diary(text, "month-first")
    assert ([each.start.day for each in tasks], "line 3" in problem) == ([12, 13], True)


def test_one_slip_in_the_date_order_does_not_hide_the_rest():
    tasks, (problem,) = diary(dated("20/01", "01/12", *(f"01/{day}" for day in range(13, 18))), "day-first")
    assert ([each.start.day for each in tasks], "line 2" in problem) == (list(range(12, 18)), True)


def test_one_odd_call_does_not_hide_the_rest():
    good = {"date": "2027-01-13 14:00", "number": "2025550101", "type": "incoming", "duration": "5"}
    log = calls(json.dumps([good, None, good | {"number": "2.02555E+09"}, good | {"duration": "long"}]))
    assert [each[2:4] for each in log.calls] == [("accept", 5), ("accept", 0)]
    assert len(log.problems) == 3
    assert "rounded" in log.problems[0] and "entry 4 is taken without its length" in log.problems[2]
