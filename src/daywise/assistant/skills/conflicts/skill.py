"""The conflicts skill, as the rest of the assistant sees it."""

from collections.abc import Sequence
from datetime import datetime
from typing import Any

from daywise.assistant.core.change_set import ChangeSet
from daywise.assistant.core.context import Context
from daywise.assistant.core.days import Day
from daywise.assistant.core.loop import Model
from daywise.assistant.core.shelf import Shelf
from daywise.assistant.core.skill import Alert, Skill, Waiting
from daywise.assistant.skills.conflicts.statements import ADVICE, KEPT, KEPT_SERIES, RULE
from daywise.schedule.change import Change
from daywise.schedule.event import Series
from daywise.schedule.learning import Entry
from daywise.schedule.occurrence import Occurrence


class ConflictsSkill(Skill):
    """Each of its journal entries names its calendars, and is erased with them."""

    statements = (RULE, KEPT, KEPT_SERIES, ADVICE)

    def model(self, shelf: Shelf) -> Model[Any]:
        from daywise.assistant.skills.conflicts.model import conflict_model

        return conflict_model(shelf.present)

    def describe(self, entry: Entry) -> tuple[str, str]:
        from daywise.assistant.skills.conflicts.insights import describe

        return describe(entry)

    def insights(self, shelf: Shelf) -> list[str]:
        from daywise.assistant.skills.conflicts.insights import sentences

        return sentences(shelf.present)

    def inbox(self, context: Context, first: Day | None, last: Day | None, in_full: int | None) -> Waiting:
        from daywise.assistant.skills.conflicts.notices import waiting

        return waiting(context, first, last, in_full)

    def alerts(self, context: Context) -> list[Alert]:
        from daywise.assistant.skills.conflicts.notices import alerts

        return alerts(context)

    def notice_added(self, change: ChangeSet, event: Occurrence) -> None:
        from daywise.assistant.skills.conflicts.decisions import record_events

        record_events(change, [event])

    def notice_edit(self, change: ChangeSet, made: Change) -> None:
        from daywise.assistant.skills.conflicts.decisions import notice

        notice(change, made)

    def notice_arrivals(self, change: ChangeSet, added: Sequence[Series], updated: Sequence[Series]) -> int:
        from daywise.assistant.skills.conflicts.past_decisions import learn_from_calendar

        return learn_from_calendar(change, added, updated)

    def notice_edits_elsewhere(
        self,
        change: ChangeSet,
        edited: Sequence[tuple[Series, Series]],
        added: Sequence[Series],
        since: datetime,
    ) -> int:
        from daywise.assistant.skills.conflicts.watched_decisions import watch

        return watch(change, edited, added, since)
