"""One user's settings, statements and calendars, read once for the length of a use case."""

from datetime import UTC, date, datetime
from functools import cached_property
from typing import TYPE_CHECKING, cast
from zoneinfo import ZoneInfo

from daywise.assistant.context import Context
from daywise.assistant.days import Day, parse_day
from daywise.assistant.index import Index
from daywise.assistant.options import OPTIONS
from daywise.assistant.routes import Routes
from daywise.errors import BadInput, Configure, NotFound, See
from daywise.schedule.calendar import Calendar, calendar_id, guess_addresses
from daywise.schedule.copies import merge_copies
from daywise.schedule.hours import HABIT_WEEKS, AllowedHours, parse_hours
from daywise.schedule.ids import series_id
from daywise.schedule.occurrence import Occurrence
from daywise.schedule.places import Place
from daywise.schedule.span import DAY, WEEK, Span, instant, local_day, monday_of
from daywise.schedule.timeline import Timeline
from daywise.schedule.travel import Atlas, Mode, StatedTime
from daywise.schedule.understanding import Interpreter

if TYPE_CHECKING:
    from daywise.formats.dates import DateOrder


class Snapshot:
    def __init__(self, context: Context) -> None:
        self.context = context
        self.store = context.store
        self.stated = context.store.statements.all()
        self.warnings: list[str] = []
        self.learners: dict[str, object] = {}

    def setting(self, name: str) -> str:
        return self.setting_and_source(name)[0]

    def setting_and_source(self, name: str) -> tuple[str, str]:
        option = OPTIONS[name]
        overridden = self.context.environment.get(option.variable)
        if overridden and not (self.context.hosted and option.personal):
            return option.checked(overridden, option.variable), option.variable
        stored = self.stated["setting"] if option.personal else self._installation
        return (
            (option.recalled(stored[name], self.warnings), "config")
            if stored.get(name)
            else (option.default, "default")
        )

    @cached_property
    def _installation(self) -> dict[str, str]:
        return self.context.home.read_settings()

    @cached_property
    def zone(self) -> ZoneInfo:
        if name := self.setting("tz"):
            return ZoneInfo(name)
        from tzlocal import get_localzone

        try:
            return get_localzone()
        except (LookupError, ValueError) as error:
            raise BadInput("The system's time zone is unclear.", Configure("tz")) from error

    @cached_property
    def now(self) -> datetime:
        fixed = self.context.environment.get("DAYWISE_NOW")
        try:
            moment = datetime.fromisoformat(fixed) if fixed else self.context.clock()
        except ValueError:
            raise BadInput(f"DAYWISE_NOW: {fixed!r} is not a time; write it like 2027-01-31T09:00.") from None
        return (moment.astimezone(UTC) if moment.tzinfo else instant(moment, self.zone)).replace(
            microsecond=0
        )

    @property
    def today(self) -> date:
        return local_day(self.now, self.zone)

    def days(self, first: Day | None, last: Day | None) -> Span:
        """A week from today, unless told otherwise."""
        start = parse_day(first or "today", self.today)
        return Span.of_days(start, parse_day(last, self.today, start) if last else start + 6 * DAY, self.zone)

    def date_order(self, stated: "DateOrder | None") -> "DateOrder | None":
        return stated or cast("DateOrder | None", self.setting("date_order") or None)

    def fortnight(self, first: Day | None, last: Day | None) -> tuple[Day | None, Day | None]:
        """Two weeks from today, if no range is given."""
        return first, last or (None if first else self.today + 13 * DAY)

    @cached_property
    def calendars(self) -> list[Calendar]:
        told = self.stated["calendar"]
        return [
            each._replace(**told.get(each.id, {}) | ({"read_only": True} if each.read_only else {}))
            for each in self.store.calendars.all()
        ]

    def forget_calendars(self) -> None:
        """They have changed, and are read again when they are next needed."""
        for derived in ("calendars", "me", "atlas", "interpreter"):
            vars(self).pop(derived, None)

    def calendar(self, name: str) -> Calendar:
        for each in self.calendars:
            if each.id in (name, calendar_id(name)):
                return each
        raise NotFound(f"There is no calendar {name!r}.", See("calendars"))

    @cached_property
    def me(self) -> tuple[str, ...]:
        stated = tuple(filter(None, (each.strip().lower() for each in self.setting("me").split(","))))
        return stated or guess_addresses(self.calendars)

    @cached_property
    def atlas(self) -> Atlas:
        points = {site: (point[0], point[1]) for each in self.calendars for site, point in each.points}
        points |= {key: tuple(each["point"]) for key, each in self.stated["point"].items()}
        mode = cast("Mode", self.setting("travel_mode"))
        server = mode != "transit" and (self.setting(f"osrm_{mode}_url") or self.setting("osrm_url"))
        return Atlas(
            stated=[StatedTime(*each) for each in self.stated["travel"].values()],
            aliases={key: each["main"] for key, each in self.stated["alias"].items()},
            points=points,
            mode=mode,
            router=Routes(self.store, server, mode, self.warnings.append) if server else None,
        )

    @property
    def home_place(self) -> Place | None:
        return self.atlas.locate(self.setting("home_place")).place

    @cached_property
    def index(self) -> Index:
        return Index(self.context, self.zone, self.today)

    @cached_property
    def interpreter(self) -> Interpreter:
        return Interpreter(self.calendars, self.me, self.atlas, self.stated["correction"])

    def occurrences(self, span: Span) -> list[Occurrence]:
        own = {each.name: each.id for each in self.calendars if each.role(self.me) == "mine"}
        # Another process may have added a calendar since this snapshot read them.
        known = {each.id for each in self.calendars}
        instances = (each for each in self.index.instances(span) if each.calendar in known)
        merged = merge_copies(map(self.interpreter.understand, instances), own)
        # Another's copy of a meeting still shows the old time after the person has moved their own.
        elsewhere = [each for each in merged if each.calendar not in own and each.traits.commitment != "none"]
        ids = {series_id(calendar, each.uid) for each in elsewhere if each.uid for calendar in own.values()}
        edited = {each.uid for each in self.store.series.get_many(ids) if each.text != each.base}
        outdated = {each.id for each in elsewhere if each.uid in edited}
        return [each for each in merged if each.id not in outdated]

    def surroundings(self, span: Span) -> tuple[Timeline, AllowedHours]:
        """Whole weeks around `span`, so that an answer does not depend on the range that was asked for."""
        first = monday_of(local_day(span.start, self.zone) - DAY) - (HABIT_WEEKS - 1) * WEEK
        last = monday_of(local_day(span.end, self.zone)) + WEEK + 2 * DAY
        occurrences = self.occurrences(Span(instant(first, self.zone), instant(last, self.zone)))
        hours = AllowedHours(parse_hours(self.setting("hours")), self.zone, occurrences)
        return Timeline(occurrences, self.atlas), hours
