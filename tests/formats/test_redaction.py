import pytest

from daywise.cli import run
from daywise.errors import BadInput
from daywise.formats.files import File
from daywise.formats.redaction import redact
from support import ME, event, ics, invited, scratch, vevent, when

PRIVATE = [
    "SUMMARY;LANGUAGE=secret:Secret", "LOCATION;ALTREP=\"https://secret.example\":Sec\n ret Road", "GEO:48.7531;9.7531",
    "DESCRIPTION:Notes\nSecret: a line that was not folded\nsecret 7531", "URL:https://secret.example",
    "ATTACH;ENCODING=BASE64;VALUE=BINARY:c2Vj7531", "ATTENDEE;CN=\"Secret: Jo\";X-PHONE=7531:mailto:secret@secret.example",
    "X-APPLE-STRUCTURED-LOCATION;X-TITLE=Secret;SECRET=7531;Secret:geo:48.7531,9.7531", "X-NOTE:secret", "STATUS:Secret",
    "DTSTART;TZID=Secret's place;X-AT=7531:20270112T090000", "RRULE:FREQ=DAILY;X-WHY=secret", "CATEGORIES:Секрет",
    "COMMENT;ENCODING=QUOTED-PRINTABLE:a=\nSTATUS:7531", "BEGIN:SECRET", "CONTACT;CN=\"unclosed secret:7531", "CLASS:Секрет",
]  # fmt: skip


def copy_of(*parts, **options):
    return redact([File("mine.ics", ics(*parts, name="Secret", product="-//Secret//EN").encode())], **options)


@pytest.mark.parametrize("line", PRIVATE)
def test_nothing_private_is_left(line):
    text = copy_of(vevent(line, uid="secret")).text.replace("\r\n ", "").lower()
    assert [word for word in ("secret", "7531", "секрет") if word in text] == []
    assert "begin:vevent" in text


def test_equal_values_stay_equal_within_a_copy_only():
    def titles():
        text = copy_of(*(vevent(f"SUMMARY:{title}") for title in ("Yoga", "Yo\n ga", "Judo"))).text
        return [line for line in text.split() if line.startswith("SUMMARY")]

    first, second, third = titles()
    assert first == second != third
    assert first not in titles()


def test_a_conflict_and_who_may_move_what_survive():
    copy = copy_of(
        event("Review", "tue 09:00-10:00", invited()),
        event("Declined", "tue 09:00-10:00", invited("DECLINED")),
        event("Own", "tue 09:30-10:30"),
        me=[ME.upper()],
    )
    reader = scratch(DAYWISE_ME=copy.me[0])
    reader.calendars.load([File("copy.ics", copy.text.encode())])
    (conflict,) = reader.conflicts.report().conflicts
    assert [
        (when(each.span), each.traits.rigid) for each in (conflict.clash.first, conflict.clash.second)
    ] == [
        ("tue 09:00-10:00", True),
        ("tue 09:30-10:30", False),
    ]


def test_what_is_not_icalendar_is_never_copied():
    table = File("mine.csv", b"Subject,Start Date\nSecret,2027-01-12\n")
    assert redact([table, File("mine.ics", ics().encode())]).left_out == ["mine.csv"]
    with pytest.raises(BadInput, match="Only iCalendar"):
        redact([table])


def test_the_command_writes_a_new_file_and_overwrites_none(me, tmp_path, capsys):
    source, copy = tmp_path / "mine.ics", tmp_path / "copy.ics"
    source.write_text(ics(event("Secret", "tue 09:00-10:00", invited())))
    assert run(["redact", str(source), "-o", str(copy)]) == 0
    assert capsys.readouterr().out.split("DAYWISE_ME=")[1].strip() in copy.read_text()
    assert "Secret" not in copy.read_text()
    assert run(["redact", str(copy), "-o", str(source)]) == 2
    assert "Secret" in source.read_text()
