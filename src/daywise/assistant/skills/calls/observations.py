"""What the calls skill learns from: the stored calls, set in the calendar."""

from daywise.assistant.calendar.timetable import Timetable
from daywise.assistant.core.present import Present
from daywise.assistant.skills.calls.statements import CALLER_GROUP
from daywise.calls.rules import Policy
from daywise.calls.situation import Observation, Schedule, observe
from daywise.schedule.span import DAY, MINUTE, Span

_REMEMBERED = 3 * 365 * DAY


def policy_of(present: Present) -> Policy:
    confidence, support = (int(present.setting(each)) for each in ("call_confidence", "call_support"))
    return Policy(confidence / 100, support, present.setting("call_method"))


def observations(timetable: Timetable) -> list[Observation]:
    store, clock = timetable.store, timetable.clock
    if not (calls := store.calls.during(Span(clock.now - _REMEMBERED, clock.now))):
        return []
    schedule = Schedule(timetable.occurrences(Span(calls[0].time, calls[-1].time + MINUTE)))
    quieted = {caller: each["quieted"] for caller, each in store.phone.of("asked").items() if each["quieted"]}
    groups, names = timetable.stated[CALLER_GROUP], store.phone.of("name")
    return list(observe(calls, schedule, clock.zone, groups, names, quieted))
