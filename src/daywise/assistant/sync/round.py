"""One sync of one connection: read, merge, learn, write. It can be cut off at any point and run again."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing
from dataclasses import dataclass, field

from daywise.assistant.core.context import Context
from daywise.assistant.core.present import Present
from daywise.assistant.core.shelf import Shelf
from daywise.assistant.core.skill import skills
from daywise.assistant.core.transaction import changing
from daywise.assistant.sync.arrival import Arrival, pull
from daywise.assistant.sync.connection import Connection, collections, open_source
from daywise.assistant.sync.departure import push
from daywise.assistant.sync.discovery import adopt, find_copies, retire
from daywise.assistant.sync.outcome import Deletions, derive, store
from daywise.assistant.sync.status import Attempt, calendars_of, last_attempt, note_attempt
from daywise.errors import DaywiseError
from daywise.schedule.calendar import Calendar
from daywise.schedule.span import from_seconds, to_seconds
from daywise.schedule.wording import say_counts
from daywise.sync.remote import CollectionGone, Remote

_STILL_OVERTAKEN = (
    "not sent: the server says that it has another version (status 412), but gives none. "
    "Change the event in the calendar's own app, then sync again."
)
_SECONDS_BETWEEN_DISCOVERIES = 24 * 3600
_PROBLEMS_KEPT = 20


@dataclass
class Synced:
    name: str
    added: int = 0
    updated: int = 0
    removed: int = 0
    sent: int = 0
    disputed: int = 0
    withheld: int = 0
    learned: int = 0
    """Decisions that were found in what came."""
    error: str = ""
    problems: list[str] = field(default_factory=list)


def sync_round(context: Context, connection: Connection, deletions: Deletions, at_once: bool) -> Synced:
    shelf, done, now = Shelf.of(context), Synced(connection.name), to_seconds(context.clock())
    explored = last_attempt(shelf.store, connection).explored
    try:
        with closing(open_source(shelf.present, connection)) as source:
            if not 0 <= now - explored < _SECONDS_BETWEEN_DISCOVERIES:
                connection, explored = _discover(shelf, connection, source), now
            _Exchange(context, connection, source, done, deletions, at_once).run()
    except DaywiseError as error:
        done.error = error.message
    with context.store.writing():
        attempt = Attempt(now, explored, done.error, done.withheld, done.problems[:_PROBLEMS_KEPT])
        note_attempt(shelf.store, connection, attempt)
    return done


def _discover(shelf: Shelf, connection: Connection, source: Remote) -> Connection:
    found = collections(connection, source)
    new = [each for each in found if each.address not in connection.calendars]
    return adopt(shelf.present.context, connection, found, find_copies(shelf, source, new))


@dataclass
class _Exchange:
    context: Context
    connection: Connection
    source: Remote
    done: Synced
    deletions: Deletions
    at_once: bool

    def run(self) -> None:
        """A write is followed by a second reading, for its new version or for the one that got there first."""
        addresses = {calendar: address for address, calendar in self.connection.calendars.items()}
        wanted = {each.id for each in calendars_of(Shelf.of(self.context), self.connection)}
        for rereading in (False, True):
            arrivals = list(self._read({each: addresses[each] for each in wanted}, rereading))
            _merge(self.context, arrivals, self.done, self.deletions)
            shelf, read, wanted = Shelf.of(self.context), {each.calendar.id for each in arrivals}, set()
            for each in calendars_of(shelf, self.connection):
                if each.id in read and self._write(shelf, addresses[each.id], each, rereading):
                    wanted.add(each.id)
            if not wanted:
                break

    def _read(self, addresses: Mapping[str, str], rereading: bool) -> Iterator[Arrival]:
        present = Present(self.context)
        for each in (one for one in self.context.store.calendars.all() if one.id in addresses):
            try:
                yield pull(present, self.source, addresses[each.id], each, rereading)
            except CollectionGone:
                self.connection, said = retire(self.context, self.connection, addresses[each.id])
                self.done.problems.append(said)
            except DaywiseError as error:
                self.done.error = error.message.after(f"{each.name}: " * (len(self.connection.calendars) > 1))

    def _write(self, shelf: Shelf, address: str, calendar: Calendar, is_last: bool) -> bool:
        """Says whether the calendar should be read again."""
        departure, done = (
            push(shelf, self.source, address, calendar, self.deletions, self.at_once),
            self.done,
        )
        done.sent += departure.sent
        done.withheld = max(done.withheld, departure.withheld)
        lasting = [f"{title}: {_STILL_OVERTAKEN}" for title in departure.overtaken if is_last]
        done.problems += [each for each in (*departure.problems, *lasting) if each not in done.problems]
        return bool(departure.sent or departure.overtaken)


def _merge(context: Context, arrivals: Sequence[Arrival], done: Synced, deletions: Deletions) -> None:
    """All of a connection's calendars at once, since an event may have moved from one to another."""
    rows = context.store
    with changing(context, "sync") as change:
        shelf = change.shelf
        arrivals = [each for each in arrivals if any(each.calendar.id == one.id for one in shelf.calendars)]
        for arrival in arrivals:
            rows.series.put_envelopes(arrival.envelopes)
        outcomes = derive(shelf, arrivals, deletions)
        added = [one for each in outcomes for one in each.added]
        edited = [one for each in outcomes for one in each.edited]
        if edited and deletions == "ask":
            times = rows.memos.get_many("refreshed", (each.calendar.id for each in arrivals)).values()
            since = from_seconds(min(times, default=0))
            done.learned += sum(
                each.notice_edits_elsewhere(change, edited, added, since) for each in skills().values()
            )
        for outcome in outcomes:
            store(change, outcome)
            rows.memos.put("refreshed", {outcome.arrival.calendar.id: to_seconds(shelf.clock.now)})
            done.withheld = max(done.withheld, len(outcome.withheld))
            done.disputed += sum(bool(after.incoming) for _, after in outcome.changed)
            done.problems += [each for each in outcome.arrival.problems if each not in done.problems]
        if added:
            done.learned += sum(each.notice_arrivals(change, added, []) for each in skills().values())
        removed = sum(not after.text for _, after in edited)
        counts = {"added": len(added), "updated": len(edited) - removed, "removed": removed}
        change.summary = f"Sync {done.name}: {say_counts(counts)}"
    done.added += len(added)
    done.updated += len(edited) - removed
    done.removed += removed
