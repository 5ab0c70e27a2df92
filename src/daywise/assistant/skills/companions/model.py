"""Habits, which are fitted to the calendars and the diary."""

from functools import cache
from typing import TYPE_CHECKING

from daywise.assistant.calendar.diary import past_tasks
from daywise.assistant.calendar.timetable import Timetable
from daywise.assistant.core.loop import Model
from daywise.assistant.core.refits import Extent, Refits
from daywise.assistant.skills.companions.statements import HABIT
from daywise.schedule.span import DAY

if TYPE_CHECKING:
    from daywise.companions.habits import Habits
    from daywise.companions.mining import Past

BACKGROUND = "background.lp"
"""What the person has added to the background knowledge."""


def companion_model(timetable: Timetable) -> "Model[Habits]":
    from daywise.companions.habits import Habits

    clock, background = timetable.clock, timetable.present.context.home.read_text(BACKGROUND)
    stated = {name: each.pinned for name, each in timetable.stated[HABIT].items()}

    def past() -> "Past":
        from daywise.companions.mining import Past

        return Past.of(past_tasks(timetable, clock.now + 60 * DAY), clock.zone, clock.now)

    return Model(
        "companions",
        "companions 1",
        lambda memory: Habits(memory, past, background, stated),
        Refits(cache(lambda: Extent.of(timetable.shelf, background)), in_passing=2_500, while_waiting=10_000),
    )
