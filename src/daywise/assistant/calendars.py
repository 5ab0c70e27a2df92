"""Use cases for whole calendars: import, export, and whose they are."""

from collections.abc import Iterator, Sequence
from datetime import datetime
from pathlib import Path
from typing import TYPE_CHECKING, Literal, NamedTuple

from daywise.assistant.change_set import ChangeSet, changing
from daywise.assistant.context import Context
from daywise.assistant.disputes import describe, own_version
from daywise.assistant.loop import unlearn
from daywise.assistant.merging import Merge, merge, refreshed
from daywise.assistant.rewriting import OWN_UID, with_text
from daywise.assistant.snapshot import Snapshot
from daywise.errors import NotAllowed, NotFound
from daywise.formats.calendars import read_calendars
from daywise.formats.files import File
from daywise.formats.ical.component import Component
from daywise.formats.ical.reader import CalendarFile
from daywise.formats.ical.writer import new_envelope, write_calendar
from daywise.schedule.calendar import Calendar, Role
from daywise.schedule.span import from_seconds, to_seconds
from daywise.schedule.wording import say_count

if TYPE_CHECKING:
    from daywise.formats.dates import DateOrder

_NAMED = 5


class Imported(NamedTuple):
    calendar: str
    added: int
    updated: int
    unchanged: int
    disputed: int
    """Changed both here and in the file. See `Calendars.disputes`."""
    missing: int
    """Stored from an earlier import, and not in this one."""
    missing_examples: list[str]
    problems: list[str]
    recovered: int = 0
    """Past decisions that were found in it."""


class CalendarInfo(NamedTuple):
    id: str
    name: str
    role: Role
    owner: str
    read_only: bool
    events: int
    refreshed: datetime | None
    """When it was last imported or synced."""
    connection: str


class Dispute(NamedTuple):
    id: str
    calendar: str
    mine: str
    theirs: str


class Calendars:
    def __init__(self, context: Context) -> None:
        self._context = context
        self._store = context.store

    def load(
        self,
        sources: Sequence[Path | str | File],
        calendar: str | None = None,
        date_order: "DateOrder | None" = None,
        prune: bool = False,
    ) -> list[Imported]:
        """Import files, folders or archives: all of them, or none. `prune` removes what they no longer hold."""
        snapshot = Snapshot(self._context)
        order = snapshot.date_order(date_order)
        paths = [Path(each) if isinstance(each, str) else each for each in sources]
        files = read_calendars(paths, calendar, snapshot.zone, order, self._context.progress)
        with changing(self._context, "import") as change:
            change.summary = f"Import {', '.join(each.calendar.name for each in files)}"
            stored = [self._store_file(change, file, prune) for file in files]
            # Only now, since an event in one calendar may have made way for one in another.
            return [each._replace(recovered=self._recover(change, merged)) for each, merged in stored]

    def _recover(self, change: ChangeSet, merged: Merge) -> int:
        if self._context.scratch:
            return 0
        from daywise.assistant.recovery import learn_from_calendar

        return learn_from_calendar(change, merged.added, merged.updated)

    def _store_file(self, change: ChangeSet, file: CalendarFile, prune: bool) -> tuple[Imported, Merge]:
        calendar = refreshed(file.calendar, self._store.calendars.all())
        if calendar.connection:
            raise NotAllowed(
                f"{calendar.name} is a synced calendar; import under another name, with --calendar."
            )
        self._store.calendars.put(calendar)
        merged = merge(self._store.series.of(file.calendar.id), file.series)
        self._store.memos.put("refreshed", {file.calendar.id: to_seconds(change.snapshot.now)})
        self._store.series.put_envelopes(file.envelopes)
        self._store.series.put(merged.to_store)
        change.snapshot.index.update(merged.to_store)
        examples = [describe(change.snapshot, each, each.text) for each in merged.missing[-_NAMED:]]
        if prune:
            with changing(self._context) as pruning:
                pruning.summary = (
                    f"Remove {say_count(len(merged.missing), 'event')} missing from {file.calendar.name}"
                )
                for each in merged.missing:
                    pruning.delete_series(each.id)
        return Imported(
            file.calendar.name, len(merged.added), len(merged.updated), merged.unchanged, len(merged.disputed),
            len(merged.missing), examples, file.problems,
        ), merged  # fmt: skip

    def export(self, calendars: Sequence[str] = ()) -> Iterator[str]:
        """The named calendars, or all, as iCalendar text in pieces."""
        snapshot = Snapshot(self._context)
        chosen = [snapshot.calendar(name) for name in calendars] or snapshot.calendars
        stored = [series for each in chosen for series in self._store.series.of(each.id)]
        return write_calendar([each for each in stored if each.text], self._store.series.envelopes(stored))

    def feed(self) -> str:
        """The events that Daywise added, as iCalendar for another app to subscribe to."""
        added = [each for each in self._store.series.with_uid_ending(OWN_UID) if each.text]
        # The second half of a series that was cut in two may be a meeting, which must not look like an invitation.
        series = [each for each in added if not Component(each.text).tails("ATTENDEE")]
        return "".join(
            write_calendar(series, {"": new_envelope("Daywise")} | self._store.series.envelopes(series))
        )

    def all(self) -> list[CalendarInfo]:
        snapshot, counts = Snapshot(self._context), self._store.series.counts()
        times = {name: from_seconds(at) for name, at in self._store.memos.of("refreshed").items()}
        return [
            CalendarInfo(
                each.id,
                each.name,
                each.role(snapshot.me),
                each.owner,
                each.read_only,
                counts.get(each.id, 0),
                times.get(each.id),
                each.connection,
            )
            for each in snapshot.calendars
        ]

    def assumptions(self) -> list[str]:
        """What was taken for granted about who the person is, and how to correct it."""
        snapshot = Snapshot(self._context)
        said = []
        if snapshot.me and not snapshot.setting("me"):
            said.append(
                f"Taking {', '.join(snapshot.me)} as your address; to change it: daywise config me ADDRESS"
            )
        for each in snapshot.calendars:
            if not each.stated_role and (role := each.role(snapshot.me)) != "mine":
                why = (
                    f"belongs to {each.owner or 'someone else'}" if role == "shared" else "is for information"
                )
                said.append(
                    f"{each.name} {why}, so only events that you attend count; see daywise calendars set --help"
                )
        return said

    def set(self, name: str, role: Role | None = None, read_only: bool | None = None) -> None:
        with changing(self._context) as change:
            calendar = change.snapshot.calendar(name)
            change.summary = f"Change the calendar {calendar.name}"
            if read_only is False and any(
                each.id == calendar.id and each.read_only for each in self._store.calendars.all()
            ):
                raise NotAllowed(f"{calendar.name} takes no changes at its source, so it stays read-only.")
            told = {
                "stated_role": role or calendar.stated_role,
                "read_only": calendar.read_only if read_only is None else read_only,
            }
            change.state("calendar", calendar.id, told)

    def remove(self, name: str) -> None:
        """Forget a calendar and its events, for good. A synced one stays as it is on its server."""
        with self._store.writing():
            snapshot = Snapshot(self._context)
            calendar = snapshot.calendar(name)
            erase(snapshot, calendar)
            unlearn(snapshot, self._store.journal.forget_calendar(calendar.id))

    def disputes(self) -> list[Dispute]:
        snapshot = Snapshot(self._context)
        return [
            Dispute(
                each.id, snapshot.calendar(each.calendar).name,
                describe(snapshot, each, each.text, unlike=each.theirs),
                describe(snapshot, each, each.theirs, unlike=each.text),
            )
            for each in self._store.series.disputed()
        ]  # fmt: skip

    def settle(self, dispute: str, keep: Literal["mine", "theirs"]) -> None:
        with changing(self._context) as change:
            series = self._store.series.get(dispute)
            if series is None or not series.incoming:
                raise NotFound(
                    f"No event {dispute!r} has two versions; `daywise calendars review` lists those that do."
                )
            text = own_version(change.snapshot, series) if keep == "mine" else series.theirs
            change.summary = f"Keep {describe(change.snapshot, series, text)}"
            change.put_series(
                with_text(change.snapshot, series, text)._replace(base=series.theirs, incoming="")
            )


def erase(snapshot: Snapshot, calendar: Calendar) -> None:
    store = snapshot.store
    ids = [each.id for each in store.series.of(calendar.id)]
    store.series.delete(ids)
    store.links.clear(calendar.id)
    store.calendars.delete(calendar.id)
    store.statements.put("calendar", {calendar.id: None})
    for kind in ("refreshed", "sync token"):
        store.memos.put(kind, {calendar.id: None})
    store.changes.forget_series(ids)
    snapshot.index.update([], ids)
