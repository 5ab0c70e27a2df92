"""One event in two calendars, or twice in one, is one event."""

from collections.abc import Callable, Collection, Iterable
from datetime import datetime
from functools import lru_cache

from daywise.schedule.language.titles import FILLER
from daywise.schedule.occurrence import Occurrence, chronological
from daywise.schedule.words import phrases, plain, words

_SHORTEST_UNIQUE_UID = 12
_PADDING = FILLER - {"a"} | phrases(
    "fw, fwd, wg, copy, kopie, updated, invitation, appt, appointment, termin, v, vs"
)
_ANONYMOUS = phrases("busy, private, privat, blocked, booked, reserved, tentative, meeting, call, interview")
_ENOUGH_WORDS = 3
_FIRMNESS = ("none", "soft", "firm")

Revised = Callable[[Occurrence], tuple[int, str]]


def is_unique(uid: str) -> bool:
    """Some programs number the events of every file from 1."""
    return len(uid) >= _SHORTEST_UNIQUE_UID


def merge_copies(
    occurrences: Iterable[Occurrence], own_calendars: Collection[str], revision: Revised = lambda _: (0, "")
) -> list[Occurrence]:
    """Keep the copy that the person can act on. Copies start together, and share their UID or nearly their title."""
    together: dict[datetime, list[Occurrence]] = {}
    for each in occurrences:
        together.setdefault(each.start, []).append(each)
    kept = (
        one
        for group in together.values()
        for one in (_merged(group, own_calendars, revision) if len(group) > 1 else group)
    )
    return sorted(kept, key=chronological)


def _merged(
    group: list[Occurrence], own_calendars: Collection[str], revision: Revised
) -> Iterable[Occurrence]:
    def preference(each: Occurrence) -> tuple[object, ...]:
        # The copy with the invitation knows who organises it and what the person answered.
        is_lesser = each.calendar not in own_calendars, each.read_only, not each.details.organizer
        return *is_lesser, -each.length, not each.repeats

    kept: dict[str, Occurrence] = {}
    first_with: dict[str, str] = {}
    for each in sorted(group, key=lambda each: (preference(each), each.id)):
        marks = _marks(each)
        slots = (first_with[mark] for mark in marks if mark in first_with)
        if (slot := next((slot for slot in slots if _are_one(kept[slot], each)), None)) is None:
            kept[each.id] = each
            first_with |= {mark: each.id for mark in marks if mark not in first_with}
            continue
        twin = kept[slot]
        is_rival = preference(twin) == preference(each) and twin.details != each.details
        if is_rival and _are_one(each, twin) and revision(each) > revision(twin):
            twin, each = each, twin
        is_changed_too = each.calendar in own_calendars and not each.read_only
        guessed = [each.title] if each.uid != twin.uid else []
        kept[slot] = twin._replace(
            copies=(*twin.copies, *[each.id] * is_changed_too, *each.copies),
            traits=twin.traits._replace(same_as=(*twin.traits.same_as, *guessed, *each.traits.same_as)),
        )
    return kept.values()


def _marks(event: Occurrence) -> list[str]:
    """Copies share one of these, so that a crowd needs no comparing of every pair."""
    said = telling(event.details.title)
    marks = [f"uid {event.uid}"] if is_unique(event.uid) or (event.uid and not event.details.title) else []
    marks += ["".join(said), " ".join(sorted(said))] if said else [plain(event.details.title)]
    marks += [" ".join(said[:_ENOUGH_WORDS])] if len(said) >= _ENOUGH_WORDS else []
    return [mark for mark in marks if mark]


@lru_cache(maxsize=4096)
def telling(title: str) -> tuple[str, ...]:
    return tuple(word for word in words(title) if word not in _PADDING)


def _are_one(kept: Occurrence, other: Occurrence) -> bool:
    """Two lunches at noon in different places are two events, and a false all-clear if merged."""
    is_beside = kept.calendar == other.calendar
    if not is_beside and kept.uid and kept.uid == other.uid and kept.end == other.end:
        return True
    if kept.traits.separate or other.traits.separate or other.end > kept.end or kept.all_day != other.all_day:
        return False
    if is_beside and not may_be_entered_twice(kept, other):
        return False
    here, there = kept.traits.place, other.traits.place
    hides_it = _FIRMNESS.index(kept.traits.commitment) < _FIRMNESS.index(other.traits.commitment) and (
        is_beside or kept.traits.commitment == "none"
    )
    is_elsewhere = here and there and (here.key != there.key if is_beside else not here.shares_site(there))
    return not (hides_it or is_elsewhere) and _are_alike(kept.details.title, other.details.title)


def may_be_entered_twice(kept: Occurrence, other: Occurrence) -> bool:
    ours, theirs = ({person.address for person in each.details.attendees} for each in (kept, other))
    is_named = telling(kept.details.title) and plain(kept.details.title) not in _ANONYMOUS
    return bool(is_named) and kept.series != other.series and (not ours or not theirs or ours == theirs)


def _are_alike(one: str, other: str) -> bool:
    """The same words, or a full title with a remark added. One other name or number makes another event."""
    short, long = sorted((telling(one), telling(other)), key=len)
    if "".join(short) == "".join(long) or sorted(short) == sorted(long):
        return bool(short) or plain(one) == plain(other)
    remark = long[len(short) :]
    is_remark = len(remark) < len(short) and all(word.isalpha() and len(word) > 2 for word in remark)
    return len(short) >= _ENOUGH_WORDS and long[: len(short)] == short and is_remark
