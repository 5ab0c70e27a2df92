"""Suggestions as they were last shown."""

from collections.abc import Sequence
from datetime import datetime
from typing import NamedTuple

from daywise.assistant.calendar.timetable import Timetable
from daywise.assistant.core.context import Context
from daywise.assistant.core.last_seen import recall, remember
from daywise.assistant.skills.companions.links import find_event
from daywise.companions.offering import Companion
from daywise.companions.sketch import Side
from daywise.errors import Check, NotFound, See, Stale
from daywise.schedule.occurrence import Occurrence
from daywise.schedule.span import Span


class Shown(NamedTuple):
    """A `Companion`, with its event by id."""

    id: str
    version: str
    action: str
    habit: str
    side: Side
    title: str
    span: Span | None
    category: str
    location: str
    event: str
    event_version: str
    event_start: datetime

    @classmethod
    def of(cls, offer: Companion) -> "Shown":
        return cls(
            offer.id, offer.version, offer.action, offer.habit, offer.side, offer.title, offer.span,
            offer.category, offer.location, offer.event.id, offer.event.version, offer.event.start,
        )  # fmt: skip


def remember_shown(context: Context, offers: Sequence[Companion]) -> None:
    remember(context, "companion", {each.id: Shown.of(each) for each in offers})


def as_shown(timetable: Timetable, name: str, version: str = "") -> tuple[Shown, Occurrence]:
    """With its event. Refuses one whose event has changed, or which differs from `version`."""
    shown = recall(timetable.present.context, "companion", name, Shown)
    if shown is None:
        raise NotFound("There is no suggestion with that id.", Check("suggestions", name))
    event = find_event(timetable, shown.event, Span(shown.event_start, shown.event_start))
    if event is None or event.version != shown.event_version or version not in ("", shown.version):
        raise Stale("The calendar has changed since that was suggested.", See("suggestions"))
    return shown, event
