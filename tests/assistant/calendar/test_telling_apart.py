"""Two things that look alike are one event only on good evidence, and a damaged file costs nothing."""

import pytest

from daywise import Assistant
from daywise.formats.files import File
from support import WEEKLY, accept, event, exported, find, ics, listing, load, only_conflict, pairs, week_of


def bring(me, name, *parts, **options):
    return me.calendars.load([File(name, ics(*parts, name="").encode())], **options)


def names(me):
    return [each.name for each in me.calendars.all()]


def sheet(*rows):
    """Each is a title, a day of January and a room."""
    lines = (f"{title},2027-01-{day},10:00,12:00,{room}\n" for title, day, room in rows)
    return "Subject,Start Date,Start Time,End Time,Location\n" + "".join(lines)


def table(me, text, name="desk.csv", **options):
    return me.calendars.load([File(name, text.encode())], **options)[0]


def duties(*days):
    return sheet(*(("Duty", day, "Desk") for day in days))


def days(me):
    return [each.start.day for each in me.agenda("2027-01-11", "2027-01-31").occurrences]


def is_all_clear(me):
    return not me.conflicts.report().unread


@pytest.mark.parametrize(
    ("old", "new"), [((13, 14, 20), (20, 21, 22)), ((13, 20), (20, 21)), ((20, 21), (13, 20))]
)
def test_a_table_that_overlaps_the_last_takes_none_of_its_other_days(me, old, new):
    table(me, duties(*old))
    table(me, duties(*new))
    assert days(me) == sorted({*old, *new})


def test_the_only_row_of_its_title_may_move_past_the_end(me):
    table(me, sheet(("Audit", 12, "A"), ("Duty", 14, "B")))
    table(me, sheet(("Duty", 14, "B"), ("Audit", 19, "A")))
    assert days(me) == [14, 19]


def test_rows_in_one_slot_are_known_by_what_they_say(me):
    north, south, west = (("Tour", 12, each) for each in ("North", "South", "West"))
    table(me, sheet(north, south))
    (tour,) = (each for each in me.agenda().occurrences if each.details.location == "North")
    me.events.edit(tour.id, start="16:00")
    assert table(me, sheet(south, north))[1:6] == (0, 0, 2, 0, 0)
    assert table(me, sheet(west, south, north))[1:6] == (1, 0, 2, 0, 0)
    assert len({each.uid for each in me.agenda().occurrences}) == 3
    table(me, sheet(north), prune=True)
    assert listing(me) == [("Tour", "tue 16:00-18:00")]


@pytest.mark.parametrize(("header", "name"), [(["METHOD:REQUEST"], "vet.ics"), ([], "ticket.ics")])
def test_a_short_uid_alone_does_not_make_two_events_one(me, header, name):
    bring(me, "ticket.ics", event("Ferry", "tue 08:00-11:00", uid="7"))
    vet = event("Vet", "fri 15:00-16:00", "SEQUENCE:1", uid="7")
    assert "taken for another event" in bring(me, name, *header, vet)[0].problems[0]
    bring(me, name, *header, vet.replace("T15", "T14"))
    assert listing(me) == [("Ferry", "tue 08:00-11:00"), ("Vet", "fri 14:00-16:00")]


def test_a_short_uid_hides_no_conflict(me):
    for title in ("Ferry", "Vet"):
        load(me, event(title, "tue 08:00-09:00", uid="7"), name=title)
    assert len(pairs(me)) == 1


@pytest.mark.parametrize(
    ("second", "calendars"),
    [
        ("class 4", 2),
        ("class4", 2),
        ("class 2 (1)", 1),
        ("class 2 - Copy", 1),
        ("class 2-1", 1),
        ("class 2_2027-01-11", 1),
    ],
)
def test_only_the_marks_of_saving_again_make_two_names_one(me, second, calendars):
    both = [event("Assembly", f"{day} 09:00-10:00", uid=f"{day}@school.example") for day in ("tue", "wed")]
    bring(me, "class 2.ics", *both, event("Farm", "thu 09:00-12:00"))
    bring(me, f"{second}.ics", *both, event("Castle", "fri 09:00-12:00"))
    assert len(names(me)) == calendars


def test_a_table_saved_again_needs_half_of_its_rows(me):
    table(me, sheet(("A", 12, ""), ("B", 13, ""), ("C", 14, ""), ("D", 15, "")))
    table(me, sheet(("A", 12, ""), ("B", 13, ""), ("E", 14, ""), ("F", 15, "")), "desk (1).csv")
    table(me, sheet(("A", 12, ""), ("X", 13, ""), ("Y", 14, "")), "desk (2).csv")
    assert names(me) == ["desk", "desk (2)"]


@pytest.mark.parametrize("name", ["slot.ics", "slot (1).ics"])
@pytest.mark.parametrize(("then", "events"), [("tue 09:20-10:20", 1), ("tue 15:00-16:00", 2)])
def test_a_lone_booking_with_a_new_uid_is_the_old_one_if_they_overlap(me, name, then, events):
    bring(me, "slot.ics", event("Sauna", "tue 09:00-10:00"))
    bring(me, name, event("Sauna", then))
    assert (len(listing(me)), listing(me)[-1][1]) == (events, then)


def test_new_uids_are_known_though_every_event_moved(me):
    for clock in ("19:00-20:00", "13:00-14:00"):
        done = load(me, event("Heat", f"tue {clock}"), event("Final", f"thu {clock}"))
    assert done[1:6] == (0, 2, 0, 0, 0)


@pytest.mark.parametrize("cut_after", ["2027-01-13,10:00", "2027-01-13", "2027-01-13,10:00,1", "\nB"])
def test_a_table_that_stops_in_a_row_replaces_and_prunes_nothing(me, cut_after):
    whole = sheet(("A", 12, "x"), ("B", 13, "x"), ("C", 14, "x"))
    table(me, whole)
    before = listing(me)
    table(me, whole[: whole.index(cut_after) + len(cut_after)], prune=True)
    assert (listing(me), is_all_clear(me)) == (before, False)
    table(me, whole.rstrip())
    assert is_all_clear(me)


@pytest.mark.parametrize(("lost", "left"), [("END:VEVENT\r\nBEGIN:VEVENT\r\n", ""), (WEEKLY, "\0" * 17)])
def test_text_lost_in_the_middle_is_damage(me, lost, left):
    whole = ics(event("Row", "tue 07:00-08:00", WEEKLY), event("Bake", "wed 07:00-08:00"))
    for text in (whole, whole.replace(lost, left)):
        me.calendars.load([File("a.ics", text.encode())], prune=True)
    assert (len(listing(me)), len(listing(me, *week_of(1))), is_all_clear(me)) == (2, 1, False)


@pytest.mark.parametrize("header", [["METHOD:REQUEST"], []])
def test_one_more_event_does_not_make_up_for_a_cut_off_file(me, header):
    text = ics(event("Row", "tue 07:00-08:00"))
    me.calendars.load([File("a.ics", text[: text.index("END:VCALENDAR")].encode())])
    bring(me, "b.ics", *header, event("Bake", "wed 07:00-08:00"), calendar="Mine")
    assert not is_all_clear(me)


def test_what_an_earlier_version_could_not_read_is_a_gap(me):
    load(me, event("Row", "tue 07:00-08:00").replace("T070000", "Tsoon"))
    for kind in ("gaps", "index"):
        me.context.store.memos.clear(kind)
    assert not is_all_clear(me)


@pytest.mark.parametrize(("sequence", "disputes"), [(0, 0), (1, 1)])
def test_a_dispute_ends_when_the_file_goes_back_unless_that_is_an_older_revision(me, sequence, disputes):
    first = event("Row", "tue 07:00-08:00", uid="row")
    load(me, first)
    me.events.edit(find(me, "Row").id, start="06:00")
    load(me, event("Row", "tue 09:00-10:00", f"SEQUENCE:{sequence}", uid="row"))
    load(me, first)
    assert (len(me.calendars.disputes()), listing(me)) == (disputes, [("Row", "tue 06:00-07:00")])


def test_daywises_own_export_goes_back_to_its_calendars_and_teaches_nothing(me, tmp_path):
    with Assistant.open(tmp_path / "other") as other:
        for each in (me, other):
            load(each, event("Dentist", "tue 09:00-10:00", uid="d"), name="Health")
            load(each, event("Gym", "tue 09:30-10:30", WEEKLY, uid="g"), name="Sport")
        accept(other, only_conflict(other), "Move Gym")
        other.events.add("Picnic", "saturday 12:00", calendar="Sport")
        repaired, expected = File("all.ics", exported(other).encode()), listing(other)
    for _ in range(2):
        done = me.calendars.load([repaired], prune=True)
        assert (names(me), listing(me)) == (["Health", "Sport", "all"], expected)
        assert [each.events for each in me.calendars.all()] == [1, 1, 1]
        assert not any(each.recovered for each in done)


def test_the_missing_are_named_for_a_page(me):
    load(me, *(event(f"Talk {hour}", f"tue {hour}:00-{hour}:30") for hour in range(10, 17)))
    me.events.edit(find(me, "Talk 10").id, start="09:00")
    missing = load(me, event("Other", "wed 10:00-11:00")).missing_events
    assert (len(missing), [each.description for each in missing if each.edited]) == (
        7,
        ["Talk 10, Tue 12 Jan 09:00-09:30"],
    )
