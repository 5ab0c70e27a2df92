"""Writing a companion into the calendar, and keeping it with its event."""

from typing import Any

from daywise.assistant.calendar import edits
from daywise.assistant.calendar.consent import require_consent
from daywise.assistant.calendar.events import NewEvent, add_event, adjusted
from daywise.assistant.calendar.timetable import Timetable
from daywise.assistant.core.change_set import ChangeSet
from daywise.assistant.core.days import When
from daywise.assistant.skills.companions.links import find_event, gap_between
from daywise.companions.habits import Feedback
from daywise.errors import BadInput, Do, Message, See, Stale
from daywise.formats.ical.component import text_line
from daywise.schedule.calendar import calendar_id
from daywise.schedule.change import Change
from daywise.schedule.ids import digest
from daywise.schedule.learning import Stimulus
from daywise.schedule.occurrence import Occurrence
from daywise.schedule.span import DAY, MINUTE, Span, from_seconds, to_seconds
from daywise.schedule.wording import say_when
from daywise.store.journal import NewEntry

_FORGOTTEN_AFTER = 30 * DAY
_NO_LONGER_FREE = Message("That time is no longer free.", See("suggestions"))


def add(
    change: ChangeSet,
    shown: dict[str, Any],
    event: Occurrence,
    start: When | None,
    minutes: int | None,
    title: str | None,
) -> None:
    timetable = Timetable(change.shelf)
    offered = Span(*map(from_seconds, shown["span"])) if shown["span"] else None
    if offered is None and not (start and minutes):
        raise BadInput("No free slot fits it; give a start and a length of your own.")
    span = adjusted(timetable.clock, offered or event.span, start, minutes)
    stated = timetable.stated["companion"]
    if any(
        each.text and stated[each.id]["id"] == shown["id"] for each in timetable.store.series.get_many(stated)
    ):
        raise Stale(f"{shown['title']} is already there.")
    if shown["id"] in timetable.stated["dismissed"]:
        raise Stale(f"{shown['title']} has been dismissed since.", See("suggestions"))
    calendar = timetable.shelf.calendar(event.calendar)
    is_own = calendar.role(timetable.shelf.me) == "mine" and not calendar.read_only
    timeline, _ = timetable.surroundings(span)
    new = NewEvent(title or shown["title"], span, location=shown["location"], category=shown["category"])
    block = add_event(
        change,
        new,
        calendar.name if is_own else None,
        [text_line("RELATED-TO", event.uid)] if event.uid else [],
    )
    if span == offered and not (span.end > timetable.clock.now and timeline.has_room_for(block)):
        raise Stale(_NO_LONGER_FREE)
    change.summary = f"Add {block.title}, {say_when(*span, timetable.clock.zone)}"
    _link(change, block.id, span, event, {name: shown[name] for name in ("id", "habit", "side")})
    moved = gap_between(span, event.span, shown["side"]) if start else None
    feedback = Feedback(
        shown["habit"], block.title, span.length // MINUTE, moved if moved is None else max(moved, 0)
    )
    stimulus: Stimulus = "accepted" if span == offered else "overruled"
    calendars = sorted({calendar.id, calendar_id(block.calendar)})
    change.entries.append(NewEntry("companions", stimulus, feedback, calendars=calendars))
    _tidy(change)


def follow(change: ChangeSet, shown: dict[str, Any], block: Occurrence, notify: bool) -> None:
    timetable, link = Timetable(change.shelf), change.stated["companion"].get(block.id)
    event = link and find_event(timetable, link["event"], Span(*map(from_seconds, link["span"])))
    if link is None or digest(block.id, event.version if event else "") != shown["id"]:
        raise Stale("Its event has changed again.", See("suggestions"))
    if event is None:
        require_consent(timetable.shelf, [Change(block, None)], notify)
        change.summary = f"Remove {block.title}"
        edits.drop(change, block, "this")
        change.state("companion", block.id, None)
        return
    if not shown["span"]:
        raise BadInput("No free slot fits it.", Do("move_event", block.id))
    span = Span(*map(from_seconds, shown["span"]))
    # Other companions of the same event may be about to leave that time.
    others = [name for name, each in timetable.stated["companion"].items() if each["event"] == link["event"]]
    timeline, _ = timetable.surroundings(span)
    if not timeline.after([Change(each, None) for each in map(timeline.get, others) if each]).has_room_for(
        block.at(*span)
    ):
        raise Stale(_NO_LONGER_FREE)
    require_consent(timetable.shelf, [Change(block, span)], notify)
    change.summary = f"Move {block.title} to {say_when(*span, timetable.clock.zone)}"
    edits.make(change, [Change(block, span)])
    _link(change, block.id, span, event, link)


def _link(change: ChangeSet, block: str, span: Span, event: Occurrence, link: dict[str, Any]) -> None:
    where = {"event": event.id, "title": event.title, "span": list(map(to_seconds, event.span))}
    change.state("companion", block, {"gap": gap_between(span, event.span, link["side"])} | link | where)


def _tidy(change: ChangeSet) -> None:
    """Statements are read by every command, so those about events long past go."""
    stated, limit = change.stated, to_seconds(change.clock.now - _FORGOTTEN_AFTER)
    statements = change.store.statements
    statements.put(
        "companion", {name: None for name, link in stated["companion"].items() if link["span"][1] < limit}
    )
    statements.put("dismissed", {name: None for name, end in stated["dismissed"].items() if end < limit})
