"""Events that move between the calendars of a connection, in one sync or over several, stay the same events."""

from collections.abc import Iterable, Mapping, Sequence

from daywise.assistant.calendar.identity import recognise, title_of, with_free_ids
from daywise.assistant.core.shelf import Shelf
from daywise.assistant.sync.arrival import Arrival
from daywise.schedule.event import REMOVED, Series
from daywise.schedule.ids import digest
from daywise.store.store import Store

_DEPARTURES_REMEMBERED = 1000


def identify(shelf: Shelf, arrivals: Sequence[Arrival]) -> dict[str, Series]:
    """Give what arrived the ids that it has here, across calendars. Returns the stored series concerned."""
    missing = {name for each in arrivals for name in each.missing}
    _follow_copies(shelf.store, arrivals, missing)
    arrived = [one for each in arrivals for one in each.series.values()]
    stored = {
        each.id: each for each in shelf.store.series.get_many({*(each.id for each in arrived), *missing})
    }
    known = {each.id: each for each in arrived if each.id in stored and stored[each.id][:3] == each[:3]}
    newcomers = [each for each in arrived if each.id not in known]
    mourned = _edited_here_and_gone_there(shelf, newcomers)
    stored |= mourned
    lost = [stored[name] for name in sorted({*missing, *mourned} - known.keys()) if name in stored]
    ids = {name: each.id for name, each in recognise(shelf, newcomers, lost, list(known.values())).items()}
    ids |= _former_ids(shelf, [each for each in newcomers if each.id not in ids])
    strangers = [each for each in newcomers if each.id not in ids and each.id in stored]
    ids |= {
        each.id: freed.id
        for each, freed in zip(strangers, with_free_ids(shelf.store, strangers), strict=True)
    }
    for each in arrivals if ids else ():
        each.rename(ids)
    return stored


def _follow_copies(store: Store, arrivals: Sequence[Arrival], missing: set[str]) -> None:
    """Copied first and deleted later is a move too: the copy arrives again, as the event that has gone."""
    left = missing - {name for each in arrivals for name in each.series}
    by_calendar = {each.calendar.id: each for each in arrivals if not each.is_deleted}
    for name, copied in store.memos.get_many("copied", left).items():
        copy = store.series.get(copied)
        if not (copy and copy.text and copy.text == copy.base and not copy.incoming):
            continue
        if not (arrival := by_calendar.get(copy.calendar)):
            continue
        if copy.id not in missing:
            alone = {href: link for href, link in arrival.links.items() if link.series == [copy.id]}
            arrival.fresh |= alone
            arrival.series |= {copy.id: copy} if alone else {}
        if copy.id in arrival.series:
            arrival.rename({copy.id: name})
            arrival.doubles[name] = copy.id


def _edited_here_and_gone_there(shelf: Shelf, newcomers: Sequence[Series]) -> dict[str, Series]:
    """Those that wait for the person's word, and have now turned up in the same connection."""
    if not newcomers:
        return {}
    connection, uids = _connections(shelf), {each.uid for each in newcomers if each.uid}
    return {
        each.id: each
        for each in shelf.store.series.disputed()
        if each.incoming == REMOVED
        and each.uid in uids
        and connection[each.calendar] == connection[newcomers[0].calendar]
    }


def _former_ids(shelf: Shelf, newcomers: Sequence[Series]) -> dict[str, str]:
    """An event that left in an earlier sync gets its id back, and with that its corrections."""
    if not newcomers:
        return {}
    departed = dict(shelf.store.memos.get("departed", _connections(shelf)[newcomers[0].calendar]) or {})
    taken = {each.id for each in (*newcomers, *shelf.store.series.get_many(departed.values()))}
    former = {each.id: departed.pop(_mark(each), None) for each in newcomers} if departed else {}
    return {name: was for name, was in former.items() if was and was not in taken}


def note_departures(store: Store, connection: str, removed: Iterable[Series]) -> None:
    if marks := {_mark(each): each.id for each in removed if each.uid}:
        departed = (store.memos.get("departed", connection) or {}) | marks
        store.memos.put("departed", {connection: dict(list(departed.items())[-_DEPARTURES_REMEMBERED:])})


def note_copies(shelf: Shelf, added: Sequence[Series]) -> None:
    """Call it before they are stored. The same meeting in someone else's calendar is no copy of the person's."""
    kinds = {each.id: (each.connection, each.role(shelf.me)) for each in shelf.calendars}
    if len(kinds) == len(set(kinds.values())):
        return
    by_uid = {each.uid: each for each in added if each.uid}
    pairs = ((each, by_uid[each.uid]) for each in shelf.store.series.with_uids(by_uid))
    copies = {
        old.id: new.id
        for old, new in pairs
        if old.calendar != new.calendar
        and kinds[old.calendar] == kinds[new.calendar]
        and _mark(new) in (_mark(old), _mark(old.emptied))
    }
    shelf.store.memos.put("copied", copies)


def _connections(shelf: Shelf) -> Mapping[str, str]:
    return {each.id: each.connection for each in shelf.calendars}


def _mark(series: Series) -> str:
    """With its title, since some programs number the events of every calendar from 1."""
    return digest(series.uid, title_of(series))
