"""Use cases for diaries, and the history that they make together with the calendars."""

from collections.abc import Sequence
from datetime import datetime, timedelta
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from daywise.assistant.calendar.timetable import Timetable
from daywise.assistant.core.context import Context
from daywise.assistant.core.days import Day
from daywise.assistant.core.loop import learner, refit
from daywise.assistant.core.present import Present
from daywise.assistant.core.shelf import Shelf
from daywise.schedule.ids import digest
from daywise.schedule.span import DAY, Span, from_seconds, local_day
from daywise.schedule.task import Task, takes_time
from daywise.schedule.words import plain

if TYPE_CHECKING:
    from daywise.formats.dates import DateOrder
    from daywise.formats.files import File

_REMEMBERED = 730 * DAY
_DAYS_BETWEEN_FITS, _CHANGES_BETWEEN_FITS, _GROWTH_BETWEEN_FITS = 7, 25, 0.02


class Logged(NamedTuple):
    """What importing one file of diary entries, calls or contacts did."""

    file: str
    added: int
    known: int
    problems: list[str]


class Diary:
    def __init__(self, context: Context) -> None:
        self._context = context
        self._store = context.store

    def load(
        self,
        sources: "Sequence[Path | str | File]",
        date_order: "DateOrder | None" = None,
        *,
        person: str | None = None,
    ) -> list[Logged]:
        """Import diaries: all of them, or none. An entry that is already there is updated.

        Of a team's report only the rows of `person` are taken, or else those with the person's own address.
        """
        from daywise.assistant.core.change_set import changing
        from daywise.formats.diary import read_diary
        from daywise.formats.files import opened

        shelf, done = Shelf.of(self._context), []
        read = [
            (
                each.name,
                read_diary(each, shelf.clock.zone, shelf.present.date_order(date_order), shelf.me, person),
            )
            for each in opened(sources)
        ]
        with changing(self._context, "import") as change:
            for name, (tasks, problems) in read:
                change.replaced("diary entries", replaced := self._store.diary.put(tasks))
                added = sum(each is None for each in replaced.values())
                done.append(Logged(name, added, len(tasks) - added, problems))
            change.summary = "Import a diary"
        from daywise.assistant.models import planner_model

        # Only a large import is fitted at once, and only if there is no network to keep. The rest waits for `learn`.
        if 20 * sum(each.added for each in done) < self._store.diary.count():
            return done
        quick = planner_model(after := Timetable.of(self._context), train=False)
        if not learner(after.present, quick).model.weights:
            refit(after.store, quick)
        return done

    def entries(self, first: Day | None = None, last: Day | None = None) -> list[Task]:
        """The last seven days by default."""
        clock = Present(self._context).clock
        return self._store.diary.during(clock.days(first or clock.today - 6 * DAY, last))

    def remove(self, first: Day, last: Day) -> None:
        """Erase the entries that start on these days, and what was learned from them."""
        from daywise.assistant.core.erasure import erase_diary, erasing

        with erasing(self._context) as present:
            erase_diary(present, present.clock.days(first, last))


def history(timetable: Timetable, until: datetime, reach: timedelta = _REMEMBERED) -> list[Task]:
    """In order. A diary that ended long ago still counts, and where it tells of an event, the event does not."""
    last_entry = min(from_seconds(timetable.store.diary.latest()), timetable.clock.now)
    logged = timetable.store.diary.during(Span(last_entry - reach, until))
    told = {(local_day(each.start, timetable.clock.zone), plain(each.title)) for each in logged}
    events = [
        Task.of(each)._replace(**timetable.stated["mark"].get(each.id, {}))
        for each in timetable.occurrences(Span(timetable.clock.now - reach, until))
        if takes_time(each)
        and not (told and (local_day(each.start, timetable.clock.zone), plain(each.details.title)) in told)
    ]
    return sorted(logged + events, key=lambda each: (each.start, each.end))


class Extent(NamedTuple):
    """How much history there is, to tell cheaply whether a model fitted to it is out of date."""

    size: int
    changes: int
    day: int
    basis: str
    """Whatever must be exactly the same."""

    @classmethod
    def of(cls, shelf: Shelf, *also: str) -> "Extent":
        store = shelf.store
        basis = digest(
            str(shelf.clock.zone), *(f"{each.id} {each.role(shelf.me)}" for each in shelf.calendars), *also
        )
        return cls(
            store.series.count() + store.diary.count(),
            store.changes.count(),
            shelf.clock.today.toordinal(),
            basis,
        )

    def has_outgrown(self, stored: Sequence[Any] | None, patience: float = 1) -> bool:
        if stored is None:
            return self.size > 0
        then = Extent(*stored)
        return (
            self.basis != then.basis
            or abs(self.size - then.size) > patience * _GROWTH_BETWEEN_FITS * then.size
            or self.changes - then.changes >= patience * _CHANGES_BETWEEN_FITS
            or abs(self.day - then.day) >= patience * _DAYS_BETWEEN_FITS
        )
