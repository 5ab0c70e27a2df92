"""Only the person's change is laid over the other side."""

import pytest

from daywise.errors import NotAllowed
from daywise.formats.files import File
from support import WEEKLY, event, find, hosting, invited, listing, week_of


def gym(*lines, when="tue 09:00-10:00", rule=WEEKLY, uid="gym", week=0):
    return event("Gym", when, rule, "DTSTAMP:20270101T000000Z", *lines, uid=uid, week=week)


def without(day):
    return f"EXDATE;TZID=Europe/Berlin:2027{day}T090000"


def instead(day, when, week, *lines):
    return event(
        "Gym", when, f"RECURRENCE-ID;TZID=Europe/Berlin:2027{day}T090000", *lines, uid="gym", week=week
    )


def starts(me, weeks=5):
    """The start of each week's occurrences."""
    return [" ".join(when[4:9] for _, when in listing(me, *week_of(week))) for week in range(weeks)]


def move(me, week, start, scope="this", **options):
    me.events.edit(find(me, "Gym", *week_of(week)).id, start=start, scope=scope, **options)


@pytest.mark.parametrize(
    ("theirs", "expected"),
    [
        ([gym(without("0202"))], ["09:00", "09:00", "11:00", "", "09:00"]),
        ([gym(), instead("0119", "tue 14:00-15:00", 1)], ["09:00", "14:00", "11:00", "09:00", "09:00"]),
        ([gym(rule=f"{WEEKLY};COUNT=4")], ["09:00", "09:00", "11:00", "09:00", ""]),
    ],
)
def test_changes_to_different_occurrences_are_combined(me, vdir, connect, theirs, expected):
    connect(folder := vdir(), gym=gym())
    move(me, 2, "11:00")
    folder.put("gym", *theirs)
    done = connect.sync()
    assert (done.disputed, done.sent, starts(me)) == (0, 1, expected)
    assert "T110000" in folder.files()["gym.ics"]


def test_cancellations_on_both_sides_add_up(me, vdir, connect):
    connect(folder := vdir(), gym=gym(without("0112")))
    me.events.remove(find(me, "Gym", *week_of(2)).id)
    folder.put("gym", gym(without("0202")))
    assert (connect.sync().disputed, starts(me)) == (0, ["09:00", "09:00", "", "", "09:00"])


@pytest.mark.parametrize(
    "theirs",
    [
        [gym(without("0126"))],
        [gym("LOCATION:Club")],
        [gym(), instead("0126", "tue 09:00-10:00", 2, "LOCATION:Club")],
    ],
)
def test_changes_to_one_occurrence_are_asked_about(me, vdir, connect, theirs):
    connect(folder := vdir(), gym=gym())
    move(me, 2, "11:00")
    folder.put("gym", *theirs)
    assert (connect.sync().disputed, starts(me)[2]) == (1, "11:00")


ALARM = "BEGIN:VALARM\nACTION:DISPLAY\nTRIGGER:-PT1H\nEND:VALARM"


def keep(me, connect, side):
    (dispute,) = me.calendars.disputes()
    me.calendars.settle(dispute.id, side, notify=True)
    connect.sync(at_once=True)
    assert me.sync.status()[0].state == "in step"


def there(folder):
    return "".join(folder.files().values()).replace("\r\n ", "")


def amend(folder, file, old, new):
    folder.write(file, folder.files()[file].replace("\r\n ", "").replace(old, new))


def shown(me):
    (dispute,) = me.calendars.disputes()
    return [(each.occurrence and each.occurrence.day, *each[2:]) for each in dispute.differences]


def test_keeping_mine_keeps_all_that_they_changed_besides(me, vdir, connect):
    connect(folder := vdir(), gym=gym())
    move(me, 0, "11:00", "all")
    rich = gym(
        "DESCRIPTION:Towel", "LOCATION:Club", hosting("Ann"), without("0126"), ALARM, when="tue 08:00-09:00"
    )
    folder.put("gym", rich.replace("0126T09", "0126T08"))
    connect.sync()
    keep(me, connect, "mine")
    assert starts(me) == ["11:00", "11:00", "", "11:00", "11:00"]
    assert all(each in there(folder) for each in ("Towel", "Club", "ann@example.org", "TRIGGER:-PT1H"))


def test_moving_all_keeps_their_own_time_for_one_and_their_last_day(me, vdir, connect):
    connect(folder := vdir(), gym=gym())
    move(me, 0, "2027-01-13 11:00", "all")
    folder.put("gym", gym(rule=f"{WEEKLY};UNTIL=20270202T080000Z"), instead("0119", "tue 14:00-15:00", 1))
    connect.sync()
    keep(me, connect, "mine")
    assert starts(me) == ["11:00", "14:00", "11:00", "11:00", ""]


@pytest.mark.parametrize("theirs", [gym(without("0126")), gym(rule=f"{WEEKLY};COUNT=2")])
def test_keeping_mine_brings_back_the_occurrence_that_i_moved(me, vdir, connect, theirs):
    connect(folder := vdir(), gym=gym())
    move(me, 2, "11:00")
    folder.put("gym", theirs)
    connect.sync()
    assert (26, "cancelled", "Tue 26 Jan 11:00-12:00", "cancelled") in shown(me)
    keep(me, connect, "mine")
    assert starts(me, 3) == ["09:00", "09:00", "11:00"]


def test_a_fix_in_a_table_does_not_strip_the_servers_event(me, vdir, connect):
    rows = [f"{title},2027-01-{day} 09:00,2027-01-{day} 10:00" for day, title in enumerate("ABC", 12)]
    me.calendars.load([File("work.csv", "\n".join(["Subject,Start,End", *rows]).encode())])
    for title in "AB":
        me.events.edit(find(me, title).id, start="11:00")
    own, anothers = (
        event("A", "tue 09:00-10:00", "DESCRIPTION:Forms", ALARM),
        event("B", "wed 09:00-10:00", invited()),
    )
    connect(folder := vdir(), a=own, b=anothers, c=event("C", "thu 09:00-10:00"))
    for each in me.calendars.disputes():
        assert each.reply_only == each.mine.startswith("B")
        me.calendars.settle(each.id, "mine")
    connect.sync(at_once=True)
    assert listing(me)[:2] == [("A", "tue 11:00-12:00"), ("B", "wed 09:00-10:00")]
    assert all(each in folder.files()["a.ics"] for each in ("Forms", "TRIGGER", "Berlin:20270112T110000"))


def test_a_decline_that_was_taken_back_stays_taken_back(me, vdir, connect):
    connect(folder := vdir(), gym=event("Gym", "tue 09:00-10:00", invited()))
    me.events.remove(find(me, "Gym").id, notify=True)
    connect.sync(at_once=True)
    me.undo(notify=True)
    amend(folder, "gym.ics", "END:VEVENT", "LOCATION:Club\r\nEND:VEVENT")
    connect.sync()
    assert shown(me) == [(None, "reply", "accepted", "declined"), (None, "place", "", "Club")]
    keep(me, connect, "mine")
    assert [each in there(folder) for each in ("DECLINED", "Club", "SEQUENCE")] == [False, True, False]


@pytest.mark.parametrize("scope", ["this", "all"])
def test_an_undo_leaves_the_answers_that_came_since(me, vdir, connect, scope):
    connect(folder := vdir(), gym=gym(hosting("Ann")))
    move(me, 1, "11:00", scope, notify=True)
    connect.sync(at_once=True)
    amend(folder, "gym.ics", "ACCEPTED", "DECLINED")
    connect.sync()
    me.undo(notify=True)
    connect.sync(at_once=True)
    assert (starts(me, 2), "ACCEPTED" in there(folder)) == (["09:00", "09:00"], False)


def test_an_undo_leaves_their_change_to_another_occurrence(me, vdir, connect):
    connect(folder := vdir(), gym=gym())
    move(me, 1, "11:00")
    folder.put("gym", gym(without("0126")))
    connect.sync()
    me.undo()
    connect.sync()
    assert (starts(me, 3), "RECURRENCE-ID" in there(folder)) == (["09:00", "09:00", ""], False)


def test_nothing_is_undone_into_a_calendar_marked_read_only(me, vdir, connect):
    connect(vdir(), gym=gym(invited()))
    me.events.remove(find(me, "Gym").id, notify=True)
    declined = me.history.all()[0].id
    connect.sync(at_once=True)
    me.calendars.set("Work", None, True)
    with pytest.raises(NotAllowed, match="read-only"):
        me.undo(declined)


@pytest.mark.parametrize(("theirs", "expected"), [([gym(when="tue 08:00-09:00")], "08:00"), ([], "")])
def test_with_my_edit_undone_theirs_holds(me, vdir, connect, theirs, expected):
    connect(folder := vdir(), gym=gym())
    move(me, 0, "11:00", "all")
    folder.put("gym", *theirs) if theirs else folder.delete("gym")
    connect.sync()
    me.undo()
    assert (me.calendars.disputes(), starts(me, 1), connect.sync().sent) == ([], [expected], 0)
    me.redo()
    assert (len(me.calendars.disputes()), starts(me, 1)) == (1, ["11:00"])


def test_review_shows_how_the_sides_differ(me, daywise, api, vdir, connect):
    connect(folder := vdir(), gym=gym(hosting("Ann")))
    me.events.remove(find(me, "Gym", *week_of(1)).id, notify=True)
    folder.put("gym", gym(hosting("Ann", "Bo"), "DESCRIPTION:Towel", rule=f"{WEEKLY};COUNT=3"))
    connect.sync()
    assert sorted(shown(me), key=lambda each: each[1]) == [
        (19, "cancelled", "cancelled", "Tue 19 Jan 09:00-10:00"),
        (None, "guests", "", "Bo (accepted)"),
        (None, "notes", "", "Towel"),
        (None, "repeat", "weekly", "weekly until Tue 26 Jan"),
    ]
    assert "cancelled on Tue 19 Jan" in daywise("calendars", "review").out
    assert api.get("disputes").json()[0]["differences"][-1]["occurrence"] == "2027-01-19"


@pytest.fixture
def split(me, vdir, connect):
    """Moved to 11:00 from the third week on, and not yet sent."""
    connect(folder := vdir(), gym=gym())
    move(me, 2, "11:00", "following")
    return folder


WHOLE, SPLIT = ["09:00"] * 5, ["09:00", "09:00", "11:00", "11:00", "11:00"]


@pytest.mark.parametrize("sent_first", [False, True])
def test_their_changes_reach_both_of_my_halves(me, connect, split, sent_first):
    if sent_first:
        connect.sync()
    split.put("gym", gym("LOCATION:Club", without("0202")))
    connect.sync()
    keep(me, connect, "mine")
    assert (starts(me), there(split).count("Club")) == (["09:00", "09:00", "11:00", "", "11:00"], 2)
    me.undo()
    connect.sync()
    assert (starts(me), len(split.files())) == (["09:00", "09:00", "09:00", "", "09:00"], 1)


@pytest.mark.parametrize(
    ("until", "week", "side", "expected"),
    [
        ("0119", 1, "mine", ["09:00", "14:00", "11:00", "11:00", "11:00"]),
        ("0126", 2, "mine", SPLIT),
        ("0202", 3, "mine", SPLIT),
        ("0126", 2, "theirs", ["09:00", "09:00", "14:00", "14:00", "14:00"]),
    ],
)
def test_a_series_that_both_sides_split(me, connect, split, until, week, side, expected):
    split.put("gym", gym(rule=f"{WEEKLY};UNTIL=2027{until}T075959Z"))
    split.put("later", gym(when="tue 14:00-15:00", week=week, uid="later"))
    connect.sync()
    keep(me, connect, side)
    assert starts(me) == expected
    me.undo()
    for reopened in me.calendars.disputes():
        me.calendars.settle(reopened.id, "theirs")
    connect.sync()
    assert starts(me) == ["09:00"] * week + ["14:00"] * (5 - week)


@pytest.mark.parametrize(("side", "expected"), [("mine", WHOLE), ("theirs", SPLIT)])
@pytest.mark.parametrize("edited", [{"half"}, {"first"}, {"first", "half"}])
def test_a_split_that_is_undone_here_and_edited_there(me, connect, split, edited, side, expected):
    connect.sync()
    for file in split.files():
        if ("first" if file == "gym.ics" else "half") in edited:
            amend(split, file, "END:VEVENT", "LOCATION:Club\r\nEND:VEVENT")
    me.undo()
    connect.sync()
    keep(me, connect, side)
    assert [bool(each) and " " not in each for each in starts(me)] == [True] * 5
    assert starts(me) == expected or (edited, side) == ({"first"}, "theirs")


def forget_splits(me):
    """As in a home of the first release, which recorded none."""
    statements = me.context.store.statements
    with me.context.store.writing():
        statements.put("split", dict.fromkeys(statements.of("split")))


@pytest.mark.parametrize("recorded", [True, False])
def test_restoring_the_first_half_removes_the_second(me, split, recorded):
    if not recorded:
        forget_splits(me)
    me.history.restore(me.history.all()[0].id, find(me, "Gym").id)
    assert starts(me) == WHOLE


@pytest.mark.parametrize(("side", "expected"), [("mine", SPLIT), ("theirs", WHOLE)])
def test_a_split_is_known_by_its_texts(me, connect, split, side, expected):
    forget_splits(me)
    split.put("gym", gym("LOCATION:Club"))
    assert connect.sync().sent == 0
    keep(me, connect, side)
    assert starts(me) == expected


@pytest.mark.parametrize(("side", "expected"), [("mine", SPLIT), ("theirs", WHOLE)])
def test_both_disputed_halves_are_one_question(me, connect, split, side, expected):
    connect.sync()
    move(me, 4, "11:00", title="Gym again")
    split.delete(next(each for each in split.files() if each != "gym.ics").removesuffix(".ics"))
    split.put("gym", gym())
    connect.sync()
    keep(me, connect, side)
    assert starts(me) == expected


def test_a_cancellation_reaches_the_half_that_they_split_off(me, vdir, connect):
    connect(folder := vdir(), gym=gym())
    me.events.remove(find(me, "Gym", *week_of(3)).id)
    folder.put("gym", gym(rule=f"{WEEKLY};COUNT=1"))
    folder.put("later", gym(when="tue 14:00-15:00", week=1, uid="later"))
    connect.sync()
    keep(me, connect, "mine")
    assert starts(me) == ["09:00", "14:00", "14:00", "", "14:00"]


@pytest.mark.parametrize("week", [1, 3])
def test_a_half_that_returns_takes_over_from_one_cut_since(me, connect, split, week):
    connect.sync()
    amend(split, next(each for each in split.files() if each != "gym.ics"), "SUMMARY:Gym", "SUMMARY:Gym hall")
    me.undo()
    move(me, week, "17:00", "following")
    connect.sync()
    keep(me, connect, "theirs")
    assert starts(me)[2:] == SPLIT[2:]


def test_keeping_mine_against_an_old_version_keeps_what_was_sent_too(me, vdir, connect):
    connect(folder := vdir(), gym=gym())
    move(me, 0, "11:00", "all")
    connect.sync()
    me.events.edit(find(me, "Gym").id, location="Club", scope="all")
    folder.put("gym", gym())
    connect.sync()
    keep(me, connect, "mine")
    assert (starts(me, 1), "Club" in there(folder)) == (["11:00"], True)
