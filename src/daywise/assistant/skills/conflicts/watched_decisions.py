"""Learning by watching: conflicts that went away because of what the person did in another app."""

from collections.abc import Iterator, Sequence
from datetime import datetime
from itertools import islice

from daywise.assistant.calendar.timetable import Timetable
from daywise.assistant.core.change_set import ChangeSet
from daywise.assistant.skills.conflicts.decisions import one_for_each_change, record
from daywise.assistant.skills.conflicts.finder import Finder
from daywise.assistant.skills.conflicts.statements import ADVICE
from daywise.limits import CONFLICTS_LISTED
from daywise.schedule.change import Change
from daywise.schedule.clash import Clash
from daywise.schedule.event import Series
from daywise.schedule.occurrence import Occurrence
from daywise.schedule.span import DAY, WEEK, Span
from daywise.schedule.understanding import DECLINED

_BEHIND, _AHEAD = 2 * WEEK, 90 * DAY
_MOST_DECISIONS = 30


def watch(
    change: ChangeSet, edited: Sequence[tuple[Series, Series]], added: Sequence[Series], since: datetime
) -> int:
    """Call it before the new texts are stored. `since` is the last sync. Returns how many decisions."""
    timetable, now = Timetable(change.shelf), change.clock.now
    since = max(min(since, now), now - _BEHIND)
    span = Span(since, now + _AHEAD)
    changes = dict(_changes(timetable, edited, added, span))
    if not changes:
        return 0
    events = [each.occurrence for each in changes]
    finder = Finder(
        timetable,
        Span(min(each.start for each in events), max(each.end for each in events)).widened(DAY),
        now=since,
    )
    by_id = {each.occurrence.id: each for each in changes}
    ended: dict[Clash, list[Change]] = {}
    advised: set[str] = set()
    for clash in islice(finder.clashes(kept_too=True), 10 * CONFLICTS_LISTED):
        made = [by_id[each.id]._replace(occurrence=each) for each in clash.events if each.id in by_id]
        if not made or not finder.fixer.removes(clash, made):
            continue
        if clash.id in change.stated[ADVICE]:
            # It was journalled when it was chosen.
            change.state(ADVICE, clash.id, None)
            advised.update(each.occurrence.id for each in made)
            continue
        own = [each for each in made if changes[by_id[each.occurrence.id]]]
        if own and finder.fixer.removes(clash, own):
            ended[clash] = own
    unheard_of = [each for own in ended.values() for each in own if each.occurrence.id not in advised]
    decided: dict[str, Clash] = {}
    for clash in one_for_each_change(ended, unheard_of):
        # Changing a whole series is one decision, and not one a week.
        decided.setdefault(clash.series_id, clash)
    for clash in islice(decided.values(), _MOST_DECISIONS):
        record(change, finder, clash, ended[clash], "watched")
    return min(len(decided), _MOST_DECISIONS)


def _changes(
    timetable: Timetable, edited: Sequence[tuple[Series, Series]], added: Sequence[Series], span: Span
) -> Iterator[tuple[Change, bool]]:
    """What became of each occurrence that changed, and whether that can only have been the person's doing."""

    def occurrences(series: Sequence[Series], within: Span) -> dict[str, Occurrence]:
        instances = timetable.shelf.index.expand([each for each in series if each.last_day], within)
        return {each.id: each for each in map(timetable.interpreter.understand, instances)}

    before = occurrences([old for old, _ in edited], span)
    if not before:
        return
    wider = span.widened(4 * WEEK)
    after = occurrences([*(new for _, new in edited), *added], wider)
    known = occurrences([old for old, _ in edited], wider)
    newcomers: dict[str, list[Occurrence]] = {}
    for each in after.values():
        if each.id not in known:
            newcomers.setdefault(each.title, []).append(each)
    for old in before.values():
        if old.traits.commitment == "none" or old.traits.kind == "leave":
            continue
        # Moving a whole series, cutting it, or filing it in another calendar gives its occurrences new ids.
        heirs = (each for each in newcomers.get(old.title, ()) if abs(each.start - old.start) < WEEK / 2)
        new = after.get(old.id) or min(heirs, key=lambda each: abs(each.start - old.start), default=None)
        if new and new.traits.why == DECLINED:
            yield Change(old, None), True
        elif new is None or new.span != old.span:
            yield Change(old, new and new.span), old.traits.ownership == "own" and not (new and new.all_day)
