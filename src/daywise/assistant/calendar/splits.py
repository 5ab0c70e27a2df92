"""The halves of a series that was cut in two. They are one change, wherever two versions meet."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from datetime import UTC

from daywise.assistant.calendar.edits import OWN_UID, with_text
from daywise.assistant.calendar.statements import SPLIT
from daywise.assistant.calendar.versions import INDIVISIBLE, occurrences_of
from daywise.assistant.core.change_set import Replacement
from daywise.assistant.core.shelf import Shelf
from daywise.formats.ical.recurrence import from_key, to_key
from daywise.schedule.event import Series
from daywise.schedule.span import DAY, Span

_FURTHEST_MOVED = 31 * DAY


def later_halves(shelf: Shelf, series: str) -> Iterator[tuple[Series, str]]:
    """Those cut here from this series or from its halves, each with the key of the occurrence where it ends."""
    return (each for each in all_halves(shelf, series) if each[0].text)


def all_halves(shelf: Shelf, series: str) -> list[tuple[Series, str]]:
    """Also those whose removal is not yet sent. A split that was not recorded is known by its texts."""
    if recorded := list(_recorded_halves(shelf, series)):
        return recorded
    first, known = shelf.store.series.get(series), shelf.stated[SPLIT]
    chain = continuations(shelf, first) if first else ()
    return [(half, since) for half, since in chain if half.uid.endswith(OWN_UID) and half.id not in known]


def _recorded_halves(shelf: Shelf, series: str) -> Iterator[tuple[Series, str]]:
    for name, split in shelf.stated[SPLIT].items():
        if split.of == series:
            if half := shelf.store.series.get(name):
                yield half, split.since
            yield from ((each, split.since) for each, _ in _recorded_halves(shelf, name))


def continuations(shelf: Shelf, first: Series, apart: Iterable[str] = ()) -> list[tuple[Series, str]]:
    """The series that look like its later halves, in order, whoever cut them."""
    if "UNTIL=" not in first.text and "COUNT=" not in first.text:
        return []
    with suppress(*INDIVISIBLE):
        ended, taken = occurrences_of(shelf, first), {first.id, *apart}
        if since := ended.first_missing:
            around = Span(*[since.replace(tzinfo=UTC)] * 2).widened(_FURTHEST_MOVED)
            for each in shelf.store.series.around(around):
                is_new = each.first_day >= around.start.toordinal() and each.id not in taken
                is_candidate = is_new and each.calendar == first.calendar and "RRULE" in each.text
                if is_candidate and ended.is_continued_by(occurrences_of(shelf, each)):
                    return [(each, to_key(since)), *continuations(shelf, each, taken)]
    return []


def reaches(shelf: Shelf, series: Series, key: str, text: str | None = None) -> bool:
    """Whether it goes on until the day of that occurrence."""
    with suppress(*INDIVISIBLE):
        return bool(key) and occurrences_of(shelf, series, text).reaches(from_key(key))
    return False


def _overrun(shelf: Shelf, halves: Iterable[tuple[Series, str]], cut: Series, whole: Series) -> list[Series]:
    return [
        half
        for half, since in halves
        if half.text and reaches(shelf, whole, since) and not reaches(shelf, cut, since)
    ]


def doubled_by(shelf: Shelf, ours: Series, theirs: Series) -> list[Series]:
    """The halves that would be there twice if `theirs`, which was never cut, took the place of `ours`."""
    return _overrun(shelf, all_halves(shelf, ours.id), ours, theirs)


def is_cut_on_both_sides(shelf: Shelf, ours: Series, theirs: Series) -> bool:
    """Then the first halves may well agree, while the occurrences after them do not."""
    if ours.text == ours.base:
        return False
    cut_here = doubled_by(shelf, ours, ours._replace(text=ours.base))
    return bool(set(cut_here) - set(doubled_by(shelf, ours, theirs)))


def undoubled(shelf: Shelf, replacements: Sequence[Replacement]) -> list[Replacement]:
    """With what else must change: a series that is whole again loses its halves, and a half that returns cuts it.

    Of two replacements for one series, the later holds.
    """
    planned = {each.id: (old, new) for old, new in replacements if (each := old or new)}
    splits = shelf.stated[SPLIT]
    firsts = {split.of for split in splits.values()}
    for old, new in replacements:
        if not (new and new.text):
            continue
        if new.id in firsts:
            for half in _overrun(shelf, _recorded_halves(shelf, new.id), old or new.emptied, new):
                _, meant = planned.get(half.id, (half, half))
                planned[half.id] = half, meant and meant.removed
        if (split := splits.get(new.id)) and not (old and old.text):
            others = (half.id for half, _ in _recorded_halves(shelf, split.of) if half.id != new.id)
            for name in (split.of, *others):
                stored, other = planned.get(name) or [shelf.store.series.get(name)] * 2
                if other and (ended := _ended_for(shelf, other, new, split.since)):
                    planned[name] = stored, ended
    return list(planned.values())


def _ended_for(shelf: Shelf, other: Series, half: Series, since: str) -> Series | None:
    """`other` up to where `half` takes over, if both have occurrences from there on."""
    with suppress(*INDIVISIBLE):
        whole, day = occurrences_of(shelf, other), from_key(since).replace(hour=0, minute=0)
        # The second piece of one block is recorded as a half too, and ends nothing.
        if not (whole.start and whole.series.repeats and occurrences_of(shelf, half).series.repeats):
            return None
        returning = (half, *(each for each, _ in continuations(shelf, half, apart=[other.id])))
        shared = to_key(max(day, whole.start.wall))
        if reaches(shelf, other, shared) and any(reaches(shelf, each, shared) for each in returning):
            return with_text(shelf, other, whole.cut(day, half.uid)[0].text)
    return None
