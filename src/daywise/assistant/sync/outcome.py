"""What arrivals mean for the stored series. It is all derived first, and only then stored."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal

from daywise.assistant.calendar.audience import told_of
from daywise.assistant.calendar.gaps import note_gaps
from daywise.assistant.calendar.identity import known_as, recognise, title_of, with_free_ids
from daywise.assistant.calendar.merge import disputed, reconcile_by_occurrence
from daywise.assistant.calendar.splits import doubled_by
from daywise.assistant.core.change_set import ChangeSet, Replacement
from daywise.assistant.core.shelf import Shelf
from daywise.assistant.sync.arrival import IMPORTED, Arrival
from daywise.formats.ical.grouping import same_content
from daywise.formats.ical.versions import equivalent, fingerprint
from daywise.schedule.event import Series
from daywise.schedule.span import to_seconds
from daywise.store.links import Link

Deletions = Literal["ask", "accept", "restore"]
"""What to do when one side has lost much of a calendar: wait, follow it, or put the events back there."""


def is_mass_deletion(gone: int, of: int) -> bool:
    return gone > 1 and (gone == of or gone > max(4, of / 2) or gone >= 200)


@dataclass
class Outcome:
    arrival: Arrival
    added: list[Series] = field(default_factory=list)
    changed: list[tuple[Series, Series]] = field(default_factory=list)
    """Before and after. A deleted series has an empty text."""
    withheld: list[Series] = field(default_factory=list)
    """Deletions that wait for the person's word."""

    @cached_property
    def edited(self) -> Sequence[tuple[Series, Series]]:
        return [(old, new) for old, new in self.changed if not equivalent(known_as(old, new).text, new.text)]


def derive(shelf: Shelf, arrivals: Sequence[Arrival], deletions: Deletions) -> list[Outcome]:
    """Call it under the write lock, since the person may have edited while the source was read."""
    stored = _identify(shelf, arrivals)
    arrived = {name for each in arrivals for name in each.series}
    return [
        _Weighing(shelf, each, deletions).outcome(stored, sorted(each.missing - arrived)) for each in arrivals
    ]


def _identify(shelf: Shelf, arrivals: Sequence[Arrival]) -> dict[str, Series]:
    """Give what arrived the ids that it has here, across calendars. Returns the stored series concerned."""
    arrived = [one for each in arrivals for one in each.series.values()]
    missing = {name for each in arrivals for name in each.missing}
    stored = {
        each.id: each for each in shelf.store.series.get_many({*(each.id for each in arrived), *missing})
    }
    known = {each.id: each for each in arrived if each.id in stored and stored[each.id][:3] == each[:3]}
    newcomers = [each for each in arrived if each.id not in known]
    lost = [stored[name] for name in sorted(missing - known.keys()) if name in stored]
    ids = {name: each.id for name, each in recognise(shelf, newcomers, lost, list(known.values())).items()}
    strangers = [each for each in newcomers if each.id not in ids and each.id in stored]
    ids |= {
        each.id: freed.id
        for each, freed in zip(strangers, with_free_ids(shelf.store, strangers), strict=True)
    }
    for each in arrivals if ids else ():
        each.rename(ids)
    return stored


class _Weighing:
    def __init__(self, shelf: Shelf, arrival: Arrival, deletions: Deletions) -> None:
        self._shelf, self._arrival, self._deletions = shelf, arrival, deletions
        self._sent = {name: text for link in arrival.links.values() for name, text in link.sent.items()}
        unreported = [name for href in arrival.unreported for name in arrival.links[href].series]
        self._taken_back = shelf.store.memos.get_many("written", unreported if deletions != "accept" else ())
        """For series that were written from here and changed unreported: the versions that we replaced."""

    def outcome(self, stored: Mapping[str, Series], missing: Sequence[str]) -> Outcome:
        outcome, arrival = Outcome(self._arrival), self._arrival
        for theirs in arrival.series.values():
            # An event that was added, sent and then taken back here is a deletion still to be sent.
            ours = stored.get(theirs.id) or (_deleted(theirs) if theirs.id in self._sent else None)
            if ours is None:
                outcome.added.append(theirs)
            elif not _is_in_step(ours, theirs):
                outcome.changed.append((ours, self._merged(known_as(ours, theirs), theirs)))
        lost = [stored[name] for name in missing if name in stored]
        doomed = [each for each in lost if each.text and each.base]
        total = sum(len(link.series) for link in arrival.links.values())
        if self._deletions == "accept" or not is_mass_deletion(len(doomed), total):
            outcome.changed += [(each, self._merged(each, _deleted(each))) for each in lost]
        elif self._deletions == "ask" or arrival.calendar.read_only:
            outcome.withheld = doomed
        else:
            outcome.changed += [(each, each._replace(base="", incoming="")) for each in lost]
        return outcome

    def _merged(self, ours: Series, theirs: Series) -> Series:
        if theirs.id in self._arrival.damaged and ours.last_day and not theirs.last_day:
            self._arrival.problems.append(
                f'"{title_of(ours)}" is left as it was, since the copy there is damaged'
            )
            return ours
        merged = reconcile_by_occurrence(self._shelf, ours, theirs, self._sent.get(theirs.id))
        if merged.incoming or equivalent(ours.text, theirs.text):
            return merged
        replaced = self._taken_back.get(ours.id)
        if replaced is not None and (not theirs.text or fingerprint(theirs.text) in replaced):
            return ours._replace(base=theirs.text) if self._deletions == "restore" else disputed(ours, theirs)
        # A fix in an imported copy told nobody, and must not do so unasked now that the copy is synced.
        would_tell = IMPORTED in self._arrival.links and told_of(self._shelf, merged)
        return disputed(ours, theirs) if would_tell or doubled_by(self._shelf, ours, merged) else merged


def _is_in_step(ours: Series, theirs: Series) -> bool:
    same_place = (ours.calendar, ours.envelope) == (theirs.calendar, theirs.envelope)
    return (
        same_place and ours.text == ours.base and not ours.incoming and same_content(ours.text, theirs.text)
    )


def _deleted(series: Series) -> Series:
    return series.emptied._replace(base="", incoming="")


def store(change: ChangeSet, outcome: Outcome) -> None:
    rows, arrival, calendar = change.store, outcome.arrival, outcome.arrival.calendar.id
    edited = {before.id for before, _ in outcome.edited}
    replacements: list[Replacement] = [(None, each) for each in outcome.added]
    replacements += [
        (before, after if after.text or after.base else None)
        for before, after in outcome.changed
        if before.id in edited
    ]
    rows.calendars.put(arrival.calendar)
    change.shelf.forget_calendars()
    change.replace_series(
        replacements, [after for before, after in outcome.changed if before.id not in edited]
    )
    rows.memos.put("written", dict.fromkeys(edited))
    if arrival.fresh or arrival.gone:
        items = (each for href, each in (arrival.links | arrival.fresh).items() if href not in arrival.gone)
        note_gaps(rows, calendar, arrival.damaged, all(each.series or not each.etag for each in items))
    # An unconfirmed write to an item that has not changed did not happen.
    untouched = (link for link in arrival.links.values() if link.sent and link.href not in arrival.fresh)
    rows.links.put(calendar, [link._replace(sent={}) for link in untouched])
    if outcome.withheld:
        # No token or version is kept for them, so that the next sync finds the same events missing.
        held = {each.id for each in outcome.withheld}
        rows.links.put(calendar, _still_holding(arrival.fresh, arrival.links, held))
        rows.links.put(
            calendar, [Link(href, "", _among(arrival.links.get(href), held)) for href in arrival.gone]
        )
        rows.memos.put("sync token", {calendar: None})
        return
    rows.links.put(calendar, arrival.fresh.values())
    rows.links.delete(calendar, arrival.gone)
    rows.memos.put("sync token", {calendar: arrival.token})
    if arrival.in_full:
        rows.memos.put("listed", {calendar: to_seconds(change.present.context.clock())})


def _still_holding(fresh: Mapping[str, Link], old: Mapping[str, Link], held: set[str]) -> Iterator[Link]:
    for href, link in fresh.items():
        yield Link(href, "", [*link.series, *names]) if (names := _among(old.get(href), held)) else link


def _among(link: Link | None, names: set[str]) -> list[str]:
    return [each for each in link.series if each in names] if link else []
