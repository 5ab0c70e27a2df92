"""What is on and where, as Daywise understands it."""

from functools import cached_property
from typing import Self, cast

from daywise.assistant.calendar.routes import Routes
from daywise.assistant.calendar.statements import ALIAS, CORRECTION, POINT, TRAVEL
from daywise.assistant.core.context import Context
from daywise.assistant.core.shelf import Shelf
from daywise.schedule.calendar import Calendar
from daywise.schedule.copies import merge_copies
from daywise.schedule.hours import HABIT_WEEKS, AllowedHours, parse_hours
from daywise.schedule.ids import series_id
from daywise.schedule.occurrence import Occurrence
from daywise.schedule.places import Place
from daywise.schedule.span import DAY, WEEK, Span, instant, local_day, monday_of
from daywise.schedule.timeline import Timeline
from daywise.schedule.travel import Atlas, Mode
from daywise.schedule.understanding import Interpreter


class Timetable:
    def __init__(self, shelf: Shelf) -> None:
        self.shelf, self.present = shelf, shelf.present
        self.store, self.stated, self.clock = shelf.store, shelf.stated, shelf.clock
        self._interpreter: Interpreter | None = None
        self._interpreted: list[Calendar] = []

    @classmethod
    def of(cls, context: Context) -> Self:
        return cls(Shelf.of(context))

    @cached_property
    def atlas(self) -> Atlas:
        points = {site: (point[0], point[1]) for each in self.shelf.calendars for site, point in each.points}
        points |= {key: each.point for key, each in self.stated[POINT].items()}
        mode = cast("Mode", self.present.setting("travel_mode"))
        server = mode != "transit" and (
            self.present.setting(f"osrm_{mode}_url") or self.present.setting("osrm_url")
        )
        return Atlas(
            stated=self.stated[TRAVEL].values(),
            aliases={key: each.main for key, each in self.stated[ALIAS].items()},
            points=points,
            mode=mode,
            router=Routes(self.store, server, mode, self.present.warnings.append) if server else None,
        )

    @property
    def home_place(self) -> Place | None:
        return self.atlas.locate(self.present.setting("home_place")).place

    @property
    def interpreter(self) -> Interpreter:
        """Made again when a change set has added a calendar."""
        if self._interpreter is None or self._interpreted is not self.shelf.calendars:
            self._interpreted = self.shelf.calendars
            self._interpreter = Interpreter(
                self._interpreted, self.shelf.me, self.atlas, self.stated[CORRECTION]
            )
        return self._interpreter

    def occurrences(self, span: Span) -> list[Occurrence]:
        own = {each.name: each.id for each in self.shelf.calendars if each.role(self.shelf.me) == "mine"}
        # Another process may have added a calendar since the shelf read them.
        known = {each.id for each in self.shelf.calendars}
        instances = (each for each in self.shelf.index.instances(span) if each.calendar in known)
        merged = merge_copies(map(self.interpreter.understand, instances), own)
        # Another's copy of a meeting still shows the old time after the person has moved their own.
        elsewhere = [each for each in merged if each.calendar not in own and each.traits.commitment != "none"]
        ids = {series_id(calendar, each.uid) for each in elsewhere if each.uid for calendar in own.values()}
        edited = {each.uid for each in self.store.series.get_many(ids) if each.text != each.base}
        outdated = {each.id for each in elsewhere if each.uid in edited}
        return [each for each in merged if each.id not in outdated]

    def surroundings(self, span: Span) -> tuple[Timeline, AllowedHours]:
        """Whole weeks around `span`, so that an answer does not depend on the range that was asked for."""
        zone = self.clock.zone
        first = monday_of(local_day(span.start, zone) - DAY) - (HABIT_WEEKS - 1) * WEEK
        last = monday_of(local_day(span.end, zone)) + WEEK + 2 * DAY
        occurrences = self.occurrences(Span(instant(first, zone), instant(last, zone)))
        hours = AllowedHours(parse_hours(self.present.setting("hours")), zone, occurrences)
        return Timeline(occurrences, self.atlas), hours
