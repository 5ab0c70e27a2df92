"""Call rules, which are fitted to the calls as they fall in the calendars."""

from functools import cache, partial

from daywise.assistant.calendar.timetable import Timetable
from daywise.assistant.core.loop import Model
from daywise.assistant.core.refits import Extent, Refits
from daywise.assistant.skills.calls.observations import observations, policy_of
from daywise.assistant.skills.calls.statements import CALL_RULE, CALLER_GROUP
from daywise.calls.screening import Screening
from daywise.schedule.learning import Memory
from daywise.schedule.span import to_seconds


def call_model(timetable: Timetable) -> Model[Screening]:
    store, clock, policy = timetable.store, timetable.clock, policy_of(timetable.present)

    @cache
    def extent() -> Extent:
        """Rules age by the day, and any new log or group changes them."""
        imports = store.phone.get("log", "imports") or 0
        groups = sorted(timetable.stated[CALLER_GROUP].items())
        inputs = (imports, clock.today, policy, groups, store.series.count() // 10)
        return Extent.of(timetable.shelf, str(inputs))._replace(size=imports, changes=0)

    def make(memory: Memory) -> Screening:
        now = to_seconds(clock.now)
        return Screening(memory, partial(observations, timetable), policy, now, timetable.stated[CALL_RULE])

    return Model("calls", "calls 1", make, Refits(extent))
