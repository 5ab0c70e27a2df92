"""Files that carry part of an event, an old copy of it, or the same event under another name."""

import pytest

from daywise.formats.files import File
from support import (
    WEEKLY,
    event,
    exported,
    find,
    hosting,
    ics,
    invited,
    listing,
    load,
    pairs,
    vevent,
    week_of,
)

UID = "choir-5521@example.org"
SECOND = "RECURRENCE-ID;TZID=Europe/Berlin:20270119T190000"
SECOND_IN_UTC = "RECURRENCE-ID:20270119T180000Z"


def choir(when="tue 19:00-20:00", *lines, sequence=0, **options):
    return event("Choir", when, invited(), f"SEQUENCE:{sequence}", *lines, uid=UID, **options)


SERIES = choir("tue 19:00-20:00", f"{WEEKLY};COUNT=3")


def take(me, *parts, method="", file="mail.ics", **options):
    text = ics(*[f"METHOD:{method}"] * bool(method), *parts, name="")
    return me.calendars.load([File(file, text.encode())], **options)


def weeks(me):
    return [" ".join(when for _, when in listing(me, *week_of(each))) for each in range(3)]


@pytest.mark.parametrize("which", [SECOND, SECOND_IN_UTC])
def test_a_cancellation_of_one_occurrence_takes_only_that(me, which):
    load(me, SERIES)
    (done,) = take(me, vevent(which, "SEQUENCE:1", uid=UID), method="CANCEL", prune=True)
    assert (done.calendar, done.updated, done.problems) == ("Mine", 1, [])
    assert weeks(me) == ["tue 19:00-20:00", "", "tue 19:00-20:00"]
    assert ("METHOD" in exported(me), len(me.calendars.all())) == (False, 1)
    load(me, SERIES)
    assert weeks(me)[1] == ""


def test_a_cancellation_from_one_occurrence_on(me):
    third = "RECURRENCE-ID;TZID=Europe/Berlin:20270126T190000"
    load(me, SERIES, choir("wed 19:00-20:00", third, week=2))
    take(me, vevent(SECOND.replace(";", ";RANGE=THISANDFUTURE;"), "SEQUENCE:1", uid=UID), method="CANCEL")
    assert weeks(me) == ["tue 19:00-20:00", "", ""]


def test_a_whole_cancellation_needs_no_status_and_can_be_undone(me):
    load(me, SERIES, choir("wed 19:00-20:00", SECOND, week=1))
    take(me, vevent("SEQUENCE:1", uid=UID), method="CANCEL")
    assert weeks(me) == ["", "", ""]
    me.undo(me.history.all()[0].id)
    assert weeks(me)[1] == "wed 19:00-20:00"


@pytest.mark.parametrize("order", [(0, 1, 2), (2, 1, 0), (1, 2, 0), (1, 0, 2)])
@pytest.mark.parametrize("together", [True, False])
def test_messages_give_one_result_in_any_order(me, order, together):
    mails = [
        ("REQUEST", SERIES),
        ("REQUEST", choir("thu 18:00-19:00", SECOND, sequence=1, week=1)),
        ("CANCEL", vevent("RECURRENCE-ID;TZID=Europe/Berlin:20270126T190000", "SEQUENCE:2", uid=UID)),
    ]
    files = [
        File(f"mail{at}.ics", ics(f"METHOD:{mails[at][0]}", mails[at][1], name="").encode()) for at in order
    ]
    for batch in [files] if together else [[each] for each in files]:
        me.calendars.load(batch)
    assert (weeks(me), len(me.calendars.all())) == (["tue 19:00-20:00", "thu 18:00-19:00", ""], 1)


@pytest.mark.parametrize("method", ["", "PUBLISH", "REQUEST"])
def test_the_higher_sequence_counts_whatever_the_file_is_called(me, method):
    take(me, choir(), method=method, file="first.ics")
    take(me, choir("wed 19:00-20:00", sequence=2), method=method, file="update.ics")
    (older,) = take(me, choir("thu 19:00-20:00", sequence=1), method=method, file="late.ics")
    assert listing(me) == [("Choir", "wed 19:00-20:00")]
    assert older.problems == ['"Choir" is left as it was, since the file has an older revision']


def test_an_invitation_does_not_revive_what_was_cancelled_before_it_came(me):
    take(me, vevent("SEQUENCE:1", uid=UID), method="CANCEL")
    take(me, choir(), method="REQUEST", file="invitation.ics")
    assert listing(me) == []


def test_a_message_about_one_occurrence_leaves_the_persons_change_to_another(me):
    load(me, SERIES)
    me.events.remove(find(me, "Choir").id)
    (done,) = take(me, choir("thu 18:00-19:00", SECOND, sequence=1, week=1), method="REQUEST")
    assert (done.disputed, weeks(me)[1], find(me, "Choir").traits.why) == (
        0,
        "thu 18:00-19:00",
        "you declined",
    )


def test_a_reply_changes_only_the_answer_and_a_proposal_nothing(me):
    load(me, event("Choir", "tue 19:00-20:00", hosting("Ann", "Bo"), uid=UID))
    ann = "ATTENDEE;PARTSTAT=DECLINED:mailto:ann@example.org"
    take(me, vevent(ann, uid=UID), method="REPLY")
    (proposal,) = take(me, event("Choir", "fri 19:00-20:00", ann, uid=UID), method="COUNTER")
    assert [each.reply for each in find(me, "Choir").details.attendees] == ["DECLINED", "ACCEPTED"]
    assert (listing(me), "proposes another time" in proposal.problems[0]) == (
        [("Choir", "tue 19:00-20:00")],
        True,
    )


def test_an_added_occurrence_joins_its_series(me):
    load(me, SERIES)
    take(me, choir("sat 10:00-13:00", sequence=1), method="ADD")
    assert weeks(me) == ["tue 19:00-20:00 sat 10:00-13:00", "tue 19:00-20:00", "tue 19:00-20:00"]


def test_files_that_only_number_their_events_alike_stay_apart(me):
    take(me, event("Choir", "tue 19:00-20:00", uid="1"), file="choir.ics")
    take(me, event("Bins", "wed 07:00-07:10", "SEQUENCE:3", uid="1"), file="bins.ics")
    assert [each.name for each in me.calendars.all()] == ["choir", "bins"]


def test_a_download_saved_again_is_the_same_calendar(me):
    take(me, choir(), event("Gig", "sat 20:00-22:00", uid="gig"), file="club.ics")
    take(
        me,
        choir("wed 19:00-20:00"),
        event("Gig", "sat 20:00-22:00", uid="gig"),
        event("AGM", "sun 10:00-11:00"),
        file="club (1).ics",
    )
    assert ([each.name for each in me.calendars.all()], len(listing(me))) == (["club"], 3)


def test_new_uids_keep_the_events_their_fixes_and_their_corrections(me):
    def download(match="sat 10:00-12:00"):
        return load(
            me,
            event("Training", "tue 18:00-19:00"),
            event("Training", "thu 18:00-19:00"),
            event("Match", match),
        )

    download()
    me.events.edit(find(me, "Training").id, start="17:00")
    me.events.correct(find(me, "Match").id, important=True)
    assert download()[1:6] == (0, 0, 3, 0, 0)
    assert download("sun 14:00-16:00")[1:6] == (0, 1, 2, 0, 0)
    assert listing(me) == [
        ("Training", "tue 17:00-18:00"),
        ("Training", "thu 18:00-19:00"),
        ("Match", "sun 14:00-16:00"),
    ]
    assert find(me, "Match").traits.important


def table(me, *rows):
    lines = ["Subject,Start Date,Start Time,End Time", *(each.replace(" ", ",") for each in rows)]
    return me.calendars.load([File("rota.csv", "\n".join(lines).encode())])[0]


@pytest.mark.parametrize(
    ("moved", "expected"),
    [("2027-01-12 09:30 17:30", "tue 09:30-17:30"), ("2027-01-13 06:00 14:00", "wed 06:00-14:00")],
)
def test_a_rescheduled_row_is_the_same_event(me, moved, expected):
    table(me, "Shift 2027-01-12 09:00 17:00", "Shift 2027-01-14 09:00 17:00")
    assert table(me, f"Shift {moved}", "Shift 2027-01-14 09:00 17:00")[1:6] == (0, 1, 1, 0, 0)
    assert ({when for _, when in listing(me)}, pairs(me)) == ({expected, "thu 09:00-17:00"}, [])


def test_a_new_row_may_take_the_time_that_a_rescheduled_one_left(me):
    table(me, "Shift 2027-01-12 09:00 10:00")
    table(me, "Shift 2027-01-12 09:30 10:30")
    for _ in range(2):
        table(me, "Shift 2027-01-12 09:30 10:30", "Shift 2027-01-12 09:00 09:15")
    assert [when for _, when in listing(me)] == ["tue 09:00-09:15", "tue 09:30-10:30"]


def test_next_weeks_table_replaces_nothing_of_this_weeks(me):
    table(me, "Shift 2027-01-12 09:00 17:00")
    assert table(me, "Shift 2027-01-19 09:00 17:00")[1:3] == (1, 0)


@pytest.mark.parametrize("cut_before", ["DTEND", "BEGIN:VEVENT", "END:VCALENDAR"])
def test_a_cut_off_file_replaces_and_prunes_nothing(me, cut_before):
    whole = ics(SERIES, choir("wed 19:00-20:00", SECOND, week=1))
    me.calendars.load(
        [
            File(
                "a.ics",
                whole.replace("END:VCALENDAR", event("Gig", "sat 20:00-22:00") + "\nEND:VCALENDAR").encode(),
            )
        ]
    )
    before = weeks(me)
    (done,) = me.calendars.load([File("a.ics", whole[: whole.rindex(cut_before)].encode())], prune=True)
    assert (weeks(me), done.missing, bool(done.problems)) == (before, 0, True)


def test_a_damaged_copy_never_replaces_a_good_one(me):
    load(me, choir())
    assert "damaged" in load(me, choir().replace("20270112T19", "2027-13-45")).problems[-1]
    assert listing(me) == [("Choir", "tue 19:00-20:00")]


@pytest.mark.parametrize(("keep", "left"), [("mine", ["Gig", "Walk"]), ("theirs", ["Gig"])])
def test_an_edited_event_is_pruned_only_when_asked(me, keep, left):
    load(
        me,
        gig := event("Gig", "tue 20:00-22:00"),
        event("Walk", "sat 10:00-11:00"),
        event("Nap", "sun 14:00-15:00"),
    )
    me.events.edit(find(me, "Walk").id, start="11:00")
    (done,) = me.calendars.load([File("x.ics", ics(gig).encode())], prune=True)
    assert (done.pruned, done.disputed, len(listing(me))) == (1, 1, 2)
    me.calendars.settle(me.calendars.disputes()[0].id, keep)
    assert [title for title, _ in listing(me)] == left


@pytest.mark.parametrize(("keep", "third"), [("mine", "tue 08:00-09:00"), ("theirs", "tue 07:00-08:00")])
def test_both_halves_of_a_split_are_one_side_of_a_dispute(me, keep, third):
    load(me, event("Swim", "tue 07:00-08:00", WEEKLY, uid="swim"))
    me.events.edit(find(me, "Swim", *week_of(1)).id, start="08:00", scope="following")
    load(me, event("Swim", "tue 07:00-08:00", WEEKLY, place="Lido", uid="swim"))
    (dispute,) = me.calendars.disputes()
    me.calendars.settle(dispute.id, keep)
    assert weeks(me)[2] == third


@pytest.mark.parametrize(("keep", "third"), [("mine", "tue 08:00-09:00"), ("theirs", "tue 06:00-07:00")])
def test_a_file_that_makes_the_same_cut_does_not_double_the_series(me, keep, third):
    load(me, event("Swim", "tue 07:00-08:00", WEEKLY, uid="swim"))
    me.events.edit(find(me, "Swim", *week_of(1)).id, start="08:00", scope="following")
    first = event("Swim", "tue 07:00-08:00", f"{WEEKLY};UNTIL=20270119T055959Z", uid="swim")
    load(me, first, event("Swim", "tue 06:00-07:00", WEEKLY, uid="swim_R20270119", week=1))
    me.calendars.settle(me.calendars.disputes()[0].id, keep)
    assert weeks(me)[2] == third
