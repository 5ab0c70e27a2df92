"""What waits for a decision, and the brief of the day."""

from datetime import datetime
from typing import Any, Generic, NamedTuple, TypeVar

from daywise.assistant.calendar.agenda import Agenda, agenda
from daywise.assistant.calendar.calendars import CalendarInfo, Calendars
from daywise.assistant.calendar.disputes import Dispute
from daywise.assistant.core.context import Context
from daywise.assistant.core.days import Day
from daywise.assistant.core.shelf import Shelf
from daywise.assistant.core.skill import Item, skills
from daywise.assistant.sync.status import Status, statuses
from daywise.schedule.journeys import Journey
from daywise.schedule.wording import say_count

SHOWN_IN_BRIEF = 2

AnyInbox = TypeVar("AnyInbox")


class Pending(NamedTuple):
    items: list[Item]
    disputes: list[Dispute]
    details: dict[str, Any]
    """By skill."""


class Brief(NamedTuple, Generic[AnyInbox]):
    now: datetime
    agenda: Agenda
    next_journey: Journey | None
    inbox: AnyInbox
    """Only the suggestions that a brief shows are worked out in full."""
    calendars: list[CalendarInfo]
    connections: list[Status]


def inbox(context: Context, first: Day | None, last: Day | None, in_full: int | None) -> Pending:
    waiting = {name: each.inbox(context, first, last, in_full) for name, each in skills().items()}
    disputes = Calendars(context).disputes()
    disputed = Item(
        "disputes", len(disputes), f"{say_count(len(disputes), 'event')} changed on both sides", True
    )
    items = [
        each
        for each in (*(one for found in waiting.values() for one in found.items), disputed)
        if each.number
    ]
    details = {name: each.detail for name, each in waiting.items()}
    return Pending(sorted(items, key=lambda each: not each.pressing), disputes, details)


def brief(context: Context, waiting: AnyInbox) -> Brief[AnyInbox]:
    shelf = Shelf.of(context)
    now, today = shelf.clock.now, agenda(context, "today", "today")
    ahead = (each for each in today.journeys if each.leave_by and each.to.start > now)
    return Brief(now, today, next(ahead, None), waiting, Calendars(context).all(), statuses(shelf))
