"""Any run of edits to a series gives the occurrences that a plain list, edited alike, expects."""

from calendar import monthrange
from dataclasses import dataclass, replace
from datetime import datetime, time, timedelta
from itertools import count

import icalendar
import recurring_ical_events
from dateutil.relativedelta import relativedelta
from dateutil.rrule import rrulestr
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule

from daywise.errors import NotAllowed
from daywise.schedule.span import instant, wall_clock
from support import ZONE, exported, scratch, vevent

# How it counts its days, its rule, and its first day.
SERIES = [
    ("evenly", "DAILY;INTERVAL=3", "2027-03-20"),
    ("evenly", "WEEKLY", "2027-10-12"),
    ("evenly", "WEEKLY;INTERVAL=2;BYDAY=TU,SU", "2027-03-09"),
    ("weekday", "MONTHLY;BYDAY=1TU", "2027-02-02"),
    ("weekday", "MONTHLY;INTERVAL=2;BYDAY=-1FR", "2027-08-27"),
    ("weekday", "MONTHLY;BYDAY=TH;BYSETPOS=4", "2027-01-28"),
    ("weekday", "YEARLY;BYMONTH=1;BYDAY=1MO", "2028-01-03"),
    ("workday", "MONTHLY;BYDAY=MO,TU,WE,TH,FR;BYSETPOS=-1", "2027-01-29"),
    ("date", "MONTHLY", "2027-02-02"),
    ("date", "MONTHLY", "2027-01-31"),
    ("date", "MONTHLY;BYMONTHDAY=27", "2027-11-27"),
    ("date", "MONTHLY;BYMONTHDAY=29", "2027-01-29"),
    ("date", "MONTHLY;INTERVAL=3;BYMONTHDAY=-1", "2027-02-28"),
    ("date", "YEARLY", "2027-03-01"),
    ("date", "YEARLY", "2027-12-30"),
]
OCCURRENCES = 6
RANGE = datetime(2026, 1, 1), datetime(2034, 1, 1)

# Faults hide where one occurrence is edited twice, so one is a favourite.
FAVOURITE = 1
picks = st.just(FAVOURITE) | st.integers(0, OCCURRENCES)
scopes = st.sampled_from(["this", "following", "all"])
clocks = st.sampled_from([time(0, 15), time(9), time(14, 30), time(23, 30)])


@dataclass(frozen=True)
class Look:
    start: datetime
    minutes: int
    title: str


@dataclass(frozen=True)
class Expected:
    by_rule: Look
    shown: Look
    half: int = 0
    extra: bool = False
    important: bool = False

    @property
    def has_own_times(self):
        return replace(self.shown, title="") != replace(self.by_rule, title="")


def readings(counting, old, new):
    """Each is a way in which the other days may follow `old` to `new`."""

    def like_new(moment):
        weekdays = {"weekday": [new.weekday()], "workday": range(5), "date": range(7)}[counting]
        month = [moment.replace(day=day + 1) for day in range(monthrange(moment.year, moment.month)[1])]
        return [each for each in month if each.weekday() in weekdays]

    def at_place(place):
        def moved(day):
            days = like_new(day + relativedelta(years=new.year - old.year, months=new.month - old.month))
            return days[min(place, len(days) - 1)] if -place <= len(days) else None

        return moved

    if counting != "evenly" and old != new and new in like_new(new):
        place = like_new(new).index(new)
        yield from (at_place(place), at_place(place - len(like_new(new))))
    yield lambda day: day + (new - old)


class EditedSeries(RuleBasedStateMachine):
    @initialize(
        series=st.sampled_from(SERIES), counted=st.booleans(), extra=st.booleans(), worn=st.booleans()
    )
    def begin(self, series, counted, extra, worn):
        self.counting, pattern, day = series
        first = datetime.fromisoformat(f"{day}T09:00")
        starts = list(rrulestr(f"FREQ={pattern};COUNT={OCCURRENCES}", dtstart=first))
        end = f"COUNT={OCCURRENCES}" if counted else f"UNTIL={instant(starts[-1], ZONE):%Y%m%dT%H%M%SZ}"
        extras = [starts[2] + timedelta(days=1)] * extra
        self.me = scratch(
            vevent(
                "SUMMARY:Choir",
                f"DTSTART;TZID={ZONE.key}:{first:%Y%m%dT%H%M%S}",
                "DURATION:PT30M" if counted else f"DTEND;TZID={ZONE.key}:{first:%Y%m%d}T093000",
                f"RRULE:FREQ={pattern};{end}",
                *(f"RDATE;TZID={ZONE.key}:{each:%Y%m%dT%H%M%S}" for each in extras),
            )
        )
        looks = [Look(each, 30, "Choir") for each in sorted(starts + extras)]
        self.expected = [Expected(each, each, extra=each.start in extras) for each in looks]
        self.has_extra, self.earlier, self.numbers = extra, [], count(1)
        if worn:
            self.move(FAVOURITE, "this", 2, time(14, 30))
            self.resize(FAVOURITE, "this", 90)
            self.remove(OCCURRENCES - 2, "this")

    def teardown(self):
        if hasattr(self, "me"):
            self.me.close()

    def listed(self):
        found = self.me.agenda(*(each.date() for each in RANGE)).occurrences
        return sorted(
            (
                (
                    datetime.strptime(each.id.partition("-")[2], "%Y%m%dT%H%M"),
                    wall_clock(each.start, ZONE),
                    each.length // timedelta(minutes=1),
                    each.title,
                    each.traits.important,
                ),
                each.id,
            )
            for each in found
        )

    @staticmethod
    def rows(expected):
        return sorted(
            (each.by_rule.start, each.shown.start, each.shown.minutes, each.shown.title, each.important)
            for each in expected
        )

    def pick(self, at):
        """An occurrence and its id. Twins in two halves cannot be told apart, so they are passed over."""
        chosen = self.expected[at % len(self.expected)]
        ids = [name for row, name in self.listed() if [row] == self.rows([chosen])]
        return chosen, ids[0] if len(ids) == 1 else None

    def reached(self, chosen, scope):
        half = [each for each in self.expected if each.half == chosen.half]
        later = [each for each in half if each.by_rule.start >= chosen.by_rule.start]
        return {"this": [chosen], "following": later, "all": half}[scope]

    def changed(self, chosen, scope, change):
        reached, half = (
            self.reached(chosen, scope),
            next(self.numbers) if scope == "following" else chosen.half,
        )
        return [replace(change(each), half=half) if each in reached else each for each in self.expected]

    def becomes(self, expected):
        self.earlier.append(self.expected)
        self.expected = expected

    @precondition(lambda self: self.expected)
    @rule(at=picks, scope=scopes, days=st.sampled_from([0, 0, 1, -1, 2, -3, 6]), clock=st.none() | clocks)
    def move(self, at, scope, days, clock):
        chosen, name = self.pick(at)
        to = datetime.combine(chosen.shown.start + timedelta(days), clock or chosen.shown.start.time())
        if not name or to == chosen.shown.start:
            return
        before = exported(self.me)
        try:
            self.me.events.edit(name, start=to if days else f"{to:%H:%M}", scope=scope)
        except NotAllowed:
            assert scope != "this"
            assert self.has_extra or (days and self.counting == "workday")
            assert exported(self.me) == before
            return
        outcomes = [self.moved(chosen, scope, to, days, each) for each in self.readings(chosen, to, days)]
        actual = [row for row, _ in self.listed()]
        self.becomes(next((each for each in outcomes if self.rows(each) == actual), outcomes[0]))

    def readings(self, chosen, to, days):
        old = chosen.by_rule.start.date()
        shift = to.date() - old if days else timedelta(0)
        if not chosen.extra:
            return list(readings(self.counting, old, old + shift))
        # The rule moves as its occurrence nearest to the extra date does, which may be a cancelled one.
        near = [old + timedelta(each) for each in range(-45, 45)]
        return [each for day in near for each in readings(self.counting, day, day + shift)]

    def moved(self, chosen, scope, to, days, reading):
        shift = to.date() - chosen.by_rule.start.date() if days else timedelta(0)
        usual = next((each for each in self.expected if each.half == chosen.half and not each.extra), chosen)

        def change(each):
            if scope == "this":
                return replace(each, shown=replace(each.shown, start=to))
            old = each.by_rule.start
            keeps_clock = each.extra and each != chosen and old.time() != usual.by_rule.start.time()
            day = old.date() + shift if each.extra else reading(old.date()) or old.date()
            start = datetime.combine(day, old.time() if keeps_clock else to.time())
            shown = to if each == chosen else each.shown.start if each.has_own_times else start
            return replace(
                each, by_rule=replace(each.by_rule, start=start), shown=replace(each.shown, start=shown)
            )

        return self.changed(chosen, scope, change)

    def restyle(self, at, scope, field, value, is_own):
        chosen, name = self.pick(at)
        if not name or getattr(chosen.shown, field) == value:
            return

        def change(each):
            shown = (
                replace(each.shown, **{field: value}) if each == chosen or not is_own(each) else each.shown
            )
            by_rule = each.by_rule if scope == "this" else replace(each.by_rule, **{field: value})
            return replace(each, by_rule=by_rule, shown=shown)

        self.me.events.edit(name, scope=scope, **{field: value})
        self.becomes(self.changed(chosen, scope, change))

    @precondition(lambda self: self.expected)
    @rule(at=picks, scope=scopes, minutes=st.sampled_from([30, 45, 90]))
    def resize(self, at, scope, minutes):
        self.restyle(at, scope, "minutes", minutes, lambda each: each.has_own_times)

    @precondition(lambda self: self.expected)
    @rule(at=picks, scope=scopes)
    def rename(self, at, scope):
        title = f"Choir {next(self.numbers)}"
        self.restyle(at, scope, "title", title, lambda each: each.shown.title != each.by_rule.title)

    @precondition(lambda self: len(self.expected) > 2)
    @rule(at=picks, scope=st.sampled_from(["this", "this", "this", "following", "all"]))
    def remove(self, at, scope):
        chosen, name = self.pick(at)
        if name:
            self.me.events.remove(name, scope)
            self.becomes([each for each in self.expected if each not in self.reached(chosen, scope)])

    @precondition(lambda self: self.expected)
    @rule(at=picks)
    def correct(self, at):
        chosen, name = self.pick(at)
        if name and not chosen.important:
            self.me.events.correct(name, "occurrence", important=True)
            self.becomes(self.changed(chosen, "this", lambda each: replace(each, important=True)))

    @precondition(lambda self: self.earlier)
    @rule()
    def undo(self):
        self.me.undo()
        self.expected = self.earlier.pop()

    @invariant()
    def daywise_lists_what_is_expected(self):
        assert [row for row, _ in self.listed()] == self.rows(self.expected)

    @invariant()
    def another_program_reads_the_same(self):
        theirs = recurring_ical_events.of(icalendar.Calendar.from_ical(exported(self.me))).between(*RANGE)
        assert sorted((each.start.replace(tzinfo=None), each["SUMMARY"]) for each in theirs) == sorted(
            (each.shown.start, each.shown.title) for each in self.expected
        )


TestEditedSeries = EditedSeries.TestCase
TestEditedSeries.settings = settings(stateful_step_count=10, max_examples=settings().max_examples * 2 // 3)
