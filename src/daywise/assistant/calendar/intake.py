"""What an import does to the events of one calendar."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from daywise.assistant.calendar.audience import is_anothers
from daywise.assistant.calendar.disputes import describe
from daywise.assistant.calendar.edits import clocks_of, with_text
from daywise.assistant.calendar.gaps import is_no_better
from daywise.assistant.calendar.identity import known_as, title_of, with_free_ids
from daywise.assistant.calendar.merge import disputed
from daywise.assistant.core.change_set import ChangeSet, Replacement
from daywise.formats.ical import revisions
from daywise.formats.ical.grouping import same_content
from daywise.formats.ical.reader import CalendarFile, envelope_id
from daywise.formats.ical.versions import equivalent
from daywise.schedule.calendar import Calendar
from daywise.schedule.event import REMOVED, Series
from daywise.schedule.wording import say_count, say_counts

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
    pruned: int = 0


@dataclass
class Intake:
    change: ChangeSet
    calendar: Calendar
    added: list[Series] = field(default_factory=list)
    updated: list[Series] = field(default_factory=list)
    unchanged: int = 0
    disputed: int = 0
    missing: list[Series] = field(default_factory=list)
    problems: list[str] = field(default_factory=list)
    recovered: int = 0
    pruned: int = 0

    @property
    def summary(self) -> str:
        said = say_counts(
            {"added": len(self.added), "updated": len(self.updated), "to decide": self.disputed}
        )
        return f"{self.calendar.name}: {said}" if said else self.calendar.name

    @property
    def result(self) -> Imported:
        examples = [describe(self.change.shelf, each, each.text) for each in self.missing[-_NAMED:]]
        return Imported(
            self.calendar.name, len(self.added), len(self.updated), self.unchanged, self.disputed,
            len(self.missing), examples, self.problems, self.recovered, self.pruned,
        )  # fmt: skip

    def add(self, newcomers: Sequence[Series]) -> None:
        added = with_free_ids(self.change.store, newcomers)
        self.change.replace_series([(None, each) for each in added])
        self.added += added

    def revise(self, pairs: Sequence[tuple[Series, Series]], file: CalendarFile) -> None:
        """Each pair is a stored series, and the file's copy of it."""
        replacements: list[Replacement] = []
        for stored, arrived in pairs:
            theirs = arrived._replace(id=stored.id, calendar=stored.calendar)
            ours = stored if stored.uid == theirs.uid else known_as(stored, theirs)
            if not file.method and any(same_content(theirs.text, each) for each in (ours.base, ours.text)):
                ours = self._confirmed(ours, theirs)
            elif arrived.id in file.damaged and not is_no_better(self.change.shelf, ours, theirs):
                self._leave(ours, "the copy in the file is damaged")
            else:
                ours = self._merged(ours, theirs, file)
            replacements += [(stored, ours)] * (stored != ours)
        self.change.replace_series(replacements)

    def revise_synced(self, ours: Series, theirs: Series, file: CalendarFile) -> None:
        """As an edit that is sent on, but only where that tells nobody: the person's own reply stays as it is."""
        shelf, both = self.change.shelf, self._with_zones(ours, theirs)
        clocks, me = clocks_of(shelf, both), self.calendar.own_addresses(shelf.me)
        text = revisions.revised(ours.text, theirs.text, file.method, clocks, complete=False)
        text = revisions.with_replies_of(ours.text, text, me, clocks)
        if not ours.text or equivalent(text, ours.text):
            self.unchanged += 1
        elif theirs.id in file.damaged:
            self._leave(ours, "the copy in the file is damaged")
        elif self.calendar.is_written_back and is_anothers(shelf, ours):
            self.updated.append(edited := with_text(shelf, both, text))
            self.change.edit_series([(ours, edited)])
        else:
            self._leave(ours, "only that calendar's own app can take the message")

    def prune(self, pruning: ChangeSet) -> None:
        """An event that was edited here is asked about instead."""
        edited = [(each, each._replace(incoming=REMOVED)) for each in self.missing if each.text != each.base]
        pruning.replace_series([*edited, *((each, None) for each in self.missing if each.text == each.base)])
        self.pruned, self.disputed = len(self.missing) - len(edited), self.disputed + len(edited)
        pruning.summary = f"Remove {say_count(self.pruned, 'event')} missing from {self.calendar.name}"

    def _confirmed(self, ours: Series, theirs: Series) -> Series:
        """The base stays even when an edit comes back, since an older file may be imported after it."""
        self.unchanged += 1
        ours = ours._replace(incoming="") if ours.incoming == REMOVED else ours
        return ours._replace(envelope=theirs.envelope) if ours.text == ours.base else ours

    def _merged(self, ours: Series, theirs: Series, file: CalendarFile) -> Series:
        shelf, both = self.change.shelf, self._with_zones(ours, theirs)
        known, clocks = ours.theirs or ours.base or ours.text, clocks_of(shelf, both)
        is_whole_series = len(file.series) > 1 or revisions.has_master(theirs.text)
        complete = file.whole and not file.method and is_whole_series
        text = revisions.revised(known, theirs.text, file.method, clocks, complete)
        if same_content(text, known) or (ours.text != ours.base and equivalent(text, ours.text)):
            self.unchanged += 1
            if revisions.latest_sequence(theirs.text) < revisions.latest_sequence(known):
                self._leave(ours, "the file has an older revision")
            return ours
        if text != theirs.text:
            theirs = with_text(shelf, both, text)._replace(base=text, incoming="")
        if ours.text != ours.base:
            news = revisions.changed_parts(text, known)
            if ours.incoming or not revisions.leaves_edits_alone(ours.text, ours.base, news, clocks):
                self.disputed += 1
                return disputed(both, theirs)
            edited = revisions.revised(ours.text, news, "", clocks, complete=False)
            theirs = with_text(shelf, both, edited)._replace(base=text)
        self.updated.append(theirs)
        return theirs

    def _leave(self, ours: Series, why: str) -> None:
        self.problems.append(f'"{title_of(ours)}" is left as it was, since {why}')

    def _with_zones(self, ours: Series, theirs: Series) -> Series:
        if ours.envelope == theirs.envelope:
            return ours
        rows = self.change.store.series
        envelope = revisions.with_zones_of(rows.envelope(ours.envelope), rows.envelope(theirs.envelope))
        rows.put_envelopes({envelope_id(envelope): envelope})
        return ours._replace(envelope=envelope_id(envelope))
