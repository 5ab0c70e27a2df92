import json
import sqlite3
from contextlib import closing

import pytest

from daywise.errors import BadInput

# An answered, a rejected, a withheld, an outgoing and a blocked call, a minute apart from 10:00 UTC.
BEGAN = 1_798_797_600
EXPECTED = [
    ("11:00", "+12025550101", "accept"),
    ("11:01", "+12025550102", "reject"),
    ("11:02", None, "missed"),
]
ANDROID = [
    ("+12025550101", 1, 65),
    ("(202) 555-0102", 1, 0),
    ("-2", 3, 0),
    ("+12025550101", 2, 9),
    ("+12025550199", 6, 0),
]
RECORDS = [
    {"number": number, "type": str(kind), "duration": str(length), "date": f"{BEGAN + 60 * at}000"}
    for at, (number, kind, length) in enumerate(ANDROID)
]
WORDS = ["INCOMING", "REJECTED", "MISSED", "OUTGOING", "BLOCKED"]


def xml():
    calls = (
        "<call "
        + " ".join(f'{name}="{value}"' for name, value in each.items())
        + ' contact_name="Al &#55357;&#56832;"/>'
        for each in RECORDS
    )
    return f"<?xml version='1.0' encoding='UTF-8'?>\n<calls>{''.join(calls)}</calls>"


def termux():
    return json.dumps([
        {"name": "UNKNOWN_CALLER", "phone_number": number.replace("-2", ""), "type": kind, "date": f"2027-01-01 11:0{at}:00", "duration": "01:05"}
        for at, ((number, _, _), kind) in enumerate(zip(ANDROID, WORDS, strict=True))
    ])  # fmt: skip


def table():
    rows = (
        f"{kind.title()};1 Jan 2027 11:0{at};00:01:05;{number}\n"
        for at, ((number, _, _), kind) in enumerate(zip(ANDROID, WORDS, strict=True))
    )
    return ("Calls\n\nCall type;Date;Duration;Number\n" + "".join(rows)).encode("utf-16")


def ios():
    rows = [
        (b"+12025550101", 0, 1, 0, None),
        ("2025550102", 0, 0, 6, None),
        (None, 0, 0, None, None),
        ("+12025550101", 1, 0, 0, None),
        ("1", 0, 0, 0, "app"),
    ]
    with closing(sqlite3.connect(":memory:")) as database:
        database.execute(
            "CREATE TABLE ZCALLRECORD (ZDATE, ZADDRESS, ZORIGINATED, ZANSWERED, ZDISCONNECTED_CAUSE, ZBLOCKEDBYEXTENSION)"
        )
        database.executemany(
            "INSERT INTO ZCALLRECORD VALUES (?, ?, ?, ?, ?, ?)",
            [(BEGAN - 978_307_200 + 60 * at + 0.5, *row) for at, row in enumerate(rows)],
        )
        database.commit()
        data = database.serialize()
    return data[:18] + b"\2\2" + data[20:]


FORMS = [xml, lambda: json.dumps(RECORDS), termux, table, ios]


def listed(daywise):
    return [
        (each["time"][11:16], each["caller"], each["outcome"])
        for each in daywise("calls", "list", "--json").json
    ]


@pytest.mark.parametrize("form", FORMS)
def test_every_format_reads_the_same(daywise, write, form):
    assert daywise("calls", "import", write(form(), "log")).err == ""
    assert listed(daywise) == EXPECTED


def test_imports_add_up_and_the_better_word_for_a_call_stays(daywise, me, write):
    vague = write(
        "time,caller,outcome\n2027-01-01T11:01:00,+12025550102,missed\n2027-01-02T09:00,c7,accept\n", "vague"
    )
    for file in (vague, *(write(form(), f"log{at}") for at, form in enumerate(FORMS)), vague):
        me.calls.load([file])
    assert listed(daywise) == [*EXPECTED, ("09:00", "c7", "accept")]


def test_names_come_from_the_log_or_a_vcard(me, write):
    card = "BEGIN:VCARD\nVERSION:2.1\nFN;CHARSET=UTF-8;ENCODING=QUOTED-PRINTABLE:Zo=C3=AB\nTEL;CELL:202-555-0102\nEND:VCARD\n\n  \nBEGIN:VCARD\nbroken\n"
    _, contacts = me.calls.load([write(xml(), "log"), write(card, "people.vcf")])
    assert ([each.name for each in me.calls.callers()], len(contacts.problems)) == (["Al 😀", "Zoë"], 1)


def test_unknown_types_and_calls_never_heard_are_not_the_persons_answer(me, write):
    odd = [RECORDS[0], RECORDS[1] | {"type": "27"}, RECORDS[2] | {"missed_reason": str(1 << 18)}]
    (done,) = me.calls.load([write(json.dumps(odd))])
    assert (len(me.calls.all()), done.problems) == (1, ["1 of the unknown type '27' left out"])


@pytest.mark.parametrize(
    "text", ["", "<smses/>", "[{", '<!DOCTYPE a [<!ENTITY b "c">]><calls>&b;</calls>', "SQLite format 3\0"]
)
def test_what_is_no_call_log_is_refused(me, write, text):
    with pytest.raises(BadInput):
        me.calls.load([write(text)])
