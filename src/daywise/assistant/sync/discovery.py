"""Keeping a connection's calendars in line with those that its source has."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import count

from daywise.assistant.calendar.identity import recognise
from daywise.assistant.core.context import Context
from daywise.assistant.core.shelf import Shelf
from daywise.assistant.core.transaction import changing
from daywise.assistant.sync.arrival import IMPORTED, Arrival, pull
from daywise.assistant.sync.connection import CONNECTION, Connection
from daywise.formats.ical.reader import address_in
from daywise.schedule.calendar import Calendar, Role, calendar_id
from daywise.schedule.event import Series
from daywise.store.links import Link
from daywise.sync.remote import Collection, Remote


def find_copies(shelf: Shelf, source: Remote, found: Iterable[Collection]) -> dict[str, str]:
    """By a collection's address, the imported calendar that is a copy of it."""
    unsynced = (each for each in shelf.calendars if not each.connection)
    imported = {each.id: [one for one in shelf.store.series.of(each.id) if one.base] for each in unsynced}
    own = {each.id for each in shelf.calendars if each.role(shelf.me) == "mine"}
    copies: dict[str, str] = {}
    for collection in sorted(found, key=lambda each: each.shared):
        # Someone else's calendar holds many of the person's meetings, and is no original of theirs.
        ruled_out = {*copies.values(), *(own if collection.shared and collection.address else ())}
        if candidates := [name for name, series in imported.items() if series and name not in ruled_out]:
            arrival = pull(shelf.present, source, collection.address, Calendar("", collection.name))
            shared, copy = max((_in_common(shelf, arrival, imported[each]), each) for each in candidates)
            copies |= {collection.address: copy} if shared else {}
    return copies


def _in_common(shelf: Shelf, arrival: Arrival, imported: Sequence[Series]) -> int:
    """0 unless it is half of the copy, or half of a source that has lost its past."""
    arrived = [each._replace(calendar=imported[0].calendar) for each in arrival.series.values()]
    shared = len(recognise(shelf, arrived, imported, envelopes=arrival.envelopes))
    return shared if 2 * shared >= len(imported) or (shared > 2 and 2 * shared >= len(arrived)) else 0


def adopt(
    context: Context, connection: Connection, found: Sequence[Collection], copies: Mapping[str, str]
) -> Connection:
    """Store the connection, with a calendar for each collection that is new. A copy becomes that calendar."""
    store, ids = context.store, dict(connection.calendars)
    with store.writing():
        stored = {each.id: each for each in store.calendars.all()}
        # The account's own calendar comes first, since the first to name an address tells whose they are.
        for each in sorted(
            found, key=lambda each: (address_in(each.name) != connection.user.lower(), each.shared)
        ):
            if each.address not in ids:
                if (copy := stored.get(copies.get(each.address, ""))) and not copy.connection:
                    new = copy._replace(connection=connection.name)
                    imported = [one.id for one in store.series.of(copy.id) if one.base]
                    store.links.put(copy.id, [Link(IMPORTED, "", imported)])
                else:
                    name = f"{connection.name}/{each.name}" if len(found) > 1 else connection.name
                    new = _new_calendar(name, each, stored, ids.values())._replace(connection=connection.name)
                ids[each.address], stored[new.id] = new.id, new
            if (calendar := stored.get(ids[each.address])) and calendar.connection == connection.name:
                store.calendars.put(calendar._replace(read_only=each.read_only))
        connection = connection._replace(calendars=ids)
        CONNECTION.put(store, {connection.key: connection})
    return connection


def _new_calendar(
    name: str, collection: Collection, stored: Mapping[str, Calendar], taken: Iterable[str]
) -> Calendar:
    names, used = (f"{name} ({number})" if number > 1 else name for number in count(1)), {*stored, *taken}
    name = next(each for each in names if calendar_id(each) not in used)
    role: Role = "mine" if not collection.shared else "shared" if collection.address else "information"
    position = max((each.position for each in stored.values()), default=0) + 1
    return Calendar(calendar_id(name), name, position, owner=address_in(collection.name), usual_role=role)


def retire(context: Context, connection: Connection, address: str) -> tuple[Connection, str]:
    """For a calendar that its source has deleted. Also says what became of it."""
    store = context.store
    with changing(context, "sync") as change:
        calendar = next(each for each in store.calendars.all() if each.id == connection.calendars[address])
        change.summary = f"{calendar.name} was deleted at its source"
        if store.series.edited(calendar.id):
            store.calendars.put(calendar._replace(connection="", read_only=False))
            fate = "it has changes that were never sent, so it stays here as a copy"
        else:
            change.replace_series([(each, None) for each in store.series.of(calendar.id)])
            change.delete_calendar(calendar.id)
            fate = "its events are in the history"
        store.links.clear(calendar.id)
        store.memos.put("sync token", {calendar.id: None})
        left = {other: name for other, name in connection.calendars.items() if other != address}
        connection = connection._replace(calendars=left)
        CONNECTION.put(store, {connection.key: connection})
    return connection, f"{change.summary}; {fate}"
