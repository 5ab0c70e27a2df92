"""The calls skill, as the rest of the assistant sees it."""

from collections.abc import Sequence
from typing import Any

from daywise.assistant.calendar.timetable import Timetable
from daywise.assistant.core.loop import Model
from daywise.assistant.core.shelf import Shelf
from daywise.assistant.core.skill import Skill
from daywise.assistant.core.statements import Statement
from daywise.schedule.learning import Entry


class CallsSkill(Skill):
    fitted_to = ("calendars",)

    @property
    def statements(self) -> Sequence[Statement[Any]]:
        from daywise.assistant.skills.calls.statements import STATEMENTS

        return STATEMENTS

    def model(self, shelf: Shelf) -> Model[Any]:
        from daywise.assistant.skills.calls.model import call_model

        return call_model(Timetable(shelf))

    def describe(self, entry: Entry) -> tuple[str, str]:
        from daywise.assistant.skills.calls.statements import Ruling

        return entry.read(Ruling).summary, "chosen"
