"""What the person can tell the companions skill."""

from datetime import datetime
from typing import NamedTuple

from daywise.assistant.core.statements import Renaming, Statement
from daywise.companions.habit import Habit
from daywise.companions.sketch import Side
from daywise.schedule.span import Span


class Attachment(NamedTuple):
    """How an accepted companion stands to its event."""

    offer: str
    habit: str
    side: Side
    gap: int
    event: str
    title: str
    span: Span
    """The event's, when the companion was last put beside it."""


class HabitChoice(NamedTuple):
    pinned: Habit | None
    """None for one that is switched off."""


def _attachment_follows(renaming: Renaming, block: str, attached: Attachment) -> dict[str, Attachment]:
    return {block: attached._replace(event=renaming.of(attached.event))}


def _without_examples(choice: HabitChoice) -> HabitChoice:
    """A pinned habit is the person's own by now, and loses nothing else."""
    return HabitChoice(choice.pinned and choice.pinned._replace(examples=()))


COMPANION = Statement(
    "companion",
    Attachment,
    quotes=lambda block, attached: [block, attached.event, attached.title],
    follows=_attachment_follows,
)
DISMISSED = Statement("dismissed", datetime)
"""By offer, the end of its event."""
HABIT = Statement(
    "habit",
    HabitChoice,
    quotes=lambda _, choice: choice.pinned and choice.pinned.examples,
    unquoted=_without_examples,
)
