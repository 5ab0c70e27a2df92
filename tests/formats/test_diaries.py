import json
from datetime import datetime, timedelta

import pytest

from support import when

EXPECTED = [("Café work", "Writing", "mon 09:00-10:30"), ("Sleep", "Sleep", "mon 23:00-06:00")]
FORMS = {
    "plain": "start,end,title,category,location\n2027-01-04T09:00,2027-01-04T10:30,Café work,Writing,\n"
    "2027-01-04T23:00,2027-01-05T06:00,Sleep,Sleep,\n",
    "sheet": "My diary\n\nDate;Start;End;Activity;Category\n4 Jan 2027;9:00;10:30;Café work;Writing\n4 Jan 2027;23:00;6:00;Sleep;\n",
    "toggl": "User,Project,Task,Description,Start date,Start time,End date,End time,Duration,Tags\n"
    "A,Writing,,Café work,2027-01-04,09:00:00,2027-01-04,10:30:00,01:30:00,\nA,Sleep,,,2027-01-04,23:00:00,2027-01-05,06:00:00,07:00:00,\n",
    "clockify": "Project,Client,Description,Task,Start Date,Start Time,End Date,End Time,Duration (h),Duration (decimal)\n"
    "Writing,,Café work,,01/04/2027,09:00:00 AM,01/04/2027,10:30:00 AM,01:30:00,1.5\n"
    "Sleep,,,,01/04/2027,11:00:00 PM,01/05/2027,06:00:00 AM,07:00:00,7\n",
    "timewarrior": json.dumps([
        {"start": "20270104T080000Z", "end": "20270104T093000Z", "tags": ["Writing"], "annotation": "Café work"},
        {"start": "20270104T220000Z", "end": "20270105T050000Z", "tags": ["Sleep"]},
        {"start": "20270105T060000Z"},
    ]),
}  # fmt: skip


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("form", FORMS)
def test_every_form_reads_the_same_and_importing_again_adds_nothing(me, write, form, encoding):
    file = write(FORMS[form].replace("\n", "\r\n").encode(encoding), "diary")
    assert [me.diary.load([file], "month-first")[0][1:] for _ in range(2)] == [(2, 0, []), (0, 2, [])]
    assert [
        (each.title, each.category, when(each[:2])) for each in me.diary.entries("2027-01-01")
    ] == EXPECTED


def test_faults_are_named(daywise, write):
    assert "--date-order" in daywise("log", "import", write(FORMS["clockify"])).err
    assert "no diary" in daywise("log", "import", write("a,b\n1,2\n")).err
    ran = daywise("log", "import", write(FORMS["plain"] + "2027-01-06T10:00,2027-01-06T09:00,A,B,\n"))
    assert (ran.code, "line 4 is left out: it ends before it starts" in ran.err) == (0, True)


def test_what_follows_is_predicted_from_the_past_alone(daywise, write, tmp_path):
    def diary(last_evening):
        rows = [
            (datetime(2026, 11, 1) + timedelta(day, hours=hour), name)
            for day in range(40)
            for hour, name in (
                (7, "Food"),
                (8, "Work"),
                (18, "Food"),
                (19, last_evening if day == 39 else "Rest"),
            )
        ]
        return write(
            "start,end,category\n" + "".join(f"{at},{at + timedelta(hours=1)},{name}\n" for at, name in rows)
        )

    said = []
    for evening in ("Rest", "Dance"):
        daywise(
            "evaluate",
            "companions",
            diary(evening),
            "--from",
            "2026-12-10",
            "--predictions",
            tmp_path / "out",
        )
        said.append(
            [json.loads(each)["category"] for each in (tmp_path / "out").read_text().splitlines()][:2]
        )
    assert said == [["Work", "Rest"]] * 2
