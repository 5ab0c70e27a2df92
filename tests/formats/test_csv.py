import pytest

from daywise.errors import BadInput
from daywise.formats.files import File
from support import accept, exported, find, listing, only_conflict

HEADER = "Subject,Start Date,Start Time,End Date,End Time,All Day Event,Location"
CLEAN = f"{HEADER}\nCafé,01/13/2027,2:00 PM,01/13/2027,3:30 PM,False,Pier 4\n"
OUTLOOK = (
    '"Subject","Start Date","Start Time","End Date","End Time","All day event","Meeting Organizer",'
    '"Required Attendees","Categories","Description","Mileage","Priority","Show time as"\n'
    '"Mine","1/13/2027","9:00:00 AM","1/13/2027","10:00:00 AM","False","Roe, Jo",,'
    '"Work;Red","Two\nlines","12","High","2"\n'
    '"Theirs","1/13/2027","9:30:00 AM","1/13/2027","11:00:00 AM","False","Boss","Roe, Jo;Ann",,,,"Normal","2"\n'
    '"Idle","1/13/2027","9:00:00 AM","1/13/2027","11:00:00 AM","False","Roe, Jo",,,,,"Normal","3"\n'
    '"Fair","1/14/2027","12:00:00 AM","1/15/2027","12:00:00 AM","True","Roe, Jo",,,,,"Normal","3"\n'
)


def load(assistant, text, encoding="utf-8", **options):
    return assistant.calendars.load([File("calendar.csv", text.encode(encoding))], **options)[0]


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        (CLEAN, "utf-8"),
        (CLEAN.replace(",", "\t"), "utf-16"),
        (CLEAN.replace(",", ";").replace("\n", "\r\n"), "windows-1252"),
        ("sep=;\n" + CLEAN.replace(",", ";"), "utf-8-sig"),
        ("My week,,\n\n" + CLEAN.replace(HEADER, HEADER.upper()) + ",,,\n", "utf-8"),
        (
            CLEAN.replace("01/13/2027", "13.01.27").replace("2:00 PM", "14:00").replace("3:30 PM", "15.30"),
            "utf-8",
        ),
        (CLEAN.replace("01/13/2027", "2027-01-13"), "utf-8"),
        (CLEAN.replace("01/13/2027", '"Jan 13, 2027"'), "utf-8"),
        (CLEAN.replace("01/13/2027", "46400"), "utf-8"),
        (
            "Betreff;Beginnt am;Beginnt um;Endet am;Endet um\nCafé;13.1.2027;14:00:00;13.1.2027;15:30:00",
            "utf-8",
        ),
        ("Title,Start,End\nCafé,2027-01-13T13:00:00Z,2027-01-13T14:30:00Z", "utf-8"),
    ],
)
def test_tables_as_people_save_them(me, text, encoding):
    assert load(me, text, encoding).problems == []
    assert listing(me) == [("Café", "wed 14:00-15:30")]


def test_outlook_columns_are_understood_and_the_others_kept(me):
    load(me, OUTLOOK)
    mine, theirs, idle, fair = (find(me, title) for title in ("Mine", "Theirs", "Idle", "Fair"))
    assert (mine.traits.category, mine.traits.important, mine.traits.rigid) == ("work", True, False)
    assert (theirs.traits.rigid, theirs.traits.participants) == (True, ("Ann",))
    assert (idle.traits.commitment, fair.all_day, fair.length.days) == ("none", True, 1)
    assert me.events.get(mine.id).description == "Two\nlines"
    assert "X-NAME=Mileage:12" in exported(me)


def test_importing_a_table_again_keeps_a_fix(me):
    load(me, OUTLOOK)
    accept(me, only_conflict(me), "Decline Theirs")
    assert load(me, OUTLOOK).unchanged == 4
    assert me.conflicts.report().conflicts == []


def test_google_names_the_last_day_of_an_all_day_event(me):
    load(me, f"{HEADER}\nFair,01/13/2027,,01/14/2027,,True,")
    assert find(me, "Fair").length.days == 2


def test_a_day_order_that_the_file_does_not_settle_is_not_guessed(me):
    text = CLEAN.replace("01/13/2027", "01/12/2027")
    with pytest.raises(BadInput, match=r"line 2: 01/12/2027 .*day or the month comes first"):
        load(me, text)
    load(me, text, date_order="month-first")
    assert listing(me) == [("Café", "tue 14:00-15:30")]


def test_a_bad_row_is_reported_with_its_line(me):
    imported = load(me, CLEAN + "Odd,01/14/2027,25:61,,,,\n")
    assert "line 3" in imported.problems[0]
    assert len(listing(me)) == 1
    assert "25:61" in exported(me)


def test_an_open_quotation_does_not_swallow_rows_silently(me):
    with pytest.raises(BadInput, match="line 2"):
        load(me, CLEAN.replace("Pier", '"Pier') + "Next,01/14/2027,9:00,,,,\n")
