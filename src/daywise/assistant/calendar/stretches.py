"""A disputed series, divided wherever either side has cut it, so that like is set beside like."""

from collections.abc import Iterator, Sequence
from datetime import datetime
from typing import NamedTuple

from daywise.assistant.calendar.splits import all_halves, continuations, doubled_by, reaches
from daywise.assistant.calendar.versions import occurrences_of, went_back
from daywise.assistant.core.shelf import Shelf
from daywise.formats.ical.aspects import REPEAT, with_aspects
from daywise.formats.ical.occurrences import Occurrences
from daywise.formats.ical.versions import equivalent
from daywise.schedule.event import Series


class Stretch(NamedTuple):
    series: Series
    """Where it is stored."""
    base: Occurrences
    mine: Occurrences
    theirs: Occurrences
    twin: Series | None
    """Their series for the same stretch, if both sides cut at one occurrence."""


class _Side(NamedTuple):
    current: Occurrences
    halves: Sequence[Series]

    def ends(self, base: Occurrences) -> datetime | None:
        missing = self.current.first_missing if self.halves else None
        return missing and base.counterpart(missing, self.current)

    def divided(
        self, shelf: Shelf, base: Occurrences, at: datetime
    ) -> tuple[Occurrences, "_Side", Series | None]:
        """What comes before, what is left, and the half that begins there if this side has one."""
        if self.ends(base) == at:
            half, *later = self.halves
            return self.current, _Side(occurrences_of(shelf, half), later), half
        head, tail = self.current.cut(self.current.counterpart(at, base), "")
        return head, _Side(tail, self.halves), None


def stretches(shelf: Shelf, series: Series) -> Iterator[Stretch]:
    """In order. Raises one of `INDIVISIBLE`."""
    theirs, base = series._replace(text=series.theirs), _ancestor(shelf, series)
    own = all_halves(shelf, series.id)
    cut_here = doubled_by(shelf, series, series._replace(text=base.text))
    cut_there = [
        half
        for half, since in continuations(shelf, theirs, apart=(each.id for each, _ in own))
        if half.base and reaches(shelf, series, since, base.text)
    ]
    mine = _Side(occurrences_of(shelf, series), sorted(cut_here, key=lambda each: each.first_day))
    other, twin = _Side(occurrences_of(shelf, theirs), cut_there), None
    while at := min(filter(None, (mine.ends(base), other.ends(base))), default=None):
        (my_head, mine, my_half), (their_head, other, their_half) = (
            side.divided(shelf, base, at) for side in (mine, other)
        )
        head, base = base.cut(at, "")
        yield Stretch(series, head, my_head, their_head, twin)
        series, twin = my_half or their_half or series, my_half and their_half
    yield Stretch(series, base, mine.current, other.current, twin)


def _ancestor(shelf: Shelf, series: Series) -> Occurrences:
    """What both sides began from. Where the person's change was sent and then overwritten, that is not the base."""
    base, theirs = (occurrences_of(shelf, series, each) for each in (series.base, series.theirs))
    if went_back(shelf, series):
        return theirs
    as_sent = series._replace(text=series.base)
    if base.master and theirs.master and doubled_by(shelf, as_sent, series._replace(text=series.theirs)):
        whole = with_aspects(base.master, theirs.master, [REPEAT])
        return base.of(base.text.replace(base.master.source, whole.source))
    return theirs if not series.base or equivalent(series.text, series.base) else base
