"""One event in two calendars is one event."""

from collections.abc import Collection, Iterable

from daywise.schedule.occurrence import Occurrence, chronological
from daywise.schedule.words import plain

_SHORTEST_UNIQUE_UID = 12


def is_unique(uid: str) -> bool:
    """Some programs number the events of every file from 1."""
    return len(uid) >= _SHORTEST_UNIQUE_UID


def merge_copies(occurrences: Iterable[Occurrence], own_calendars: Collection[str]) -> list[Occurrence]:
    """Keep the copy that the person can act on. Copies share their times, and their UID or title."""

    def preference(each: Occurrence) -> tuple[bool, bool, bool, str]:
        # The copy with the invitation knows who organises it and what the person answered.
        return each.calendar not in own_calendars, each.read_only, not each.details.organizer, each.id

    kept: dict[str, Occurrence] = {}
    first_with: dict[tuple[object, ...], Occurrence] = {}
    for each in sorted(occurrences, key=preference):
        names = (each.uid * is_unique(each.uid), plain(each.details.title) or each.uid)
        marks = [(each.start, each.end, name) for name in names if name]
        twins = (first_with[mark] for mark in marks if mark in first_with)
        twin = next((twin for twin in twins if twin.calendar != each.calendar and _agree(twin, each)), None)
        if twin is None:
            kept[each.id] = each
            for mark in marks:
                first_with.setdefault(mark, each)
        elif each.calendar in own_calendars and not each.read_only:
            kept[twin.id] = kept[twin.id]._replace(copies=(*kept[twin.id].copies, each.id))
    return sorted(kept.values(), key=chronological)


def _agree(kept: Occurrence, other: Occurrence) -> bool:
    """Two lunches at noon in different places are two events, and a false all-clear if merged."""
    if kept.uid and kept.uid == other.uid:
        return True
    here, there = kept.traits.place, other.traits.place
    hides_it = kept.traits.commitment == "none" and other.traits.commitment != "none"
    return not hides_it and (here is None or there is None or here.shares_site(there))
