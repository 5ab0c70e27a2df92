"""Use cases for open tasks, and for saying how a task went."""

from datetime import datetime
from typing import Literal

from daywise.assistant.calendar.timetable import Timetable
from daywise.assistant.core.context import Context
from daywise.assistant.core.days import When, parse_when
from daywise.assistant.core.shelf import Shelf
from daywise.assistant.core.transaction import changing
from daywise.errors import BadInput
from daywise.schedule.ids import digest
from daywise.schedule.span import DAY, from_seconds, instant, to_seconds
from daywise.schedule.todo import Todo

_LONGEST_MINUTES = 12 * 60


class Todos:
    def __init__(self, context: Context) -> None:
        self._context = context

    def all(self) -> list[Todo]:
        """Those added here and the open VTODOs of one's own calendars, earliest deadline first."""
        return open_todos(Shelf.of(self._context))

    def add(
        self,
        title: str,
        *,
        minutes: int = 60,
        due: When | None = None,
        category: str = "",
        importance: int = 0,
    ) -> Todo:
        """A `due` with no time of day means the end of that day."""
        if not (title.strip() and 0 < minutes <= _LONGEST_MINUTES and 0 <= importance <= 5):
            raise BadInput(
                f"A task needs a title, 1 to {_LONGEST_MINUTES} minutes, and an importance of at most 5."
            )
        with changing(self._context) as change:
            present = change.present
            by = (
                parse_when(due, present.clock.today, present.clock.today, present.clock.zone) if due else None
            )
            deadline = by if by is None or isinstance(by, datetime) else instant(by + DAY, present.clock.zone)
            todo = Todo(
                digest(title, str(present.store.changes.count())),
                title.strip(),
                minutes,
                deadline,
                category,
                importance,
            )
            change.summary = f"Add the task {todo.title}"
            change.state(
                "todo",
                todo.id,
                todo._replace(due=None)._asdict() | {"due": deadline and to_seconds(deadline)},
            )
            return todo

    def mark(self, task: str, status: Literal["done", "skipped", "late"], minutes_late: int = 15) -> str:
        """Say how an event went, or close an open task. Calendars do not change."""
        from daywise.assistant.calendar.edits import find_occurrence

        if not 0 <= minutes_late <= 24 * 60:
            raise BadInput("A task is between 0 and 1440 minutes late.")
        with changing(self._context) as change:
            timetable = Timetable(change.shelf)
            todos = {each.id: each for each in open_todos(timetable.shelf)}
            if task in todos:
                title, closed = todos[task].title, [task]
            else:
                event, _ = find_occurrence(timetable, task)
                change.state("mark", event.id, {"status": status, "delay": minutes_late * (status == "late")})
                title, closed = (
                    event.title,
                    [
                        name
                        for name, each in timetable.stated["scheduled"].items()
                        if each["event"] == event.id
                    ],
                )
            for each in closed:
                change.state("scheduled", each, None)
                if status != "skipped" or each == task:
                    change.state(
                        "todo" if each in timetable.stated["todo"] else "closed",
                        each,
                        None if each in timetable.stated["todo"] else True,
                    )
            change.summary = f"Mark {title} as {status}"
            return change.summary


def open_todos(shelf: Shelf, unscheduled: bool = False) -> list[Todo]:
    stated, store = shelf.stated, shelf.store
    todos = [
        Todo(**each | {"due": each["due"] and from_seconds(each["due"])}) for each in stated["todo"].values()
    ]
    own = {each.id for each in shelf.calendars if each.role(shelf.me) == "mine"}
    if stored := [
        each for each in store.series.todos() if each.calendar in own and each.id not in stated["closed"]
    ]:
        from daywise.formats.ical.times import Clocks
        from daywise.formats.ical.todos import read_todo

        envelopes = store.series.envelopes(stored)
        todos += filter(
            None,
            (
                read_todo(
                    each.id, each.text, Clocks(envelopes[each.envelope], shelf.clock.zone), stated["closed"]
                )
                for each in stored
            ),
        )
    if unscheduled:
        # One whose time has passed without being marked done is offered again.
        ahead = {
            each["event"]: name
            for name, each in stated["scheduled"].items()
            if each["end"] > to_seconds(shelf.clock.now)
        }
        placed = {ahead[each.id] for each in store.series.get_many(ahead) if each.text}
        todos = [each for each in todos if each.id not in placed]
    return sorted(todos, key=lambda each: (each.due is None, each.due or shelf.clock.now, each.title))
