"""The overview under its documented names, which give some skills a field of their own."""

from typing import NamedTuple

from daywise.assistant.calendar.disputes import Dispute
from daywise.assistant.core.context import Context
from daywise.assistant.core.days import Day
from daywise.assistant.core.skill import Item
from daywise.assistant.overview import inbox as overview
from daywise.assistant.skills.conflicts.conflicts import Report
from daywise.companions.offering import Companion


class Inbox(NamedTuple):
    report: Report
    disputes: list[Dispute]
    companions: list[Companion]
    items: list[Item]
    """All that waits, whichever skill it comes from."""

    @classmethod
    def of(cls, context: Context, first: Day | None, last: Day | None, in_full: int | None) -> "Inbox":
        items, disputes, details = overview.inbox(context, first, last, in_full)
        return cls(details["conflicts"], disputes, details["companions"], items)

    @property
    def waiting(self) -> int:
        return sum(each.number for each in self.items if each.pressing)


Brief = overview.Brief[Inbox]
