"""Learning habits from a whole calendar, and asking what one event lacks."""

import random
from datetime import timedelta

from benchmarks.export import NOW, ZONE
from benchmarks.harness import Bench, show, show_spread, timed
from daywise.companions.habits import Habits
from daywise.companions.mining import Past
from daywise.evaluation.habitual import HABITS, as_file, plant
from daywise.schedule.learning import Memory
from daywise.schedule.span import monday_of
from daywise.schedule.task import Task, takes_time


def run(bench: Bench) -> None:
    for events in (5_000, 50_000):
        _measure(bench, events)


def _measure(bench: Bench, events: int) -> None:
    chance, monday = random.Random(bench.seed), monday_of(NOW.date())
    planted = [
        each for habit in HABITS for each in plant(habit, chance, monday - timedelta(weeks=50), 50, 10)
    ]
    with bench.open(f"home-{events}") as me:
        me.calendars.load([bench.calendar(events), as_file(planted)])
        every = me.agenda(NOW.date() - timedelta(29 * 365), NOW.date()).occurrences
        tasks = [Task.of(each) for each in every if takes_time(each)]
        habits = Habits(Memory(), lambda: Past.of(tasks, ZONE, NOW))
        seconds = timed(habits.refit, [])
        show(
            f"learning from all of {events:,} events",
            f"{seconds:.2f} s, {len(tasks):,} occurrences, {len(habits.all())} habits",
        )
        show("  from the last two years, reading them too", f"{timed(me.companions.habits):.2f} s")
        added = [
            me.events.add(each.event.format(f"N{day}"), NOW + timedelta(day, hours=5))
            for day in range(1, 9)
            for each in HABITS
        ]
        sketches = Past.of(list(map(Task.of, added)), ZONE, NOW).sketches
        show_spread("  a query", [timed(habits.predict, [each]) for each in sketches])
        me.companions.habits()
        show_spread(
            "  a query, placed in the stored calendar", [timed(me.companions.around, each) for each in added]
        )
