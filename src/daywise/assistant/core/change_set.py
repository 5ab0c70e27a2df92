"""What one change does: each thing that it writes, with what stood there before."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any, Literal, TypeVar

from daywise.assistant.core.shelf import Shelf
from daywise.assistant.core.statements import Statement
from daywise.schedule.calendar import Calendar
from daywise.schedule.codec import encode
from daywise.schedule.event import Series
from daywise.schedule.ids import digest
from daywise.schedule.span import to_seconds
from daywise.store.change_log import Origin, Step
from daywise.store.journal import NewEntry

T = TypeVar("T")
SERIES, CALENDAR = "series", "calendar row"
Records = Literal["diary entries", "calls", "names"]
"""Steps that hold many small rows at once: by key, what stood there before."""

Replacement = tuple[Series | None, Series | None]
"""A series before and after. None means that it is not there."""


class ChangeSet:
    def __init__(self, shelf: Shelf, origin: Origin = "person") -> None:
        self.shelf, self.present = shelf, shelf.present
        """Read under the write lock, so what is checked against them still holds at the commit."""
        self.store, self.stated, self.clock = shelf.store, shelf.stated, shelf.clock
        self.origin = origin
        self.summary = ""
        self.undoes = 0
        self.steps: dict[tuple[str, str], Step] = {}
        self.entries: list[NewEntry] = []
        """For the journal. They are committed with the change, and learned afterwards."""

    def put_series(self, series: Series) -> None:
        self.edit_series([(self.store.series.get(series.id), series)])

    def remove_series(self, series: Series) -> None:
        self.edit_series([(self.store.series.get(series.id), series.removed)])

    def edit_series(self, replacements: Sequence[Replacement]) -> None:
        """Changes made here. Those that other people would hear of wait a little before they are sent."""
        self.replace_series(replacements)
        meetings = [each.id for pair in replacements for each in pair if each and "ATTENDEE" in each.text]
        self.store.memos.put("notifies", dict.fromkeys(meetings, to_seconds(self.present.context.clock())))

    def replace_series(self, replacements: Sequence[Replacement], reworded: Sequence[Series] = ()) -> None:
        """`reworded` say the same as before, so the history has no use for them."""
        kept = [*(after for _, after in replacements if after), *reworded]
        gone = [before.id for before, after in replacements if before and not after]
        self.store.series.put(kept)
        self.store.series.delete(gone)
        if kept or gone:
            self.shelf.index.update(kept, gone)
        if self.present.context.scratch and self.origin != "person":
            return
        for before, after in replacements:
            if before != after and (either := before or after):
                self._record(SERIES, either.id, before and before._asdict(), after and self._noted(after))

    def _noted(self, series: Series) -> dict[str, Any]:
        """What arrives in bulk is not stored a second time: a mark is enough to tell that it has changed since."""
        if self.origin == "person":
            return series._asdict()
        return {"calendar": series.calendar, "mark": mark_of(series)}

    def put_calendar(self, calendar: Calendar) -> None:
        before = self._stored_calendar(calendar.id)
        self.store.calendars.put(calendar)
        self.shelf.forget_calendars()
        self._record(CALENDAR, calendar.id, before, self._stored_calendar(calendar.id))

    def delete_calendar(self, calendar: str) -> None:
        self._record(CALENDAR, calendar, self._stored_calendar(calendar), None)
        self.store.calendars.delete(calendar)
        self.shelf.forget_calendars()

    def _stored_calendar(self, name: str) -> dict[str, Any] | None:
        return next((each._asdict() for each in self.store.calendars.all() if each.id == name), None)

    def state(self, kind: Statement[T], key: str, value: T | None) -> None:
        """Record something that the person said. None withdraws it."""
        self.restate(kind.name, key, encode(value))

    def restate(self, kind: str, key: str, stored: Any) -> None:
        """Like `state`, for a statement in the form in which the history holds it."""
        statements = self.store.statements
        before = statements.get(kind, key)
        statements.put(kind, {key: stored})
        self._record(kind, key, before, statements.get(kind, key))

    def replaced(self, kind: Records, before: Mapping[str, Any]) -> None:
        """Note the rows that were just written, by what stood in their place."""
        if before:
            earlier = self.steps.get((kind, ""))
            self.steps[kind, ""] = Step(kind, "", {**before, **(earlier.before if earlier else {})}, None)

    @contextmanager
    def attempt(self) -> Iterator[None]:
        """Steps that are taken back if they raise, while the rest of the change set goes on."""
        steps = dict(self.steps)
        try:
            with self.store.database.atomic():
                yield
        except Exception:
            self.steps = steps
            raise

    def _record(self, kind: str, key: str, before: Any, after: Any) -> None:
        earlier = self.steps.get((kind, key))
        self.steps[kind, key] = Step(kind, key, earlier.before if earlier else before, after)


def mark_of(series: Series) -> str:
    return digest(series.text, series.incoming)
