"""What the person can tell the conflicts skill."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from daywise.assistant.core.statements import Renaming, Statement
from daywise.conflicts.stated_rules import FixRule
from daywise.schedule.clash import Clash
from daywise.schedule.ids import digest
from daywise.schedule.span import minutes

Note = Literal["arrive late", "leave early", "someone else covers"]


class Kept(NamedTuple):
    """How bad a clash was when the person kept both, to notice when it gets worse."""

    minutes: int
    hard: bool
    note: Note | None
    series: Sequence[str] = ()
    """The two that clash, if it holds for every repeat."""

    @classmethod
    def of(cls, clash: Clash, note: Note | None) -> "Kept":
        return cls(minutes(clash.lost), clash.hard, note)

    def covers(self, clash: Clash) -> bool:
        return minutes(clash.lost) <= self.minutes and clash.hard <= self.hard


def _kept_follows(renaming: Renaming, key: str, kept: Kept) -> dict[str, Kept]:
    """Both halves of a series that was cut stay silent."""
    if renaming.old not in kept.series:
        return {key: kept}
    pair = tuple(sorted(renaming.new if each == renaming.old else each for each in kept.series))
    return {key: kept, digest("series", *pair): kept._replace(series=pair)}


RULE = Statement("rule", FixRule)
KEPT = Statement("kept", Kept)
KEPT_SERIES = Statement("kept series", Kept, quotes=lambda _, kept: kept.series, follows=_kept_follows)
ADVICE = Statement("advice", str, quotes=lambda _, fix: fix)
"""By conflict, the fix that is still to be made in a read-only calendar."""
