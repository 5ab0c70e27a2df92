"""What the calls skill learns from: the stored calls, set in the calendar."""

from daywise.assistant.calendar.timetable import Timetable
from daywise.assistant.core.present import Present
from daywise.calls.rules import Policy
from daywise.calls.screening import Source
from daywise.calls.situation import Observation, Schedule, observe
from daywise.schedule.ids import digest
from daywise.schedule.span import DAY, MINUTE, Span, to_seconds

_REMEMBERED = 3 * 365 * DAY


def policy_of(present: Present) -> Policy:
    confidence, support = (int(present.setting(each)) for each in ("call_confidence", "call_support"))
    return Policy(confidence / 100, support, present.setting("call_method"))


def observations(timetable: Timetable) -> list[Observation]:
    store = timetable.store
    if not (calls := store.calls.during(Span(timetable.clock.now - _REMEMBERED, timetable.clock.now))):
        return []
    schedule = Schedule(timetable.occurrences(Span(calls[0].time, calls[-1].time + MINUTE)))
    quieted = {caller: each["quieted"] for caller, each in store.phone.of("asked").items() if each["quieted"]}
    return list(
        observe(
            calls,
            schedule,
            timetable.clock.zone,
            timetable.stated["caller group"],
            store.phone.of("name"),
            quieted,
        )
    )


def source_of(timetable: Timetable) -> Source:
    def stamp() -> str | None:
        imports = timetable.store.phone.get("log", "imports")
        calendars = [(each.id, each.role(timetable.shelf.me)) for each in timetable.shelf.calendars]
        inputs = (
            imports,
            timetable.clock.today,
            timetable.clock.zone,
            policy,
            calendars,
            sorted(timetable.stated["caller group"].items()),
        )
        return imports and digest(str(inputs), str(timetable.store.series.count() // 10))

    policy = policy_of(timetable.present)
    return Source(lambda: observations(timetable), stamp, policy, to_seconds(timetable.clock.now))
