"""Learning under its documented names: every skill's, with the stated rules of the conflicts skill."""

from typing import NamedTuple

from daywise.assistant.core.shelf import Shelf
from daywise.assistant.overview.learning import Episode, Studies, lessons
from daywise.assistant.skills.conflicts.insights import Acceptance, acceptance
from daywise.assistant.skills.conflicts.rule_reach import StatedRule
from daywise.assistant.skills.conflicts.rules import StatedRules


class Insights(NamedTuple):
    sentences: list[str]
    rules: list[StatedRule]
    acceptance: list[Acceptance]
    episodes: list[Episode]
    """Latest first."""
    refit_due: bool


class Learning(Studies, StatedRules):
    def insights(self, episodes: int = 50, before: int | None = None, *, arrivals: bool = True) -> Insights:
        """`before` goes on from an episode's id. Without `arrivals`, the episodes are only the decisions."""
        found = lessons(Shelf.of(self._context), episodes, before, arrivals)
        return Insights(
            found.sentences, self.rules(), acceptance(self._store), found.episodes, found.refit_due
        )
