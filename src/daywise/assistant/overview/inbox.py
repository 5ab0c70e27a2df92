"""What waits for a decision, and the brief of the day."""

from datetime import datetime
from typing import NamedTuple

from daywise.assistant.calendar.agenda import Agenda, agenda
from daywise.assistant.calendar.calendars import CalendarInfo, Calendars
from daywise.assistant.calendar.disputes import Dispute
from daywise.assistant.core.context import Context
from daywise.assistant.core.days import Day
from daywise.assistant.core.shelf import Shelf
from daywise.assistant.skills.companions.companions import Companions
from daywise.assistant.skills.conflicts.conflicts import Conflicts, Report
from daywise.assistant.sync.status import Status, statuses
from daywise.companions.offering import Companion
from daywise.schedule.journeys import Journey

CLUSTERS_IN_BRIEF = 2


class Inbox(NamedTuple):
    report: Report
    disputes: list[Dispute]
    companions: list[Companion]

    @property
    def waiting(self) -> int:
        """Soft conflicts, companions and advice already taken, do not nag."""
        hard = [
            each
            for each in self.report.clusters
            if any(one.hard and not one.advice for one in each.conflicts)
        ]
        return len(hard) + len(self.disputes)


class Brief(NamedTuple):
    now: datetime
    agenda: Agenda
    next_journey: Journey | None
    inbox: Inbox
    """Only the clusters that a brief shows have their fixes."""
    calendars: list[CalendarInfo]
    connections: list[Status]


def inbox(context: Context, first: Day | None, last: Day | None, fixes_for: int | None = None) -> Inbox:
    companions = [] if fixes_for == 0 else Companions(context).suggest(first, last, wait=False)
    return Inbox(
        Conflicts(context).to_come(first, last, fixes_for=fixes_for),
        Calendars(context).disputes(),
        companions,
    )


def brief(context: Context) -> Brief:
    shelf = Shelf.of(context)
    now, today = shelf.clock.now, agenda(context, "today", "today")
    ahead = (each for each in today.journeys if each.leave_by and each.to.start > now)
    return Brief(
        now,
        today,
        next(ahead, None),
        inbox(context, None, None, CLUSTERS_IN_BRIEF),
        Calendars(context).all(),
        statuses(shelf),
    )
