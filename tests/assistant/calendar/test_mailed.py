"""Messages in any order, and the calendars that later get their events."""

from itertools import permutations

import pytest

from daywise import Assistant
from daywise.errors import NotAllowed
from daywise.formats.files import File
from support import (
    ENVIRONMENT,
    WEEKLY,
    event,
    exported,
    find,
    hosting,
    ics,
    invited,
    listing,
    load,
    vevent,
    week_of,
)

UID = "panel-20931@example.org"


def panel(when, *lines, sequence=0, sent=1, **options):
    return event(
        "Panel",
        when,
        invited(),
        f"SEQUENCE:{sequence}",
        f"DTSTAMP:2027010{sent}T080000Z",
        *lines,
        uid=UID,
        **options,
    )


def of(day, reach=""):
    return f"RECURRENCE-ID{reach};TZID=Europe/Berlin:202701{day}T140000"


def mail(me, method, *parts, **options):
    return me.calendars.load(
        [File("mail.ics", ics(f"METHOD:{method}", *parts, name="").encode())], **options
    )[-1]


def days(me):
    return [each.start.day for each in me.agenda("2027-01-11", "2027-01-31").occurrences]


def names(me):
    return [each.name for each in me.calendars.all()]


SERIES = ("REQUEST", panel("tue 14:00-15:00", f"{WEEKLY};COUNT=3"))
ADDED = ("ADD", panel("fri 14:00-15:00", sequence=1, sent=2))
MOVED = ("REQUEST", panel("wed 14:00-15:00", of(26), sequence=1, sent=2, week=2))
ENDED = ("CANCEL", panel("tue 14:00-15:00", of(19, ";RANGE=THISANDFUTURE"), sequence=2, sent=3, week=1))
SKIPPED = ("CANCEL", panel("tue 14:00-15:00", of(19), sent=2, week=1))
STORIES = [((SERIES, ADDED), [12, 15, 19, 26]), ((SERIES, MOVED, ENDED), [12]), ((SERIES, SKIPPED), [12, 26])]


@pytest.mark.parametrize(
    ("mails", "expected"), [(each, end) for story, end in STORIES for each in permutations(story)]
)
def test_the_order_of_messages_makes_no_difference(me, mails, expected):
    for each in mails:
        mail(me, *each)
    assert (days(me), exported(me).count("RDATE")) == (expected, ADDED in mails)


@pytest.mark.parametrize("lines", [[], ["LAST-MODIFIED:20270101T080000Z"]])
def test_the_same_export_does_not_revive_what_was_cancelled_since(me, lines):
    load(me, first := panel("tue 14:00-15:00", *lines))
    mail(me, "CANCEL", panel("tue 14:00-15:00", sent=3))
    load(me, first)
    assert days(me) == []


def test_the_later_reply_counts(me):
    load(me, event("Panel", "tue 14:00-15:00", hosting("Ann"), uid=UID))
    for answer, day in (("DECLINED", 5), ("TENTATIVE", 2)):
        reply = f"ATTENDEE;PARTSTAT={answer}:mailto:ann@example.org"
        mail(me, "REPLY", vevent(reply, f"DTSTAMP:2027010{day}T080000Z", uid=UID))
    assert find(me, "Panel").details.attendees[0].reply == "DECLINED"


def test_a_cut_off_request_replaces_nothing_and_gives_no_all_clear_until_it_is_whole(me):
    whole = ics("METHOD:REQUEST", SERIES[1], MOVED[1], name="")
    cut = whole[: whole.rindex("BEGIN:VEVENT")]
    seen = []
    for text in (cut, whole, cut):
        me.calendars.load([File("mail.ics", text.encode())])
        seen.append((days(me)[-1], bool(me.conflicts.report().unread)))
    assert seen == [(26, True), (27, False), (27, False)]


@pytest.mark.parametrize(
    ("method", "sequence", "expected"), [("REQUEST", 0, [13]), ("REQUEST", 2, [12]), ("CANCEL", 2, [])]
)
def test_an_export_takes_over_the_mailed_copy(me, method, sequence, expected):
    mail(me, method, panel("tue 14:00-15:00", sequence=sequence))
    load(me, panel("wed 14:00-15:00", sequence=1))
    assert (days(me), names(me)) == (expected, ["Mine"])
    me.undo(me.history.all()[0].id)
    assert names(me) == ["mail"]


def test_another_persons_calendar_does_not_take_it(me):
    mail(me, "REQUEST", panel("tue 14:00-15:00"))
    load(me, panel("tue 14:00-15:00"), name="boss@example.org")
    assert names(me) == ["mail", "boss@example.org"]


def test_whoever_only_sends_invitations_is_not_the_person(tmp_path):
    with Assistant.open(tmp_path, environment=ENVIRONMENT | {"DAYWISE_ME": ""}) as me:
        meetings = (
            f"ORGANIZER:mailto:chair@example.org\nATTENDEE:mailto:{each}@example.org" for each in "ab"
        )
        load(me, *(event("Board", "tue 14:00-15:00", each) for each in meetings))
        assert (me.calendars.assumptions(), find(me, "Board").traits.ownership) == ([], "invited")


@pytest.fixture
def server(me, tmp_path):
    """A synced folder. Calling it puts events there, and syncs."""
    (folder := tmp_path / "work").mkdir()
    (folder / "other.ics").write_text(ics(event("Other", "sun 09:00-10:00", week=9), name=""))
    me.sync.add("Work", str(folder))

    def put(*parts, name="panel.ics"):
        (folder / name).write_text(ics(*parts, name="")) if parts else (folder / name).unlink()
        return me.sync.run()[0]

    me.sync.run()
    return put


def test_a_synced_calendar_retires_the_mailed_copy(me, server):
    mail(me, "REQUEST", panel("tue 14:00-15:00"))
    server(panel("thu 14:00-15:00", sequence=1))
    assert (days(me), names(me)) == ([14], ["Work"])


@pytest.mark.parametrize(("then", "expected"), [([panel("tue 14:00-15:00", sequence=2)], [12]), ([], [])])
def test_a_copy_that_is_ahead_lasts_until_the_server_catches_up_or_deletes(me, server, then, expected):
    mail(me, "REQUEST", panel("tue 14:00-15:00", sequence=2))
    assert "kept twice" in server(panel("thu 14:00-15:00", sequence=1)).notes[0]
    server(*then)
    assert (days(me), names(me)) == (expected, ["Work"])


def test_a_message_changes_a_synced_calendar_only_with_consent(me, server):
    server(SERIES[1])
    left = mail(me, *MOVED)
    assert (left.tells, left.left, listing(me, *week_of(2))) == (["Boss"], 1, [("Panel", "tue 14:00-15:00")])
    assert (mail(me, *MOVED, notify=True).updated, days(me)) == (1, [12, 19, 27])


def test_an_invitation_is_not_added_to_a_synced_calendar(me, server):
    with pytest.raises(NotAllowed, match="only its own app"):
        mail(me, *SERIES, calendar="Work")


def test_a_calendar_with_an_open_dispute_is_not_removed(me, server):
    server(event("Row", "tue 07:00-08:00", uid="row"))
    me.events.edit(find(me, "Row").id, start="06:00")
    server()
    with pytest.raises(NotAllowed, match="to decide on"):
        me.calendars.remove("Work")


def test_nor_is_one_with_withheld_deletions(me, server):
    server(*(event("Row", "tue 07:00-08:00", week=each) for each in range(6)))
    assert server().withheld == 6
    with pytest.raises(NotAllowed, match="kept only here"):
        me.sync.remove("Work")
