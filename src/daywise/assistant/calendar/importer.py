"""Finding the calendar and the events that each imported file, or scheduling message, is about."""

import re
from collections import Counter

from daywise.assistant.calendar.edits import clocks_of, with_text
from daywise.assistant.calendar.gaps import note_gaps
from daywise.assistant.calendar.identity import likeness_reader, recognise, title_of
from daywise.assistant.calendar.intake import Intake
from daywise.assistant.calendar.merge import refreshed
from daywise.assistant.core.change_set import ChangeSet
from daywise.errors import Give, NotAllowed
from daywise.formats.ical.grouping import same_content
from daywise.formats.ical.reader import CalendarFile
from daywise.formats.ical.revisions import QUESTIONS, has_master, latest_sequence, revised
from daywise.schedule.calendar import Calendar
from daywise.schedule.event import Series
from daywise.schedule.ids import series_id
from daywise.schedule.span import to_seconds

# What browsers and people add to the name of a file that they save again.
_SAVED_AGAIN = re.compile(r"\bcopy\b|[\W\d_]+")
_SHORTEST_UNIQUE_UID = 12


class Importer:
    def __init__(self, change: ChangeSet) -> None:
        self._change = change
        self._shelf = change.shelf
        self._store = change.store
        self.intakes: dict[str, Intake] = {}

    def take(self, file: CalendarFile) -> None:
        self._store.series.put_envelopes(file.envelopes)
        if file.method:
            for each in file.series:
                self._take_message(each, file)
        elif rest := (file if file.named else self._filed(file)):
            self._take_calendar(rest)

    def _intake(self, calendar: Calendar) -> Intake:
        return self.intakes.setdefault(calendar.id, Intake(self._change, calendar))

    def _open(self, file: CalendarFile) -> Intake:
        calendar = refreshed(file.calendar, self._store.calendars.all())
        if calendar.connection:
            raise NotAllowed(
                f"{calendar.name} is a synced calendar, so a file cannot be imported into it.",
                Give("calendar"),
            )
        self._change.put_calendar(calendar)
        self._store.memos.put("refreshed", {calendar.id: to_seconds(self._shelf.clock.now)})
        self._intake(calendar).problems += file.problems
        note_gaps(self._store, calendar.id, file.damaged, file.whole)
        return self._intake(calendar)

    def _take_calendar(self, file: CalendarFile) -> None:
        intake = self._open(file)
        stored = {each.id: each for each in self._store.series.of(intake.calendar.id)}
        known = {each.id for each in file.series if each.id in stored and stored[each.id].uid == each.uid}
        pairs = [(stored.pop(each.id), each) for each in file.series if each.id in known]
        newcomers = [each for each in file.series if each.id not in known]
        lost = [each for each in stored.values() if each.base]
        found = recognise(self._shelf, newcomers, lost, [theirs for _, theirs in pairs])
        pairs += [(stored.pop(found[each.id].id), each) for each in newcomers if each.id in found]
        intake.revise(pairs, file)
        intake.add([each for each in newcomers if each.id not in found])
        # A damaged row may be any event with its title.
        doubtful = {title_of(each) for each in newcomers if each.id in file.damaged}
        missing = (each for each in stored.values() if file.whole and each.base and each.text)
        intake.missing = [each for each in missing if not (doubtful and title_of(each) in doubtful)]

    def _take_message(self, theirs: Series, file: CalendarFile) -> None:
        shelf = self._shelf
        holders = self._store.series.with_uids([theirs.uid] if theirs.uid else [])
        own = [each for each in holders if shelf.calendar(each.calendar).role(shelf.me) == "mine"]
        for ours in own or holders:
            intake = self._intake(shelf.calendar(ours.calendar))
            intake.problems += file.problems
            if does := QUESTIONS.get(file.method):
                intake.problems.append(f'the message about "{title_of(ours)}" {does}, and changes nothing')
            elif intake.calendar.connection:
                intake.revise_synced(ours, theirs, file)
            else:
                intake.revise([(ours, theirs)], file)
        if holders:
            return
        if file.method in (*QUESTIONS, "REPLY"):
            self._intake(file.calendar).problems.append(
                f'"{title_of(theirs)}" answers an event that is not here'
            )
        else:
            # A cancellation is kept too, in case the invitation is imported after it.
            text = revised("", theirs.text, file.method, clocks_of(shelf, theirs), complete=False)
            self._open(file).add([with_text(shelf, theirs, text)._replace(base=text)] if text else [])

    def _filed(self, file: CalendarFile) -> CalendarFile | None:
        """A file with no name of its own may be a later copy of a calendar, or hold revisions of its events.

        Gives what is still to be stored.
        """
        held = self._held_elsewhere(file)
        for name, count in Counter(ours.calendar for ours, _ in held).most_common(1):
            home = self._shelf.calendar(name)
            saved_again = (
                len({_SAVED_AGAIN.sub("", each.name.lower()) for each in (home, file.calendar)}) == 1
            )
            if saved_again and count > len(file.series) / 2:
                return _filed_under(file, home)
            if count == len(file.series) and not all(same_content(old.base, new.text) for old, new in held):
                # It may be only a part of that calendar, so what it lacks is not missing.
                self._intake(home).problems += file.problems
                self._intake(home).revise([each for each in held if each[0].calendar == name], file)
                return None
        revisions = [each for each in held if _is_revision(*each)]
        for ours, theirs in revisions:
            self._intake(self._shelf.calendar(ours.calendar)).revise([(ours, theirs)], file)
        older = {new.id for old, new in revisions if latest_sequence(new.text) < latest_sequence(old.base)}
        return file._replace(series=[each for each in file.series if each.id not in older])

    def _held_elsewhere(self, file: CalendarFile) -> list[tuple[Series, Series]]:
        """Events of other imported calendars, each with the file's copy. None if the file is someone else's."""
        calendars = {each.id for each in self._shelf.calendars if not each.connection}
        if not calendars or (file.calendar.owner and file.calendar.owner not in self._shelf.me):
            return []
        arrived = {each.uid: each for each in file.series if each.uid}
        held = [
            each for each in self._store.series.with_uids(arrived) if each.calendar in calendars and each.base
        ]
        if any(each.calendar == file.calendar.id for each in held):
            return []
        return [(each, arrived[each.uid]) for each in held if self._is_same_event(each, arrived[each.uid])]

    def _is_same_event(self, ours: Series, theirs: Series) -> bool:
        """It takes two signs, since some programs number the events of every file from 1."""
        if ours.base == theirs.text:
            return True
        likeness = likeness_reader(self._shelf)
        one, other = likeness(ours.base, ours.envelope), likeness(theirs.text, theirs.envelope)
        if not (one and other):
            return _is_revision(ours, theirs)
        is_unique = len(ours.uid) >= _SHORTEST_UNIQUE_UID
        return (
            sum((one.title == other.title, one.span == other.span, _is_revision(ours, theirs), is_unique))
            >= 2
        )


def _filed_under(file: CalendarFile, home: Calendar) -> CalendarFile:
    ids = {
        each.id: series_id(home.id, each.uid) if each.id == series_id(each.calendar, each.uid) else each.id
        for each in file.series
    }
    return file._replace(
        calendar=file.calendar._replace(id=home.id, name=home.name),
        series=[each._replace(id=ids[each.id], calendar=home.id) for each in file.series],
        damaged={ids[each] for each in file.damaged},
    )


def _is_revision(ours: Series, theirs: Series) -> bool:
    is_one_occurrence = has_master(ours.base) and not has_master(theirs.text)
    return is_one_occurrence or latest_sequence(ours.base) != latest_sequence(theirs.text)
