import json
from datetime import UTC

import pytest

from daywise.errors import BadInput
from daywise.formats.diary import read_diary
from daywise.formats.files import File

TEAM = (
    "Project,Description,User,Email,Start Date,Start Time,Duration (h)\n"
    "Pots,Throwing,Noor Haddad,Noor@kiln.example,2027-01-13,09:00,1\n"
    "Shop,Till,Sam Ek,sam@kiln.example,2027-01-13,09:00,1\n"
    "Shop,Orders,Sam Oduya,oduya@kiln.example,2027-01-13,10:00,1\n"
    "Pots,Glazing,noor haddad,,2027-01-13,11:00,1\n"
)
HARVEST = (
    "Date,Project,Task,Hours,First Name,Last Name,Employee?,Started At,Ended At\n"
    "2027-01-13,Pots,Throwing,1,Noor,Haddad,Yes,9:00am,10:00am\n"
    "2027-01-13,Shop,Till,1,Sam,Ek,Yes,9:00am,10:00am\n"
)


def read(text, **options):
    return read_diary(File("report", text.encode()), UTC, None, **options)


def titles(text, **options):
    return [each.title for each in read(text, **options).tasks]


def test_an_address_picks_the_persons_rows_and_says_so():
    tasks, (note,) = read(TEAM, me=["noor@kiln.example"])
    assert [each.title for each in tasks] == ["Throwing", "Glazing"]
    assert "Noor Haddad" in note and "2 rows" in note


@pytest.mark.parametrize("person", ["sam ek", "Ek", "SAM@kiln.example"])
def test_a_stated_person_beats_the_address(person):
    assert titles(TEAM, me=["noor@kiln.example"], person=person) == ["Till"]


def test_names_may_take_two_columns():
    assert titles(HARVEST, person="Noor") == ["Throwing"]


@pytest.mark.parametrize(
    ("text", "person", "said"),
    [
        (TEAM, None, r"3 people: Noor Haddad .* Sam Oduya .*which person"),
        (HARVEST, None, "2 people: Noor Haddad and Sam Ek"),
        (TEAM, "Sam", "several people called Sam"),
        (TEAM, "Lee", "nobody called Lee"),
    ],
)
def test_a_team_is_refused_when_nothing_picks_one_person(text, person, said):
    with pytest.raises(BadInput, match=said):
        read(text, me=["other@home.example"], person=person)


def test_one_persons_report_needs_no_choice():
    own = "".join(line for line in TEAM.splitlines(keepends=True) if "Sam" not in line)
    tasks, problems = read(own, me=["other@home.example"])
    assert (len(tasks), problems) == (2, [])


def intervals(*tags):
    return [
        {"start": f"20270113T1{at}0000Z", "end": f"20270113T1{at}3000Z", "tags": each}
        for at, each in enumerate(tags)
    ]


@pytest.mark.parametrize("step", [1, -1])
def test_the_order_of_tags_means_nothing(step):
    tags = (
        ["bowls", "studio"],
        ["studio", "vases"],
        ["Fire the kiln, slowly", "studio"],
        ["Pay the rent", "admin"],
    )
    tasks = read(json.dumps(intervals(*(each[::step] for each in tags)))).tasks
    assert [(each.title, each.category) for each in tasks] == [
        ("bowls studio", "studio"),
        ("studio vases", "studio"),
        ("Fire the kiln, slowly", "studio"),
        ("Pay the rent", "admin"),
    ]


def test_a_title_does_not_depend_on_what_else_was_exported():
    alone, among = (intervals(["clay", "studio"], *more) for more in ([], [["studio"]]))
    assert titles(json.dumps(alone))[0] == titles(json.dumps(among))[0]


def test_one_odd_interval_does_not_hide_the_rest():
    tasks, problems = read(json.dumps([*intervals(["studio"], None), 7, {"end": "20270113T100000Z"}]))
    assert ([each.title for each in tasks], len(problems)) == (["studio"], 3)
