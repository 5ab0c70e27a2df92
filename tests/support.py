"""Calendars written in a few words, and a person to try them on."""

import os
from datetime import UTC, date, datetime, timedelta
from itertools import count
from zoneinfo import ZoneInfo

import pytest

from daywise import Assistant
from daywise.formats.files import File

ZONE = ZoneInfo("Europe/Berlin")
ME = "me@example.org"
MONDAY = date(2027, 1, 11)
NOW = datetime(2027, 1, 11, 6, tzinfo=ZONE)
ENVIRONMENT = {"DAYWISE_TZ": ZONE.key, "DAYWISE_ME": ME, "DAYWISE_NOW": NOW.isoformat()}
DAYS = ["mon", "tue", "wed", "thu", "fri", "sat", "sun"]
WEEKLY = "RRULE:FREQ=WEEKLY"

_uids = count()


def at(when, week=0):
    """`tue 09:00`, as an instant."""
    day, clock = when.split()
    hour, minute = map(int, clock.split(":"))
    wall = datetime.combine(MONDAY, datetime.min.time())
    wall += timedelta(days=DAYS.index(day), weeks=week, hours=hour, minutes=minute)
    return wall.replace(tzinfo=ZONE).astimezone(UTC)


def vevent(*lines, uid=None):
    return "\n".join(["BEGIN:VEVENT", f"UID:{uid or next(_uids)}", *lines, "END:VEVENT"])


def event(title, when, *lines, place="", uid=None, week=0):
    """`when` is like `tue 09:00-10:00`, or `tue` or `tue-thu` for whole days."""
    if " " in when:
        day, clocks = when.split()
        start, end = (at(f"{day} {clock}", week).astimezone(ZONE) for clock in clocks.split("-"))
        timing = [
            f"DTSTART;TZID={ZONE.key}:{start:%Y%m%dT%H%M%S}",
            f"DTEND;TZID={ZONE.key}:{end:%Y%m%dT%H%M%S}",
        ]
    else:
        first, last = (MONDAY + timedelta(DAYS.index(day), weeks=week) for day in (when[:3], when[-3:]))
        timing = [f"DTSTART;VALUE=DATE:{first:%Y%m%d}", f"DTEND;VALUE=DATE:{last + timedelta(1):%Y%m%d}"]
    return vevent(f"SUMMARY:{title}", *timing, *([f"LOCATION:{place}"] if place else []), *lines, uid=uid)


def invited(reply="ACCEPTED", by="Boss", role="REQ-PARTICIPANT"):
    return (
        f"ORGANIZER;CN={by}:mailto:{by.lower()}@example.org\n"
        f"ATTENDEE;CN={by};PARTSTAT=ACCEPTED:mailto:{by.lower()}@example.org\n"
        f"ATTENDEE;ROLE={role};PARTSTAT={reply}:mailto:{ME}"
    )


def hosting(*guests):
    lines = [f"ATTENDEE;CN={name};PARTSTAT=ACCEPTED:mailto:{name.lower()}@example.org" for name in guests]
    return "\n".join([f"ORGANIZER:mailto:{ME}", *lines])


def ics(*parts, name="Mine", product="-//Tests//EN"):
    header = [
        "BEGIN:VCALENDAR",
        "VERSION:2.0",
        f"PRODID:{product}",
        *([f"X-WR-CALNAME:{name}"] if name else []),
    ]
    return "\n".join([*header, *parts, "END:VCALENDAR", ""]).replace("\n", "\r\n")


def load(assistant, *parts, **header):
    (imported,) = assistant.calendars.load([File("calendar.ics", ics(*parts, **header).encode())])
    return imported


def scratch(*parts, **environment):
    """A throwaway person, for property tests that need many."""
    assistant = Assistant.open("/nonexistent", scratch=True, environment=ENVIRONMENT | environment)
    if parts:
        load(assistant, *parts)
    return assistant


def exported(assistant):
    return "".join(assistant.calendars.export())


def when(span):
    start, end = (each.astimezone(ZONE) for each in span)
    return f"{DAYS[start.weekday()]} {start:%H:%M}-{end:%H:%M}"


def listing(assistant, first=None, last=None):
    return [(each.title, when(each.span)) for each in assistant.agenda(first, last).occurrences]


def find(assistant, title, first=None, last=None):
    return next(each for each in assistant.agenda(first, last).occurrences if each.title == title)


def pairs(assistant, first=None, last=None):
    """Each conflict's two titles, and whether it is hard."""
    conflicts = assistant.conflicts.report(first, last).conflicts
    return [
        (each.clash.first.title, each.clash.second.title, "hard" if each.hard else "soft")
        for each in conflicts
    ]


def only_conflict(assistant, first=None, last=None):
    (conflict,) = assistant.conflicts.report(first, last).conflicts
    return conflict


def summaries(conflict):
    return [fix.summary for fix in conflict.fixes]


def accept(assistant, conflict, summary, **options):
    fix = next(fix for fix in conflict.fixes if fix.summary.startswith(summary))
    return assistant.conflicts.resolve(conflict.id, fix.id, **options)


def week_of(week):
    monday = MONDAY + timedelta(weeks=week)
    return monday, monday + timedelta(6)


def needs(program, found):
    """Skips on a user's machine, and never in CI."""
    if not found:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{program} is not installed")
    return found


def furnish(assistant, word="Own"):
    """Give a person something of every kind, with `word` in its name. Returns all the ids that they then have."""
    history = [
        event(f"{title} {name}", f"{DAYS[week]} {times}", week=-1 - week, uid=f"{title}{name}")
        for week, name in enumerate(["Ash", "Birch", "Cedar", "Elm"])
        for title, times in (
            (f"{word} prep", f"{10 + week}:00-{11 + week}:00"),
            ("Pitch", f"{11 + week}:00-{12 + week}:00"),
        )
    ]
    weekly = (
        event(f"{word} review", "tue 09:00-10:00", WEEKLY, invited(), week=-8, uid="review"),
        event("Gym", "tue 09:30-10:30", WEEKLY, uid="gym"),
    )
    load(
        assistant,
        *history,
        *weekly,
        event("Pitch Fir", "thu 15:00-16:00", uid="fir"),
        name=f"{word} calendar",
    )
    assistant.conflicts.resolve(only_conflict(assistant, *week_of(1)).id, 2)
    assistant.places.set_travel(f"{word} place", "Home", 10)
    days = [MONDAY - timedelta(back) for back in range(1, 15)]
    diary = "".join(f"{day}T19:00,{day}T19:45,{word} reading,Leisure\n" for day in days)
    assistant.diary.load([File("diary", f"start,end,title,category\n{diary}".encode())])
    calls = "".join(
        f"{at(f'tue 09:{minute}0', -week).isoformat()},+12025550101,reject,{word} caller\n"
        for week in range(1, 5)
        for minute in range(6)
    )
    assistant.calls.load([File("calls", f"time,caller,outcome,name\n{calls}".encode())])
    assistant.learning.add_rule(f"never shorten {word} therapy")
    assistant.todos.add(f"{word} errand", due="friday")
    assistant.tokens.create(f"{word} token")
    assistant.learning.learn()
    kinds = (
        assistant.calendars.all(), assistant.agenda().occurrences, assistant.conflicts.report().conflicts, [assistant.conflicts.plan()],
        assistant.companions.suggest(), assistant.companions.habits(), assistant.calls.rules(), assistant.planner.draft().tasks,
        assistant.todos.all(), assistant.learning.rules(), assistant.tokens.all(), assistant.learning.insights().episodes,
    )  # fmt: skip
    assert all(kinds), [bool(each) for each in kinds]
    return [
        *(str(each.id) for kind in kinds for each in kind),
        *(each.name for each in assistant.sync.status()),
    ]


def views(assistant):
    """What each skill says."""
    return (
        exported(assistant), assistant.conflicts.report().conflicts, assistant.companions.suggest(), assistant.calls.rules(),
        assistant.planner.draft().tasks, assistant.learning.insights(), assistant.places.overview(), assistant.todos.all(),
    )  # fmt: skip


def taking_time(assistant):
    return [each for each in assistant.agenda().occurrences if each.traits.commitment != "none"]
